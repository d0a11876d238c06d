//! The catalog holds the constants that the page and the command share with the core. The build writes it out
//! as a JavaScript module, so that TypeScript repeats none of them.

use serde::Serialize;

use super::options;
use crate::analyses::QuestionKind;
use crate::analyses::sample_size::planning::{self, Planning};
use crate::analyses::validation;
use crate::charts::Chart;
use crate::export::csv;
use crate::input::filter::{OPERATORS, Operator};
use crate::input::kind::FEW_MODELS;
use crate::learn::lab::Design;
use crate::metrics::Metric;
use crate::metrics::curve::CurveMetric;
use crate::metrics::goal::{AIMS, Aim};
use crate::metrics::terms::Terms;
use crate::model::bounds::{self, Bounds};
use crate::stats::confusion::Cells;
use crate::stats::split::{DEFAULT_FOLDS, Method};
use crate::views::decision::COST_PRESETS;
use crate::views::operating_point::table_metrics;
use crate::views::slips::WEIGHT_PRESETS;

/// These are the words that the page needs of one vocabulary.
#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Vocabulary {
    terms: Terms,
    tpr: &'static str,
    fpr: &'static str,
    precision: String,
    recall: &'static str,
    main_metrics: [Metric; 4],
    table_headings: Vec<String>,
    aims: Vec<(Aim, String)>,
}

impl Vocabulary {
    fn of(terms: Terms) -> Self {
        Self {
            terms,
            tpr: terms.tpr(),
            fpr: terms.fpr(),
            precision: terms.heading(Metric::Precision),
            recall: terms.recall(),
            main_metrics: terms.main_metrics(),
            table_headings: table_metrics(terms).map(|metric| terms.heading(metric)).collect(),
            aims: AIMS.map(|(aim, ..)| (aim, aim.text(terms))).into(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ChartEntry {
    #[cfg_attr(target_arch = "wasm32", tsify(type = "ChartName"))]
    id: &'static str,
    title: &'static str,
    switch_label: Option<&'static str>,
    is_scene: bool,
}

impl ChartEntry {
    fn of(chart: Chart) -> Self {
        Self {
            id: chart.id,
            title: chart.title,
            switch_label: chart.switch_label,
            is_scene: chart.motion.is_some(),
        }
    }
}

fn glossary_row(metric: Metric) -> [&'static str; 3] {
    [metric.name, metric.clinical.map_or("", |names| names.0), metric.formula]
}

macro_rules! catalog {
    ($($name:ident: $type:ty = $value:expr,)*) => {
        #[derive(Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "SCREAMING_SNAKE_CASE")]
        pub struct Catalog { $($name: $type,)* }

        pub fn catalog() -> Catalog {
            Catalog { $($name: $value,)* }
        }
    };
}

catalog! {
    rate: Bounds = bounds::RATE,
    share: Bounds = bounds::SHARE,
    correlation: Bounds = planning::CORRELATION,
    ratio: Bounds = planning::RATIO,
    default_planning: Planning = Planning::default(),
    tables: Vec<&'static str> = csv::tables().iter().map(|table| table.name).collect(),
    budget: Bounds = bounds::BUDGET,
    operators: Vec<(Operator, &'static str)> = OPERATORS.map(|(operator, _, sign)| (operator, sign)).into(),
    beta: Bounds = bounds::BETA,
    weight: Bounds = bounds::WEIGHT,
    cost: Bounds = bounds::COST,
    resamples: Bounds = bounds::RESAMPLES,
    repeats: Bounds = validation::REPEATS,
    folds: Bounds = validation::FOLDS,
    seed: Bounds = bounds::SEED,
    default_folds: u32 = DEFAULT_FOLDS,
    default_repeats: Vec<(Method, Option<u32>)> =
        [Method::Subsample, Method::Kfold, Method::Bootstrap].map(|method| (method, method.default_repeats())).into(),
    few_models: usize = FEW_MODELS,
    most_variants: u32 = crate::quiz::MOST_VARIANTS,
    most_points: usize = crate::learn::plane::MOST_POINTS,
    metrics: Vec<Metric> = Metric::ALL.into(),
    aims: Vec<(Aim, Option<f64>, bool)> = AIMS.map(|(aim, .., bound)| (aim, bound, aim.can_be_assured())).into(),
    cost_presets: Vec<(&'static str, Cells<f64>)> = COST_PRESETS.into(),
    weight_presets: Vec<(&'static str, Cells<f64>)> = WEIGHT_PRESETS.into(),
    vocabularies: Vec<Vocabulary> = [Terms::Ml, Terms::Clinical].map(Vocabulary::of).into(),
    glossary: Vec<[&'static str; 3]> = Metric::ALL.iter().map(|&metric| glossary_row(metric)).collect(),
    curve_metrics: Vec<&'static str> = CurveMetric::ALL.iter().map(|metric| metric.name).collect(),
    charts: Vec<ChartEntry> = Chart::all().into_iter().map(ChartEntry::of).collect(),
    question_kinds: Vec<QuestionKind> = QuestionKind::ALL.into(),
    designs: Vec<(Design, (&'static str, &'static str))> = Design::ALL.map(|design| (design, design.words())).into(),
    options: Vec<&'static str> = options::all().map(|option| option.name).collect(),
    options_with_values: Vec<&'static str> =
        options::all().filter(|option| !option.placeholder.is_empty()).map(|option| option.name).collect(),
    options_help: String = options::help(),
}
