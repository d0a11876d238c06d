//! This module stores a column's cells in the smallest form that still allows any role.

use std::borrow::Cow;
use std::rc::Rc;

use foldhash::HashMap;

use super::cell::{self, Cell, DecimalMark};
use super::dictionary::Dictionary;
use super::texts::Texts;
use super::unicode::text_of;
use crate::stats::blocks::{collected, in_blocks};
use crate::text::decimal;

#[derive(Clone, Debug)]
pub struct Column {
    pub name: String,
    /// The file says that this column is the index of a data frame.
    pub is_index: bool,
    /// The file gives the words this order, lowest first. The list is empty if it gives none.
    pub levels: Vec<String>,
    pub(super) store: Store,
    /// An ID column is kept as text, because the IDs 1.10 and 1.1 are different.
    keep_text: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Store {
    /// Dictionary encoding stores columns with at most 256 distinct values, such as labels and folds.
    Few {
        codes: Vec<u8>,
        dictionary: Dictionary,
    },
    /// A cell that is not a number is NaN in `values`. Unless it is missing, its text is kept in `others`.
    Numbers {
        values: Rc<Vec<f64>>,
        other_rows: Vec<u32>,
        others: Texts,
    },
    Texts(Texts),
    /// The cells count as empty, because only the first rows were read.
    Unread {
        rows: usize,
        head: Box<Column>,
    },
}

impl Store {
    pub fn numbers() -> Self {
        Self::Numbers { values: Rc::default(), other_rows: Vec::new(), others: Texts::default() }
    }
}

/// Every cell without a number is NaN in `values`.
pub struct Numbers {
    pub values: Rc<Vec<f64>>,
    pub text_rows: Vec<u32>,
    pub censored: usize,
}

/// This form of a column gives each row an index into the distinct texts, in order of first appearance.
#[derive(Default)]
pub struct Distinct<'a> {
    pub texts: Cow<'a, [String]>,
    narrow: &'a [u8],
    wide: Vec<u32>,
}

impl Distinct<'_> {
    #[inline(always)]
    pub fn code(&self, row: usize) -> usize {
        self.narrow
            .get(row)
            .map_or_else(|| self.wide.get(row).map_or(0, |&code| code as usize), |&code| code.into())
    }

    /// Returns the number of rows with each text.
    pub fn sizes(&self) -> Vec<usize> {
        let (mut sizes, mut rows) = (vec![0; self.texts.len()], self.narrow);
        // A label has few texts, and a vectorised search for each is faster than one pass that counts them all.
        if sizes.len() <= 4 {
            (0..).zip(&mut sizes).for_each(|(code, size)| *size = memchr::memchr_iter(code, rows).count());
            rows = &[];
        }
        let codes = rows.iter().map(|&code| code.into()).chain(self.wide.iter().map(|&code| code as usize));
        codes.for_each(|code: usize| sizes[code] += 1);
        sizes
    }
}

impl Column {
    pub fn new(name: String, keep_text: bool) -> Self {
        let store = Store::Few { codes: Vec::new(), dictionary: Dictionary::default() };
        Self { name, is_index: false, levels: Vec::new(), store, keep_text }
    }

    pub fn with_texts(mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        texts.into_iter().for_each(|text| self.push(text.as_ref().as_bytes()));
        self
    }

    pub fn len(&self) -> usize {
        match &self.store {
            Store::Few { codes, .. } => codes.len(),
            Store::Numbers { values, .. } => values.len(),
            Store::Texts(texts) => texts.len(),
            Store::Unread { rows, .. } => *rows,
        }
    }

    pub fn bytes(&self) -> usize {
        match &self.store {
            Store::Few { codes, dictionary } => {
                codes.len() + dictionary.raw.iter().map(|cell| 2 * cell.len()).sum::<usize>()
            }
            Store::Numbers { values, others, .. } => 8 * values.len() + others.bytes() + 4 * others.len(),
            Store::Texts(texts) => texts.bytes(),
            Store::Unread { .. } => 0,
        }
    }

