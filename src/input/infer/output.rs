//! This module holds one model's scores before they are matched with labels.

use std::rc::Rc;

use super::per_class::PerClass;

#[derive(Clone)]
pub struct Output {
    pub name: String,
    /// The key stays the same when the positive class changes, but the name may change.
    pub key: String,
    pub column: usize,
    /// These scores are for the positive class.
    pub scores: Rc<Vec<f64>>,
    pub per_class: Option<PerClass>,
}
