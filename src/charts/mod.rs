//! The charts draw with plotters on any backend: a canvas on the page, and SVG elsewhere.

pub mod kit;
mod prelude;

crate::list::definitions!(Chart: kit::definition::Definition {
    Roc: roc,
    Pr: pr,
    Det: det,
    Scores: scores,
    Key: key,
} {
    Gains: gains,
    Lift: lift,
    Trade: trade,
    Difference: difference,
    HeldOut: held_out,
    Calibration: calibration,
    DecisionCurve: decision_curve,
    Recalibration: recalibration,
    Zones: zones,
    Groups: groups,
    GroupTrend: group_trend,
    GroupRoc: group_roc,
    GroupCalibration: group_calibration,
    ClassCurves: class_curves,
    Essentials: essentials,
    Matrix: matrix,
    ClassMatrix: class_matrix,
    Trace: trace,
    Pairs: pairs,
    Splits: splits,
    Accuracies: accuracies,
    Recalls: recalls,
    Learning: learning,
    Boundary: boundary,
});
