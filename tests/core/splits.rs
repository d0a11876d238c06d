//! These tests check the splits into training and test sets, and the validation that uses them.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use super::given::*;
use crate::analyses::Question;
use crate::analyses::analysis::Scope;
use crate::learn::lab::{Design, Experiment};
use crate::learn::learner::Learner;
use crate::model::context::Context;
use crate::model::settings::Settings;
use crate::stats::interval::Spread;
use crate::stats::random::stream;
use crate::stats::split::{Balance, Method, Population, Split, SplitPlan, Splitter};

const METHODS: [Method; 4] = [Method::Holdout, Method::Subsample, Method::Kfold, Method::Bootstrap];

fn plain(positive_rows: usize, rows: usize) -> Population {
    Population { rows, positive_rows, ..Population::default() }
}

fn by_class(part: &[f64], population: &Population) -> [f64; 2] {
    let (positives, negatives) = part.split_at(population.positive_rows);
    [positives, negatives].map(|class| class.iter().sum())
}

fn any_plan() -> impl Strategy<Value = (SplitPlan, u32)> {
    let balance = select(vec![None, Some(Balance::Over), Some(Balance::Under)]);
    (select(&METHODS[..]), any::<bool>(), balance, 2..7u32, any::<u32>()).prop_map(
        |(method, stratify, balance, folds, seed)| {
            (SplitPlan { method, stratify, balance, folds: Some(folds), ..SplitPlan::default() }, seed)
        },
    )
}

#[check]
fn no_row_and_no_id_is_in_both_parts() {
    for_all(
        600,
        (any_plan(), 5..30usize, 5..60usize, 7..90u32, 0..2u32),
        |((plan, seed), positives, negatives, ids, index)| {
            let groups: Vec<u32> = (0..(positives + negatives) as u32).map(|row| row % ids).collect();
            let population = Population {
                clusters: (groups.len() > ids as usize).then(|| groups.clone()),
                ..plain(positives, groups.len())
            };
            let Split { train, test } = Splitter::new(&population, plan).split(seed, index);
            let ids_in = |part: &[f64]| {
                Vec::from_iter(
                    groups.iter().zip(part).filter(|member| *member.1 > 0.0).map(|member| *member.0),
                )
            };
            let (trained, tested) = (ids_in(&train), ids_in(&test));
            assert!(!trained.is_empty() && trained.iter().all(|id| !tested.contains(id)));
            assert!(test.iter().all(|&copies| copies <= 1.0));
            assert!(plan.balance == Some(Balance::Under) || trained.len() + tested.len() == groups.len());
        },
    );
}

#[check]
fn strata_keep_their_shares_and_folds_test_each_row_once() {
    for_all(
        200,
        (any_plan(), 6..40usize, 6..90usize, 1..4u8),
        |((plan, seed), positives, negatives, count)| {
            let (plan, count) = (SplitPlan { stratify: true, balance: None, ..plan }, f64::from(count));
            let rows = positives + negatives;
            let population =
                Population { counts: (count > 1.0).then(|| vec![count; rows]), ..plain(positives, rows) };
            let (folds, mut tested) = (plan.folds.unwrap(), vec![0.0; rows]);
            let share = match plan.method {
                Method::Bootstrap => 1.0,
                Method::Kfold => 1.0 - 1.0 / f64::from(folds),
                _ => 2.0 / 3.0,
            };
            for index in folds..2 * folds {
                let Split { train, test } = Splitter::new(&population, plan).split(seed, index);
                for (got, rows) in by_class(&train, &population).into_iter().zip([positives, negatives]) {
                    assert!((got - share * count * rows as f64).abs() < 0.99);
                }
                tested.iter_mut().zip(test).for_each(|(sum, copies)| *sum += copies);
            }
            assert!(plan.method != Method::Kfold || tested == vec![count; rows]);
        },
    );
}

#[check]
fn balancing_evens_the_training_part_and_leaves_the_test_part() {
    let population = plain(12, 102);
    let split = |balance| {
        Splitter::new(&population, SplitPlan { method: Method::Holdout, balance, ..SplitPlan::default() })
            .split(1, 0)
    };
    for (balance, rows) in [(Balance::Over, 60.0), (Balance::Under, 8.0)] {
        let Split { train, test } = split(Some(balance));
        assert_eq!((by_class(&train, &population), test), ([rows; 2], split(None).test));
    }
}

