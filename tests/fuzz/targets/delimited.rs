#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| roc_explorer::fuzz::open(bytes));
