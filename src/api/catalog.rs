//! The catalog holds the constants that the page and the command share with the core. The build writes it out
//! as a JavaScript module, so that TypeScript repeats none of them.

use serde::Serialize;

use super::options;
use crate::analyses::Question;
use crate::charts::Chart;
use crate::learn::lab::Design;
use crate::metrics::curve::CurveMetric;
use crate::metrics::goal::{AIMS, Aim};
use crate::model::bounds::{self, Bounds};
use crate::model::settings::FEW_MODELS;
use crate::stats::confusion::Cells;
use crate::stats::split::{DEFAULT_FOLDS, Method};
use crate::views::decision::COST_PRESETS;
use crate::views::operating_point::TABLE_METRICS;
use crate::views::slips::WEIGHT_PRESETS;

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
    beta: Bounds = bounds::BETA,
    weight: Bounds = bounds::WEIGHT,
    cost: Bounds = bounds::COST,
    resamples: Bounds = bounds::RESAMPLES,
    repeats: Bounds = bounds::REPEATS,
    folds: Bounds = bounds::FOLDS,
    seed: Bounds = bounds::SEED,
    default_folds: u32 = DEFAULT_FOLDS,
    default_repeats: Vec<(Method, Option<u32>)> =
        [Method::Subsample, Method::Kfold, Method::Bootstrap].map(|it| (it, it.default_repeats())).into(),
    few_models: usize = FEW_MODELS,
    aims: Vec<(Aim, &'static str, Option<f64>, bool)> =
        AIMS.map(|(aim, _, text, bound)| (aim, text, bound, aim.can_be_assured())).into(),
    cost_presets: Vec<(&'static str, Cells<f64>)> = COST_PRESETS.into(),
    weight_presets: Vec<(&'static str, Cells<f64>)> = WEIGHT_PRESETS.into(),
    table_metrics: Vec<&'static str> = TABLE_METRICS.map(|it| it.name.split(',').next().unwrap_or(it.name)).into(),
    curve_metrics: Vec<&'static str> = CurveMetric::ALL.iter().map(|it| it.name).collect(),
    charts: Vec<(Chart, &'static str, Option<&'static str>)> =
        Chart::ALL.iter().map(|&it| (it, it.title, it.switch_label)).collect(),
    analyses: Vec<&'static str> = Question::KINDS.into(),
    designs: Vec<(Design, (&'static str, &'static str))> = Design::ALL.map(|it| (it, it.words())).into(),
    options_with_values: Vec<&'static str> =
        options::all().filter(|it| !it.placeholder.is_empty()).map(|it| it.name).collect(),
    options_help: String = options::help(),
}
