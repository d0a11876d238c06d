//! The charts draw with plotters on any backend: a canvas on the page, and SVG elsewhere.

pub mod kit;
mod prelude;

crate::list::definitions!(Chart: kit::definition::Definition {
    Roc: roc,
    Pr: pr,
    Det: det,
    Gains: gains,
    Lift: lift,
    Scores: scores,
    Key: key,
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
    #[cfg(feature = "full")]
    Essentials: essentials,
    #[cfg(feature = "full")]
    Matrix: matrix,
    #[cfg(feature = "full")]
    ClassMatrix: class_matrix,
    #[cfg(feature = "full")]
    Trace: trace,
    #[cfg(feature = "full")]
    Pairs: pairs,
    #[cfg(feature = "full")]
    Splits: splits,
    #[cfg(feature = "full")]
    Accuracies: accuracies,
    #[cfg(feature = "full")]
    Recalls: recalls,
    #[cfg(feature = "full")]
    Learning: learning,
    #[cfg(feature = "full")]
    Boundary: boundary,
});
