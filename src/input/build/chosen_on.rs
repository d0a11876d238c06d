//! This module finds each model again among other rows, such as those that choose the threshold.

use super::models::Model;
use super::volumes::volumes;
use crate::input::prelude::*;

fn is_namesake(tables: &[Table], a: &Model, b: &Model) -> bool {
    let own_key = |model: &Model| model.key[tables[model.table].name.len()..].to_lowercase();
    own_key(a) == own_key(b)
}

/// `others` are the models on the other rows. In another file, a model has the same column name, or is the only one.
pub fn counterpart(tables: &[Table], models: &[Model], at: usize, others: &[Model]) -> Option<Box<Model>> {
    let model = &models[at];
    let is_lone = || models.iter().filter(|other| other.table == model.table).count() == 1;
    let only = || others.first().filter(|other| others.len() == 1 && other.table != model.table && is_lone());
    let namesake = || others.iter().find(|other| is_namesake(tables, other, model));
    let found = others.iter().find(|other| other.key == model.key).or_else(namesake).or_else(only)?;
    Some(Box::new(Model { lower: model.lower, ..found.clone() }))
}

/// `choosing` are the models on the rows that choose the threshold, and `whole` those on the rows of all parts.
pub fn attach(tables: &[Table], models: &mut [Model], choosing: &[Model], whole: &[Model]) -> Result<()> {
    for at in 0..models.len() {
        let Some(found) = counterpart(tables, models, at, choosing) else {
            let message =
                format!("{} has no scores in the rows that choose the threshold.", quoted(&models[at].name));
            let advice = "Give its column the same name in each file, or leave that model out.";
            return Err(InputError::new(message).advice(advice));
        };
        let parts = whole.iter().filter(|part| [&models[at].key, &found.key].contains(&&part.key));
        (models[at].volumes, models[at].chosen_on) = (Some(volumes(parts).into()), Some(found));
    }
    Ok(())
}
