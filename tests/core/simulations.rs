//! These simulations measure coverage and error rates on seeded samples from known populations.
//! `npm run simulate` prints the results that docs/methods.md quotes.

use super::given::*;
use crate::input::choices::Role;
use crate::input::infer::{self, Checks};
use crate::metrics::goal::{Aim, Goal};
use crate::metrics::params::MetricParams;
use crate::model::rows::RowEvaluation;
use crate::model::settings::Settings;
use crate::stats::auc_inference::score_interval;
use crate::stats::interval::wilson;
use crate::stats::random::{Random, stream};
use crate::stats::{delong, roc, tails};

/// Returns the percentage of samples for which each answer is true.
fn percent_of<const N: usize>(samples: u32, answers: impl Fn(&mut Random) -> [bool; N]) -> [f64; N] {
    let all = Vec::from_iter((0..samples).map(|sample| answers(&mut stream(7, sample))));
    std::array::from_fn(|at| {
        100.0 * all.iter().filter(|outcome| outcome[at]).count() as f64 / f64::from(samples)
    })
}

pub fn share_above(z: f64) -> f64 {
    if z > 0.0 { tails::normal(z) / 2.0 } else { 1.0 - tails::normal(z) / 2.0 }
}

#[check]
fn where_an_auc_interval_misses_too_often_there_is_a_warning() {
    for (positives, auc) in
        [10, 40, 500].into_iter().flat_map(|rows| [0.75, 0.9, 0.95].map(|auc| (rows, auc)))
    {
        let [covers, warns, misleads, wilson_covers, newcombe] = percent_of(4000, |random| {
            let sweep = binormal(random, [positives, (2 * positives).max(100)], auc).sweep();
            let (seen, holds) = (roc::auc(&sweep).unwrap(), |[low, high]: [f64; 2], truth: f64| {
                low <= truth && truth <= high
            });
            let interval = delong::variance(&sweep, Ok(seen))
                .and_then(|variance| delong::interval(seen, variance.value, 0.95));
            let (covers, warns) =
                (interval.is_ok_and(|ends| holds(ends, auc)), delong::is_too_narrow(seen, sweep.totals()));
            let midway = separation(auc) / 2.0;
            let of_tpr = wilson(sweep.tp_fp(sweep.step_at(midway)).0, positives as f64, 0.95);
            [
                covers,
                warns,
                !covers && !warns,
                holds(of_tpr, share_above(-midway)),
                holds(score_interval(seen, sweep.totals(), tails::normal_quantile(0.95)), auc),
            ]
        });
        println!(
            "{positives} positives, AUC {auc}: DeLong {covers:.1}, warned {warns:.1}, missed unwarned {misleads:.1}, Wilson {wilson_covers:.1}, Newcombe {newcombe:.1}"
        );
        assert!(misleads < 6.5 && wilson_covers > 90.0 && newcombe > 93.0);
        assert!(if positives == 500 {
            (93.5..96.5).contains(&covers) && warns == 0.0
        } else {
            covers > 75.0
        });
        assert!(covers > 92.0 || warns > 75.0);
    }
}

/// A study has one paired sample or two unpaired ones, each given by its positive and negative cases.
struct Study {
    samples: &'static [[usize; 2]],
    aucs: [f64; 2],
    rows_per_case: usize,
    highest_fpr: f64,
}

const PLAIN: Study = Study { samples: &[], aucs: [0.8, 0.8], rows_per_case: 1, highest_fpr: 1.0 };

impl Study {
    /// Paired models' noise has a correlation of 0.5, and that of one case's rows a correlation of 0.7.
    fn file(&self, random: &mut Random, [positives, negatives]: [usize; 2], models: &[usize]) -> String {
        let noise = |random: &mut Random| {
            let shared = normal(random);
            [0, 1].map(|_| (shared + normal(random)) / 2f64.sqrt())
        };
        let mut text =
            format!("id,label{}", String::from_iter(models.iter().map(|name| format!(",score_{name}m"))));
        for case in 0..positives + negatives {
            let (of_case, label) = (noise(random), u8::from(case < positives));
            for _ in 0..self.rows_per_case {
                let of_row = noise(random);
                text += &format!("\n{}-{case},{label}", models[0]);
                for &model in models {
                    let noise = 0.7f64.sqrt() * of_case[model] + 0.3f64.sqrt() * of_row[model];
                    text += &format!(",{:.6}", noise + f64::from(label) * separation(self.aucs[model]));
                }
            }
        }
        text
    }

