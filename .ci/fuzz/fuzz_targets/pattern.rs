//! Whatever is read as a pattern is written and read back the same.
#![no_main]

use torus_life::{Format, Pattern};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(pattern) = Pattern::read(bytes).ok().filter(|pattern| pattern.population() < 20_000) else { return };
    for format in [Format::Rle, Format::Macrocell] {
        let mut written = Vec::new();
        pattern.write(format, &mut written).unwrap();
        let again = Pattern::read(&written[..]).unwrap();
        assert!(again.cells().eq(pattern.cells()) && again.rule() == pattern.rule());
    }
});
