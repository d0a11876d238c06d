//! The verdict says whether a challenger should replace the baseline: by one measure, overall and in each group.

mod class_table;
mod contest;
mod corners;
pub mod gain;
mod gains_chart;
mod matrix_chart;
pub mod measure;
mod parts;
mod question;
mod rank_plot;
mod report;
mod resampling;
pub mod sample;
mod score;
mod testing;
mod words;

pub use class_table::{ClassTable, ClassTableView};
pub use contest::{ContestView, describe, style_in, style_of};
pub use corners::{Corners, CornersView};
pub use question::Verdict;
pub use rank_plot::{RankPlot, RankPlotView};
pub use words::VerdictView;

use super::comparison::pairs::{MOST_COMPARED, compared, name, named_baseline};
use super::definition::Gates;
use super::prelude::*;
use crate::model::bounds::Bounds;
use crate::text::words::{quoted, quoted_list};
use measure::Measure;

pub const DEFINITION: Definition = Definition {
    options: OPTIONS,
    charts: &[
        chart("verdict_ranks", &rank_plot::CHART),
        chart("verdict_matrix", &matrix_chart::CHART),
        chart("verdict_gains", &gains_chart::CHART),
    ],
    gates: Some(GATES),
    ..Definition::EMPTY
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct VerdictSettings {
    /// This is a model's name or key. A report has a verdict only if this is set.
    pub baseline: Option<String>,
    /// The measure is written as for `--measure`.
    pub measure: Option<String>,
    /// A loss smaller than this is tolerated.
    pub margin: Option<f64>,
}

const MARGIN: Bounds = Bounds::closed(0.0, 1e15);

impl OwnSettings for VerdictSettings {
    fn is_valid(&self) -> bool {
        self.margin.is_none_or(|margin| MARGIN.contain(margin))
    }
}

fn has_baseline(call: &Call) -> bool {
    call.settings.analyses.verdict.baseline.is_some()
}

const OPTIONS: &[CommandOption] = &[
    option("baseline", "MODEL", "give each other model a verdict against this one: better, no worse, worse or undecided")
        .read(|call, text| set(&mut call.settings.analyses.verdict.baseline, text.to_string()))
        .write(|call| written(&call.settings.analyses.verdict.baseline))
        .needs(check_baseline)
        .for_any_classes()
        .common(),
    option("measure", "NAME", "the verdict's measure: a field of the JSON such as f1, or tpr-at-fpr=X\n(auc; for more classes, accuracy)")
        .read(|call, text| set(&mut call.settings.analyses.verdict.measure, text.to_string()))
        .write(|call| written(&call.settings.analyses.verdict.measure))
        .only_if(has_baseline, "goes with --baseline")
        .needs(|context| check_baseline(context).and(Measure::asked(context).map(drop)))
        .for_any_classes(),
    option("margin", "X", "a challenger is no worse if it surely loses less than this")
        .read(|call, text| set(&mut call.settings.analyses.verdict.margin, MARGIN.parse(text)?))
        .write(|call| written(call.settings.analyses.verdict.margin))
        .only_if(has_baseline, "goes with --baseline")
        .needs(|context| check_baseline(context).and(margin(context).map(drop)))
        .for_any_classes(),
];

fn check_baseline(context: Context) -> Parsed {
    let names = Vec::from_iter(compared(context).into_iter().map(|model| name(context, model)));
    let wanted = quoted(context.settings.analyses.verdict.baseline.as_deref().unwrap_or_default());
    match (named_baseline(context), names.len()) {
        (_, 0) => Err("one of the labels. Name it with --label COLUMN".into()),
        (None, _) => Err(format!("a model, and {wanted} is none. The models are {}", quoted_list(&names))),
        (_, 1) => Err(format!("another model to compare with {wanted}")),
        (_, models) if models > MOST_COMPARED => {
            Err(format!("at most {MOST_COMPARED} models. Pick some with --score"))
        }
        _ => Ok(()),
    }
}

/// A margin of 0 tolerates nothing, and so is none.
pub fn margin(context: Context) -> Parsed<Option<f64>> {
    let measure = Measure::asked(context)?;
    match context.settings.analyses.verdict.margin {
        Some(margin) if margin >= measure.width() => Err(format!(
            "a number below {}, because no loss in {} can be as large as {}. Write a share, such as 0.01 or 1%",
            plain(measure.width()),
            measure.id(),
            plain(margin)
        )),
        margin => Ok(margin.filter(|&margin| margin > 0.0)),
    }
}

const GATES: Gates = Gates {
    list: "verdicts",
    subject: "challenger",
    names: &[
        ("verdict", "--baseline"),
        ("gain", "--baseline"),
        ("gain_ci", "--baseline"),
        ("worse_groups", "--baseline and --group"),
    ],
    words: &[("verdict=better", &["better"]), ("verdict=no_worse", &["better", "no_worse"])],
    possible: |verdict, name| {
        let width = verdict["measure"].as_str().and_then(Measure::width_of).unwrap_or(f64::INFINITY);
        if name == "worse_groups" { [0.0, f64::INFINITY] } else { [-width, width] }
    },
};
