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

    /// Lists the cells in the order TP, FN, FP, TN.
    pub fn into_array(self) -> [T; 4] {
        [self.tp, self.fn_, self.fp, self.tn]
    }

    pub fn cell_mut(&mut self, is_positive: bool, is_predicted_positive: bool) -> &mut T {
        match (is_positive, is_predicted_positive) {
            (true, true) => &mut self.tp,
            (true, false) => &mut self.fn_,
            (false, true) => &mut self.fp,
            (false, false) => &mut self.tn,
        }
    }

    pub fn each_ref(&self) -> Cells<&T> {
        Cells::new(&self.tp, &self.fn_, &self.fp, &self.tn)
    }

    pub fn zip<U>(self, other: Cells<U>) -> [(T, U); 4] {
        [(self.tp, other.tp), (self.fn_, other.fn_), (self.fp, other.fp), (self.tn, other.tn)]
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

    /// Returns the accuracy of always predicting the larger class.
    pub fn majority_share(&self) -> f64 {
        self.positives().max(self.negatives()) / self.total()
    }

    pub fn total(&self) -> f64 {
        self.positives() + self.negatives()
    }
}
