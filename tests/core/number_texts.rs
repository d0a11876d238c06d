//! The fast paths between numbers and their text must agree with the standard library.

use rand::RngExt;

use super::given::*;
use crate::stats::random::stream;
use crate::text::shortest::Decimal;
use crate::text::{decimal, float32, numbers};

fn assert_read_as_std_does(text: &str) {
    let wanted = text.parse().unwrap_or(f64::NAN).to_bits();
    for before in ["0.1234567890123456789012345678901234.-", "-1234567890123456789012345678901234,", ""] {
        let (row, cell) = (format!("{before}{text}"), [before.len(), before.len() + text.len()]);
        let value = decimal::Decimals::default().parse(row.as_bytes(), &[cell.map(|place| place as u32)])[0];
        assert_eq!(value.to_bits(), wanted, "{text}");
    }
}

#[check]
fn decimals_are_rounded_as_the_standard_library_rounds_them() {
    let mut random = stream(1, 0);
    for round in 0..60_000 {
        let value = (random.random::<f64>() - 0.3) * 10f64.powi(random.random_range(-7..3));
        // The spacing of doubles changes at a power of two.
        let power = 2f64.powi(random.random_range(-20..4)).to_bits();
        let beside = f64::from_bits(power + random.random_range(0..9) - 4);
        let places = round % 25;
        let digits: String = (0..places).map(|_| char::from(b'0' + random.random_range(0..10))).collect();
        for text in [
            format!("{value}"),
            format!("{value:e}"),
            format!("{value:.places$}"),
            format!("{beside:.places$}"),
            format!("{}.{digits}", round % 10),
            format!("{}.{}", &digits[..round / 25 % (places + 1)], &digits[round / 25 % (places + 1)..]),
            format!("-{digits}"),
        ] {
            assert_read_as_std_does(&text);
        }
    }
    [
        "-0.0",
        "9.999999999999999999",
        "0.0000000000000000000001",
        "1.5E+3",
        "9007199254740993",
        "",
        "1.2.3",
        "1-2",
        "--1",
        "1:2",
    ]
    .into_iter()
    .for_each(assert_read_as_std_does);
}

#[check]
fn the_table_of_thresholds_has_each_score_in_its_shortest_form() {
    let mut random = stream(2, 0);
    let any = |_| (random.random::<f64>() - 0.3) * 10f64.powi(random.random_range(-7..19));
    let scores = Vec::from_iter((0..450).map(any).flat_map(|score| [score, score.round()]));
    let evaluation =
        Rows::plain((0..scores.len()).map(|row| (row % 2) as u16).collect(), scores).evaluation();
    let settings = &crate::model::settings::Settings::starting(&evaluation);
    let table = crate::export::thresholds::piece(scene(&evaluation, settings, &[]).context, 0);
    let written = Vec::from_iter(
        str::from_utf8(&table).unwrap().lines().skip(2).map(|line| line.split(',').nth(1).unwrap()),
    );
    assert_eq!(written.len(), evaluation.sweeps[0].last());
    for (text, &score) in written.into_iter().zip(evaluation.sweeps[0].scores()) {
        assert_eq!((text.parse(), text.len()), (Ok(score), numbers::plain(score).len()), "{text}");
    }
}

#[check]
fn a_number_is_written_as_the_standard_library_writes_it() {
    let (mut random, mut taken) = (stream(4, 0), 0);
    for round in 0..60_000 {
        let value = (random.random::<f64>() - 0.3) * 10f64.powi(random.random_range(-6..10));
        let beside = |edge: f64, by: u64| f64::from_bits(edge.to_bits() + by % 5 - 2);
        let (two, ten) = (2f64.powi(random.random_range(-18..28)), 10f64.powi(random.random_range(-6..9)));
        let short = decimal::parse(format!("{value:.*}", round as usize % 16)).unwrap();
        let halved = f64::from(random.random_range(1..1 << 20)) / 2f64.powi(random.random_range(0..24));
        for value in [value, short, halved, beside(two, round), beside(ten, round)] {
            let (Some(decimal), mut text) = (Decimal::of(value), [b'?'; _]) else { continue };
            let length = decimal.write(&mut text);
            assert_eq!(str::from_utf8(&text[..length]).unwrap(), value.to_string());
            taken += 1;
        }
    }
    assert!(taken > 200_000, "{taken}");
}

fn assert_shortest_decimals(step: usize) {
    for high in 0..=u32::from(u16::MAX) {
        let bits = (high as usize % step..1 << 16).step_by(step).map(|low| high << 16 | low as u32);
        let numbers = Vec::from_iter(bits.map(f32::from_bits).filter(|number| !number.is_nan()));
        let mut quick = Vec::from_iter(numbers.iter().map(|&number| f64::from(number)));
        float32::to_shortest_decimals(&mut quick);
        for (number, quick) in numbers.into_iter().zip(quick) {
            assert_eq!(quick.to_bits(), float32::by_text(number).to_bits(), "{number}");
        }
    }
}

#[check]
fn a_float32_means_the_decimal_that_it_prints_as() {
    assert_shortest_decimals(10_007);
    let mut numbers = [0.7f32, 0.5, 0.0, 123_456.7].map(f64::from);
    float32::to_shortest_decimals(&mut numbers);
    assert_eq!(numbers, [0.7, 0.5, 0.0, 123_456.7]);
}

#[check]
#[ignore = "it takes minutes"]
fn every_float32_means_the_decimal_that_it_prints_as() {
    assert_shortest_decimals(1);
}
