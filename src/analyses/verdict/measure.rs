//! A measure is the one number by which two models are compared.

use crate::analyses::comparison::pairs::{compared, name};
use crate::analyses::prelude::*;
use crate::metrics::curve::CurveMetric;
use crate::metrics::definition::Optimum;
use crate::metrics::terms::{Terms, id_of_synonym};
use crate::model::bounds::SHARE;
use crate::stats::probabilities::check_probabilities;
use crate::text::numbers::{points, significant};
use crate::text::words::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Auc,
    Curve(CurveMetric),
    /// The area is standardised, and lies over this range of FPR.
    PartialAuc([f64; 2]),
    TprAtFpr(f64),
    Brier,
    LogLoss,
    /// The metric is taken at each model's threshold.
    Point(Metric),
    // The rest are for more than two classes.
    ClassAccuracy,
    Macro(Metric),
    MacroAuc,
    HandTill,
    ClassLogLoss,
}

const TPR_AT_FPR: &str = "tpr-at-fpr=";
const USUAL_FPR: f64 = 0.05;

impl Measure {
    /// The default comes first.
    fn listed(has_positive: bool, zoom: [f64; 2]) -> Vec<Self> {
        if !has_positive {
            let means = [Metric::F1, Metric::Precision, Metric::Tpr].map(Self::Macro);
            return [
                &[Self::ClassAccuracy][..],
                &means,
                &[Self::MacroAuc, Self::HandTill, Self::ClassLogLoss],
            ]
            .concat();
        }
        let curves = CurveMetric::ALL.iter().copied().map(Self::Curve);
        let points = Metric::ALL.iter().copied().filter(|metric| metric.better.is_some()).map(Self::Point);
        let others = [Self::PartialAuc(zoom), Self::TprAtFpr(USUAL_FPR), Self::Brier, Self::LogLoss];
        [Self::Auc].into_iter().chain(curves).chain(others).chain(points).collect()
    }

    pub fn all(context: Context) -> Vec<Self> {
        Self::listed(context.evaluation.summary.has_positive, context.settings.zoom)
    }

    /// The error says what `--measure` needs.
    pub fn asked(context: Context) -> Parsed<Self> {
        let all = Self::all(context);
        let Some(text) = &context.settings.analyses.verdict.measure else { return Ok(all[0]) };
        let (stem, fpr) = text.split_once('=').map_or((text.as_str(), None), |(stem, fpr)| (stem, Some(fpr)));
        let stem = stem.trim().to_lowercase().replace('-', "_");
        let stem = id_of_synonym(&stem);
        let found = match fpr.filter(|_| stem == "tpr_at_fpr" && context.evaluation.summary.has_positive) {
            Some(fpr) => Some(Self::TprAtFpr(
                SHARE.parse(fpr.trim()).map_err(|wanted| format!("{wanted} after {TPR_AT_FPR}"))?,
            )),
            None => all.iter().copied().find(|measure| fpr.is_none() && measure.id() == stem),
        };
        let ids = Vec::from_iter(all.iter().map(|measure| measure.id())).join(", ");
        let measure = found
            .ok_or(format!("a measure of these data, and {} is none. Use one of {ids}", quoted(text)))?;
        measure
            .check(context)
            .map(|()| measure)
            .map_err(|lack| format!("other data or options for {}: {lack}", measure.id()))
    }

    /// The page falls back on the default where other data or settings have made the user's measure impossible.
    pub fn shown(context: Context) -> Self {
        Self::asked(context).unwrap_or(Self::all(context)[0])
    }

    /// Says why these models cannot give the measure, if that shows without the rows.
    pub fn check(self, context: Context) -> Parsed {
        let of_model = |model: usize| {
            let (summary, sweep) = (&context.evaluation.summary, &context.evaluation.sweeps[model]);
            let has_scores =
                || summary.class_reports.iter().any(|report| report.model == model && report.has_scores);
            let holds = match self {
                Self::Brier | Self::LogLoss => check_probabilities(sweep),
                Self::TprAtFpr(fpr) => allows_false_positive(summary.models[model].cases[1], fpr),
                Self::MacroAuc | Self::HandTill | Self::ClassLogLoss => {
                    require(has_scores(), "there are predicted classes but no scores")
                }
                _ => Ok(()),
            };
            holds.map_err(|reason| format!("in {}, {}", quoted(name(context, model)), reason.0))
        };
        if self == Self::PartialAuc([0.0, 1.0]) {
            return Err("give its range with --partial-fpr".into());
        }
        compared(context).into_iter().try_for_each(of_model)
    }

