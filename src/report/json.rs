//! The JSON report. Its fields are promised for good: add to them, and rename nothing.

use serde::Serialize;

use super::areas::auc_interval;
use super::classes::ClassReport;
use super::compare::regions_of;
use super::dossier::Dossier;
use super::metrics::interval;
use super::view::{Shown, View};
use crate::input::error::Warning;
use crate::stats::interval::Interval;
use crate::stats::metric::Metric;
use crate::stats::regions::Region;
use crate::stats::roc;
use crate::stats::sweep::Sweep;
use crate::text::numbers::plain;

#[derive(Serialize)]
pub struct Report {
    format: u32,
    label: String,
    positive: Option<String>,
    level: f64,
    models: Vec<AnyModel>,
    comparisons: Vec<Pair>,
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum AnyModel {
    TwoClasses(Box<Model>),
    Classes { name: String, dropped: f64, classes: Box<Classes> },
}

#[derive(Serialize)]
struct Model {
    name: String,
    lower: bool,
    positives: f64,
    negatives: f64,
    dropped: f64,
    auc: Option<f64>,
    auc_ci: Option<Interval>,
    average_precision: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    partial_auc: Option<PartialAuc>,
    #[serde(skip_serializing_if = "Option::is_none")]
    folds: Option<Folds>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bootstrap: Option<Bootstrap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    validation: Option<Validation>,
    point: Option<Point>,
}

#[derive(Serialize)]
struct PartialAuc {
    raw: Option<f64>,
    standardized: Option<f64>,
}

#[derive(Serialize)]
struct Folds {
    names: Vec<String>,
    auc: Vec<Option<f64>>,
    mean: Option<f64>,
    sd: Option<f64>,
}

#[derive(Serialize)]
struct Bootstrap {
    auc_ci: Option<Interval>,
    threshold_ci: Option<[Option<Score>; 2]>,
}

#[derive(Serialize)]
struct Validation {
    splits: usize,
    used: usize,
    apparent: Rates,
    held_out: Rates,
    threshold_range: Option<[Option<Score>; 2]>,
}

#[derive(Default, Serialize)]
struct Rates {
    tpr: Option<f64>,
    fpr: Option<f64>,
    goal: Option<f64>,
}

#[derive(Serialize)]
struct Classes {
    names: Vec<String>,
    matrix: Vec<Vec<Option<f64>>>,
    accuracy: Option<f64>,
    precision: Vec<Option<f64>>,
    recall: Vec<Option<f64>>,
    f1: Vec<Option<f64>>,
    auc: Vec<Option<f64>>,
    macro_precision: Option<f64>,
    macro_recall: Option<f64>,
    macro_f1: Option<f64>,
    macro_auc: Option<f64>,
    hand_till_auc: Option<f64>,
}

#[derive(Serialize)]
struct Pair {
    a: String,
    b: String,
    paired: bool,
    rows: f64,
    auc_a: Option<f64>,
    auc_b: Option<f64>,
    difference: Option<f64>,
    difference_ci: Option<Interval>,
    p: Option<f64>,
    p_holm: Option<f64>,
    mcnemar: Option<McNemar>,
    regions: Vec<Stretch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Vec<Stretch>>,
}

#[derive(Serialize)]
struct McNemar {
    only_a: f64,
    only_b: f64,
    p: Option<f64>,
}

#[derive(Serialize)]
struct Stretch {
    from: f64,
    to: f64,
    leader: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Score {
    Finite(f64),
    Infinite(String),
}

impl From<f64> for Score {
    fn from(score: f64) -> Self {
        if score.is_finite() { Self::Finite(score) } else { Self::Infinite(plain(score)) }
    }
}

#[derive(Serialize)]
struct Point {
    threshold: Option<Score>,
    tp: f64,
    fp: f64,
    #[serde(rename = "fn")]
    fn_: f64,
    tn: f64,
    tpr: Option<f64>,
    fpr: Option<f64>,
    precision: Option<f64>,
    specificity: Option<f64>,
    npv: Option<f64>,
    accuracy: Option<f64>,
    balanced_accuracy: Option<f64>,
    f1: Option<f64>,
    mcc: Option<f64>,
    youden: Option<f64>,
    lr_positive: Option<f64>,
    lr_negative: Option<f64>,
    weighted_accuracy: Option<f64>,
    cost: Option<f64>,
    tpr_ci: Option<Interval>,
    fpr_ci: Option<Interval>,
    precision_ci: Option<Interval>,
    specificity_ci: Option<Interval>,
    npv_ci: Option<Interval>,
    /// Another threshold meets the goal equally well.
    tie: bool,
}

/// The parts that were asked for, and are null rather than absent when they have no value.
#[derive(Clone, Copy, Default)]
pub struct Asked {
    pub partial_auc: bool,
    pub bootstrap: bool,
    pub validation: bool,
}

impl Report {
    pub fn new(dossier: &Dossier, asked: Asked) -> Self {
        let (analysis, view) = (&dossier.study.analysis, dossier.view);
        let summary = &analysis.summary;
        let models = match summary.has_positive {
            true => view
                .shown(analysis)
                .map(|it| AnyModel::TwoClasses(Box::new(Model::new(dossier, &it, asked))))
                .collect(),
            false => summary.class_reports.iter().map(classes).collect(),
        };
        Self {
            format: 1,
            label: summary.label.clone(),
            positive: summary.has_positive.then(|| summary.positive.clone()),
            level: view.level,
            models,
            comparisons: pairs(dossier),
            warnings: dossier.warnings.clone(),
        }
    }
}

fn classes(report: &ClassReport) -> AnyModel {
    let [precision, recall, f1, auc] =
        [0, 1, 2, 3].map(|at| report.classes.iter().map(|it| it.figures[at].value).collect());
    let [macro_precision, macro_recall, macro_f1, macro_auc] =
        report.macro_means.each_ref().map(|it| it.value);
    let classes = Classes {
        names: report.classes.iter().map(|class| class.name.clone()).collect(),
        matrix: report.matrix.iter().map(|row| row.iter().map(|cell| cell.count.value).collect()).collect(),
        accuracy: report.accuracy.value,
        precision,
        recall,
        f1,
        auc,
        macro_precision,
        macro_recall,
        macro_f1,
        macro_auc,
        hand_till_auc: report.hand_till.value,
    };
    AnyModel::Classes { name: report.name.clone(), dropped: report.dropped, classes: Box::new(classes) }
}

fn pairs(dossier: &Dossier) -> Vec<Pair> {
    let name = |model: usize| dossier.view.models[model].name.clone();
    let named = |regions: &[Region]| {
        regions.iter().map(|it| Stretch { from: it.from, to: it.to, leader: it.leader.map(name) }).collect()
    };
    let pairs = dossier.comparisons.iter().map(|(it, disagreement)| Pair {
        a: name(it.pair[0]),
        b: name(it.pair[1]),
        paired: it.paired,
        rows: it.rows,
        auc_a: it.aucs[0],
        auc_b: it.aucs[1],
        difference: it.difference,
        difference_ci: it.interval,
        p: it.p,
        p_holm: it.p_holm,
        mcnemar: disagreement.as_ref().map(|it| McNemar { only_a: it.only[0], only_b: it.only[1], p: it.p }),
        regions: named(&regions_of(dossier.study, it.pair)),
        better: dossier
            .findings
            .differences
            .iter()
            .find(|band| band.pair == it.pair)
            .map(|band| named(&band.stretches)),
    });
    pairs.collect()
}

/// From the lower score to the higher.
fn thresholds(sweep: &Sweep, mut steps: [usize; 2]) -> [Option<Score>; 2] {
    steps.rotate_left(usize::from(!sweep.lower()));
    steps.map(|step| sweep.threshold(step).map(Score::from))
}

impl Model {
    fn new(dossier: &Dossier, shown: &Shown, asked: Asked) -> Self {
        let (view, sweep, index, findings) = (dossier.view, shown.sweep, shown.index, &dossier.findings);
        let (model, (positives, negatives)) = (&dossier.study.analysis.summary.models[index], sweep.totals());
        let validation = findings.validations.iter().find(|it| it.model == index);
        let rates = |pick: fn(&super::validation::Measure) -> Option<f64>| {
            let Some(measures) = validation.map(|it| &it.measures) else { return Rates::default() };
            let of_goal =
                measures.get(2).unwrap_or(&measures[usize::from(view.goal.aim.metric() == Metric::Fpr)]);
            Rates { tpr: pick(&measures[0]), fpr: pick(&measures[1]), goal: pick(of_goal) }
        };
        Self {
            name: shown.name.into(),
            lower: model.lower,
            positives,
            negatives,
            dropped: model.dropped,
            auc: model.auc.value,
            auc_ci: auc_interval(model, view.level).ok(),
            average_precision: model.average_precision.value,
            partial_auc: asked.partial_auc.then(|| {
                let (raw, standardized) = roc::partial_auc(sweep, view.zoom).ok().unzip();
                PartialAuc { raw, standardized }
            }),
            folds: dossier.folds.iter().find(|it| it.model == index).map(|it| Folds {
                names: it.names.clone(),
                auc: it.aucs.clone(),
                mean: it.mean,
                sd: it.deviation,
            }),
            bootstrap: asked.bootstrap.then(|| Bootstrap {
                auc_ci: findings.bands.iter().find(|it| it.model == index).and_then(|it| it.auc),
                threshold_ci: dossier
                    .choices
                    .iter()
                    .find(|it| it.model == index && !model.has_weights)
                    .map(|it| thresholds(sweep, it.middle)),
            }),
            validation: (asked.validation || validation.is_some()).then(|| Validation {
                splits: validation.map_or(0, |it| it.splits),
                used: validation.map_or(0, |it| it.used),
                apparent: rates(|it| it.apparent.value),
                held_out: rates(|it| it.held_out.value),
                threshold_range: validation.map(|it| thresholds(sweep, it.middle)),
            }),
            point: dossier.has_point(index).then(|| Point::new(dossier, view, shown)),
        }
    }
}

impl Point {
    fn new(dossier: &Dossier, view: &View, shown: &Shown) -> Self {
        let (analysis, c) = (&dossier.study.analysis, &shown.sweep.confusion(shown.step));
        let value = |metric: Metric| metric.of(c, &view.stakes).ok();
        let interval = |metric: Metric| interval(metric, c, view, &analysis.summary.models[shown.index]);
        Self {
            threshold: view.models[shown.index].threshold.value(shown.sweep).map(Score::from),
            tp: c.tp,
            fp: c.fp,
            fn_: c.fn_,
            tn: c.tn,
            tpr: value(Metric::Tpr),
            fpr: value(Metric::Fpr),
            precision: value(Metric::Precision),
            specificity: value(Metric::Specificity),
            npv: value(Metric::Npv),
            accuracy: value(Metric::Accuracy),
            balanced_accuracy: value(Metric::BalancedAccuracy),
            f1: value(Metric::F1),
            mcc: value(Metric::Mcc),
            youden: value(Metric::Youden),
            lr_positive: value(Metric::LrPositive),
            lr_negative: value(Metric::LrNegative),
            weighted_accuracy: value(Metric::WeightedAccuracy),
            cost: value(Metric::Cost),
            tpr_ci: interval(Metric::Tpr),
            fpr_ci: interval(Metric::Fpr),
            precision_ci: interval(Metric::Precision),
            specificity_ci: interval(Metric::Specificity),
            npv_ci: interval(Metric::Npv),
            tie: dossier.follows_goal()
                && view.choice(analysis, shown.index).is_ok_and(|choice| choice.is_tie),
        }
    }
}