    pub fn holds_plain_numbers(&self) -> bool {
        matches!(self.store, Store::Numbers { .. })
    }

    /// Returns the numbers, with NaN for any other cell, if the column holds plain numbers.
    #[cfg(feature = "python")]
    pub fn plain_numbers(&self) -> Option<&[f64]> {
        if let Store::Numbers { values, .. } = &self.store { Some(values) } else { None }
    }

    /// Keeps the cells so far only for a preview, and makes the column `rows` rows long.
    pub fn leave_unread(&mut self, rows: usize) {
        self.store = Store::Unread { rows, head: self.clone().into() };
    }

    /// Returns whether the column was left unread, and had numbers in its first rows.
    pub fn holds_unread_numbers(&self) -> bool {
        self.unread_head().is_some_and(Self::holds_plain_numbers)
    }

    /// Returns the first rows of a column that was left unread.
    pub fn unread_head(&self) -> Option<&Self> {
        if let Store::Unread { head, .. } = &self.store { Some(head) } else { None }
    }

    /// Lengthens a column that was left unread. Any other column stays as it is.
    pub fn skip(&mut self, more: usize) {
        if let Store::Unread { rows, .. } = &mut self.store {
            *rows += more;
        }
    }

    pub fn emptied(&self) -> Self {
        let empty = Self::new(self.name.clone(), self.keep_text);
        Self { is_index: self.is_index, levels: self.levels.clone(), ..empty }
    }

    pub fn reserve(&mut self, rows: usize) {
        let more = rows.saturating_sub(self.len());
        match &mut self.store {
            Store::Few { codes, .. } => codes.reserve_exact(more),
            Store::Numbers { values, .. } => Rc::make_mut(values).reserve_exact(more),
            Store::Texts(texts) => texts.reserve(more),
            Store::Unread { .. } => {}
        }
    }

    /// Appends a number. The column must already hold plain numbers.
    #[inline(always)]
    pub fn push_number(&mut self, value: f64) {
        if let Store::Numbers { values, .. } = &mut self.store {
            Rc::get_mut(values).expect("nothing shares a column while it is read").push(value);
        }
    }

    /// Appends the numbers at once, if the column already holds plain numbers and none of them is NaN.
    pub fn try_extend(&mut self, numbers: &[f64]) -> bool {
        let Store::Numbers { values, .. } = &mut self.store else { return false };
        let is_plain = numbers.iter().fold(true, |all, number| all & !number.is_nan());
        Rc::make_mut(values).extend_from_slice(if is_plain { numbers } else { &[] });
        is_plain
    }

    /// Returns the list of a column that holds many texts. What is added to it must be trimmed, and in form NFC.
    pub fn many_texts(&mut self) -> Option<&mut Texts> {
        if let Store::Texts(texts) = &mut self.store { Some(texts) } else { None }
    }

    /// Appends numbers for as long as none is NaN and the column has few values, and returns how many it took.
    pub fn extend_few(&mut self, numbers: &[f64]) -> usize {
        if self.few_texts().is_none() {
            return 0;
        }
        // Writing a number as text is slow, so each one's code is remembered under a hash of its bits.
        let mut known = vec![(f64::NAN.to_bits(), 0); 1 << 11];
        for (at, &number) in numbers.iter().enumerate() {
            let Store::Few { codes, .. } = &mut self.store else { return at };
            let entry = &mut known[(number.to_bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 53) as usize];
            if number.is_nan() {
                return at;
            } else if entry.0 == number.to_bits() {
                codes.push(entry.1);
                continue;
            }
            self.push_value(number);
            if let Store::Few { codes, .. } = &self.store {
                *entry = (number.to_bits(), codes[codes.len() - 1]);
            }
        }
        numbers.len()
    }

