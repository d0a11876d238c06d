//! A view is what the page shows at once. It needs only the sweeps, so it never waits for a worker.

mod arithmetic;
pub mod auc;
pub mod budget;
pub mod decision;
pub mod design;
pub mod held;
pub mod lesson_variables;
pub mod marking;
pub mod metric;
pub mod operating_point;
pub mod preview;
pub mod slider;
pub mod slips;
