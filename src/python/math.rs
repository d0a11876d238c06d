//! Each system's library rounds these functions in its own way. The module brings those that the wasm build has,
//! also for the crates that it depends on, so that Python's numbers equal the command's to the last digit.

macro_rules! from_libm {
    ($($name:ident($($argument:ident),+);)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )*};
}

from_libm! {
    exp(x);
    exp2(x);
    expm1(x);
    log(x);
    log10(x);
    log1p(x);
    log2(x);
    pow(x, y);
    sin(x);
}