    /// Appends cells that a file has dictionary-encoded. `push` appends the cell that a code stands for.
    pub fn push_coded(&mut self, file_codes: &[u8], push: impl Fn(&mut Self, u8)) {
        let mut known = [None; 256];
        in_blocks(file_codes.len(), (), |(), block| {
            let block = &file_codes[block];
            if let Store::Few { codes, .. } = &mut self.store
                && block.iter().all(|&code| known[usize::from(code)].is_some())
            {
                return codes.extend(block.iter().map(|&code| known[usize::from(code)].unwrap_or(0)));
            }
            for &code in block {
                if let (Store::Few { codes, .. }, Some(own)) = (&mut self.store, known[usize::from(code)]) {
                    codes.push(own);
                    continue;
                }
                push(self, code);
                if let Store::Few { codes, .. } = &self.store {
                    known[usize::from(code)] = codes.last().copied();
                }
            }
        });
    }

    /// Appends a number from a format that stores types. The column takes the form that it would have in CSV.
    #[inline]
    pub fn push_value(&mut self, value: f64) {
        if self.holds_plain_numbers() {
            self.push_number(value);
        } else if (0.0..10.0).contains(&value) && value.fract() == 0.0 {
            self.push(&[b'0' + value as u8]);
        } else {
            let mut text = crate::text::numbers::plain(value);
            // An extra zero shows that the point in 1.234 is a decimal mark and not a thousands separator.
            if (1.0..1000.0).contains(&value.abs()) && text.bytes().rev().nth(3) == Some(b'.') {
                text.push('0');
            }
            self.push(text.as_bytes());
        }
    }

    #[inline(always)]
    pub fn push(&mut self, cell: &[u8]) {
        if let (&[byte], Store::Few { codes, dictionary }) = (cell, &mut self.store)
            && let Some(&Some(code)) = dictionary.of_byte.get(usize::from(byte))
        {
            return codes.push(code);
        }
        self.push_any(cell);
    }

    fn push_any(&mut self, cell: &[u8]) {
        match &mut self.store {
            Store::Few { codes, dictionary } => match dictionary.code(cell) {
                Some(code) => codes.push(code),
                None => {
                    self.widen();
                    self.push(cell);
                }
            },
            Store::Numbers { values, other_rows, others } => {
                let value = decimal::parse(cell).unwrap_or_else(|| {
                    let text = text_of(cell);
                    if !cell::is_missing(&text) {
                        other_rows.push(values.len() as u32);
                        others.push(text.trim());
                    }
                    f64::NAN
                });
                Rc::make_mut(values).push(value);
            }
            Store::Texts(texts) => texts.push(text_of(cell).trim()),
            Store::Unread { rows, .. } => *rows += 1,
        }
    }

    #[cold]
    fn widen(&mut self) {
        let narrow = std::mem::replace(&mut self.store, Store::Texts(Texts::default()));
        let Store::Few { codes, dictionary } = narrow else { return };
        let plain = dictionary.raw.iter().filter(|cell| decimal::parse(cell).is_some()).count();
        // The text 1.234 may mean 1234, until a cell such as 0.5 proves that the point is the decimal mark.
        let reads_with_comma = |text: &String| Cell::read(text, DecimalMark::Comma) != Cell::Text;
        let point_is_proven =
            dictionary.texts.iter().any(|text| cell::is_number(text) && !reads_with_comma(text));
        if !self.keep_text && point_is_proven && 2 * plain > dictionary.raw.len() {
            self.store = Store::numbers();
        }
        for code in codes {
            self.push(&dictionary.raw[usize::from(code)]);
        }
    }

    /// Stores the first rows anew, because a removed cell must not stay among the distinct values.
    pub fn truncate(&mut self, rows: usize) {
        if let Store::Unread { rows: own, .. } = &mut self.store {
            return *own = rows;
        }
        self.store = self.emptied().with_texts(self.texts().take(rows)).store;
    }

    pub fn append(&mut self, more: &Self) {
        if let Store::Unread { rows, .. } = &mut self.store {
            return *rows += more.len();
        }
        for row in 0..more.len() {
            match (&mut self.store, &more.store) {
                (Store::Numbers { values, .. }, Store::Numbers { values: new, .. }) if !new[row].is_nan() => {
                    Rc::make_mut(values).push(new[row]);
                }
                _ => self.push(more.text(row).as_bytes()),
            }
        }
    }

