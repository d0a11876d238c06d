//! This module gives each model its twin on the rows that choose the threshold.

use super::models::Model;
use crate::input::error::InputError;
use crate::input::table::Table;
use crate::text::words::quoted;

/// A twin is the same model on other rows. In another file it has the same column name, or is the only one.
pub fn attach(tables: &[Table], models: &mut [Model], twins: &[Model]) -> Result<(), InputError> {
    let own_key = |model: &Model| model.key[tables[model.table].name.len()..].to_lowercase();
    let is_lone =
        |model: &Model, all: &[Model]| all.iter().filter(|other| other.table == model.table).count() == 1;
    let twin_of = |model: &Model| {
        let only = twins
            .first()
            .filter(|twin| twins.len() == 1 && twin.table != model.table && is_lone(model, models));
        let twin = twins
            .iter()
            .find(|twin| twin.key == model.key)
            .or(twins.iter().find(|twin| own_key(twin) == own_key(model)));
        twin.or(only).map(|twin| Box::new(twin.clone())).ok_or_else(|| {
            InputError::new(format!(
                "{} has no scores in the rows that choose the threshold.",
                quoted(&model.name)
            ))
            .advice("Give its column the same name in each file, or leave that model out.")
        })
    };
    let found = models.iter().map(twin_of).collect::<Result<Vec<_>, _>>()?;
    models.iter_mut().zip(found).for_each(|(model, twin)| model.chosen_on = Some(twin));
    Ok(())
}
