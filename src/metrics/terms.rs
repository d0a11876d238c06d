//! Machine learning and medicine have different names for the same rates.

use serde::{Deserialize, Serialize};

use super::Metric;
use crate::text::words::capitalised;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Terms {
    #[default]
    Ml,
    Clinical,
}

impl Terms {
    fn names(self, metric: Metric) -> (&'static str, &'static str) {
        metric.clinical.filter(|_| self == Self::Clinical).unwrap_or((metric.name, metric.short_name))
    }

    /// The name is spelled out.
    pub fn name(self, metric: Metric) -> &'static str {
        self.names(metric).0
    }

    /// This is the name without the synonym that may follow it.
    pub fn first_name(self, metric: Metric) -> &'static str {
        self.name(metric).split(',').next().unwrap_or_default()
    }

    /// The short name stands in a sentence.
    pub fn short(self, metric: Metric) -> &'static str {
        self.names(metric).1
    }

    pub fn heading(self, metric: Metric) -> String {
        capitalised(self.short(metric))
    }

    pub fn tpr(self) -> &'static str {
        self.short(Metric::Tpr)
    }

    pub fn fpr(self) -> &'static str {
        self.short(Metric::Fpr)
    }

    /// Machine learning calls the TPR recall where it stands beside precision.
    pub fn recall(self) -> &'static str {
        if self == Self::Ml { "Recall" } else { "Sensitivity" }
    }

    /// Each field looks at these metrics first.
    pub fn main_metrics(self) -> [Metric; 4] {
        match self {
            Self::Ml => [Metric::Tpr, Metric::Fpr, Metric::Precision, Metric::Accuracy],
            Self::Clinical => [Metric::Tpr, Metric::Specificity, Metric::Precision, Metric::Npv],
        }
    }
}

/// An option may name a metric by another of its usual names. Any other text stays as it is.
pub fn id_of_synonym(name: &str) -> &str {
    match name {
        "recall" | "sensitivity" => "tpr",
        "ppv" => "precision",
        _ => name,
    }
}
