//! A decision report is one page to hand on. The analyses give it these parts, all as plain text.

use serde::{Deserialize, Serialize};

use super::parts::PaperTable;

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DecisionParts {
    pub question: String,
    pub answers: Vec<Conclusion>,
    pub requirements: Vec<String>,
    pub design: Vec<String>,
    /// These are the ids of the charts.
    pub pictures: Vec<String>,
    /// These sentences and tables say for whom the answer holds.
    pub findings: Vec<String>,
    pub tables: Vec<PaperTable>,
    pub limits: Vec<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Conclusion {
    pub challenger: usize,
    pub headline: String,
    /// If a slice is found in which the challenger loses, the headline becomes this opening with that slice.
    pub opening: Option<String>,
    pub evidence: String,
}
