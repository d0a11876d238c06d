//! This module gives the models distinct names and keeps those that the user asked for.

use super::choices::{Choices, find_column};
use super::models::Model;
use crate::input::error::{InputError, Warning};
use crate::input::limits;
use crate::input::names::stem;
use crate::input::table::{Table, distinct_name};
use crate::input::unicode::nfc;
use crate::text::words::{quoted, quoted_list, shortened};

pub fn name_and_choose(
    tables: &[Table],
    mut models: Vec<Model>,
    choices: &Choices,
    positive: &str,
    warnings: &mut Vec<Warning>,
) -> Result<Vec<Model>, InputError> {
    if models.len() > limits::MODELS {
        return Err(limits::too_many_models());
    }
    if models.iter().map(|model| model.scores.len() as u64).sum::<u64>() > limits::SCORES as u64 {
        return Err(limits::too_many_scores());
    }
    let mut names: Vec<String> = Vec::new();
    for model in &models {
        let clashes = models.iter().any(|other| other.table != model.table && other.name == model.name);
        let has_siblings = models.iter().filter(|other| other.table == model.table).count() > 1;
        let name = match (clashes, stem(&tables[model.table].name)) {
            (true, file) if has_siblings => format!("{file} {}", model.name),
            (true, file) => file.into(),
            (false, _) => model.name.clone(),
        };
        names.push(distinct_name(&shortened(&name, 200), |name| names.iter().any(|other| other == name)));
    }
    models.iter_mut().zip(&names).for_each(|(model, name)| model.name.clone_from(name));

    let find_all = |wanted: &[String]| {
        let mut all = Vec::new();
        for wanted in wanted {
            let found = find_models(tables, &models, wanted);
            // A key (it contains a colon) may be left over from an earlier dataset, so it need not match.
            if found.is_empty() && !wanted.contains(':') {
                return Err(no_such_model(tables, wanted, &names));
            }
            all.extend(found);
        }
        Ok(all)
    };
    let (lower, removed) = (find_all(&choices.lower)?, find_all(&choices.removed)?);
    let higher = find_all(&choices.higher)?;
    for (at, model) in models.iter_mut().enumerate() {
        let is_by_name = model.lower && !lower.contains(&at) && !higher.contains(&at);
        model.lower = is_by_name || lower.contains(&at);
        if let Some(key) = model.class_key(positive) {
            model.per_class.iter_mut().for_each(|all| all.lower = model.lower);
            model.lower = choices.lower.contains(&key) || model.lower && !choices.higher.contains(&key);
        }
        if is_by_name {
            let message = format!(
                "{} is named after the negative class, so a lower score means positive.",
                quoted(&model.name)
            );
            warnings.push(Warning::new("direction_from_name", message).about(&model.name));
        }
    }
    let mut order = Vec::new();
    for wanted in &choices.only {
        let found = find_models(tables, &models, wanted);
        if found.is_empty() {
            return Err(no_such_model(tables, wanted, &names));
        }
        order.extend(found);
    }
    if order.is_empty() {
        order.extend(0..models.len());
    }
    let mut models: Vec<Option<Model>> = models.into_iter().map(Some).collect();
    let kept = order.into_iter().filter(|at| !removed.contains(at)).filter_map(|at| models[at].take());
    let kept: Vec<Model> = kept.collect();
    warnings
        .retain(|warning| warning.model.as_ref().is_none_or(|name| kept.iter().any(|it| it.name == *name)));
    if kept.is_empty() {
        return Err(InputError::new("Every model has been removed.").advice("Keep at least one."));
    }
    Ok(kept)
}

fn find_models(tables: &[Table], models: &[Model], wanted: &str) -> Vec<usize> {
    let comes_from = |model: &Model| find_column(&tables[model.table], wanted) == Some(model.column);
    match models.iter().position(|model| model.key == wanted || model.name == nfc(wanted)) {
        Some(at) => vec![at],
        None => (0..models.len()).filter(|&at| comes_from(&models[at])).collect(),
    }
}

fn no_such_model(tables: &[Table], wanted: &str, names: &[String]) -> InputError {
    if tables.iter().any(|table| find_column(table, wanted).is_some()) {
        let message = format!("The column {} has another role, so it cannot be a score too.", quoted(wanted));
        return InputError::new(message).advice("Choose another column for one of the two.");
    }
    let error = super::refusals::no_such_column(tables, wanted);
    if names.is_empty() {
        error
    } else {
        error.clone().advice(format!("{} The models are {}.", error.advice, quoted_list(names)))
    }
}
