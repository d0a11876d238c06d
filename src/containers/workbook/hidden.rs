//! calamine does not say which rows are hidden or filtered out. This module finds them in .xlsx and .xls files.

use std::collections::HashMap;
use std::io::{BufReader, Cursor, Read};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};

use super::sheet::Sheet;
use crate::archive::{self, Zip};
use crate::fault::{Fault, Result};
use crate::output::Warning;

/// The key is a sheet's name, and rows are counted from 0.
pub type HiddenRows = HashMap<String, Vec<Range<u32>>>;

pub fn warning(sheet: &Sheet, hidden: &[Range<u32>]) -> Option<Warning> {
    let mut filled = hidden.iter().flat_map(|rows| sheet.rows.range(rows.clone()).map(|(row, _)| row + 1));
    let first = filled.next()?;
    let rows = match filled.count() {
        0 => format!("a hidden or filtered row, row {first}. It was"),
        others => format!("{} hidden or filtered rows, from row {first} on. They were", others + 1),
    };
    let message = format!("has {rows} read like the others. To leave a row out, delete it.");
    Some(Warning { code: "hidden_rows", message })
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into())
}

fn visit_tags(zip: &mut Zip, part: usize, name: &str, mut visit: impl FnMut(&BytesStart)) -> Result<()> {
    let (mut xml, mut buffer) =
        (quick_xml::Reader::from_reader(BufReader::new(zip.by_index(part)?)), Vec::new());
    loop {
        match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) if tag.local_name().as_ref() == name => visit(&tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
        buffer.clear();
    }
}

/// Only the `suspects` among the parts are searched, since a long sheet is slow to parse.
pub fn in_xlsx(zip: &mut Zip, suspects: &[usize]) -> Result<HiddenRows> {
    let mut pairs = |end: &str, tag: &str, [key, value]: [&str; 2]| {
        let mut pairs = HashMap::new();
        if let Some(part) = archive::find(zip, |name| name.contains("workbook") && name.ends_with(end)) {
            visit_tags(zip, part, tag, |tag| pairs.extend(attribute(tag, key).zip(attribute(tag, value))))?;
        }
        Ok::<_, Fault>(pairs)
    };
    let targets = pairs(".xml.rels", "Relationship", ["Id", "Target"])?;
    let mut hidden = HiddenRows::new();
    for (id, name) in pairs(".xml", "sheet", ["id", "name"])? {
        let Some(target) = targets.get(&id) else { continue };
        let end = format!("/{}", target.trim_start_matches('/').to_ascii_lowercase());
        let part = archive::find(zip, |name| format!("/{name}").ends_with(&end));
        let Some(part) = part.filter(|part| suspects.contains(part)) else { continue };
        let (rows, mut number) = (hidden.entry(name).or_default(), 0u32);
        visit_tags(zip, part, "row", |tag| {
            number =
                attribute(tag, "r").and_then(|text| text.parse().ok()).unwrap_or(number.saturating_add(1));
            if matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true")) {
                rows.push(number.saturating_sub(1)..number);
            }
        })?;
    }
    Ok(hidden)
}

/// Returns the hidden rows of all the sheets, in their order. Microsoft's [MS-XLS] describes the records.
pub fn in_xls(bytes: &[u8]) -> Option<Vec<Vec<Range<u32>>>> {
    const BOUND_SHEET: u16 = 0x85;
    const ROW: u16 = 0x208;
    const IS_HIDDEN: u8 = 0x20;
    let (mut file, mut stream) = (cfb::CompoundFile::open(Cursor::new(bytes)).ok()?, Vec::new());
    file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).ok()?.read_to_end(&mut stream).ok()?;
    let hidden_row = |row: &[u8]| {
        let number = u32::from(u16::from_le_bytes(*row.first_chunk()?));
        (row.get(12)? & IS_HIDDEN != 0).then_some(number..number + 1)
    };
    let rows_of = |sheet: &[u8]| {
        let start = u32::from_le_bytes(*sheet.first_chunk()?) as usize;
        Some(records(stream.get(start..)?, ROW).filter_map(hidden_row).collect())
    };
    records(&stream, BOUND_SHEET).map(rows_of).collect()
}

/// Gives the data of the records of one kind, up to the first end record.
fn records(mut stream: &[u8], wanted: u16) -> impl Iterator<Item = &[u8]> {
    const END: u16 = 0x0a;
    let all = std::iter::from_fn(move || {
        let (&[a, b, c, d], rest) = stream.split_first_chunk()?;
        let data;
        (data, stream) = rest.split_at_checked(u16::from_le_bytes([c, d]).into())?;
        Some((u16::from_le_bytes([a, b]), data))
    });
    all.take_while(|(kind, _)| *kind != END).filter(move |(kind, _)| *kind == wanted).map(|(_, data)| data)
}
