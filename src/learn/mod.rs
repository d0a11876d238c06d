//! This module provides simulated and trained models for teaching.

pub mod lab;
pub mod learner;
pub mod sandbox;
