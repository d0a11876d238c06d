//! This module gives the models distinct names and keeps those that the user asked for.

use super::models::Model;
use super::skipped_rows::SkippedRows;
use crate::input::lookup::{is_column, no_such_column};
use crate::input::names::stem;
use crate::input::prelude::*;
use crate::input::reading::Reading;
use crate::input::table::distinct_name;
use crate::input::unicode::nfc;
use crate::text::words::shortened;

/// A warning about a column is about its model, if it has only one. The model's key stands there until it has a name.
pub fn attribute(skipped: &mut SkippedRows, table: usize, models: &[Model], choices: &Choices) {
    // With many classes or labels, no model is shown or hidden alone.
    let are_separate = !choices.multi_label && models.iter().all(|model| model.per_class.is_none());
    for warning in &mut skipped.warnings {
        let Some(column) = warning.model.take().and_then(|name| skipped.table.position(&name)) else {
            continue;
        };
        let mut own = models.iter().filter(|model| (model.table, model.column) == (table, column));
        warning.model =
            own.next().filter(|_| are_separate && own.next().is_none()).map(|model| model.key.clone());
    }
}

/// Also returns the keys in the choices that match no model.
pub fn name_and_choose(
    tables: &[Table],
    Reading { files, classes, .. }: &Reading,
    mut models: Vec<Model>,
    choices: &Choices,
    warnings: &mut Vec<Warning>,
) -> Result<(Vec<Model>, Vec<String>)> {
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
    for about in warnings.iter_mut().flat_map(|warning| &mut warning.model) {
        if let Some(model) = models.iter().find(|model| model.key == *about) {
            about.clone_from(&model.name);
        }
    }

    let find_all = |wanted: &[String], is_removal: bool| {
        let mut all = Vec::new();
        for wanted in wanted {
            let found = find_models(tables, files, &models, wanted);
            // A key (it contains a colon) may be left over from an earlier dataset, so it need not match.
            if found.is_empty() && !wanted.contains([':', '=']) && !(is_removal && is_column(tables, wanted))
            {
                return Err(no_such_model(tables, wanted, &names));
            }
            all.extend(found);
        }
        Ok(all)
    };
    let (lower, removed) = (find_all(&choices.lower, false)?, find_all(&choices.removed, true)?);
    let higher = find_all(&choices.higher, false)?;
    let is_unknown = |wanted: &&String| {
        let keys = classes.all.iter().flat_map(|class| {
            models.iter().filter_map(|model| Some((model.class_key(&class.name)?, &tables[model.table])))
        });
        find_models(tables, files, &models, wanted).is_empty()
            && !is_column(tables, wanted)
            && !keys.into_iter().any(|(key, table)| is_key(&key, table, wanted))
    };
    let named = choices.lower.iter().chain(&choices.higher).chain(&choices.removed);
    let unknown = named.filter(is_unknown).cloned().collect();
    for (at, model) in models.iter_mut().enumerate() {
        let is_by_name = model.lower && !lower.contains(&at) && !higher.contains(&at);
        model.lower = is_by_name || lower.contains(&at);
        model.is_direction_stated = lower.contains(&at) || higher.contains(&at);
        if let Some(key) = model.class_key(classes.name(classes.positive)) {
            let names_it =
                |names: &[String]| names.iter().any(|name| is_key(&key, &tables[model.table], name));
            model.is_direction_stated |= names_it(&choices.lower) || names_it(&choices.higher);
            model.per_class.iter_mut().for_each(|all| all.lower = model.lower);
            model.lower = names_it(&choices.lower) || model.lower && !names_it(&choices.higher);
        }
        if is_by_name {
            let name = quoted(&model.name);
            let message =
                format!("{name} is named after the negative class, so a lower score means positive.");
            warnings.push(Warning::new(WarningCode::DirectionFromName, message).about(&model.name));
        }
    }
    let mut order = Vec::new();
    for wanted in &choices.only {
        let found = find_models(tables, files, &models, wanted);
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
    let is_kept = |name: &String| kept.iter().any(|model| model.name == *name);
    warnings.retain(|warning| warning.model.as_ref().is_none_or(is_kept));
    if kept.is_empty() {
        return Err(InputError::new("Every model has been removed.").advice("Keep at least one."));
    }
    Ok((kept, unknown))
}

/// A key may be given without its file's name.
fn is_key(key: &str, table: &Table, wanted: &str) -> bool {
    key == wanted || key[table.name.len() + 1..] == *wanted
}

/// A model is named by its key or its name, or else by any of its columns.
fn find_models(tables: &[Table], files: &[FileReading], models: &[Model], wanted: &str) -> Vec<usize> {
    let column = |model: &Model| find_column(&tables[model.table], wanted);
    let ways: [&dyn Fn(&Model) -> bool; 3] = [
        &|model| model.key == wanted || model.name == nfc(wanted),
        &|model| column(model) == Some(model.column) || is_key(&model.key, &tables[model.table], wanted),
        &|model| {
            column(model).is_some_and(|at| files[model.table].outputs[model.output].columns().contains(&at))
        },
    ];
    let found = |is_named: &dyn Fn(&Model) -> bool| {
        Vec::from_iter((0..models.len()).filter(|&at| is_named(&models[at])))
    };
    ways.into_iter().map(found).find(|found| !found.is_empty()).unwrap_or_default()
}

pub fn no_such_model(tables: &[Table], wanted: &str, names: &[String]) -> InputError {
    if is_column(tables, wanted) {
        let message = format!("The column {} has another role, so it cannot be a score too.", quoted(wanted));
        return InputError::new(message).advice("Choose another column for one of the two.");
    }
    let mut error = no_such_column(tables, wanted);
    error.advice.extend((!names.is_empty()).then(|| format!(" The models are {}.", quoted_list(names))));
    error
}
