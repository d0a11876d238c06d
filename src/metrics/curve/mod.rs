//! These metrics summarise a whole curve. The AUC is not among them, since every output leads with it.

pub mod definition;

mod average_precision;
mod eer;
mod gini;
mod ks;

crate::list::definitions!(CurveMetric: definition::Definition {
    AveragePrecision: average_precision,
    Eer: eer,
    Gini: gini,
    Ks: ks,
});
