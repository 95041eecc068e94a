//! Whatever is read as the census of a search is written and read back the same.
#![no_main]

use torus_life::soup_search::Tally;

/// The census as it would be written.
fn census(text: &str) -> Option<String> {
    Tally::from_json(text).ok()?.to_json().ok()
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(written) = census(text) {
        assert_eq!(census(&written), Some(written));
    }
});
