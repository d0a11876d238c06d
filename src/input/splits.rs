//! This module recognises a column that divides the rows into training, validation and test parts.

use super::cell::{is_missing, label_key, narrowed};
use super::column::Column;
use super::names::{Name, polarity};

/// A model has seen less of a later part.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Training,
    Validation,
    Test,
}

pub struct Part {
    /// This is the value as the column spells it.
    pub value: String,
    pub stage: Stage,
}

const WORDS: [(Stage, &str); 3] = [
    (Stage::Test, "test testing testset holdout heldout held hold eval evaluation external oot oos"),
    (Stage::Validation, "val valid validation validate tune tuning calib calibration"),
    (Stage::Training, "train training trainset derivation"),
];
/// Development rows are the training rows, unless there are others.
const DEVELOPMENT: &str = "dev devel development";
const FLAG_WORDS: &str = "is in flag set sample data";
const SPLIT_WORDS: &str = "split set subset partition dataset sample";

fn stage_of(name: &Name) -> Option<Stage> {
    let name = Name::of(name.as_str().trim_end_matches(char::is_numeric));
    if ["out_of_time", "out_of_sample"].contains(&name.as_str()) {
        return Some(Stage::Test);
    }
    let found = WORDS.iter().find(|(_, words)| name.has_word(words));
    found.filter(|_| name.words().count() <= 2).map(|&(stage, _)| stage)
}

/// Returns the stages that true and false stand for in a column such as `is_test`.
fn stages_of_flag(name: &Name) -> Option<[Stage; 2]> {
    // A bare "test" is often a diagnostic test, and "is_valid" may be about anything.
    let is_flag = name.has_word(FLAG_WORDS) && !name.has_word("valid external calibration hold held")
        || ["train", "holdout", "hold_out", "held_out"].contains(&name.as_str());
    let stage = stage_of(name).filter(|_| is_flag)?;
    Some([stage, if stage == Stage::Training { Stage::Test } else { Stage::Training }])
}

/// Returns the parts that some columns of one name hold together, if there are several parts.
pub fn parts(columns: &[&Column]) -> Option<Vec<Part>> {
    let (name, mut values) = (Name::of(&columns.first()?.name), Vec::<&String>::new());
    let mut keys = std::collections::HashSet::new();
    for column in columns {
        for text in column.few_texts()?.iter().filter(|text| !is_missing(text)) {
            values.extend(keys.insert(label_key(text)).then_some(text));
        }
    }
    let names = Vec::from_iter(values.iter().map(|value| Name::of(&narrowed(value))));
    let has_training = names.iter().any(|name| stage_of(name) == Some(Stage::Training));
    let part = |(&value, own): (&&String, &Name)| {
        let of_flag = || Some(stages_of_flag(&name)?[usize::from(!polarity(&label_key(value))?)]);
        let of_development = if has_training { Stage::Validation } else { Stage::Training };
        let stage = stage_of(own).or(own.has_word(DEVELOPMENT).then_some(of_development)).or_else(of_flag)?;
        Some(Part { value: value.clone(), stage })
    };
    let parts = Vec::from_iter(values.iter().zip(&names).filter_map(part));
    // A stray value must not hide the split, or the training rows would be reported.
    let has_stages = parts.iter().any(|part| part.stage != parts[0].stage);
    let allows_others =
        has_stages && name.has_word(SPLIT_WORDS) || has_training && values.len() == parts.len() + 1;
    let is_divided = parts.len() > 1 && parts.iter().any(|part| part.stage > Stage::Training);
    (is_divided && (parts.len() == values.len() || allows_others)).then_some(parts)
}
