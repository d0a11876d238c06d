//! Calibration says whether a model's probabilities agree with the share of cases that are positive.

pub mod fit;
mod group_chart;
mod measures;
pub mod plot;
mod recalibration;
mod recalibration_chart;
mod table;
mod uncertainty;

pub use measures::{Calibration, CalibrationView};
pub use recalibration::{Recalibration, RecalibrationView};

use super::prelude::*;
use crate::stats::probabilities::{check_probabilities, expected_share, oe_ratio};
use crate::views::lesson_variables::MOST_COUNTED_STEPS;
use measures::CALIBRATION;

pub const DEFINITION: Definition = Definition {
    options: OPTIONS,
    charts: &[
        chart("calibration", &plot::CHART),
        chart("recalibration", &recalibration_chart::CHART),
        chart("group_calibration", &group_chart::CHART),
    ],
    tables: &[table::TABLE],
    variables,
    short_paths: &["/calibration"],
    gates: None,
    script: Some(ScriptLines { option: CALIBRATION, r: R_LINES, python: PYTHON_LINES }),
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CalibrationSettings {
    /// A report has the calibration and the net benefit only if the user has asked for them.
    pub is_reported: bool,
    pub recalibrates: bool,
}

impl OwnSettings for CalibrationSettings {}

const OPTIONS: &[CommandOption] = &[
    CALIBRATION
        .option("", "test whether the probabilities are right, and state the net benefit")
        .read(|call, _| set(&mut call.settings.analyses.calibration.is_reported, true))
        .write(|call| written(call.settings.analyses.calibration.is_reported))
        .needs(|context| context.some_probabilities()),
    option("no-calibration", "", "the scores lie from 0 to 1, but are not meant as probabilities")
        .read(|call, _| set(&mut call.settings.are_probabilities, false))
        .write(|call| written(!call.settings.are_probabilities))
        .scripted()
        .only_if(|call| !call.has(CALIBRATION), "or --calibration may be given, not both"),
    option("recalibrate", "", "fit a logistic and an isotonic map, and test them on held-out rows")
        .read(|call, _| set(&mut call.settings.analyses.calibration.recalibrates, true))
        .write(|call| {
            written(call.settings.analyses.calibration.recalibrates && call.settings.are_probabilities)
        })
        .needs(|context| context.some_probabilities()),
];

const R_LINES: &str = r#"  inside <- score > 0 & score < 1
  if (!lower && all(score >= 0 & score <= 1) && any(inside)) {
    logit <- qlogis(score[inside])
    cat("Brier score:", mean((score - y)^2), "\n")
    cat("O:E:", mean(y) / mean(score), "\n")
    if (isTRUE(threshold > 0 & threshold < 1))
      cat("Net benefit:", mean((score >= threshold) * (y - (1 - y) * threshold / (1 - threshold))), "\n")
    cat("Calibration intercept:", coef(glm(y[inside] ~ offset(logit), family = binomial)), "\n")
    cat("Calibration slope:", coef(glm(y[inside] ~ logit, family = binomial))[2], "\n")
  }
"#;

const PYTHON_LINES: &str = r#"    if not lower and score.min() >= 0 and score.max() <= 1:
        print("Brier score:", metrics.brier_score_loss(y, score, sample_weight=weight, pos_label=1))
        print("O:E:", (weight @ y) / (weight @ score))
        if threshold is not None and 0 < threshold < 1:
            gain = (score >= threshold) * (y - (1 - y) * threshold / (1 - threshold))
            print("Net benefit:", np.average(gain, weights=weight))
        print("This script leaves out the calibration intercept and slope, which the R script has.")
"#;

fn variables(context: Context) -> Vec<(String, String)> {
    let sweep = context.selected().sweep;
    if check_probabilities(sweep).is_err() || sweep.last() > MOST_COUNTED_STEPS {
        return Vec::new();
    }
    let ratio = decimal_or_undefined(oe_ratio(sweep).ok());
    vec![("mean_score".into(), percent(expected_share(sweep))), ("oe_ratio".into(), ratio)]
}