    /// The id is the value of `--measure`.
    pub fn id(self) -> String {
        match self {
            Self::Auc => "auc",
            Self::Curve(metric) => metric.id(),
            Self::PartialAuc(_) => "partial_auc",
            Self::TprAtFpr(fpr) => return format!("{TPR_AT_FPR}{}", plain(fpr)),
            Self::Brier => "brier",
            Self::LogLoss | Self::ClassLogLoss => "log_loss",
            Self::Point(metric) => metric.id(),
            Self::ClassAccuracy => "accuracy",
            Self::Macro(Metric::Tpr) => "macro_recall",
            Self::Macro(metric) => return format!("macro_{}", metric.id()),
            Self::MacroAuc => "macro_auc",
            Self::HandTill => "hand_till_auc",
        }
        .into()
    }

    /// The name stands within a sentence.
    pub fn name(self, terms: Terms) -> String {
        match self {
            Self::Auc => "AUC",
            Self::Curve(metric) => metric.short_name,
            Self::PartialAuc(_) => "partial AUC",
            Self::TprAtFpr(fpr) => return format!("{} at {} {}", terms.tpr(), terms.fpr(), level(fpr)),
            Self::Brier => "Brier score",
            Self::LogLoss | Self::ClassLogLoss => "log loss",
            Self::Point(metric) => terms.short(metric),
            Self::ClassAccuracy => "accuracy",
            Self::Macro(Metric::Tpr) => return format!("macro {}", terms.recall().to_lowercase()),
            Self::Macro(metric) => return format!("macro {}", terms.short(metric)),
            Self::MacroAuc => "macro AUC",
            Self::HandTill => "Hand and Till's AUC",
        }
        .into()
    }

    /// Multiplying by the sign makes a higher value the better one.
    pub fn sign(self) -> f64 {
        let is_loss = match self {
            Self::Curve(metric) => metric.better == Optimum::Lowest,
            Self::Point(metric) => metric.better == Some(Optimum::Lowest),
            _ => matches!(self, Self::Brier | Self::LogLoss | Self::ClassLogLoss),
        };
        if is_loss { -1.0 } else { 1.0 }
    }

    /// No two values differ by more than the width.
    pub fn width(self) -> f64 {
        match self {
            Self::Curve(metric) => metric.range[1] - metric.range[0],
            Self::Point(metric) => metric.range[1] - metric.range[0],
            Self::PartialAuc([from, to]) => 0.5 / (1.0 - (from + to) / 2.0),
            Self::LogLoss | Self::ClassLogLoss => f64::INFINITY,
            _ => 1.0,
        }
    }

    pub fn width_of(id: &str) -> Option<f64> {
        let all = [true, false].map(|has_positive| Self::listed(has_positive, [0.0, 1.0])).concat();
        all.into_iter()
            .find(|measure| measure.id().split('=').next() == id.split('=').next())
            .map(Self::width)
    }

    pub fn is_percentage(self) -> bool {
        match self {
            Self::Curve(metric) => metric.is_percentage,
            Self::Point(metric) | Self::Macro(metric) => metric.is_percentage,
            _ => matches!(self, Self::TprAtFpr(_) | Self::ClassAccuracy),
        }
    }

    pub fn text(self, value: f64) -> String {
        match self {
            _ if self.is_percentage() => percent(value),
            Self::Point(metric) => (metric.format)(value),
            _ => decimal(value),
        }
    }

    /// A difference of two percentages is in points.
    pub fn gap_text(self, gap: f64) -> String {
        match self {
            _ if self.is_percentage() => points(gap),
            Self::Point(Metric::Cost) => plain(significant(gap + 0.0, 3)),
            _ => decimal(gap),
        }
    }

    pub fn gain_text(self, gain: f64) -> String {
        format!("{}{}", if gain > 0.0 { "+" } else { "" }, self.gap_text(gain))
    }

    pub fn unit(self) -> &'static str {
        if self.is_percentage() { " percentage points" } else { "" }
    }
}

pub fn allows_false_positive(negatives: f64, fpr: f64) -> Value<()> {
    require(negatives * fpr >= 1.0 - 1e-12, "the negatives are too few for that FPR")
}