    /// Returns how often the band calls the first model, the second or either better at some FPR.
    fn wins(&self, samples: u32) -> [f64; 3] {
        let wins = percent_of(samples, |random| {
            let files = match *self.samples {
                [a, b] => vec![self.file(random, a, &[0]), self.file(random, b, &[1])],
                _ => vec![self.file(random, self.samples[0], &[0, 1])],
            };
            let tables =
                tables(&Vec::from_iter(["a", "b"].into_iter().zip(files.iter().map(String::as_str))))
                    .unwrap();
            let outcome = infer::read(&tables.into(), &with_role("id", Role::Id), Checks::Skip);
            let rows = RowEvaluation::new(outcome.tables, outcome.dataset.unwrap());
            let zoom = [0.0, self.highest_fpr];
            let settings = Settings { resamples: 200, zoom, ..Settings::starting(&rows.evaluation) };
            let band = difference_band(&rows, &settings).unwrap();
            let [a, b] = [0, 1].map(|model| band.regions.iter().any(|region| region.leader == Some(model)));
            [a, b, a || b]
        });
        let Self { samples, aucs, rows_per_case, highest_fpr } = self;
        println!("{samples:?} x {rows_per_case} rows, AUCs {aucs:?}, FPR to {highest_fpr}: {wins:.1?}");
        wins
    }
}

#[check]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and a seed gives the same draws natively")]
fn equally_good_paired_models_seldom_get_a_better_region() {
    for study in [
        Study { samples: &[[250, 250]], ..PLAIN },
        Study { samples: &[[50, 450]], ..PLAIN },
        Study { samples: &[[40, 70]], ..PLAIN },
        Study { samples: &[[250, 250]], highest_fpr: 0.1, ..PLAIN },
        Study { samples: &[[20, 20]], rows_per_case: 10, ..PLAIN },
    ] {
        assert!((1.0..=7.0).contains(&study.wins(400)[2]));
    }
}

#[check]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and a seed gives the same draws natively")]
fn equally_good_unpaired_models_seldom_get_a_better_region() {
    for study in [
        Study { samples: &[[100, 100], [100, 100]], ..PLAIN },
        Study { samples: &[[200, 20], [500, 2000]], ..PLAIN },
        Study { samples: &[[20, 200], [500, 500]], ..PLAIN },
        Study { samples: &[[20, 20], [20, 20]], rows_per_case: 10, ..PLAIN },
    ] {
        assert!((1.0..=7.0).contains(&study.wins(400)[2]));
    }
    let too_few = Study { samples: &[[200, 20], [500, 2000]], highest_fpr: 0.05, ..PLAIN };
    assert_eq!(too_few.wins(40)[2], 0.0);
}

#[check]
fn a_better_model_mostly_gets_one() {
    let [worse, better, _] = Study { samples: &[[250, 250]], aucs: [0.75, 0.85], ..PLAIN }.wins(200);
    assert!(worse == 0.0 && better > 90.0);
}

#[check]
fn an_assured_threshold_holds_for_the_population_and_a_plain_one_does_not() {
    for (aim, bound, rows) in [(Aim::MinTpr, 0.9, 29), (Aim::MinTpr, 0.9, 300), (Aim::MaxFpr, 0.05, 300)] {
        let [assured, plain] = percent_of(4000, |random| {
            let sweep = binormal(random, [rows, rows], 0.85).sweep();
            [Some(0.95), None].map(|assure| {
                let choice =
                    Goal { aim, bound, assure }.choose(&sweep, &MetricParams::default(), Ok(())).unwrap();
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
