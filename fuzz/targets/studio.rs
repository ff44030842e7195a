#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| eemc::invariants::studio(text));
