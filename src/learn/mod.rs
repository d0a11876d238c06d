//! Made-up and trained models, for teaching.

pub mod sandbox;
