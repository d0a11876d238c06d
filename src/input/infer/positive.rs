//! This module finds the classes in the labels, and picks the positive one. It never uses the scores' values.

use super::label::possible;
use super::prelude::*;
use crate::input::cell::label_name;
use crate::input::classes::{Class, in_order, positive_of_pair};
use crate::input::lookup::chosen_order;
use crate::input::names::positive_of;
use crate::input::reading::{Reading, Selection};
use crate::text::decimal;

pub fn classes(files: &[Evidence], selection: &Selection) -> Result<Classes> {
    let (mut classes, mut label) = (Classes::default(), None);
    for (index, &file) in files.iter().enumerate() {
        let Some(column) = file.known.label_cells(file.table) else { continue };
        classes.missing = file.choices.missing.iter().map(|text| label_key(text)).collect();
        let is_used = (!selection.reported[index].is_empty()).then_some(|row| !selection.drops(index, row));
        let own = classes_in(file, column, &mut classes, is_used);
        let own = own.map_err(|error| error.in_column(&column.name).within(&file.table.name))?;
        label.get_or_insert(&column.name);
        let is_translation = [&own, &classes.all].iter().all(|side| positive_of_pair(side).is_some());
        for class in own {
            match classes.all.iter_mut().find(|known| known.key == class.key) {
                Some(known) => {
                    (known.rows, known.cases) = (known.rows + class.rows, known.cases + class.cases)
                }
                None if is_translation && polarity(&class.key).is_some() => {}
                None => classes.all.push(class),
            }
        }
    }
    if classes.all.len() > limits::CLASSES {
        return Err(too_many_classes());
    }
    classes.all.sort_by(|a, b| in_order(&a.key, &b.key));
    classes.label = label.cloned().unwrap_or_default();
    classes.aliases = files.iter().flat_map(|&file| aliases(file, &classes)).collect();
    Ok(classes)
}

fn too_many_classes() -> InputError {
    InputError::new("This column has more than 1,000 different values, which is the limit for a label.")
        .advice("Choose the column that holds each row's true class.")
}

/// Without `is_used`, all the rows are used.
fn classes_in(
    file: Evidence,
    column: &Column,
    known: &mut Classes,
    is_used: Option<impl Fn(usize) -> bool>,
) -> Result<Vec<Class>> {
    let order = file.label().and_then(|label| chosen_order(file.table, label.at, file.choices));
    let cells =
        Keyed::keeping(column, &[file.choices.positive.as_slice(), order.unwrap_or_default()].concat());
    if cells.keys.len() > limits::CLASSES {
        return Err(too_many_classes());
    }
    let named_counts = file.free().filter(|column| column.name.is_count() && column.is_whole);
    let counts = file.with(Role::Count).chain(named_counts).next();
    let (rows, has_all_rows) = (column.len(), is_used.is_none());
    let is_used = |row: usize| is_used.as_ref().is_none_or(|is_used| is_used(row));
    let used = || (0..rows).filter(|&row| is_used(row)).filter_map(|row| Some((row, cells.at(row)?)));
    let mut classes =
        Vec::from_iter(cells.sizes().into_iter().map(|rows| Class { rows, ..Class::default() }));
    if !has_all_rows {
        classes.iter_mut().for_each(|class| class.rows = 0);
        used().for_each(|(_, at)| classes[at].rows += 1);
    }
    match counts {
        Some(counts) => used().for_each(|(row, at)| classes[at].cases += counts.number(row).max(0.0)),
        None => classes.iter_mut().for_each(|class| class.cases = class.rows as f64),
    }
    let present = classes.iter().filter(|class| class.rows > 0).count();
    let mut is_found = vec![false; classes.len()];
    for (row, at) in used().filter(|&(_, at)| !std::mem::replace(&mut is_found[at], true)).take(present) {
        let (key, text) = (&cells.keys[at], column.text(row));
        let name = if decimal::parse(key).is_some() { key } else { label_name(&text) }.into();
        classes[at] = Class { name, key: key.clone(), first_place: file.table.place(row), ..classes[at] };
    }
    // A code for a missing score, such as 0 or -1, may also be one of the label's two classes.
    if let [only] = Vec::from_iter(cells.keys.iter().filter(|key| !known.missing.contains(key)))[..] {
        known.missing.retain(|key| !cells.keys.contains(key) || positive_of([key, only]).is_none());
    }
    known.unknown.extend(cells.keys.iter().filter(|key| known.missing.contains(key)).cloned());
    classes.retain(|class| class.rows > 0 && !known.missing.contains(&class.key));
    if classes.is_empty() && (0..rows).any(is_used) {
        return Err(InputError::new("Every label is missing.").advice("Fill in each row's true class."));
    }
    Ok(classes)
}

