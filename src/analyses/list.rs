//! This macro turns the list of analyses into the types through which all other code reaches them.

macro_rules! analyses {
    ($($(#[$condition:meta])? $module:ident $(($settings:ident))? { $($name:ident: $view:ident),* })*) => {
        pub const DEFINITIONS: &[&definition::Definition] = &[$($(#[$condition])? &$module::DEFINITION,)*];

        list::analyses! { @flatten [] [] $([$(#[$condition])?] $module [$($settings)?] [$($name $view)*])* }
    };

    // These three rules take one entry at a time, so that each one carries its module's name and condition.
    (@flatten [$($fields:tt)*] $questions:tt $condition:tt $module:ident [$settings:ident] $($rest:tt)*) => {
        list::analyses! { @flatten [$($fields)* ($condition $module $settings)] $questions $condition $module [] $($rest)* }
    };
    (@flatten $fields:tt [$($questions:tt)*] $condition:tt $module:ident [] [$($name:ident $view:ident)*] $($rest:tt)*) => {
        list::analyses! { @flatten $fields [$($questions)* $(($condition $module $name $view))*] $($rest)* }
    };
    (@flatten
        [$(([$($field_condition:tt)*] $field:ident $settings:ident))*]
        [$(([$($condition:tt)*] $module:ident $name:ident $view:ident))*]
    ) => {
        use analysis::{Analysis, AnyAnalysis, Scope, decode};
        use definition::OwnSettings;
        use serde::{Deserialize, Serialize};

        use crate::model::context::Context;
        use crate::report::parts::ReportParts;
        use crate::stats::Value;

        #[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        pub struct AnalysisSettings { $($($field_condition)* pub $field: $field::$settings,)* }

        impl AnalysisSettings {
            pub fn is_valid(&self) -> bool {
                [$($($field_condition)* self.$field.is_valid(),)*].into_iter().all(|is_valid| is_valid)
            }
        }

        /// A question is one computation with all the settings that it reads. It is the key to its own answer.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum Question { $($($condition)* $name($module::$name),)* }

        #[derive(Clone, Copy, Serialize, Deserialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum QuestionKind { $($($condition)* $name,)* }

        /// This is an answer in words, as a panel shows it.
        #[derive(Serialize)]
        #[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
        #[serde(rename_all = "snake_case")]
        pub enum AnswerView { $($($condition)* $name($module::$view),)* }

        impl QuestionKind {
            pub const ALL: &[Self] = &[$($($condition)* Self::$name,)*];

            pub fn live_view(self, context: Context) -> Option<AnswerView> {
                match self { $($($condition)* Self::$name => $module::$name::live_view(context).map(AnswerView::$name),)* }
            }
        }

        impl Question {
            pub fn all(context: Context, scope: Scope) -> Vec<Self> {
                let mut all = Vec::new();
                $($($condition)* all.extend(analysis::questions_of::<$module::$name>(context, scope).into_iter().map(Self::$name));)*
                all
            }

            pub fn analysis(&self) -> &dyn AnyAnalysis {
                match self { $($($condition)* Self::$name(question) => question,)* }
            }

            pub fn view(&self, output: &[u8], context: Context) -> AnswerView {
                match self {
                    $($($condition)* Self::$name(question) => AnswerView::$name(question.view(&decode(output), context)),)*
                }
            }

            /// This is not a method of [`AnyAnalysis`], so that the viewer can leave the writers out.
            pub fn write(&self, output: Value<&[u8]>, context: Context, parts: &mut ReportParts) {
                match self { $($($condition)* Self::$name(question) => question.write(output.map(decode), context, parts),)* }
            }
        }
    };
}

pub(super) use analyses;
