//! The learners take the dataset's numeric columns, which it holds as models, for their features.

use std::rc::Rc;

use crate::input::build::models::Model;
use crate::model::rows::RowEvaluation;
use crate::stats::{Value, require};

pub fn check_features(rows: &RowEvaluation, features: &[&Model]) -> Value<()> {
    let is_one_table = features.iter().all(|feature| Rc::ptr_eq(&feature.cases, &features[0].cases));
    require(rows.dataset.has_positive, "no class has been chosen as the positive one")?;
    require(is_one_table, "the features must be columns of one table")?;
    require(features[0].cases.weights.is_none(), "the learners cannot use counts or weights")
}

pub fn has_features(features: &[&Model], case: usize) -> bool {
    features.iter().all(|feature| feature.sample().case(case).is_some_and(|case| case.score.abs() < 1e100))
}
