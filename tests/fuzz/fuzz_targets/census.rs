//! Whatever is read as the census of a search is written and read back the same.
#![no_main]

use torus_life::fuzz::census;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(written) = census(text) {
        assert_eq!(census(&written), Some(written));
    }
});
