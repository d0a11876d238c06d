//! This module finds each model again among the rows that choose the threshold.

use super::models::Model;
use crate::input::prelude::*;

/// `others` are the models on those rows. In another file, a model has the same column name, or is the only one.
pub fn attach(tables: &[Table], models: &mut [Model], others: &[Model]) -> Result<()> {
    let own_key = |model: &Model| model.key[tables[model.table].name.len()..].to_lowercase();
    for at in 0..models.len() {
        let model = &models[at];
        let is_lone = models.iter().filter(|other| other.table == model.table).count() == 1;
        let only = others.first().filter(|other| others.len() == 1 && other.table != model.table && is_lone);
        let namesake = others.iter().find(|other| own_key(other) == own_key(model));
        let Some(found) = others.iter().find(|other| other.key == model.key).or(namesake).or(only) else {
            let message =
                format!("{} has no scores in the rows that choose the threshold.", quoted(&model.name));
            let advice = "Give its column the same name in each file, or leave that model out.";
            return Err(InputError::new(message).advice(advice));
        };
        models[at].chosen_on = Some(Box::new(found.clone()));
    }
    Ok(())
}
