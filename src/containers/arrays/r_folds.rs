//! ROCR keeps the scores and the labels of a cross-validation in two lists, each with a vector for each fold.

use super::r_stream::{Object, Value};

/// Joins the vectors of each such list, and adds a vector that numbers the folds. Other entries stay as they are.
pub fn stack(entries: &mut Vec<(String, Object)>) {
    let lists = Vec::from_iter(entries.iter().filter_map(|(_, object)| fold_sizes(object)));
    let [sizes, others @ ..] = &lists[..] else { return };
    // Where every vector of one list holds the same labels, the vectors of the other are models.
    let are_models =
        entries.iter().any(|(_, object)| fold_sizes(object).is_some() && repeats_one_vector(object));
    if others.is_empty() || others.iter().any(|other| other != sizes) || are_models {
        return;
    }
    for (_, object) in entries.iter_mut().filter(|(_, object)| fold_sizes(object).is_some()) {
        if let Value::List(folds) = std::mem::take(&mut object.value) {
            *object = folds.into_iter().reduce(joined).unwrap_or_default();
        }
    }
    let folds = sizes.iter().zip(1u32..).flat_map(|(&size, fold)| std::iter::repeat_n(fold.into(), size));
    entries.push((FOLD.into(), Object { value: Value::Numbers(folds.collect()), attributes: Vec::new() }));
}

pub const FOLD: &str = "fold";

/// Returns the lengths of the vectors in a list without names, if there are several and all are of one type.
fn fold_sizes(list: &Object) -> Option<Vec<usize>> {
    let Value::List(folds) = &list.value else { return None };
    let first = folds.first().filter(|_| folds.len() > 1 && list.attributes.is_empty())?;
    let size = |fold: &Object| {
        let is_alike = fold.strings("levels") == first.strings("levels") && fold.numbers("dim").is_empty();
        match (&fold.value, &first.value) {
            (Value::Numbers(values), Value::Numbers(_)) | (Value::Logicals(values), Value::Logicals(_)) => {
                Some(values.len())
            }
            (Value::Strings(strings), Value::Strings(_)) => Some(strings.len()),
            _ => None,
        }
        .filter(|&size| is_alike && size > 1)
    };
    folds.iter().map(size).collect()
}

fn repeats_one_vector(list: &Object) -> bool {
    let Value::List(folds) = &list.value else { return false };
    folds.iter().all(|fold| match (&fold.value, &folds[0].value) {
        (Value::Numbers(own), Value::Numbers(first)) | (Value::Logicals(own), Value::Logicals(first)) => {
            own == first
        }
        (Value::Strings(own), Value::Strings(first)) => own == first,
        _ => false,
    })
}

fn joined(mut all: Object, fold: Object) -> Object {
    match (&mut all.value, fold.value) {
        (Value::Numbers(values) | Value::Logicals(values), Value::Numbers(more) | Value::Logicals(more)) => {
            values.extend(more);
        }
        (Value::Strings(strings), Value::Strings(more)) => strings.extend(more),
        _ => {}
    }
    all
}
