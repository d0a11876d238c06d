//! Each hand-written fast path stands here beside the library or the plain way. bench/paths.js times them in wasm.

#![allow(dead_code, unused_imports, reason = "the benchmark uses little of the modules that it includes")]

#[path = "../src/input/mod.rs"]
mod input;
#[path = "../src/stats/mod.rs"]
mod stats;
#[path = "../src/text/mod.rs"]
mod text;

use std::hint::black_box;
use std::sync::LazyLock;

use input::parse::delimited::Delimited;
use rand::RngExt;
use stats::order::{key_of, sorted};

const ROWS: usize = 1_000_000;

static SCORES: LazyLock<Vec<f64>> = LazyLock::new(|| {
    let mut random = stats::random::stream(1, 0);
    (0..ROWS).map(|_| random.random::<f64>().powi(2)).collect()
});
static NUMBERS: LazyLock<String> = LazyLock::new(|| SCORES.iter().map(|score| format!("{score},")).collect());
static FILE: LazyLock<String> = LazyLock::new(|| {
    let line = |two: &[f64]| format!("{},{},{}\n", u8::from(two[0] > 0.5), two[0], two[1]);
    String::from_iter(["label,a,b\n".into()].into_iter().chain(SCORES.chunks(2).map(line)))
});

fn parse_all(parse: impl Fn(&[u8]) -> Option<(f64, usize)>) {
    let mut rest = NUMBERS.as_bytes();
    while let Some((value, length)) = parse(rest) {
        rest = &rest[length + 1..];
        black_box(value);
    }
}

#[unsafe(no_mangle)]
extern "C" fn decimal(is_fast: bool) {
    if is_fast {
        parse_all(text::decimal::leading)
    } else {
        parse_all(|text| fast_float2::parse_partial(text).ok())
    }
}

#[unsafe(no_mangle)]
extern "C" fn float32(is_fast: bool) {
    let mut scores = SCORES.clone();
    if is_fast {
        text::float32::to_shortest_decimals(&mut scores);
    } else {
        scores.iter_mut().for_each(|score| *score = text::float32::by_text(*score as f32));
    }
    black_box(scores);
}

#[unsafe(no_mangle)]
extern "C" fn shortest(is_fast: bool) {
    for &score in SCORES.iter() {
        if is_fast {
            black_box(
                text::shortest::Decimal::of(score).map(|decimal| decimal.write(black_box(&mut [0; _]))),
            );
        } else {
            black_box(zmij::Buffer::new().format_finite(score));
        }
    }
}

#[unsafe(no_mangle)]
extern "C" fn order(is_fast: bool) {
    let scores = SCORES.as_slice();
    if is_fast {
        black_box(sorted(ROWS, |row| Some((key_of(scores[row], false), false))));
    } else {
        black_box(Vec::from_iter(scores.iter().map(|&score| key_of(score, false)))).sort_unstable();
    }
}

#[unsafe(no_mangle)]
extern "C" fn plain_rows(is_fast: bool) {
    let mut reader = Delimited::new("", &FILE.as_bytes()[..20_000], false).expect("the file is CSV");
    reader.plain_rows.take_if(|_| !is_fast);
    let mut used = 0;
    while used < FILE.len() {
        used +=
            reader.read(&FILE.as_bytes()[used..FILE.len().min(used + (1 << 18))], false).expect("it is CSV");
    }
    black_box(reader.table);
}
