//! No config file causes a panic.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| torus_life::fuzz::config(text));
