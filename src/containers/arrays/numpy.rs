//! This module reads .npy and .npz files. npyz parses each header, and the cells follow it with a fixed size.

use std::io::Read;

use half::f16;
use npyz::{DType, Endianness, NpyHeader, Order, TimeUnits, TypeChar, TypeStr};

use super::array::{Array, Found, is_transposed};
use super::budget::{Budget, STRING_BYTES, expect_end};
use super::column::{Column, Meaning};
use crate::archive;
use crate::fault::{Fault, Result};

/// NumPy itself stops at 10,000 bytes, unless it is told to trust the file.
const HEADER_BYTES: u64 = 200_000;
/// The core would refuse a longer array, but only after it was unpacked.
const MOST_ROWS: u64 = 40_000_000;

pub fn read(stream: &mut dyn Read, name: &str) -> Result<Found> {
    let mut found = Found { format: "a NumPy array", ..Found::default() };
    add_array(stream, name, true, &mut found, &mut Budget::default())?;
    Ok(found)
}

pub fn read_archive(bytes: &[u8]) -> Result<Found> {
    let (mut zip, mut budget) = (archive::open(bytes)?, Budget::default());
    let mut found = Found { format: "NumPy arrays", ..Found::default() };
    let files = archive::data_files(&zip);
    for (index, name) in &files {
        let name = name.strip_suffix(".npy").unwrap_or(name);
        add_array(&mut zip.by_index(*index)?, name, files.len() == 1, &mut found, &mut budget)?;
    }
    Ok(found)
}

/// An array that is left out is not even unpacked, so images beside the scores cost nothing.
fn add_array(
    stream: &mut dyn Read,
    name: &str,
    is_alone: bool,
    found: &mut Found,
    budget: &mut Budget,
) -> Result<()> {
    let header = NpyHeader::from_reader(stream.take(HEADER_BYTES))?;
    if header.uses_pickled_array() {
        if !is_alone && header.shape().is_empty() {
            found.leave_out(name, "a pickled object");
            return Ok(());
        }
        return Err(Fault::refused(
            format!(
                "The array \"{name}\" holds pickled Python objects, which are never opened, because they can run code."
            ),
            "Convert it with .astype(float) or .astype(str), and save it again.",
        ));
    }
    let Some((rows, width)) = found.admit(name, header.shape()) else { return Ok(()) };
    let (dtype, cells) = (header.dtype(), rows.saturating_mul(width));
    let size =
        dtype.num_bytes().filter(|&size| size > 0).ok_or(Fault::Damaged("cells have no size".into()))?;
    budget.spend(cells, size_in_memory(&dtype).saturating_sub(size))?;
    if rows.max(width) > MOST_ROWS {
        return Err(Fault::past_limit(&format!("The array \"{name}\" has more than 40 million rows")));
    }
    let bytes = budget.take(stream, cells, size)?;
    expect_end(stream)?;
    let mut is_by_column = header.order() == Order::Fortran;
    let (mut rows, mut width) = (rows as usize, width as usize);
    if is_transposed(rows as u64, width as u64) {
        (rows, width, is_by_column) = (width, rows, !is_by_column);
    }
    let (across, down) = if is_by_column { (rows * size, size) } else { (size, width * size) };
    let cells = |column: usize| Cells { bytes: &bytes[column * across..], step: down, rows };
    match &dtype {
        DType::Plain(kind) => match (0..width).map(|column| cells(column).column(kind)).collect() {
            Some(columns) => found.arrays.push(Array::numbered(name, columns)),
            None => found.leave_out(name, "neither real numbers nor text"),
        },
        _ if width > 1 => found.leave_out(name, "a matrix of records"),
        _ => {
            let columns = cells(0).fields("", &dtype, found);
            found.arrays.extend(Array::frame(name, columns));
        }
    }
    Ok(())
}

/// A byte in the file may become a number of eight bytes, or a word.
fn size_in_memory(dtype: &DType) -> usize {
    match dtype {
        DType::Plain(kind) if matches!(kind.type_char(), TypeChar::ByteStr | TypeChar::UnicodeStr) => {
            kind.num_bytes().unwrap_or_default().saturating_add(STRING_BYTES)
        }
        DType::Plain(_) => 8,
        DType::Array(count, entry) => {
            size_in_memory(entry).saturating_mul((*count).try_into().unwrap_or(usize::MAX))
        }
        DType::Record(fields) => {
            fields.iter().map(|field| size_in_memory(&field.dtype)).fold(0, usize::saturating_add)
        }
    }
}

/// A column's cells start at the first of the bytes, and are `step` bytes apart.
#[derive(Clone, Copy)]
struct Cells<'a> {
    bytes: &'a [u8],
    step: usize,
    rows: usize,
}

