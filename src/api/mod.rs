//! A [`session::Session`] runs the analyses for the page, the command, the tests and Rust programs.

#[cfg(feature = "full")]
mod answers;
#[cfg(feature = "full")]
pub mod catalog;
#[cfg(feature = "full")]
pub mod flags;
#[cfg(feature = "full")]
pub mod loader;
#[cfg(feature = "full")]
pub mod options;
pub mod query;
#[cfg(feature = "full")]
pub mod report;
pub mod session;
#[cfg(feature = "full")]
pub mod sheets;
#[cfg(feature = "full")]
mod strict;
