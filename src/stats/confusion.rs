use serde::{Deserialize, Serialize};

/// Each cell of the confusion matrix holds one value: a count, a weight or a cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cells<T> {
    pub tp: T,
    #[serde(rename = "fn")]
    pub fn_: T,
    pub fp: T,
    pub tn: T,
}

/// Counts are f64, because that is exact up to 2^53 and their products cannot overflow.
pub type Confusion = Cells<f64>;

impl<T> Cells<T> {
    pub const fn new(tp: T, fn_: T, fp: T, tn: T) -> Self {
        Self { tp, fn_, fp, tn }
    }

    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Cells<U> {
        Cells::new(change(self.tp), change(self.fn_), change(self.fp), change(self.tn))
    }
}

impl Confusion {
    pub fn positives(&self) -> f64 {
        self.tp + self.fn_
    }

    pub fn negatives(&self) -> f64 {
        self.fp + self.tn
    }

    pub fn predicted_positives(&self) -> f64 {
        self.tp + self.fp
    }

    pub fn total(&self) -> f64 {
        self.positives() + self.negatives()
    }
}
