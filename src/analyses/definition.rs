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
    pub script: Option<ScriptLines>,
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
