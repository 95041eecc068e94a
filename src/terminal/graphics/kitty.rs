//! The kitty graphics protocol, with each image as a PNG of as few bits a pixel as it needs.

use std::io::Write;

use base64::Engine;
use png::{BitDepth, DeflateCompression, Filter};
use torus_life::pattern::octet;

use super::UsedColours;
use crate::paint::Raster;
use crate::paint::widgets::Image;

/// Far from the numbers that other programs start with.
const FIRST_ID: usize = 7_300_000;
/// The protocol's limit is 4096 bytes of base64.
const CHUNK_BYTES: usize = 3072;

pub(super) fn delete(number: usize, bytes: &mut Vec<u8>) {
    write!(bytes, "\x1b_Ga=d,d=I,i={},q=2\x1b\\", FIRST_ID + number).ok();
}

/// Sends an image, which replaces any with this number. It goes at the cursor without moving that, and asks for no
/// answer.
pub(super) fn encode(number: usize, image: &Image, colours: &UsedColours, bytes: &mut Vec<u8>) {
    let Ok(png) = png_of(&image.raster, colours) else { return };
    // Only the first chunk carries these keys. iTerm2 keeps one placement for each `p`, across images. With `c` and `r`
    // the image covers its characters exactly, even where their reported size is rounded or in points.
    let id = FIRST_ID + number;
    let mut keys = format!("a=T,f=100,i={id},p={id},c={},r={},C=1,", image.area.width, image.area.height);
    let mut text = String::new();
    for (index, chunk) in png.chunks(CHUNK_BYTES).enumerate() {
        text.clear();
        base64::engine::general_purpose::STANDARD.encode_string(chunk, &mut text);
        let has_more = u8::from((index + 1) * CHUNK_BYTES < png.len());
        write!(bytes, "\x1b_G{}q=2,m={has_more};{text}\x1b\\", std::mem::take(&mut keys)).ok();
    }
}

/// Adds a row at `8 / PER_BYTE` bits a pixel.
fn pack<const PER_BYTE: usize>(row: &[u8], colours: &UsedColours, packed: &mut Vec<u8>) {
    let byte_of = |pixels: &[u8]| {
        (1..).zip(pixels).fold(0, |byte, (count, &number)| {
            byte | colours.places[usize::from(number)] << (8 - 8 / PER_BYTE * count)
        })
    };
    let (whole, rest) = row.as_chunks::<PER_BYTE>();
    match colours.numbers[..] {
        // A soup with a pixel for each cell has millions, so eight are taken at once.
        [first, _] if PER_BYTE == 8 && colours.rgb.len() == 2 => {
            let differences =
                |pixels: &[u8; 8]| u64::from_be_bytes(*pixels) ^ (u64::from(first) * octet::ONES);
            packed.extend(
                row.as_chunks().0.iter().map(|pixels| octet::gather(octet::nonzero(differences(pixels)))),
            )
        }
        _ => packed.extend(whole.iter().map(|pixels| byte_of(pixels))),
    }
    if !rest.is_empty() {
        packed.push(byte_of(rest));
    }
}

fn png_of(raster: &Raster, colours: &UsedColours) -> Result<Vec<u8>, png::EncodingError> {
    type Pack = fn(&[u8], &UsedColours, &mut Vec<u8>);
    let (depth, pack): (_, Pack) = match colours.rgb.len() {
        ..=2 => (BitDepth::One, pack::<8>),
        3..=4 => (BitDepth::Two, pack::<4>),
        5..=16 => (BitDepth::Four, pack::<2>),
        _ => (BitDepth::Eight, pack::<1>),
    };
    let mut packed = Vec::new();
    let mut last_row: &[u8] = &[];
    let mut packed_row_length = 0;
    let mut repeats = 0;
    for row in raster.rows() {
        if row == last_row {
            packed.extend_from_within(packed.len() - packed_row_length..);
            repeats += 1;
        } else {
            let start = packed.len();
            pack(row, colours, &mut packed);
            packed_row_length = packed.len() - start;
        }
        last_row = row;
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, raster.size.width as u32, raster.size.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(colours.rgb.as_flattened());
    // The filter turns a row that repeats into zeros, but makes noise noisier. Noise in one bit has no matches to find.
    let has_repeats = 3 * repeats > raster.size.height;
    encoder.set_filter(if has_repeats { Filter::Up } else { Filter::NoFilter });
    let is_noise = depth == BitDepth::One && !has_repeats;
    encoder.set_deflate_compression(if is_noise {
        DeflateCompression::FdeflateUltraFast
    } else {
        DeflateCompression::Level(1)
    });
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&packed)?;
    writer.finish()?;
    Ok(png)
}
