//! Whatever is read as a rule file or a zip steps without a panic.
#![no_main]

use torus_life::{Pattern, Universe};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let head: &[u8] = if bytes.starts_with(b"PK") { b"" } else { b"x = 3, y = 2, rule = T\nA.A$.2A!\n@RULE T\n" };
    let Some(pattern) = Pattern::read(&[head, bytes].concat()[..]).ok().filter(|read| read.population() < 100) else {
        return;
    };
    if pattern.rule().to_string() == "T" {
        Universe::from_pattern(&pattern).and_then(|mut world| world.step(2)).ok();
    }
});
