//! Each kind of question is one file. A new kind goes last, so that each seed keeps its earlier questions.

mod auc;
mod baseline;
mod cheapest;
mod cost;
mod crossing;
mod curve;
mod folds;
mod leak;
mod matrix;
mod metrics;
mod prevalence;
mod verdict;

mod prelude {
    pub use rand::RngExt;
    pub use rand::seq::IndexedRandom;

    pub use crate::quiz::Kind;
    pub use crate::quiz::question::*;
    pub use crate::quiz::sample::*;
    pub use crate::stats::random::Random;
}

pub const KINDS: &[super::Kind] = &[
    matrix::KIND,
    metrics::RATES,
    metrics::PRECISION,
    metrics::F1,
    baseline::KIND,
    prevalence::KIND,
    cost::KIND,
    cheapest::KIND,
    curve::KIND,
    auc::FROM_CURVE,
    auc::FROM_SCORES,
    crossing::KIND,
    folds::KIND,
    leak::KIND,
    verdict::KIND,
];
