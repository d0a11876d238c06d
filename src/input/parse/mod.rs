//! This module makes tables of files. Text is parsed as a stream, and its chunk boundaries never change the result.

mod binary;
#[cfg(target_arch = "wasm32")]
pub mod columnar;
pub mod delimited;
mod dialect;
mod header;
mod json;
pub mod json_tokens;
mod plain_rows;
pub mod segment;
#[cfg(target_arch = "wasm32")]
pub mod sheet;
mod split;
#[cfg(target_arch = "wasm32")]
mod stacked;
#[cfg(target_arch = "wasm32")]
mod typed;

use super::decode::Decoder;
use super::error::InputError;
use super::limits;
use super::table::{Table, Usage};
use delimited::Delimited;
use json::Json;

pub struct TextReader {
    name: String,
    /// This is how much of the limits the earlier files have used.
    usage: Usage,
    length: u64,
    /// The expected length of the whole text is used once, to reserve memory for the rows.
    pub expected_length: Option<u64>,
    magic: Vec<u8>,
    is_utf16: bool,
    decoder: Decoder,
    pending: Vec<u8>,
    parser: Option<Parser>,
}

enum Parser {
    Delimited(Box<Delimited>),
    Json(Box<Json>),
}

impl TextReader {
    pub fn new(name: &str, usage: Usage) -> Self {
        Self {
            name: name.into(),
            usage,
            length: 0,
            expected_length: None,
            magic: Vec::new(),
            is_utf16: false,
            decoder: Decoder::default(),
            pending: Vec::new(),
            parser: None,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), InputError> {
        self.is_utf16 |= self.length == 0 && matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        self.advance(bytes, false).map_err(|error| error.within(&self.name))
    }

    /// Returns what another worker needs to read a segment of this file, once that is known.
    pub fn segment_plan(&self) -> Option<Vec<u8>> {
        let Some(Parser::Delimited(parser)) = &self.parser else { return None };
        parser.segment_plan().filter(|_| self.decoder.keeps_ascii())
    }

    /// Takes the segment that follows the text so far, and returns its length. It returns 0 inside a record.
    pub fn push_segment(&mut self, packed: &[u8]) -> Result<usize, InputError> {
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

    pub fn finish(mut self) -> Result<Table, InputError> {
        let finished = self.advance(&[], true).and_then(|()| match self.parser {
            Some(Parser::Delimited(parser)) => parser.table.finish(),
            Some(Parser::Json(parser)) => parser.into_table()?.finish(),
            None => Ok(Table::new(&self.name, "empty", "line")),
        });
        let mut table = finished.map_err(|error| error.within(&self.name))?;
        table.format += if self.is_utf16 { " in UTF-16" } else { "" };
        table.warnings.extend(self.decoder.warning);
        Ok(table)
    }

    fn advance(&mut self, bytes: &[u8], at_end: bool) -> Result<(), InputError> {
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
        let (used, usage) = match &mut self.parser {
            Some(Parser::Delimited(parser)) => {
                let used = parser.read(&self.pending, at_end)?;
                if let Some(whole) = self.expected_length.take_if(|_| parser.table.rows > 5000) {
                    parser.table.reserve(
                        whole as f64 / (self.length as f64 - (self.pending.len() - used) as f64).max(1.0),
                    );
                }
                (used, self.usage.plus(&parser.table))
            }
            Some(Parser::Json(parser)) => (parser.read(&self.pending, at_end)?, parser.usage(self.usage)),
            None => return Ok(()),
        };
        self.pending.drain(..used);
        usage.check()
    }
}
