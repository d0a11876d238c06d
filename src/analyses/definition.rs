//! A definition lists the parts that an analysis adds to the product. The generic code loops over these.

use crate::charts::kit::definition::Chart;
use crate::model::call::OptionName;
use crate::model::context::Context;
use crate::model::option::CommandOption;
use crate::report::table::Table;

pub struct Definition {
    pub options: &'static [CommandOption],
    pub charts: &'static [Chart],
    pub tables: &'static [Table],
    /// A lesson's text can name these values in braces.
    pub variables: fn(Context) -> Vec<(String, String)>,
    /// `--require` finds a name in these parts of a model's JSON without its path.
    pub short_paths: &'static [&'static str],
    pub gates: Option<Gates>,
    pub script: Option<ScriptLines>,
}

/// `--require` checks these names for each entry of a list at the top of the JSON, and not for each model.
pub struct Gates {
    pub list: &'static str,
    /// This field of an entry names its model.
    pub subject: &'static str,
    /// Each name comes with the options without which the report lacks it.
    pub names: &'static [(&'static str, &'static str)],
    /// Each entry is a requirement such as `verdict=better`, with the words that meet it.
    pub words: &'static [(&'static str, &'static [&'static str])],
    /// The function gives the values that a number of an entry can have.
    pub possible: fn(&serde_json::Value, &str) -> [f64; 2],
}

/// These lines recompute an analysis in the function `report` of each exported script, if the option is given.
pub struct ScriptLines {
    pub option: OptionName,
    pub r: &'static str,
    pub python: &'static str,
}

impl Definition {
    pub const EMPTY: Self = Self {
        options: &[],
        charts: &[],
        tables: &[],
        variables: |_| Vec::new(),
        short_paths: &[],
        gates: None,
        script: None,
    };
}

/// An analysis keeps the settings that only it reads in a struct of its own.
pub trait OwnSettings {
    /// Checks settings from a link or a saved file, which may be damaged.
    fn is_valid(&self) -> bool {
        true
    }
}
