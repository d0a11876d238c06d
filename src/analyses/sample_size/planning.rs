//! These are the assumptions from which a new study's size is planned.

use serde::{Deserialize, Serialize};

use crate::model::bounds::{Bounds, SHARE};

pub const CORRELATION: Bounds = Bounds::closed(0.0, 0.99);
pub const RATIO: Bounds = Bounds::closed(1e-6, 1e6);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Planning {
    /// Without a value, the open data give one.
    pub auc: Option<f64>,
    pub other: Option<f64>,
    pub ratio: Option<f64>,
    pub correlation: f64,
    pub power: f64,
    pub width: f64,
}

impl Default for Planning {
    fn default() -> Self {
        Self { auc: None, other: None, ratio: None, correlation: 0.5, power: 0.8, width: 0.1 }
    }
}

impl Planning {
    pub fn is_valid(&self) -> bool {
        let shares = [self.auc, self.other, Some(self.power), Some(self.width)];
        shares.into_iter().flatten().all(|share| SHARE.contain(share))
            && self.ratio.is_none_or(|ratio| RATIO.contain(ratio))
            && CORRELATION.contain(self.correlation)
    }
}
