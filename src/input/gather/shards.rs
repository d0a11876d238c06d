//! This module joins the shards of one table, as Spark, DuckDB, Dask and Hugging Face write them.

use crate::input::column::Distinct;
use crate::input::names::base_name;
use crate::input::prelude::*;
use crate::input::profile::is_shuffled;
use crate::input::table::distinct_name;

/// Files with the same family are shards of one table, if they also have the same columns.
#[derive(PartialEq)]
struct Family {
    folders: Vec<String>,
    prefix: String,
}

/// This is a table, and the number of shards that have been joined into it.
struct Joined {
    table: Table,
    family: Option<Family>,
    shards: usize,
    announced: Option<usize>,
}

pub fn join(mut files: Vec<Table>) -> Vec<Table> {
    // Spark writes an empty file for an empty partition, and another as a mark of success.
    let is_empty = |file: &Table| file.rows + file.ragged_count == 0;
    if files.iter().any(|file| family(&file.name).is_some() && !is_empty(file)) {
        let is_of_spark = |file: &Table| family(&file.name).is_some() || file.name.ends_with("_SUCCESS");
        files.retain(|file| !(is_empty(file) && is_of_spark(file)));
    }
    let mut all: Vec<Joined> = Vec::new();
    let are_several = files.len() > 1;
    for mut file in files {
        // A notebook's widget gets shards that are joined already, under a name such as "a + b".
        let (family, announced) =
            (family(&file.name), announced_shards(&file.name).filter(|_| !file.name.contains(" + ")));
        add_partition_columns(&mut file);
        if are_several && family.is_some() {
            add_fold_column(&mut file);
        }
        let is_whole = |table: &Table| table.has_same_header(&file) && !have_same_cases(table, &file);
        match all.iter_mut().find(|old| family.is_some() && old.family == family && is_whole(&old.table)) {
            Some(joined) => {
                joined.table.append(file);
                joined.shards += 1;
            }
            None => {
                file.name = distinct_name(&file.name, |name| all.iter().any(|old| old.table.name == name));
                all.push(Joined { table: file, family, shards: 1, announced });
            }
        }
    }
    for Joined { table, shards, announced, .. } in &mut all {
        if *shards > 1 {
            let is_stacked = table.names().any(|name| Name::of(name).is_model());
            let advice = if is_stacked { "" } else { " To compare them, rename them." };
            let message = format!(
                "{} were joined into one table, because they are named like shards (parts of one table).{advice}",
                table.name
            );
            table.warnings.push(Warning::new(WarningCode::ShardsJoined, message));
        }
        if let Some(total) = announced.filter(|total| total > shards) {
            let name = &table.name;
            let message =
                format!("{name} has only {shards} of the {total} shards (parts) that its name mentions.");
            table.warnings.push(Warning::new(WarningCode::ShardsMissing, message));
        }
    }
    all.into_iter().map(|joined| joined.table).collect()
}

fn folders_and_name(path: &str) -> (Vec<&str>, &str) {
    let mut folders = Vec::from_iter(path.split(['/', '\\']));
    let name = folders.pop().unwrap_or_default();
    (folders, name)
}

/// Returns the total in a name such as `test-00000-of-00002`.
fn announced_shards(path: &str) -> Option<usize> {
    let (before, after) = base_name(path).split_once("-of-")?;
    let digits = after.split(|letter| !is_digit(letter)).next()?;
    digits.parse().ok().filter(|_| before.ends_with(is_digit))
}

fn family(path: &str) -> Option<Family> {
    let (folders, name) = folders_and_name(path);
    let is_partitioned = folders.iter().any(|folder| folder.contains('='));
    let stem = match name.split_once("-of-").filter(|_| announced_shards(path).is_some()) {
        Some((before, _)) => before.trim_end_matches(is_digit),
        None => name.split_once(is_digit).map_or("?", |(before, _)| before),
    };
    let word = Name::of(stem);
    let numbers = || name.split(|letter| !is_digit(letter)).filter(|digits| !digits.is_empty());
    let is_dated = numbers().next().is_some_and(|digits| digits.len() >= 4 && !digits.starts_with('0'));
    // BigQuery pads the number to twelve digits, which is more than any step of training needs.
    let is_numbered = word.as_str() == "data" && !is_dated
        || numbers().any(|digits| digits.len() >= 10 && digits.starts_with("000000"))
        || matches!(word.words().last(), Some("part" | "shard" | "chunk" | "rank" | "fold"));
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

/// Two files with the same IDs, or the same shuffled labels, hold two models. A partition by model may do so too.
fn have_same_cases(a: &Table, b: &Table) -> bool {
    let names = Vec::from_iter(a.names().map(Name::of));
    let has_label = names.iter().any(Name::is_like_label);
    let is_same = |((a, b), name): ((&Column, &Column), &Name)| {
        let could_be_label = if has_label { name.is_like_label() } else { a.few_texts().is_some() };
        let is_mixed =
            |cells: Distinct| is_shuffled(&Vec::from_iter((0..a.len()).map(|row| cells.code(row))));
        (name.is_id() || could_be_label)
            && a.texts().eq(b.texts())
            && (name.is_id() || is_mixed(a.distinct()))
    };
    a.rows == b.rows
        && a.rows > 2
        && !names.iter().any(Name::is_model)
        && a.columns.iter().zip(&b.columns).zip(&names).any(is_same)
}

/// A folder such as `label=1` stands for a column that the file itself lacks.
fn add_partition_columns(file: &mut Table) {
    let (folders, _) = folders_and_name(&file.name);
    for (key, value) in folders.into_iter().filter_map(|folder| folder.split_once('=')) {
        let has_role = Name::of(key).is_like_label() || Name::of(key).is_fold();
        // A day or a region must not become a score, so its number stays behind its name.
        let text = if is_number(value) && !has_role { format!("{key}={value}") } else { value.into() };
        if file.position(key).is_none() {
            file.columns.push(constant_column(key, &text, file.rows));
        }
    }
}

/// A file such as `oof_fold_2.csv` holds one fold of a cross-validation.
fn add_fold_column(file: &mut Table) {
    let name = base_name(&file.name).to_lowercase();
    let rest = name.split_once("fold").map_or("", |(_, rest)| rest.trim_start_matches(['_', '-']));
    let number = rest.split(|letter| !is_digit(letter)).next().unwrap_or_default();
    if !number.is_empty() && !file.names().any(|name| Name::of(name).is_fold()) {
        file.columns.push(constant_column("fold", number, file.rows));
    }
}

pub fn constant_column(name: &str, text: &str, rows: usize) -> Column {
    Column::new(name.into(), false).with_texts(std::iter::repeat_n(text, rows))
}
