//! This module makes tables of files. Text is parsed as a stream, and its chunk boundaries never change the result.

mod arff;
mod binary;
pub mod columnar;
mod decimal_list;
pub mod delimited;
mod dialect;
mod header;
pub mod indices;
mod json;
mod json_array;
mod json_lists;
pub mod json_tokens;
mod plain_rows;
mod sample;
pub mod segment;
pub mod sheet;
mod skip;
mod split;
mod stacked;
mod stops;
pub mod typed;

use super::decode::Decoder;
use super::prelude::*;
use super::table::Usage;
use delimited::Delimited;
use json::Json;
use sample::{Choose, Sample};

#[derive(Default)]
pub struct TextReader {
    name: String,
    /// This is how much of the limits the earlier files have used.
    usage: Usage,
    length: u64,
    /// The expected length of the whole text is used once, to reserve memory for the rows.
    expected_length: Option<u64>,
    /// The sample is gone once the columns to read have been chosen.
    sample: Option<Sample>,
    /// The parser has used this many bytes of decoded text.
    parsed: u64,
    magic: Vec<u8>,
    decoder: Decoder,
    pending: Vec<u8>,
    parser: Option<Parser>,
}

enum Parser {
    Delimited(Box<Delimited>),
    Json(Box<Json>),
}

impl Parser {
    fn read(&mut self, text: &[u8], at_end: bool) -> Result<usize> {
        match self {
            Self::Delimited(parser) => parser.read(text, at_end),
            Self::Json(parser) => parser.read(text, at_end),
        }
    }

    /// Returns the table, if it is filled row by row.
    fn table(&mut self) -> Option<&mut Table> {
        match self {
            Self::Delimited(parser) => Some(&mut parser.table),
            Self::Json(parser) => parser.only_table(),
        }
    }
}

impl TextReader {
    pub fn new(name: &str, usage: Usage) -> Self {
        Self { name: name.into(), usage, ..Self::default() }
    }

    /// Starts a file that may be large, with its length if that is known. It is filled by [`Self::push_choosing`].
    pub fn sampling(name: &str, usage: Usage, bytes: Option<u64>) -> Self {
        Self { expected_length: bytes, sample: Sample::of_file(bytes), ..Self::new(name, usage) }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<()> {
        self.push_choosing(bytes, &|_, _| Default::default())
    }

    /// Calls `choose` if these bytes complete the sample.
    pub fn push_choosing(&mut self, bytes: &[u8], choose: Choose) -> Result<()> {
        let pushed = self.decode(bytes, false).and_then(|()| self.read_sample(choose));
        pushed.and_then(|()| self.parse(false)).map_err(|error| error.within(&self.name))
    }

    /// Returns what another worker needs to read a segment of this file, once that is known.
    pub fn segment_plan(&self) -> Option<Vec<u8>> {
        let Some(Parser::Delimited(parser)) = &self.parser else { return None };
        parser.segment_plan().filter(|_| self.decoder.keeps_ascii() && self.sample.is_none())
    }

    /// Takes the segment that follows the text so far, and returns its length. It returns 0 inside a record.
    pub fn push_segment(&mut self, packed: &[u8]) -> Result<usize> {
        let is_between_records = self.pending.is_empty() && self.decoder.keeps_ascii();
        let Some(Parser::Delimited(parser)) = self.parser.as_mut().filter(|_| is_between_records) else {
            return Ok(0);
        };
        let segment: segment::Segment = postcard::from_bytes(packed).expect("a segment reader encoded it");
        let bytes = segment.bytes;
        parser.push_segment(segment);
        self.length += bytes as u64;
        self.push(&[]).map(|()| bytes)
    }

    pub fn finish(mut self) -> Result<Table> {
        let is_utf16 = self.is_utf16();
        let parsed = self.decode(&[], true).and_then(|()| self.parse(true));
        let finished = parsed.and_then(|()| match self.parser {
            Some(Parser::Delimited(parser)) => parser.table.finish(),
            Some(Parser::Json(parser)) => parser.into_table()?.finish(),
            None => Ok(Table::new(&self.name, "empty", "line")),
        });
        let mut table = finished.map_err(|error| error.within(&self.name))?;
        table.is_utf16 = is_utf16;
        table.format += if is_utf16 { " in UTF-16" } else { "" };
        table.warnings.extend(self.decoder.warning);
        Ok(table)
    }

    fn is_utf16(&self) -> bool {
        matches!(self.magic[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
    }

    /// Adds to the pending text, and chooses the parser once the head is there.
    fn decode(&mut self, bytes: &[u8], at_end: bool) -> Result<()> {
        self.length += bytes.len() as u64;
        if self.length > limits::TEXT_BYTES {
            return Err(limits::too_much_text());
        }
        self.magic.extend(bytes.iter().take(binary::MAGIC_BYTES - self.magic.len()));
        binary::check_magic(&self.magic)?;
        self.decoder.push(bytes, at_end, &mut self.pending);
        if self.parser.is_none()
            && !self.pending.is_empty()
            && let Some((head, is_whole)) = dialect::head(&self.pending, at_end)
        {
            binary::check_text(head)?;
            self.parser = Some(match Json::sniff(&self.name, head) {
                Some(json) => Parser::Json(Box::new(json)),
                None => Parser::Delimited(Delimited::new(&self.name, head, is_whole)?.into()),
            });
        }
        Ok(())
    }

    fn read_sample(&mut self, choose: Choose) -> Result<()> {
        let is_utf16 = self.is_utf16();
        let Some(parser) = &mut self.parser else { return Ok(()) };
        while let Some(sample) = &mut self.sample
            && let Some(text) = self.pending.get(..(sample.next_stop - self.parsed) as usize)
        {
            let used = parser.read(text, false)?;
            self.pending.drain(..used);
            self.parsed += used as u64;
            if parser.table().map_or(Ok(true), |table| sample.stop(table, is_utf16, choose))? {
                self.sample = None;
                if let Parser::Delimited(parser) = parser {
                    parser.skip_unread();
                }
            }
        }
        Ok(())
    }

    fn parse(&mut self, at_end: bool) -> Result<()> {
        let (used, usage) = match &mut self.parser {
            Some(Parser::Delimited(parser)) => {
                let used = parser.read(&self.pending, at_end)?;
                let has_enough_rows = parser.table.rows > 5000 && self.sample.is_none();
                if let Some(whole) = self.expected_length.take_if(|_| has_enough_rows) {
                    let read = self.length as f64 - (self.pending.len() - used) as f64;
                    parser.table.reserve(whole as f64 / read.max(1.0));
                }
                (used, self.usage.plus(&parser.table))
            }
            Some(Parser::Json(parser)) => (parser.read(&self.pending, at_end)?, parser.usage(self.usage)),
            None => return Ok(()),
        };
        self.pending.drain(..used);
        self.parsed += used as u64;
        usage.check()
    }
}
