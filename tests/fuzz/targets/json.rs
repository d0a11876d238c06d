#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if matches!(bytes.first(), Some(b'[' | b'{')) {
        roc_explorer::fuzz::open(bytes);
    }
});
