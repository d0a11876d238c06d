//! Validation repeats the goal's choice on training rows, and tests each choice on the held-out rows.
//! A threshold that no goal chose is tested as it is.

pub mod chart;
mod held_out;
mod sentences;
mod splits;
mod threshold_interval;

pub use held_out::{Validation, ValidationView};
pub use threshold_interval::ThresholdInterval;

use super::prelude::*;
use crate::model::bounds::{Bounds, SHARE};
pub use crate::stats::split::SplitPlan;
use crate::stats::split::{Balance, Method};
use held_out::VALIDATE;

pub const DEFINITION: Definition =
    Definition { options: OPTIONS, charts: &[chart("held_out", &chart::CHART)], ..Definition::EMPTY };

pub const REPEATS: Bounds = Bounds::whole(1, 100_000);
pub const FOLDS: Bounds = Bounds::whole(2, 1000);

impl OwnSettings for SplitPlan {
    fn is_valid(&self) -> bool {
        self.method != Method::Training
            && SHARE.contain(self.train_share)
            && self.repeats.is_none_or(|repeats| REPEATS.contain(repeats))
            && self.folds.is_none_or(|folds| FOLDS.contain(folds))
    }
}

const OPTIONS: &[CommandOption] = &[
    VALIDATE
        .option("METHOD", "test the threshold on held-out rows: holdout, subsample, kfold or bootstrap")
        .read(read_method)
        .write(|call| written(call.has(VALIDATE).then_some(call.settings.analyses.validation.method)))
        .for_two_classes(),
    option("repeats", "N", "how often to repeat the validation")
        .read(|call, text| set(&mut call.settings.analyses.validation.repeats, REPEATS.parse(text)? as u32))
        .write(|call| written(call.settings.analyses.validation.repeats))
        .only_if(|call| call.has(VALIDATE), "goes with --validate"),
    option("folds", "K", "the number of folds (a fold column's own, or 5)")
        .read(|call, text| set(&mut call.settings.analyses.validation.folds, FOLDS.parse(text)? as u32))
        .write(|call| written(call.settings.analyses.validation.folds))
        .only_if(|call| uses(call, &[Method::Kfold]), "goes with --validate kfold"),
    option("train-share", "S", "the share of the rows that train (two thirds)")
        .read(|call, text| set(&mut call.settings.analyses.validation.train_share, SHARE.parse(text)?))
        .write(|call| written(call.settings.analyses.validation.train_share))
        .only_if(
            |call| uses(call, &[Method::Holdout, Method::Subsample]),
            "goes with --validate holdout or subsample",
        ),
    option("no-stratify", "", "split without regard to the classes")
        .read(|call, _| set(&mut call.settings.analyses.validation.stratify, false))
        .write(|call| written(!call.settings.analyses.validation.stratify))
        .only_if(|call| call.has(VALIDATE), "goes with --validate"),
    option("balance", "over|under", "oversample or undersample the training rows")
        .read(|call, text| {
            set(&mut call.settings.analyses.validation.balance, named::<Balance>(text, "over or under")?)
        })
        .write(|call| written(call.settings.analyses.validation.balance))
        .only_if(|call| call.has(VALIDATE), "goes with --validate"),
];

fn uses(call: &Call, methods: &[Method]) -> bool {
    call.has(VALIDATE) && methods.contains(&call.settings.analyses.validation.method)
}

/// Testing on the training rows is only for the lessons, so the command does not take that method.
fn read_method(call: &mut Call, text: &str) -> Parsed {
    let text = if text == "training" { "" } else { text };
    let method: Method = named(text, "holdout, subsample, kfold or bootstrap")?;
    set(&mut call.settings.analyses.validation.method, method)
}