    pub fn text(&self, row: usize) -> Cow<'_, str> {
        match &self.store {
            Store::Few { codes, dictionary } => dictionary.texts[usize::from(codes[row])].as_str().into(),
            Store::Texts(texts) => texts.get(row).into(),
            Store::Unread { .. } => "".into(),
            Store::Numbers { values, .. } if !values[row].is_nan() => {
                crate::text::numbers::plain(values[row]).into()
            }
            Store::Numbers { other_rows, others, .. } => {
                other_rows.binary_search(&(row as u32)).map_or("", |index| others.get(index)).into()
            }
        }
    }

    /// Returns the text of each row.
    pub fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|row| self.text(row))
    }

    pub fn few_texts(&self) -> Option<&[String]> {
        match &self.store {
            Store::Few { dictionary, .. } => Some(&dictionary.texts),
            Store::Unread { .. } => Some(&[]),
            _ => None,
        }
    }

    /// Returns the cells that are stored as text. A dictionary-encoded column returns each value once.
    pub fn stored_texts(&self) -> Box<dyn Iterator<Item = &str> + '_> {
        match &self.store {
            Store::Few { dictionary, .. } => Box::new(dictionary.texts.iter().map(String::as_str)),
            Store::Numbers { others: texts, .. } | Store::Texts(texts) => Box::new(texts.iter()),
            Store::Unread { .. } => Box::new(std::iter::empty()),
        }
    }

    pub fn distinct(&self) -> Distinct<'_> {
        if let Store::Few { codes, dictionary } = &self.store {
            return Distinct { texts: dictionary.texts.as_slice().into(), narrow: codes, wide: Vec::new() };
        }
        if self.unread_head().is_some() {
            return Distinct { texts: vec![String::new()].into(), narrow: &[], wide: Vec::new() };
        }
        let (mut short, mut long, mut texts) = (HashMap::default(), HashMap::default(), Vec::new());
        let wide = collected(self.len(), |row| {
            let (text, next) = (self.text(row), texts.len() as u32);
            // A short text is its own key, which saves a look into other memory.
            let code = match text.len() {
                ..16 => *short
                    .entry(text.bytes().fold(1, |key, byte| key << 8 | u128::from(byte)))
                    .or_insert(next),
                _ => *long.entry(text.clone()).or_insert(next),
            };
            if code == next {
                texts.push(text.into_owned());
            }
            code
        });
        Distinct { texts: texts.into(), narrow: &[], wide }
    }

    pub fn numbers(&self, mark: DecimalMark) -> Numbers {
        let (mut text_rows, mut censored) = (Vec::new(), 0);
        let mut value_of = |row: usize, cell: Cell| {
            match cell {
                Cell::Text => text_rows.push(row as u32),
                Cell::Censored(_) => censored += 1,
                Cell::Missing | Cell::Number(_) => {}
            }
            cell.value().unwrap_or(f64::NAN)
        };
        let values = match &self.store {
            Store::Few { codes, dictionary } => {
                let cells: Vec<Cell> = dictionary.texts.iter().map(|text| Cell::read(text, mark)).collect();
                let rows = codes.iter().enumerate();
                Rc::new(rows.map(|(row, &code)| value_of(row, cells[usize::from(code)])).collect())
            }
            Store::Texts(texts) => Rc::new(
                texts.iter().enumerate().map(|(row, text)| value_of(row, Cell::read(text, mark))).collect(),
            ),
            Store::Unread { rows, .. } => Rc::new(vec![f64::NAN; *rows]),
            Store::Numbers { values, other_rows, others } => {
                let mut values = Rc::clone(values);
                for (&row, text) in other_rows.iter().zip(others.iter()) {
                    let cell = Cell::read(text, DecimalMark::Point);
                    Rc::make_mut(&mut values)[row as usize] = value_of(row as usize, cell);
                }
                values
            }
        };
        Numbers { values, text_rows, censored }
    }
}
