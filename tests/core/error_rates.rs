//! These simulations write files from known populations, and count how often each claim of the report is right.
//! `npm run simulate` runs the long ones too, and prints the rates that docs/methods.md quotes.

use std::f64::consts::TAU;

use rand::RngExt;
use serde_json::Value as Json;

use super::given::*;
use super::simulations::share_above;
use crate::stats::interval::boundary;
use crate::stats::logistic::{expit, logit};
use crate::stats::random::{Random, stream};

/// A design samples cases, each of which has some rows. Two equally good models score them.
#[derive(Clone, Copy, Debug)]
struct Design {
    cases: usize,
    /// A case has from one to twice this many rows, less one. Their scores share half of their variance.
    rows: usize,
    /// Each row of a case has a label of its own.
    is_mixed: bool,
    prevalence: f64,
    auc: f64,
    /// This is the standard deviation of the log weights.
    weights: f64,
}

const PLAIN: Design =
    Design { cases: 300, rows: 1, is_mixed: false, prevalence: 0.3, auc: 0.8, weights: 0.0 };
const THRESHOLD: f64 = 0.3;
const FPR: f64 = 0.05;

fn holds(interval: &Json, truth: f64) -> Option<bool> {
    Some((interval[0].as_f64()?..=interval[1].as_f64()?).contains(&truth))
}

fn is_not_significant(p: &Json) -> Option<bool> {
    Some(p.as_f64()? >= 0.05)
}

fn above_share(share: f64) -> f64 {
    boundary(-9.0, 9.0, |z| share_above(z) > share)
}

impl Design {
    /// The negatives are standard normal, and the positives are shifted. A score is the true probability.
    fn probability(&self, z: f64) -> f64 {
        let shift = separation(self.auc);
        expit(logit(self.prevalence) + shift * (z - shift / 2.0))
    }

    fn rates(&self, probability: f64) -> [f64; 2] {
        let shift = separation(self.auc);
        let z = (logit(probability) - logit(self.prevalence)) / shift + shift / 2.0;
        [share_above(z - shift), share_above(z)]
    }

    fn precision(&self, [tpr, fpr]: [f64; 2]) -> f64 {
        self.prevalence * tpr / (self.prevalence * tpr + (1.0 - self.prevalence) * fpr)
    }

    /// Returns the mean of a function of the score among the positives.
    fn among_positives(&self, value: impl Fn(f64) -> f64) -> f64 {
        let term =
            |z: f64| value(self.probability(z + separation(self.auc))) * (-z * z / 2.0).exp() / TAU.sqrt();
        (-500..500).map(|step| 0.01 * term(0.01 * f64::from(step))).sum()
    }

    fn file(&self, random: &mut Random) -> String {
        let mut text = "patient,label,prob_a,prob_b,region,sample_weight".to_string();
        let noise = |random: &mut Random| {
            let shared = normal(random);
            [0, 1].map(|_| (shared + normal(random)) / 2f64.sqrt())
        };
        for case in 0..self.cases {
            let (of_case, mut label) = (noise(random), random.random_bool(self.prevalence));
            let (weight, region) =
                ((self.weights * normal(random)).exp(), [0, 0, 0, 0, 0, 1, 1, 1, 2, 3][case % 10]);
            for _ in 0..random.random_range(1..2 * self.rows) {
                label = if self.is_mixed { random.random_bool(self.prevalence) } else { label };
                let (of_row, shift) = (noise(random), f64::from(label) * separation(self.auc));
                let [a, b] = [0, 1]
                    .map(|model| self.probability(shift + (of_case[model] + of_row[model]) / 2f64.sqrt()));
                text += &format!("\nP{case},{},{a:.9},{b:.9},r{region},{weight:.6}", u8::from(label));
            }
        }
        text
    }

