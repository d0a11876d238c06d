//! Numbers and lists as text.

pub mod decimal;
pub mod numbers;
pub mod words;
