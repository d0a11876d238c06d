//! calamine reports no merged cells or hidden rows for .ods, and allocates each sheet's whole range.
//! This module scans for all three.

use std::collections::HashMap;
use std::io::BufReader;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};

use super::hidden::HiddenRows;
use crate::archive::Zip;
use crate::fault::{Fault, Result};

pub type Merges = HashMap<String, Vec<Dimensions>>;

pub const DENSE_CELLS: u64 = 20_000_000;

pub fn too_many_cells() -> Fault {
    Fault::past_limit("The sheets of this workbook span more than 20 million cells")
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let value = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&value).ok()?.into())
}

/// Returns each sheet's merged ranges and hidden rows, unless the sheets span too many cells.
pub fn survey(zip: &mut Zip) -> Result<(Merges, HiddenRows)> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(zip.by_name("content.xml")?));
    let (mut merges, mut hidden, mut buffer) = (Merges::new(), HiddenRows::new(), Vec::new());
    let (mut name, mut row, mut next_row, mut column) = (String::new(), 0u32, 0u32, 0u32);
    let (mut earlier_cells, mut height, mut width) = (0, 0, 0);
    loop {
        buffer.clear();
        let tag = match xml.read_event_into(&mut buffer)? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok((merges, hidden)),
            _ => continue,
        };
        let count = |key| attribute(&tag, key).and_then(|text| text.parse().ok()).unwrap_or(1u32).max(1);
        match tag.name().as_ref() {
            "table:table" => {
                earlier_cells += height * width;
                (name, next_row, height, width) =
                    (attribute(&tag, "table:name").unwrap_or_default(), 0, 0, 0);
            }
            "table:table-row" => {
                (row, next_row, column) =
                    (next_row, next_row.saturating_add(count("table:number-rows-repeated")), 0);
                if matches!(attribute(&tag, "table:visibility").as_deref(), Some("collapse" | "filter")) {
                    hidden.entry(name.clone()).or_default().push(row..next_row);
                }
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let (down, across) =
                    (count("table:number-rows-spanned"), count("table:number-columns-spanned"));
                if down > 1 || across > 1 {
                    let end = (row.saturating_add(down - 1), column.saturating_add(across - 1));
                    merges.entry(name.clone()).or_default().push(Dimensions { start: (row, column), end });
                }
                column = column.saturating_add(count("table:number-columns-repeated"));
                if ["office:value-type", "table:formula"].iter().any(|key| attribute(&tag, key).is_some()) {
                    (height, width) = (next_row.into(), width.max(column.into()));
                }
            }
            _ => {}
        }
        if height * width > DENSE_CELLS - earlier_cells {
            return Err(too_many_cells());
        }
    }
}
