//! This module converts between text and numbers, and formats names and lists.

pub mod decimal;
pub mod finding;
pub mod float32;
pub mod numbers;
pub mod shortest;
pub mod voice;
pub mod words;
