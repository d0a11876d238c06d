//! Each fold's curve and AUC, apart from those of the pooled rows.

use serde::{Deserialize, Serialize};

use super::study::Study;
use crate::stats::interval::Spread;
use crate::stats::roc;
use crate::stats::sample::Sample;
use crate::stats::sweep::Sweep;
use crate::text::numbers::decimal;

const MOST_DRAWN: usize = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FoldReport {
    pub model: usize,
    pub names: Vec<String>,
    pub aucs: Vec<Option<f64>>,
    pub mean: Option<f64>,
    pub deviation: Option<f64>,
    pub text: String,
    pub curves: Vec<Vec<(f64, f64)>>,
    /// FPR, and the mean and standard deviation of the folds' TPR there.
    pub mean_curve: Vec<[f64; 3]>,
}

pub fn folds(study: &Study, model: usize, fprs: &[f64]) -> Option<FoldReport> {
    let (all, folds) =
        (study.reading.models[model].sample(), study.reading.models[model].cases.folds.as_ref()?);
    let mut members = vec![Vec::new(); folds.names.len()];
    folds.of_case.iter().zip(0..).for_each(|(&fold, case): (&u32, u32)| members[fold as usize].push(case));
    let (mut names, mut aucs, mut curves, mut heights) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (name, cases) in folds.names.iter().zip(members) {
        let cases: Vec<_> = cases.into_iter().filter_map(|case| all.case(case as usize)).collect();
        let classes: Vec<u8> = cases.iter().map(|case| case.positive.into()).collect();
        let (scores, weights): (Vec<f64>, Vec<f64>) =
            cases.iter().map(|case| (case.score, case.weight)).unzip();
        let weights = all.weights.map(|_| weights.as_slice());
        let sweep = Sweep::new(&Sample { classes: &classes, positive: 1, scores: &scores, weights, ..all });
        if sweep.last() > 0 {
            names.push(name.clone());
            aucs.push(roc::auc(&sweep).ok());
        }
        if sweep.both_classes().is_ok() {
            curves.extend((curves.len() < MOST_DRAWN).then(|| roc::outline(&sweep, 0.004)));
            heights.push(fprs.iter().map(|&fpr| roc::tpr_at(&sweep, fpr)).collect::<Vec<_>>());
        }
    }
    let spread = Spread::new(aucs.iter().flatten().copied());
    let (mean, deviation) = (spread.mean().ok(), spread.deviation().ok());
    let pooled = &study.analysis.summary.models[model].auc.text;
    let text = match (mean, deviation, names.len() - heights.len()) {
        (Some(mean), Some(deviation), lacking) => format!(
            "mean AUC of {} folds {} (SD {}); pooled AUC {pooled}{}",
            heights.len(),
            decimal(mean),
            decimal(deviation),
            if lacking > 0 { format!("; {lacking} more have one class only") } else { String::new() }
        ),
        _ => format!("fewer than two folds hold both classes; pooled AUC {pooled}"),
    };
    let mean_curve = fprs.iter().enumerate().filter_map(|(at, &fpr)| {
        let spread = Spread::new(heights.iter().map(|heights| heights[at]));
        Some([fpr, spread.mean().ok()?, spread.deviation().ok()?])
    });
    Some(FoldReport { model, names, aucs, mean, deviation, text, curves, mean_curve: mean_curve.collect() })
}
