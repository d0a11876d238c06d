//! One model's scores, before they are matched with labels.

use std::rc::Rc;

use super::per_class::PerClass;

#[derive(Clone)]
pub struct Output {
    pub name: String,
    /// Unlike the name, it does not change with the positive class.
    pub key: String,
    pub column: usize,
    /// For the positive class.
    pub scores: Rc<Vec<f64>>,
    pub per_class: Option<PerClass>,
}
