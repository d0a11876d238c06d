//! This module provides simulated and trained models for teaching.

pub mod features;
pub mod lab;
pub mod learner;
mod network;
mod perceptron;
pub mod plane;
pub mod practice;
pub mod sandbox;
mod svm;