fn aliases(file: Evidence, classes: &Classes) -> Vec<(String, ClassIndex)> {
    let Some(label) = file.label().filter(|label| label.could_be_classes) else { return Vec::new() };
    let unnamed = possible(file).filter(|other| file.table.rows >= ENOUGH_ROWS && other.is_copy_of(label));
    let mut aliases = Vec::new();
    for copy in file.with_reason(Reason::CopyOfLabel).chain(unnamed) {
        for (alias, key) in
            copy.cells.keys.iter().zip(copy.cells.translation(&label.cells).unwrap_or_default())
        {
            aliases.extend(classes.with_key(&label.cells.keys[key]).map(|class| (alias.clone(), class)));
        }
    }
    aliases
}

pub fn choose(tables: &[Table], choices: &Choices, reading: &mut Reading) -> Result<()> {
    let outputs = reading.files.iter().flat_map(|file| &file.outputs);
    let mut named = outputs
        .filter_map(|output| if let Source::Score { class, .. } = output.source { class } else { None });
    let scored = named.next().filter(|&first| named.all(|class| class == first));
    let classes = &mut reading.classes;
    classes.positive = match (&choices.positive, &classes.all[..]) {
        (_, []) => 0,
        (Some(wanted), _) => named_class(classes, wanted)?,
        (None, [only]) if polarity(&only.key) == Some(false) => {
            classes.add_absent(if decimal::parse(&only.key).is_some() { "1" } else { "positive" })
        }
        (None, [only]) if polarity(&only.key) == Some(true) => 0,
        (None, [_] | [_, _]) => match positive_of_pair(&classes.all) {
            Some(positive) => positive as ClassIndex,
            None if tables.iter().any(|table| table.is_class_lists) => {
                let message = format!(
                    "There are two lists of scores, {}, and no labels.",
                    quoted_list(&classes.names())
                );
                let advice = "If each list is a class, which is positive? If they are two models, add the file of labels.";
                return Err(InputError::ask(message, advice, which_is_positive(classes).or_another_file()));
            }
            None => {
                let (positive, reason) = likely_positive(&classes.all, scored, choices.from_arrays);
                let name = quoted(classes.name(positive));
                let message = format!("{name} was taken as the positive class, because {reason}.");
                reading.warnings.push(Warning::new(WarningCode::PositiveGuessed, message));
                positive
            }
        },
        // With many classes, this one is a placeholder until the user opens one against the rest.
        _ => 0,
    };
    Ok(())
}

fn likely_positive(classes: &[Class], scored: Option<ClassIndex>, from_arrays: bool) -> (ClassIndex, &str) {
    let [a, b] = classes else { return (0, "it is the only one") };
    let are_numbers = decimal::parse(&b.key).is_some();
    let by_word = [a, b].map(|class| polarity(&class.key).filter(|_| decimal::parse(&class.key).is_none()));
    match (by_word, scored) {
        _ if from_arrays && scored.is_none() => (1, "it comes last, as in scikit-learn"),
        ([Some(true), None] | [None, Some(false)], _) => (0, "that is the usual meaning of the words"),
        ([Some(false), None] | [None, Some(true)], _) => (1, "that is the usual meaning of the words"),
        (_, Some(scored)) => (scored, "the scores are named after it"),
        _ if are_numbers => (1, "it is the larger number"),
        _ if a.cases == b.cases => (1, "it comes last in the alphabet"),
        _ => ((b.cases < a.cases).into(), "it is the rarer one"),
    }
}

pub fn which_is_positive(classes: &Classes) -> Question {
    let answer = |name: &String| Answer::new(format!("{name} is positive"), Choices::of_positive(name));
    Question::new(classes.names().iter().map(answer))
}

fn named_class(classes: &mut Classes, wanted: &str) -> Result<ClassIndex> {
    let key = label_key(wanted);
    if let [only] = &classes.all[..]
        && positive_of([&key, &only.key]).is_some()
    {
        return Ok(classes.add_absent(wanted));
    }
    // Python and R take true for 1, and false for 0.
    let pairs = [["true", "1"], ["1", "true"], ["false", "0"], ["0", "false"]];
    let equal = || classes.with_key(pairs.iter().find(|pair| pair[0] == key)?[1]);
    classes.with_key(&key).or_else(equal).ok_or_else(|| {
        let message =
            format!("No row has {} in the label column {}.", quoted(wanted), quoted(&classes.label));
        let advice = format!("Its values are {}. Which is positive?", quoted_list(&classes.names()));
        InputError::ask(message, advice, which_is_positive(classes))
    })
}
