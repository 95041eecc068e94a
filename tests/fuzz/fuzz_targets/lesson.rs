//! No lesson file causes a panic, as it is read or as its solutions are tried.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| torus_life::fuzz::lesson(text));