#[check]
fn a_count_table_splits_as_its_rows_would() {
    for counts in [[3, 9, 20, 8], [300, 500, 100, 700]] {
        let table = Population { counts: Some(counts.map(|count| count as f64).into()), ..plain(2, 4) };
        let rows = plain(counts[0] + counts[1], counts.iter().sum());
        for method in METHODS {
            let plan = SplitPlan { method, stratify: false, ..SplitPlan::default() };
            let spreads = |population: &Population, first: usize| {
                let splits =
                    Vec::from_iter((0..1500).map(|index| Splitter::new(population, plan).split(1, index)));
                let of = |part: fn(&Split) -> &[f64]| {
                    Spread::new(splits.iter().map(|split| part(split)[..first].iter().sum()))
                };
                [of(|split| &split.train), of(|split| &split.test)]
                    .map(|spread| (spread.mean().unwrap(), spread.deviation().unwrap()))
            };
            for (got, wanted) in spreads(&table, 1).into_iter().zip(spreads(&rows, counts[0])) {
                // Each limit is four standard errors of the difference.
                assert!((got.0 - wanted.0).abs() < 0.15 * wanted.1, "{method:?} {got:?} {wanted:?}");
                assert!((got.1 / wanted.1 - 1.0).abs() < 0.11, "{method:?} {got:?} {wanted:?}");
            }
        }
    }
}

#[check]
fn on_noise_the_apparent_j_flatters_and_the_held_out_j_is_near_zero() {
    for method in ["holdout", "subsample", "kfold", "bootstrap"] {
        let of_samples = Vec::from_iter((0..150).map(|seed| {
            // The rows come from a random stream that no split uses.
            let rows = binormal(&mut stream(seed, 1000), [40, 60], 0.5);
            let seed = seed.to_string();
            let options = [("goal", "youden"), ("validate", method), ("repeats", "10"), ("seed", &seed)];
            let text = csv(&rows.classes, &[("score", &rows.scores)]);
            report(&text, &options)["models"][0]["validation"].take()
        }));
        let mean = |part: &str| {
            Spread::new(of_samples.iter().map(|sample| sample[part]["goal"].as_f64().unwrap()))
                .mean()
                .unwrap()
        };
        assert!(mean("apparent") > 0.09 && mean("held_out").abs() < 0.03, "{method}: {}", mean("held_out"));
    }
}

#[check]
fn the_files_own_folds_are_judged_one_by_one() {
    // Fold a chooses 0.8, which misses both positives of b.
    // Fold b chooses 0.4, which gives one false positive in a.
    let text = "label,score,fold\n1,0.9,a\n1,0.8,a\n0,0.5,a\n0,0.1,a\n1,0.7,b\n1,0.4,b\n0,0.3,b\n0,0.2,b\n";
    let got = report(text, &[("goal", "youden"), ("validate", "kfold")]);
    let wanted = json!({
        "validation": { "splits": 2, "held_out": { "tpr": 0.5, "fpr": 0.25 }, "threshold_range": [0.4, 0.8] },
        "auc": 15.0 / 16.0,
        "folds": { "names": ["a", "b"], "auc": [1, 1], "mean": 1, "sd": 0 },
    });
    assert_like(&got["models"][0], &wanted, 1e-12);
}

#[check]
fn results_do_not_depend_on_how_replicates_are_shared_out() {
    let rows = evaluate_rows(ROLLOUT);
    let [jobs, reseeded] = [1, 2].map(|seed| {
        let mut settings = Settings { selected: 1, resamples: 30, seed, ..following_goal(&rows.evaluation) };
        settings.analyses.verdict.measure = Some("f1".into());
        let mut questions =
            Question::all(Context { evaluation: &rows.evaluation, settings: &settings }, Scope::Screen);
        questions.push(lab_question(Experiment::Estimate(Learner::Tree(2), Design::Holdout), seed));
        Vec::from_iter(
            questions.iter().map(Question::analysis).filter_map(|analysis| {
                Some(analysis.decoded_job(&analysis.encoded_job(&rows).unwrap()?.bytes))
            }),
        )
    });
    // Each model has a bootstrap, and the other jobs are the validation, the difference, the verdict, two searches and the lab.
    assert_eq!(jobs.len(), rows.evaluation.sweeps.len() + 6);
    let bits = |values: Vec<f64>| Vec::from_iter(values.into_iter().map(f64::to_bits));
    for (job, reseeded) in jobs.iter().zip(reseeded) {
        let [last, first, middle] = [9..24, 0..1, 1..9].map(|part| bits(job.run(part)));
        assert_eq!([first, middle, last].concat(), bits(job.run(0..24)));
        assert_ne!(bits(reseeded.run(0..24)), bits(job.run(0..24)));
    }
}
