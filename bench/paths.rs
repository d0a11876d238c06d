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
use stats::order::{key_of, sorted_in_groups};
use text::decimal::{Decimals, Span, parse};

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
static CELLS: LazyLock<Vec<Span>> = LazyLock::new(|| {
    let (ends, mut start) = (NUMBERS.match_indices(',').map(|(end, _)| end as u32), 0);
    ends.map(|end| [std::mem::replace(&mut start, end + 1), end]).collect()
});

#[unsafe(no_mangle)]
extern "C" fn decimal(is_fast: bool) {
    let (text, mut decimals) = (NUMBERS.as_bytes(), Decimals::default());
    for cells in CELLS.chunks(256) {
        if is_fast {
            black_box(decimals.parse(text, cells));
        } else {
            cells.iter().for_each(|&[from, to]| _ = black_box(parse(&text[from as usize..to as usize])));
        }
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
        black_box(sorted_in_groups(
            ROWS,
            |rows| scores[rows].iter().map(|&score| (key_of(score, false), 0)),
            false,
        ));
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
