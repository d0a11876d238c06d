fn main() {
    println!("cargo::rerun-if-changed=src/python/build.rs");
    // On Linux, calls would otherwise go to the system's functions, and not to those in src/python/math.rs.
    let is_set = |name: &str, value: &str| std::env::var(name).is_ok_and(|own| own == value);
    if is_set("CARGO_FEATURE_PYTHON", "1") && is_set("CARGO_CFG_TARGET_OS", "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-Bsymbolic");
    }
}
