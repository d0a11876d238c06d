//! These simulations measure coverage and error rates on seeded samples from known populations.
//! `cargo test simulations -- --nocapture` prints the results that docs/methods.md quotes.

use super::given::*;
use crate::metrics::goal::{Aim, Goal};
use crate::metrics::params::MetricParams;
use crate::model::settings::Settings;
use crate::stats::interval::wilson;
use crate::stats::random::{Random, stream};
use crate::stats::{delong, roc, tails};

/// Returns the percentage of samples for which each answer is true.
fn percent_of<const N: usize>(samples: u32, answers: impl Fn(&mut Random) -> [bool; N]) -> [f64; N] {
    let all = Vec::from_iter((0..samples).map(|sample| answers(&mut stream(7, sample))));
    std::array::from_fn(|at| 100.0 * all.iter().filter(|it| it[at]).count() as f64 / f64::from(samples))
}

fn share_above(z: f64) -> f64 {
    if z > 0.0 { tails::normal(z) / 2.0 } else { 1.0 - tails::normal(z) / 2.0 }
}

#[check]
fn where_an_auc_interval_misses_too_often_there_is_a_warning() {
    for (positives, auc) in
        [10, 40, 500].into_iter().flat_map(|rows| [0.75, 0.9, 0.95].map(|auc| (rows, auc)))
    {
        let [covers, warns, misleads, wilson_covers] = percent_of(4000, |random| {
            let sweep = binormal(random, [positives, (2 * positives).max(100)], auc).sweep();
            let (seen, holds) =
                (roc::auc(&sweep).unwrap(), |[low, high]: [f64; 2], it: f64| low <= it && it <= high);
            let interval = delong::variance(&sweep, Ok(seen)).and_then(|it| delong::interval(seen, it, 0.95));
            let (covers, warns) =
                (interval.is_ok_and(|it| holds(it, auc)), delong::is_too_narrow(seen, sweep.totals()));
            let midway = separation(auc) / 2.0;
            let of_tpr = wilson(sweep.tp_fp(sweep.step_at(midway)).0, positives as f64, 0.95);
            [covers, warns, !covers && !warns, holds(of_tpr, share_above(-midway))]
        });
        println!(
            "{positives} positives, AUC {auc}: DeLong {covers:.1}, warned {warns:.1}, missed unwarned {misleads:.1}, Wilson {wilson_covers:.1}"
        );
        assert!(misleads < 6.5 && wilson_covers > 90.0);
        assert!(if positives == 500 {
            (93.5..96.5).contains(&covers) && warns == 0.0
        } else {
            covers > 75.0
        });
        assert!(covers > 92.0 || warns > 75.0);
    }
}

/// Returns how often the band calls the first model, the second or either better at some FPR.
/// The two models' noise has a correlation of 0.5.
fn wins(samples: u32, [positives, negatives]: [usize; 2], aucs: [f64; 2]) -> [f64; 3] {
    let wins = percent_of(samples, |random| {
        let shared = binormal(random, [positives, negatives], 0.5);
        let [a, b] = aucs.map(|auc| {
            let rows = shared.scores.iter().zip(&shared.classes);
            let gap = separation(auc);
            Vec::from_iter(
                rows.map(|(noise, &class)| (noise + normal(random)) / 2f64.sqrt() + f64::from(class) * gap),
            )
        });
        let rows = evaluate_rows(&csv(&shared.classes, &[("a", &a), ("b", &b)]));
        let settings = Settings { resamples: 200, ..Settings::starting(&rows.evaluation) };
        let band = difference_band(&rows, &settings).unwrap();
        let [a, b] = [0, 1].map(|model| band.regions.iter().any(|it| it.leader == Some(model)));
        [a, b, a || b]
    });
    println!("{positives} + {negatives} rows, AUCs {aucs:?}: first, second, either better in {wins:.1?}");
    wins
}

#[check]
fn equally_good_models_seldom_get_a_better_region() {
    for rows in [[250, 250], [50, 450], [20, 40]] {
        assert!(wins(300, rows, [0.8, 0.8])[2] <= 5.0);
    }
}

#[check]
fn a_better_model_mostly_gets_one() {
    let [worse, better, _] = wins(200, [250, 250], [0.75, 0.85]);
    assert!(worse == 0.0 && better > 70.0);
}

#[check]
fn an_assured_threshold_holds_for_the_population_and_a_plain_one_does_not() {
    for (aim, bound, rows) in [(Aim::MinTpr, 0.9, 29), (Aim::MinTpr, 0.9, 300), (Aim::MaxFpr, 0.05, 300)] {
        let [assured, plain] = percent_of(4000, |random| {
            let sweep = binormal(random, [rows, rows], 0.85).sweep();
            [Some(0.95), None].map(|assure| {
                let choice =
                    Goal { aim, bound, assure }.choose(&sweep, &MetricParams::default(), false).unwrap();
                let threshold = sweep.threshold(choice.step).unwrap_or(f64::INFINITY);
                match aim {
                    Aim::MinTpr => share_above(threshold - separation(0.85)) >= bound,
                    _ => share_above(threshold) <= bound,
                }
            })
        });
        println!(
            "{aim:?} {bound}, {rows} rows in each class: assured holds in {assured:.1}, plain in {plain:.1}"
        );
        // The lower limit is three standard errors below 95%.
        assert!((94.0..99.0).contains(&assured) && plain < 75.0);
    }
}