    /// Returns whether each claim is right, unless the report withholds it.
    fn claims(&self, random: &mut Random) -> Vec<(&'static str, Option<bool>)> {
        let (text, [threshold, fpr]) = (self.file(random), [THRESHOLD, FPR].map(|value| value.to_string()));
        let plain = report(
            &text,
            &[("threshold", &threshold), ("group", "region"), ("calibration", ""), ("at-fpr", &fpr)],
        );
        let seed = random.random::<u32>().to_string();
        let fitted =
            report(&text, &[("score", "prob_a"), ("goal", "youden"), ("bootstrap", "200"), ("seed", &seed)]);
        let (model, pair, chosen) = (&plain["models"][0], &plain["comparisons"][0], &fitted["models"][0]);
        let (point, calibration, rates @ [tpr, fpr]) =
            (&model["point"], &model["calibration"], self.rates(THRESHOLD));
        let at_chosen =
            chosen["point"]["threshold"].as_f64().map_or([0.0; 2], |threshold| self.rates(threshold));
        let benefit = self.prevalence * tpr - (1.0 - self.prevalence) * fpr * THRESHOLD / (1.0 - THRESHOLD);
        // The mean of p(1 − p) over all cases is the prevalence times that of 1 − p over the positives.
        let brier = self.prevalence * self.among_positives(|probability| 1.0 - probability);
        let average_precision = self.among_positives(|probability| self.precision(self.rates(probability)));
        let groups = model["groups"].as_array().unwrap();
        vec![
            ("AUC", holds(&model["auc_ci_leading"], self.auc)),
            ("AUC by the bootstrap", holds(&chosen["bootstrap"]["auc_ci_leading"], self.auc)),
            ("Average precision", holds(&chosen["bootstrap"]["average_precision_ci"], average_precision)),
            ("TPR", holds(&point["tpr_ci"], tpr)),
            ("Precision", holds(&point["precision_ci"], self.precision(rates))),
            ("LR+", holds(&point["lr_positive_ci"], tpr / fpr)),
            ("TPR at Youden's point", holds(&chosen["point"]["tpr_ci"], at_chosen[0])),
            ("FPR at Youden's point", holds(&chosen["point"]["fpr_ci"], at_chosen[1])),
            (
                "TPR at an FPR of 5%",
                holds(&model["at_fpr"][0]["tpr_ci"], share_above(above_share(FPR) - separation(self.auc))),
            ),
            ("Net benefit", holds(&point["net_benefit_ci"], benefit)),
            ("O:E", holds(&calibration["oe_ratio_ci"], 1.0)),
            ("Brier score", holds(&calibration["brier_ci"], brier)),
            ("Calibration intercept", holds(&calibration["intercept_ci"], 0.0)),
            ("Calibration slope", holds(&calibration["slope_ci"], 1.0)),
            ("Not miscalibrated", is_not_significant(&calibration["p"])),
            ("AUCs do not differ", is_not_significant(&pair["p"])),
            ("TPRs do not differ", is_not_significant(&pair["mcnemar"]["sensitivity"]["p"])),
            ("Difference in TPR", holds(&pair["mcnemar"]["sensitivity"]["difference_ci"], 0.0)),
            ("No group differs", Some(groups.iter().all(|group| group["differs"] == serde_json::json!([])))),
        ]
    }
}

