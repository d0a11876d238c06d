//! The bootstrap gives intervals for the areas under a whole curve.

mod band;
pub mod layer;

pub use band::{Bootstrap, BootstrapView};

use super::prelude::*;
use crate::model::bounds::RESAMPLES;
use crate::resample::curves::BOOTSTRAP;

pub const DEFINITION: Definition = Definition { options: OPTIONS, ..Definition::EMPTY };

const NO_SPREAD: &str = "none, because no resample differs";

const OPTIONS: &[CommandOption] = &[BOOTSTRAP
    .option("N", "replicates for intervals and for who wins where")
    .read(|call, text| set(&mut call.settings.resamples, RESAMPLES.parse(text)? as u32))
    .write(|call| written(call.has(BOOTSTRAP).then_some(call.settings.resamples)))
    // Only the bootstrap gives a partial AUC the interval that a paper needs.
    .implied_if(|call| call.is_for_paper && call.settings.is_zoomed())
    .for_two_classes()];
