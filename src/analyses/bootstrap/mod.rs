//! The bootstrap gives percentile intervals where no formula does: for a whole curve, and for weighted rows.

mod band;
pub mod layer;
mod weighted_rates;

pub use band::{Bootstrap, BootstrapView};
pub use weighted_rates::{WeightedRates, WeightedRatesView};

use super::prelude::*;
use crate::model::bounds::RESAMPLES;
use crate::resample::curves::BOOTSTRAP;

pub const DEFINITION: Definition = Definition { options: OPTIONS, ..Definition::EMPTY };

const NO_SPREAD: &str = "none, because no resample differs";

const OPTIONS: &[CommandOption] = &[BOOTSTRAP
    .option("N", "replicates for intervals and for who wins where")
    .read(|call, text| set(&mut call.settings.resamples, RESAMPLES.parse(text)? as u32))
    .write(|call| written(call.has(BOOTSTRAP).then_some(call.settings.resamples)))
    .for_two_classes()];
