//! This crate reads one sheet of a workbook, or the one file in a zip archive, for www/io/readers/workbook.ts.

mod archive;
mod book;
mod choose;
mod fault;
mod formulas;
mod ods;
mod output;
mod rows;
mod sheet;

use wasm_bindgen::prelude::*;

use archive::Content;
use book::Book;
use fault::Fault;
use output::Output;

#[wasm_bindgen]
pub fn read(bytes: Vec<u8>, sheet: Option<String>, output: &Output) -> Result<(), Fault> {
    let book = if bytes.starts_with(b"PK") {
        match archive::content(&bytes)? {
            Content::File(index) => return archive::unpack(&bytes, index, output),
            Content::Xlsx => Book::xlsx(bytes)?,
            Content::Ods => Book::ods(bytes)?,
        }
    } else {
        Book::xls(bytes)?
    };
    read_sheet(book, sheet, output)
}

fn read_sheet(mut book: Book, asked: Option<String>, output: &Output) -> Result<(), Fault> {
    let names = book.visible_sheets();
    let name = choose::sheet(&mut book, &names, asked)?;
    let mut sheet = book.sheet(&name, usize::MAX, |share| output.progress(0.6 * share))?;
    let merges = book.merges(&name)?;
    let totals = formulas::take_totals(&mut sheet);
    let layout = rows::Layout::new(&sheet, &merges, totals);
    output.begin_sheet(
        &name,
        serde_wasm_bindgen::to_value(&names)?,
        serde_wasm_bindgen::to_value(&layout)?,
    )?;
    rows::write(&sheet, merges, output)
}
