//! These settings change the wording of exports, and no number.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Manuscript {
    /// This plural noun says what a row is. Without one, a row is a case.
    pub noun: Option<String>,
    pub titles: Vec<FigureTitle>,
    pub omits_strip: bool,
    pub omits_captions: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct FigureTitle {
    pub chart: String,
    pub part: TitlePart,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum TitlePart {
    Title,
    X,
    Y,
}

impl Manuscript {
    pub fn title(&self, chart: &str, part: TitlePart) -> Option<String> {
        self.titles
            .iter()
            .rfind(|title| title.chart == chart && title.part == part)
            .map(|title| title.text.clone())
    }
}
