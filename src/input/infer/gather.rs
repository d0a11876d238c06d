//! This module combines files that form one table: Spark's part files, or one list of scores for each class.

use crate::input::column::Column;
use crate::input::names::{Name, class_of_file};
use crate::input::table::{Table, distinct_name};

pub fn gather(files: Vec<Table>) -> Vec<Table> {
    let has_parts = files.iter().any(|file| is_part(file) && file.rows > 0);
    let mut tables: Vec<Table> = Vec::new();
    for mut file in files {
        if has_parts
            && file.rows + file.ragged_count == 0
            && (is_part(&file) || file.name.ends_with("_SUCCESS"))
        {
            continue;
        }
        match tables.iter_mut().find(|table| are_parts_of_one(table, &file)) {
            Some(table) => table.append(file),
            None => {
                file.name = distinct_name(&file.name, |name| tables.iter().any(|table| table.name == name));
                tables.push(file);
            }
        }
    }
    join_class_lists(tables)
}

fn folder_and_name(table: &Table) -> (&str, &str) {
    table.name.rsplit_once(['/', '\\']).unwrap_or(("", &table.name))
}

fn is_part(table: &Table) -> bool {
    folder_and_name(table).1.starts_with("part-")
}

fn have_same_header(a: &Table, b: &Table) -> bool {
    a.columns.iter().map(|column| &column.name).eq(b.columns.iter().map(|column| &column.name))
}

fn are_parts_of_one(whole: &Table, part: &Table) -> bool {
    let first = whole.name.split(" + ").next().unwrap_or_default();
    let (folder, name) = first.rsplit_once(['/', '\\']).unwrap_or(("", first));
    name.starts_with("part-")
        && is_part(part)
        && folder == folder_and_name(part).0
        && have_same_header(whole, part)
}

fn join_class_lists(mut tables: Vec<Table>) -> Vec<Table> {
    let [a, b] = &mut tables[..] else { return tables };
    let (Some((a_class, a_positive)), Some((b_class, b_positive))) =
        (class_of_file(&a.name), class_of_file(&b.name))
    else {
        return tables;
    };
    let has_label = |table: &Table| table.columns.iter().any(|column| Name::of(&column.name).is_label());
    let are_bare = a.columns.len() == 1 && b.columns.len() == 1;
    if a_positive == b_positive || !(are_bare || have_same_header(a, b) && !has_label(a)) {
        return tables;
    }
    if are_bare && (a.columns[0].name != b.columns[0].name || a.columns[0].name == "column 1") {
        a.columns[0].name = "score".into();
    }
    for (table, class) in [(a, a_class), (b, b_class)] {
        let mut label = Column::new("label".into(), false);
        (0..table.rows).for_each(|_| label.push(class.as_bytes()));
        table.columns.push(label);
    }
    let second = tables.remove(1);
    tables[0].append(second);
    tables
}
