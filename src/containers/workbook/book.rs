//! This module gives calamine's three readers one interface.

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{
    Data, Dimensions, Ods, OdsError, Range, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx,
    XlsxError, XlsxFormulaMetadata,
};

use super::hidden::{self, HiddenRows};
use super::sheet::{Origin, Sheet, Value};
use super::{formulas, ods};
use crate::archive;
use crate::fault::{Fault, Result};

type Bytes = Cursor<Vec<u8>>;

pub enum Book {
    /// A library that calculates nothing asks Excel to do so when the file is opened.
    Xlsx {
        reader: Xlsx<Bytes>,
        awaits_calculation: bool,
    },
    Xls(Xls<Bytes>),
    Ods {
        reader: Ods<Bytes>,
        merges: ods::Merges,
    },
}

impl Book {
    pub fn xlsx(bytes: Vec<u8>) -> Result<(Self, HiddenRows)> {
        let mut zip = archive::open(&bytes)?;
        let suspects = archive::verify(&mut zip)?;
        let hidden = hidden::in_xlsx(&mut zip, &suspects)?;
        let awaits_calculation = archive::mentions(&mut zip, "xl/workbook", "fullCalcOnLoad=\"1\"")?;
        let bytes = archive::with_usual_names(&mut zip)?.unwrap_or(bytes);
        Ok((Self::Xlsx { reader: Xlsx::new(Cursor::new(bytes))?, awaits_calculation }, hidden))
    }

    pub fn ods(bytes: Vec<u8>) -> Result<(Self, HiddenRows)> {
        let mut zip = archive::open(&bytes)?;
        if !archive::mentions(&mut zip, "mimetype", "opendocument.spreadsheet")? {
            return Err(Fault::other_format("a document other than a spreadsheet"));
        }
        if archive::mentions(&mut zip, "meta-inf/manifest.xml", "encryption-data")? {
            return Err(Fault::password("workbook"));
        }
        archive::verify(&mut zip)?;
        let (merges, hidden) = ods::survey(&mut zip)?;
        match Ods::new(Cursor::new(bytes)) {
            Err(OdsError::CellLimitExceeded { .. }) => Err(ods::too_many_cells()),
            reader => Ok((Self::Ods { reader: reader?, merges }, hidden)),
        }
    }

    /// Opens a compound file, which is also the container of an encrypted .xlsx workbook.
    pub fn xls(bytes: Vec<u8>) -> Result<(Self, HiddenRows)> {
        if let Err(XlsxError::Password) = Xlsx::new(Cursor::new(bytes.clone())) {
            return Err(Fault::password("workbook"));
        }
        let hidden = hidden::in_xls(&bytes).unwrap_or_default();
        let mut options = XlsOptions::default();
        options.max_cells = ods::DENSE_CELLS as usize;
        match Xls::new_with_options(Cursor::new(bytes), options) {
            Err(XlsError::Password) => Err(Fault::password("workbook")),
            Err(XlsError::CellLimitExceeded { .. }) => Err(ods::too_many_cells()),
            // calamine does not export the type that tells a missing stream from a damaged one.
            Err(XlsError::Cfb(error)) if format!("{error:?}").starts_with("StreamNotFound") => {
                Err(Fault::other_format("an Office document other than a workbook"))
            }
            reader => {
                let reader = reader?;
                let hidden = reader.sheet_names().into_iter().zip(hidden).collect();
                Ok((Self::Xls(reader), hidden))
            }
        }
    }

    pub fn visible_sheets(&self) -> Vec<String> {
        let sheets = match self {
            Self::Xlsx { reader, .. } => reader.sheets_metadata(),
            Self::Xls(reader) => reader.sheets_metadata(),
            Self::Ods { reader, .. } => reader.sheets_metadata(),
        };
        let shown = sheets.iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
        shown.filter(|sheet| sheet.typ == SheetType::WorkSheet).map(|sheet| sheet.name.clone()).collect()
    }

    /// Reads about the first `most_rows` filled rows.
    pub fn sheet(&mut self, name: &str, most_rows: usize, progress: impl Fn(f64)) -> Result<Sheet> {
        Ok(match self {
            Self::Xlsx { reader, awaits_calculation } => {
                let mut sheet = streamed(reader, name, most_rows, &progress)?;
                if *awaits_calculation {
                    formulas::discard_placeholder(&mut sheet, &Value::Number(0.0));
                }
                sheet
            }
            Self::Xls(reader) => {
                let mut sheet =
                    dense(&reader.worksheet_range(name)?, &reader.worksheet_formula(name)?, most_rows);
                formulas::discard_placeholder(&mut sheet, &Value::Text("".into()));
                sheet
            }
            Self::Ods { reader, .. } => {
                dense(&reader.worksheet_range(name)?, &reader.worksheet_formula(name)?, most_rows)
            }
        })
    }

    pub fn merges(&mut self, name: &str) -> Result<Vec<Dimensions>> {
        Ok(match self {
            Self::Xlsx { reader, .. } => reader.merge_cells_by_sheet_name(name)?,
            Self::Xls(reader) => reader.merge_cells_by_sheet_name(name)?,
            Self::Ods { merges, .. } => merges.get(name).cloned().unwrap_or_default(),
        })
    }
}

fn streamed(reader: &mut Xlsx<Bytes>, name: &str, most_rows: usize, progress: &dyn Fn(f64)) -> Result<Sheet> {
    let (mut sheet, mut cells) = (Sheet::default(), reader.worksheet_cells_reader(name)?);
    let (last_row, mut shared) = (cells.dimensions().end.0, HashMap::new());
    while sheet.rows.len() <= most_rows
        && let Some(cell) = cells.next_cell_with_formula_metadata()?
    {
        let origin = match cell.formula {
            None => Origin::Typed,
            Some(XlsxFormulaMetadata::Normal { formula }) => Origin::of_formula(&formula),
            Some(XlsxFormulaMetadata::Shared { shared_index, formula, .. }) => {
                *shared.entry(shared_index).or_insert(Origin::of_formula(&formula))
            }
            Some(copy) => {
                *copy.shared_index().and_then(|index| shared.get(&index)).unwrap_or(&Origin::Formula)
            }
        };
        sheet.add(cell.pos, cell.value.into(), origin);
        if cell.pos.0 % 4096 == 4095 {
            progress(f64::from(cell.pos.0) / f64::from(last_row.max(cell.pos.0)));
        }
    }
    Ok(sheet)
}

fn dense(values: &Range<Data>, formulas: &Range<String>, most_rows: usize) -> Sheet {
    let place = |start: Option<(u32, u32)>, row: usize, column: usize| {
        let (top, left) = start.unwrap_or_default();
        (top + row as u32, left + column as u32)
    };
    let mut sheet = Sheet::default();
    for (row, column, value) in values.used_cells() {
        let at = place(values.start(), row, column);
        let formula = formulas.get_value(at).filter(|formula| !formula.is_empty());
        sheet.add(at, value.clone(), formula.map_or(Origin::Typed, |formula| Origin::of_formula(formula)));
        if sheet.rows.len() > most_rows {
            return sheet;
        }
    }
    for (row, column, formula) in formulas.used_cells() {
        let at = place(formulas.start(), row, column);
        if values.get_value(at).is_none_or(|value| *value == Data::Empty) {
            sheet.add(at, Data::Empty, Origin::of_formula(formula));
        }
    }
    sheet
}
