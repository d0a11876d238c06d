//! A warning is a doubt or a note that stands beside a result.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Warning {
    pub code: WarningCode,
    pub message: String,
    pub model: Option<String>,
}

/// Programs rely on these names. The most urgent come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum WarningCode {
    // These put every number in doubt.
    LabelsDisagree,
    LabelOverruled,
    ShardsMissing,
    CasesRepeated,
    OneClass,
    SplitsPooled,
    ClustersShared,
    RepeatedIds,
    ValueNotFound,

    // These name a guess that may be wrong.
    LabelGuessed,
    ReadingGuessed,
    SheetGuessed,
    PositiveGuessed,
    BelowChance,
    MatchedByPosition,
    ClassOrderGuessed,
    HeaderGuessed,
    CountGuessed,
    WeightGuessed,
    CountEmpty,
    ShardsJoined,
    ModelsPooled,
    PairingUnknown,

    // These say which rows count.
    HiddenRows,
    ArraysLeftOut,
    RowsSkipped,
    RowsDropped,
    TotalsDropped,
    HeldOutOnly,

    // These are notes.
    CensoredScores,
    CertainScores,
    ClassScoresUnnormalised,
    ColumnsUnread,
    CommentsSkipped,
    ConfidenceConverted,
    ConfidenceUnused,
    DirectionFromName,
    FewClusters,
    GoalUnmet,
    HardPredictions,
    IntervalTooNarrow,
    LabelsUnscored,
    LogitsConverted,
    LogitsSubtracted,
    MacroIncomplete,
    Miscalibrated,
    MixedEncodings,
    ModelsStacked,
    NotResampled,
    PercentConverted,
    SmallGroups,
    TooManyToCompare,
    WordsOrdered,
}

impl WarningCode {
    /// Warnings of equal urgency keep the order in which they arose.
    pub fn urgency(self) -> usize {
        let firsts = [Self::LabelGuessed, Self::HiddenRows, Self::CensoredScores];
        firsts.into_iter().filter(|&first| first <= self).count()
    }
}

impl Warning {
    pub fn new(code: WarningCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), model: None }
    }

    pub fn about(self, model: &str) -> Self {
        Self { model: Some(model.into()), ..self }
    }
}
