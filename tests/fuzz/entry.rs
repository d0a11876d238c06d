//! This module is compiled into the crate only for fuzzing.

use crate::input::choices::Choices;
use crate::input::error::InputError;
use crate::input::gather::gather;
use crate::input::infer::{self, Checks};
use crate::input::parse::TextReader;
use crate::input::table::{Table, Usage};
use crate::model::evaluation::Evaluation;

fn table(bytes: &[u8], chunk: usize) -> Result<Table, InputError> {
    let mut reader = TextReader::new("fuzz", Usage::default());
    bytes.chunks(chunk).try_for_each(|chunk| reader.push(chunk))?;
    reader.finish()
}

/// Checks that nothing panics and that the chunk size does not matter. A form feed separates two files.
pub fn open(bytes: &[u8]) {
    let mut tables = Vec::new();
    for file in bytes.splitn(2, |&byte| byte == b'\x0c') {
        let whole = table(file, usize::MAX);
        let cells = |table: &Result<Table, InputError>| {
            let table = table.as_ref().map_err(Clone::clone)?;
            let cells = table
                .columns
                .iter()
                .flat_map(|column| (0..table.rows).map(|row| column.text(row).into_owned()));
            Ok::<_, InputError>((cells.collect::<Vec<_>>(), table.ragged_count))
        };
        assert_eq!(cells(&whole), cells(&table(file, 1 + file.len() % 97)));
        tables.extend(whole);
    }
    if tables.is_empty() {
        return;
    }
    let choices = Choices { skip_bad_rows: bytes.len() % 2 == 0, ..Choices::default() };
    if let Ok(dataset) = infer::read(&gather(tables).into(), &choices, Checks::Run).dataset {
        let models = Evaluation::new(&dataset).summary.models;
        assert!(models.iter().all(|model| model.auc.value.is_none_or(|auc| (0.0..=1.0).contains(&auc))));
    }
}
