//! Each system's library rounds these functions in its own way. The module brings those that the wasm build has,
//! also for the crates that it depends on, so that Python's numbers equal the command's to the last digit.

macro_rules! from_libm {
    ($($name:ident($($argument:ident),+) -> $float:ty;)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: $float),+) -> $float {
            libm::$name($($argument),+)
        }
    )*};
}

from_libm! {
    exp(x) -> f64;
    exp2(x) -> f64;
    expm1(x) -> f64;
    hypot(x, y) -> f64;
    hypotf(x, y) -> f32;
    log(x) -> f64;
    log10(x) -> f64;
    log1p(x) -> f64;
    log2(x) -> f64;
    pow(x, y) -> f64;
    tanh(x) -> f64;
}
