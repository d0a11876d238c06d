//! An analysis is anything that needs the rows, or too much time for the page's own thread.
//!
//! Within one section, a report follows the order of this list.

pub mod analysis;
pub mod draft;
pub mod point;
mod prelude;
pub mod results;

macro_rules! analyses {
    ($($(#[$condition:meta])* $file:ident::$name:ident => $view:ty,)*) => {
        $($(#[$condition])* pub mod $file;)*

        /// A question is one analysis with all the settings that it reads. It is the key to its own answer.
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum Question { $($(#[$condition])* $name($file::$name),)* }

        /// This is an answer in words, as a panel shows it.
        #[derive(serde::Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum AnswerView { $($(#[$condition])* $name($view),)* }

        impl Question {
            pub const KINDS: &[&str] = &[$($(#[$condition])* stringify!($file),)*];
            pub const OPTIONS: &[&[CommandOption]] = &[$($(#[$condition])* $file::$name::OPTIONS,)*];

            pub fn all(context: Context, scope: Scope) -> Vec<Self> {
                let mut all = Vec::new();
                $($(#[$condition])* all.extend($file::$name::questions(context, scope).into_iter().map(Self::$name));)*
                all
            }

            pub fn analysis(&self) -> &dyn AnyAnalysis {
                match self { $($(#[$condition])* Self::$name(it) => it,)* }
            }

            pub fn view(&self, output: &[u8], context: Context) -> AnswerView {
                match self { $($(#[$condition])* Self::$name(it) => AnswerView::$name(it.view(&decode(output), context)),)* }
            }

            /// This is not a method of [`AnyAnalysis`], so that the viewer can leave the writers out.
            pub fn write(&self, output: Value<&[u8]>, context: Context, draft: &mut Draft) {
                match self { $($(#[$condition])* Self::$name(it) => it.write(output.map(decode), context, draft),)* }
            }
        }
    };
}

use analysis::{Analysis, AnyAnalysis, Scope, decode};
use draft::Draft;

use crate::model::context::Context;
use crate::model::option::CommandOption;
use crate::stats::Value;

analyses! {
    bootstrap::Bootstrap => bootstrap::BootstrapView,
    partial_auc::PartialAuc => partial_auc::PartialAucView,
    folds::Folds => folds::FoldsView,
    calibration::Calibration => calibration::CalibrationView,
    recalibration::Recalibration => recalibration::RecalibrationView,
    zones::Zones => zones::ZonesView,
    choice::ChoiceOutcome => (),
    weighted_rates::WeightedRates => Vec<[String; 3]>,
    threshold_interval::ThresholdInterval => validation::ValidationView,
    validation::Validation => validation::ValidationView,
    groups::Groups => (),
    sample_size::SampleSize => sample_size::SampleSizeView,
    comparison::Comparison => comparison::ComparisonView,
    crossings::Crossings => String,
    mcnemar::Mcnemar => mcnemar::McnemarView,
    difference::Difference => difference::DifferenceView,
    row_list::RowList => row_list::RowListView,
    #[cfg(feature = "full")]
    lab::Lab => lab::LabView,
    #[cfg(feature = "full")]
    boundaries::Boundaries => Vec<[String; 2]>,
}
