//! Whatever is read as a rule prints and parses back.
#![no_main]

use torus_life::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
    }
});
