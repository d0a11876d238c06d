//! A decision report is one page to hand on. The analyses give it these parts, all as plain text.

use serde::{Deserialize, Serialize};

use super::parts::PaperTable;

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DecisionParts {
    pub question: String,
    /// Each challenger has a headline and its evidence.
    pub answers: Vec<[String; 2]>,
    /// These sentences name the slices in which a challenger loses.
    pub losses: Vec<String>,
    pub requirements: Vec<String>,
    pub design: Vec<String>,
    /// These are the ids of the charts.
    pub pictures: Vec<String>,
    /// These sentences and tables say for whom the answer holds.
    pub findings: Vec<String>,
    pub tables: Vec<PaperTable>,
    pub limits: Vec<String>,
}
