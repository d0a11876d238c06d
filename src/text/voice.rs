//! Some sentences stand both on the screen and in a paper, which differ in their tense and their p-values.

use super::numbers::{equals, p_value};

#[derive(Clone, Copy, PartialEq)]
pub enum Voice {
    Screen,
    Paper,
}

impl Voice {
    pub fn tense(self, present: &'static str, past: &'static str) -> &'static str {
        if self == Self::Screen { present } else { past }
    }

    /// Journals give no p-value below 0.001 in full.
    pub fn p_value(self, p: f64) -> String {
        if self == Self::Paper && p < 0.001 { "< 0.001".into() } else { p_value(p) }
    }

    /// Returns a text such as "p = 0.16".
    pub fn p(self, p: f64) -> String {
        format!("p {}", equals(&self.p_value(p)))
    }
}
