//! Whatever is read as a picture becomes cells that lie within its frame.
#![no_main]

#[allow(dead_code, unused_imports)]
#[path = "../../../src/picture/mod.rs"]
mod picture;

use picture::{Picture, PictureFormat};
use torus_life::{Rect, Size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(format) = PictureFormat::of(bytes) else { return };
    let Ok(picture) = Picture::read(format, bytes) else { return };
    let treatment = picture.treatment_for_world(Size::new(64, 64));
    let frame = Rect::of_size(picture.size_in(treatment.room));
    assert!(picture.pattern(treatment).bounds().is_none_or(|cells| frame.encloses(cells)));
});
