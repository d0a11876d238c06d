//! This module holds one model's scores before they are matched with labels.

use std::rc::Rc;

pub use super::kind::Kind;
use super::per_class::PerClass;

#[derive(Clone)]
pub struct Output {
    pub name: String,
    /// The key stays the same when the positive class changes, but the name may change.
    pub key: String,
    pub column: usize,
    pub scores: Rc<Vec<f64>>,
    /// The scores are for the positive class, unless their name says that they are for the other.
    pub lower: bool,
    pub kind: Kind,
    pub per_class: Option<PerClass>,
}