/// Prints each claim's rate, and returns the faults. A rate may fall short of 95% by `slack` and by three standard errors.
fn faults(
    title: &str,
    trials: u32,
    slack: f64,
    claims: impl Fn(&mut Random) -> Vec<(&'static str, Option<bool>)>,
) -> Vec<String> {
    let all = Vec::from_iter((0..trials).map(|trial| claims(&mut stream(26, trial))));
    let (mut lines, mut faults) = (format!("{title}, {trials} samples"), Vec::new());
    for (at, &(name, _)) in all[0].iter().enumerate() {
        let made = Vec::from_iter(all.iter().filter_map(|claims| claims[at].1));
        let rate = made.iter().filter(|&&is_right| is_right).count() as f64 / made.len() as f64;
        lines += &format!("\n  {name}: {:.1}, of {}", 100.0 * rate, made.len());
        let least = 0.95 - slack - 3.0 * (0.95 * 0.05 / made.len() as f64).sqrt();
        faults.extend(
            (rate < least || 10 * made.len() < 9 * all.len()).then(|| format!("{title}: {name} {rate:.3}")),
        );
    }
    println!("{lines}");
    faults
}

fn assert_designs_hold(designs: &[Design], trials: u32) {
    let of_design =
        |design: &Design| faults(&format!("{design:?}"), trials, 0.015, |random| design.claims(random));
    assert_eq!(Vec::from_iter(designs.iter().flat_map(of_design)), [""; 0]);
}

#[check]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and a seed gives the same draws natively")]
fn every_claim_holds_for_plain_clustered_and_weighted_rows() {
    let clustered = Design { cases: 60, rows: 4, prevalence: 0.4, ..PLAIN };
    assert_designs_hold(&[Design { cases: 150, ..PLAIN }, clustered, Design { weights: 0.8, ..PLAIN }], 200);
}

#[check]
#[ignore = "long"]
fn every_claim_holds_for_independent_rows_of_other_sizes() {
    let rare = Design { cases: 1000, prevalence: 0.03, auc: 0.9, ..PLAIN };
    let weighted = Design { cases: 200, weights: 1.2, ..PLAIN };
    assert_designs_hold(&[Design { cases: 60, ..PLAIN }, PLAIN, rare, weighted], 2000);
}

#[check]
#[ignore = "long"]
fn every_claim_holds_for_clusters_of_other_sizes() {
    let few = Design { cases: 24, rows: 8, prevalence: 0.5, ..PLAIN };
    let mixed = Design { cases: 60, rows: 6, is_mixed: true, ..PLAIN };
    let weighted = Design { cases: 150, rows: 3, weights: 0.8, ..PLAIN };
    assert_designs_hold(&[few, Design { cases: 120, rows: 5, ..PLAIN }, mixed, weighted], 2000);
}

/// The two models are equally good, so each gain's interval must hold 0, and no group may get a winner.
fn assert_verdicts_hold(designs: &[Design], measures: &[&'static str], trials: u32) {
    let claims = |design: &Design, random: &mut Random| {
        let text = design.file(random);
        let of_measure = |&measure: &&'static str| {
            let (name, goal) = measure
                .split_once(" at ")
                .map_or((measure, ("threshold", "0.3")), |(name, goal)| (name, ("goal", goal)));
            let options =
                [("baseline", "prob_a"), ("measure", name), ("group", "region"), ("costs", "fn=3"), goal];
            let verdict = report(&text, &options)["verdicts"][0].take();
            let groups = verdict["groups"].as_array().unwrap();
            [
                (measure, holds(&verdict["gain_ci"], 0.0)),
                ("  its groups", Some(groups.iter().all(|group| group["verdict"] == "undecided"))),
            ]
        };
        measures.iter().flat_map(of_measure).collect()
    };
    let of_design =
        |design: &Design| faults(&format!("{design:?}"), trials, 0.01, |random| claims(design, random));
    assert_eq!(Vec::from_iter(designs.iter().flat_map(of_design)), [""; 0]);
}

#[check]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and a seed gives the same draws natively")]
fn equal_models_seldom_get_a_verdict() {
    assert_verdicts_hold(&[Design { cases: 80, rows: 3, ..PLAIN }], &["auc", "accuracy"], 200);
}

#[check]
#[ignore = "long"]
fn equal_models_seldom_get_a_verdict_by_any_measure() {
    let (small, clustered) =
        (Design { cases: 80, ..PLAIN }, Design { cases: 60, rows: 4, prevalence: 0.4, ..PLAIN });
    let measures =
        ["auc", "accuracy", "tpr", "average_precision", "tpr-at-fpr=0.1", "brier", "f1", "cost at cost"];
    assert_verdicts_hold(&[small, PLAIN, clustered, Design { weights: 0.8, ..PLAIN }], &measures, 500);
}

#[check]
#[ignore = "long"]
fn the_rows_that_an_open_verdict_asks_for_decide_it() {
    let file = |random: &mut Random, rows: usize| {
        let labels = Vec::from_iter((0..rows).map(|row| u8::from(row % 3 == 0)));
        let [a, b] = [0.8, 0.83].map(|auc| {
            Vec::from_iter(labels.iter().map(|&label| f64::from(label) * separation(auc) + normal(random)))
        });
        report(&csv(&labels, &[("a", &a), ("b", &b)]), &[("baseline", "a")])["verdicts"][0].take()
    };
    // The estimate assumes that the gain stays as it is, so the pilot is one whose gain is the true one.
    let pilots = (0..).map(|trial| file(&mut stream(28, trial), 600));
    let pilot =
        pilots.into_iter().find(|verdict| (verdict["gain"].as_f64().unwrap() - 0.03).abs() < 0.0005).unwrap();
    let needed = pilot["rows_needed"].as_f64().unwrap() as usize;
    let power = (0..500).filter(|&trial| file(&mut stream(30, trial), needed)["verdict"] == "better").count()
        as f64
        / 500.0;
    println!("{needed} rows have the power {power}");
    assert!((0.72..0.88).contains(&power));
}

/// Returns the out-of-fold scores of a nearest-centroid learner on weak features of its own.
fn learner(
    random: &mut Random,
    labels: &[bool],
    folds_by_repeat: &[Vec<usize>],
    folds: usize,
) -> Vec<Vec<f64>> {
    let mut scores = vec![vec![0.0; labels.len()]; folds_by_repeat.len()];
    for _ in 0..20 {
        let values = Vec::from_iter(labels.iter().map(|&label| normal(random) + 0.15 * f64::from(label)));
        for (scores, fold_of) in scores.iter_mut().zip(folds_by_repeat) {
            for fold in 0..folds {
                let [low, high] = [false, true].map(|class| {
                    let training = Vec::from_iter(
                        (0..labels.len()).filter(|&row| fold_of[row] != fold && labels[row] == class),
                    );
                    training.iter().map(|&row| values[row]).sum::<f64>() / training.len() as f64
                });
                for row in (0..labels.len()).filter(|&row| fold_of[row] == fold) {
                    scores[row] += (high - low) * (values[row] - low.midpoint(high));
                }
            }
        }
    }
    scores
}

/// Two learners of one kind are cross-validated on stratified folds, so neither is better.
fn assert_no_false_winner(cases: usize, positives: usize, folds: usize, repeats: usize, trials: u32) {
    let claims = |random: &mut Random| {
        let labels = Vec::from_iter((0..cases).map(|case| case < positives));
        let folds_by_repeat = Vec::from_iter((0..repeats).map(|_| {
            let mut fold_of = Vec::from_iter((0..cases).map(|case| case % folds));
            let (of_positives, of_negatives) = fold_of.split_at_mut(positives);
            [of_positives, of_negatives]
                .into_iter()
                .for_each(|class| rand::seq::SliceRandom::shuffle(class, random));
            fold_of
        }));
        let [a, b] = [0, 1].map(|_| learner(random, &labels, &folds_by_repeat, folds));
        let mut text = "repeat,fold,case_id,label,score_a,score_b".to_string();
        for (repeat, case) in (0..repeats).flat_map(|repeat| (0..cases).map(move |case| (repeat, case))) {
            let (fold, label) = (folds_by_repeat[repeat][case], u8::from(labels[case]));
            text +=
                &format!("\n{repeat},{fold},{case},{label},{:.6},{:.6}", a[repeat][case], b[repeat][case]);
        }
        vec![(
            "No winner",
            is_not_significant(&report(&text, &[("threshold", "0")])["comparisons"][0]["folds"]["p"]),
        )]
    };
    let title = format!("{positives} positives of {cases}, {repeats} x {folds} folds");
    // The test's correction is a rule of thumb. docs/methods.md says where it falls short for such unstable learners.
    let slack = if repeats > 1 || folds < 5 { 0.04 } else { 0.01 };
    assert_eq!(faults(&title, trials, slack, claims), [""; 0]);
}

#[check]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and a seed gives the same draws natively")]
fn equal_learners_seldom_get_a_winner() {
    assert_no_false_winner(120, 40, 5, 1, 300);
}

#[check]
#[ignore = "long"]
fn equal_learners_seldom_get_a_winner_with_other_folds() {
    for (cases, positives, folds, repeats) in
        [(200, 100, 5, 1), (300, 60, 10, 1), (150, 50, 3, 1), (200, 100, 5, 5), (200, 60, 10, 3)]
    {
        assert_no_false_winner(cases, positives, folds, repeats, 2000);
    }
}

#[check]
#[ignore = "long"]
fn the_tpr_at_a_low_fpr_is_covered() {
    for (positives, negatives, fpr) in
        [(300, 5000, 0.001), (100, 1000, 0.01), (50, 2000, 0.001), (1000, 300, 0.05)]
    {
        let claims = |random: &mut Random| {
            let rows = binormal(random, [positives, negatives], 0.97);
            let got = report(
                &csv(&rows.classes, &[("score", &rows.scores)]),
                &[("at-fpr", &fpr.to_string()), ("threshold", "1")],
            );
            vec![(
                "TPR",
                holds(
                    &got["models"][0]["at_fpr"][0]["tpr_ci"],
                    share_above(above_share(fpr) - separation(0.97)),
                ),
            )]
        };
        assert_eq!(faults(&format!("{positives} + {negatives} at {fpr}"), 1000, 0.0, claims), [""; 0]);
    }
}

/// Plans a study with 80% power, and runs it. It returns the power to beat chance, and to tell the two AUCs apart.
fn powers(aucs: [f64; 2], correlation: f64, ratio: f64, trials: u32) -> [f64; 2] {
    let plan = format!("auc={},other={},correlation={correlation},ratio={ratio}", aucs[0], aucs[1]);
    let sizes = report(TWENTY, &[("sample-size", &plan)])["models"][0]["sample_size"].take();
    let found = [("chance", "/models/0/auc_p"), ("difference", "/comparisons/0/p")].map(|(aim, path)| {
        let [positives, negatives] =
            ["positives", "negatives"].map(|class| sizes[aim][class].as_f64().unwrap().ceil() as usize);
        let succeeds = |&trial: &u32| {
            let random = &mut stream(27, trial);
            let labels = Vec::from_iter((0..positives + negatives).map(|row| u8::from(row < positives)));
            let shared = Vec::from_iter(labels.iter().map(|_| correlation.sqrt() * normal(random)));
            let [a, b] = aucs.map(|auc| {
                let score = |(&label, shared): (&u8, &f64)| {
                    f64::from(label) * separation(auc) + shared + (1.0 - correlation).sqrt() * normal(random)
                };
                Vec::from_iter(labels.iter().zip(&shared).map(score))
            });
            let got = report(&csv(&labels, &[("score_a", &a), ("score_b", &b)]), &[("threshold", "1")]);
            is_not_significant(got.pointer(path).unwrap()) == Some(false)
        };
        (positives, (0..trials).filter(succeeds).count() as f64 / f64::from(trials))
    });
    println!("{plan}: positives and power {found:.3?}");
    found.map(|(_, power)| power)
}

#[check]
fn a_planned_study_has_its_power() {
    assert!(powers([0.97, 0.82], 0.5, 2.0, 200).iter().all(|&power| power > 0.72));
}

#[check]
#[ignore = "long"]
fn other_planned_studies_have_their_power() {
    let plans = [
        ([0.98, 0.8], 0.5, 2.0),
        ([0.9, 0.75], 0.0, 1.0),
        ([0.7, 0.8], 0.7, 5.0),
        ([0.99, 0.9], 0.5, 1.0),
        ([0.85, 0.95], 0.8, 10.0),
        ([0.95, 0.6], 0.3, 0.5),
    ];
    let all = plans.map(|(aucs, correlation, ratio)| powers(aucs, correlation, ratio, 1000));
    assert!(all.as_flattened().iter().all(|power| (0.76..0.99).contains(power)), "{all:?}");
}
