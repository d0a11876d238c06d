//! This module joins the shards of one table, as Spark, DuckDB, Dask and Hugging Face write them.

use crate::input::cell::is_number;
use crate::input::column::{Column, Distinct};
use crate::input::names::Name;
use crate::input::profile::is_shuffled;
use crate::input::table::{Table, distinct_name};
use crate::input::warning::{Warning, WarningCode};

/// Files with the same family are shards of one table, if they also have the same columns.
#[derive(PartialEq)]
struct Family {
    folders: Vec<String>,
    prefix: String,
}

pub fn join(mut files: Vec<Table>) -> Vec<Table> {
    // Spark writes an empty file for an empty partition, and another as a mark of success.
    let is_empty = |file: &Table| file.rows + file.ragged_count == 0;
    if files.iter().any(|file| family(&file.name).is_some() && !is_empty(file)) {
        files.retain(|file| {
            !(is_empty(file) && (family(&file.name).is_some() || file.name.ends_with("_SUCCESS")))
        });
    }
    let mut tables: Vec<(Option<Family>, Table, usize, Option<usize>)> = Vec::new();
    let are_several = files.len() > 1;
    for mut file in files {
        let (family, announced) = (family(&file.name), announced_shards(&file.name));
        add_partition_columns(&mut file);
        if are_several && family.is_some() {
            add_fold_column(&mut file);
        }
        let is_whole = |table: &Table| have_same_header(table, &file) && !have_same_cases(table, &file);
        match tables
            .iter_mut()
            .find(|(other, table, ..)| family.is_some() && *other == family && is_whole(table))
        {
            Some((_, table, shards, _)) => {
                table.append(file);
                *shards += 1;
            }
            None => {
                file.name = distinct_name(&file.name, |name| tables.iter().any(|it| it.1.name == name));
                tables.push((family, file, 1, announced));
            }
        }
    }
    for (_, table, shards, announced) in &mut tables {
        if *shards > 1 {
            let is_stacked = table.columns.iter().any(|column| Name::of(&column.name).is_model());
            let advice = if is_stacked { "" } else { " To compare them, rename them." };
            let message = format!(
                "{} were joined into one table, because they are named like shards (parts of one table).{advice}",
                table.name
            );
            table.warnings.push(Warning::new(WarningCode::ShardsJoined, message));
        }
        if let Some(all) = announced.filter(|all| all > shards) {
            let message = format!(
                "{} has only {shards} of the {all} shards (parts) that its name mentions.",
                table.name
            );
            table.warnings.push(Warning::new(WarningCode::ShardsMissing, message));
        }
    }
    tables.into_iter().map(|it| it.1).collect()
}

fn folders_and_name(path: &str) -> (Vec<&str>, &str) {
    let mut folders = Vec::from_iter(path.split(['/', '\\']));
    let name = folders.pop().unwrap_or_default();
    (folders, name)
}

/// Returns the total in a name such as `test-00000-of-00002`.
fn announced_shards(path: &str) -> Option<usize> {
    let (before, after) = folders_and_name(path).1.split_once("-of-")?;
    let digits = after.split(|c: char| !c.is_ascii_digit()).next()?;
    digits.parse().ok().filter(|_| before.ends_with(|c: char| c.is_ascii_digit()))
}

fn family(path: &str) -> Option<Family> {
    let (folders, name) = folders_and_name(path);
    let is_partitioned = folders.iter().any(|folder| folder.contains('='));
    let stem = match name.split_once("-of-").filter(|_| announced_shards(path).is_some()) {
        Some((before, _)) => before.trim_end_matches(|c: char| c.is_ascii_digit()),
        None => name.split_once(|c: char| c.is_ascii_digit()).map_or("?", |(before, _)| before),
    };
    let word = Name::of(stem);
    let numbers = || name.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_dated = numbers().next().is_some_and(|digits| digits.len() >= 4 && !digits.starts_with('0'));
    // BigQuery pads the number to twelve digits, which is more than any step of training needs.
    let is_numbered = word.as_str() == "data" && !is_dated
        || numbers().any(|digits| digits.len() >= 10 && digits.starts_with("000000"))
        || ["part", "shard", "chunk", "rank", "fold"]
            .iter()
            .any(|it| word.as_str().split('_').next_back() == Some(it));
    let prefix = match () {
        _ if is_partitioned => "",
        _ if name.starts_with("part-") => "part-",
        _ if is_numbered || announced_shards(path).is_some() || name.starts_with("0000") => stem,
        _ => return None,
    };
    let folders =
        folders.iter().map(|folder| folder.split_inclusive('=').next().unwrap_or_default().into()).collect();
    Some(Family { folders, prefix: prefix.into() })
}

pub fn have_same_header(a: &Table, b: &Table) -> bool {
    a.columns.iter().map(|column| &column.name).eq(b.columns.iter().map(|column| &column.name))
}

/// Two files with the same ids, or the same shuffled labels, hold two models. A partition by model may do so too.
fn have_same_cases(a: &Table, b: &Table) -> bool {
    let names = Vec::from_iter(a.columns.iter().map(|column| Name::of(&column.name)));
    let is_label = |name: &Name| name.is_label() || name.mentions_label();
    let has_label = names.iter().any(is_label);
    let is_same = |((a, b), name): ((&Column, &Column), &Name)| {
        let is_equal = || (0..a.len()).all(|row| a.text(row) == b.text(row));
        let could_be_label = if has_label { is_label(name) } else { a.few_texts().is_some() };
        let is_mixed =
            |cells: Distinct| is_shuffled(&Vec::from_iter((0..a.len()).map(|row| cells.code(row))));
        (name.is_id() || could_be_label) && is_equal() && (name.is_id() || is_mixed(a.distinct()))
    };
    a.rows == b.rows
        && a.rows > 2
        && !names.iter().any(Name::is_model)
        && a.columns.iter().zip(&b.columns).zip(&names).any(is_same)
}

/// A folder such as `label=1` stands for a column that the file itself lacks.
fn add_partition_columns(file: &mut Table) {
    for (key, value) in folders_and_name(&file.name).0.into_iter().filter_map(|folder| folder.split_once('='))
    {
        let name = Name::of(key);
        let has_role = name.is_label() || name.mentions_label() || name.is_fold();
        // A day or a region must not become a score, so its number stays behind its name.
        let text = if is_number(value) && !has_role { format!("{key}={value}") } else { value.into() };
        if file.columns.iter().all(|column| column.name != key) {
            file.columns.push(constant_column(key, &text, file.rows));
        }
    }
}

/// A file such as `oof_fold_2.csv` holds one fold of a cross-validation.
fn add_fold_column(file: &mut Table) {
    let name = folders_and_name(&file.name).1.to_lowercase();
    let rest = name.split_once("fold").map_or("", |(_, rest)| rest.trim_start_matches(['_', '-']));
    let number = rest.split(|c: char| !c.is_ascii_digit()).next().unwrap_or_default();
    if !number.is_empty() && !file.columns.iter().any(|column| Name::of(&column.name).is_fold()) {
        file.columns.push(constant_column("fold", number, file.rows));
    }
}

pub fn constant_column(name: &str, text: &str, rows: usize) -> Column {
    let mut column = Column::new(name.into(), false);
    (0..rows).for_each(|_| column.push(text.as_bytes()));
    column
}