impl Cells<'_> {
    /// Returns the columns of a structured array, or of one of its fields.
    fn fields(mut self, name: &str, dtype: &DType, found: &mut Found) -> Vec<Column> {
        let parts: Vec<(String, &DType)> = match dtype {
            DType::Plain(kind) => {
                let column = self.column(kind);
                // A field without a name is padding.
                if column.is_none() && !name.is_empty() {
                    found.leave_out(name, "neither real numbers nor text");
                }
                return Vec::from_iter(column.map(|column| column.named(name)));
            }
            DType::Array(count, entry) => {
                match (found.admit(name, &[self.rows.max(6) as u64, *count]), &**entry) {
                    (Some((_, 1)), _) => vec![(name.into(), entry)],
                    (Some(_), DType::Plain(_)) => {
                        (0..*count).map(|index| (format!("{name}[{index}]"), &**entry)).collect()
                    }
                    (Some(_), _) => {
                        found.leave_out(name, "several dimensions");
                        Vec::new()
                    }
                    (None, _) => Vec::new(),
                }
            }
            DType::Record(fields) => {
                let dot = if name.is_empty() { "" } else { "." };
                fields.iter().map(|field| (format!("{name}{dot}{}", field.name), &field.dtype)).collect()
            }
        };
        let mut columns = Vec::new();
        for (name, dtype) in parts {
            columns.extend(self.fields(&name, dtype, found));
            self.bytes = &self.bytes[dtype.num_bytes().unwrap_or_default()..];
        }
        columns
    }

    fn column(self, kind: &TypeStr) -> Option<Column> {
        let size = kind.num_bytes()?;
        let cells = (0..self.rows).map(|row| &self.bytes[row * self.step..][..size]);
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let unsigned = |bytes: &[u8]| match kind.endianness() {
            Endianness::Big => bytes.iter().fold(0, append),
            _ => bytes.iter().rfold(0, append),
        };
        let bits = cells.clone().map(unsigned);
        let signed = |bits: u64| (bits << (64 - 8 * size)) as i64 >> (64 - 8 * size);
        // The lowest integer means "not a time".
        let count = |bits: u64| if bits == 1 << 63 { f64::NAN } else { bits as i64 as f64 };
        let text = |text: String| text.trim_end_matches('\0').to_string();
        Some(match (kind.type_char(), size) {
            (TypeChar::Bool, 1) => Column::of_truths(bits.map(|bits| (bits != 0).into()).collect()),
            (TypeChar::Int, 1..=8) => Column::of_integers(bits.map(|bits| Some(signed(bits).into()))),
            (TypeChar::Uint, 1..=8) => Column::of_integers(bits.map(|bits| Some(bits.into()))),
            (TypeChar::Float, 2) => {
                Column::new(bits.map(|bits| shortest_half(bits as u16)).collect(), Meaning::Number)
            }
            (TypeChar::Float, 4) => {
                Column::new(bits.map(|bits| f32::from_bits(bits as u32).into()).collect(), Meaning::Float32)
            }
            (TypeChar::Float, 8) => Column::new(bits.map(f64::from_bits).collect(), Meaning::Number),
            (TypeChar::ByteStr, _) => {
                Column::of_words(cells.map(|cell| text(String::from_utf8_lossy(cell).into())).collect())
            }
            (TypeChar::UnicodeStr, _) => {
                let letter = |bytes: &[u8]| {
                    char::from_u32(unsigned(bytes) as u32).unwrap_or(char::REPLACEMENT_CHARACTER)
                };
                Column::of_words(cells.map(|cell| text(cell.chunks(4).map(letter).collect())).collect())
            }
            (TypeChar::TimeDelta, 8) => {
                Column::new(bits.map(count).collect(), Meaning::Duration(kind.time_units()?.to_str().into()))
            }
            (TypeChar::DateTime, 8) => times(bits.map(count), kind.time_units()?)?,
            _ => return None,
        })
    }
}

fn times(counts: impl Iterator<Item = f64>, unit: TimeUnits) -> Option<Column> {
    let seconds = match unit.to_str() {
        "Y" | "M" => {
            let months = counts.map(|count| if unit == TimeUnits::Year { 12.0 * count } else { count });
            let date = |months: f64| match months.is_nan() {
                true => String::new(),
                false => {
                    format!("{}-{:02}-01", 1970.0 + months.div_euclid(12.0), 1.0 + months.rem_euclid(12.0))
                }
            };
            return Some(Column::of_words(months.map(date).collect()));
        }
        "W" => 604_800.0,
        "D" => 86_400.0,
        "h" => 3600.0,
        "m" => 60.0,
        "s" => 1.0,
        "ms" => 1e-3,
        "us" => 1e-6,
        "ns" => 1e-9,
        _ => return None,
    };
    Some(Column::new(counts.collect(), Meaning::Time(seconds)))
}

/// A float16 means its shortest decimal, which is what NumPy prints.
fn shortest_half(bits: u16) -> f64 {
    let half = f16::from_bits(bits);
    let scales = (0..13).map(|decimals| 10f64.powi(decimals));
    let mut rounded = scales.map(|scale| (half.to_f64() * scale).round_ties_even() / scale);
    rounded.find(|&near| f16::from_f64(near) == half).unwrap_or(half.to_f64())
}
