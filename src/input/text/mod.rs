//! Text files, read as a stream. Where the chunks are cut never changes the result.

pub mod decode;
mod delimited;
mod dialect;
mod header;
mod split;

use super::limits;
use super::table::{Load, Table};
use super::trouble::InputError;
use decode::Decoder;
use delimited::Delimited;

pub struct TextReader {
    name: String,
    /// What earlier files have used of the limits.
    load: Load,
    length: u64,
    decoder: Decoder,
    /// Decoded text that no row has used yet.
    pending: Vec<u8>,
    /// Chosen once enough has been seen.
    parser: Option<Delimited>,
}

impl TextReader {
    pub fn new(name: &str, load: Load) -> Self {
        Self {
            name: name.into(),
            load,
            length: 0,
            decoder: Decoder::default(),
            pending: Vec::new(),
            parser: None,
        }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Result<(), InputError> {
        self.advance(bytes, false).map_err(|error| error.within(&self.name))
    }

    pub fn finish(mut self) -> Result<Table, InputError> {
        let finished = self.advance(&[], true).and_then(|()| match self.parser {
            Some(parser) => parser.table.finish(),
            None => Ok(Table::new(&self.name, "empty", "line")),
        });
        finished.map_err(|error| error.within(&self.name))
    }

    fn advance(&mut self, bytes: &[u8], at_end: bool) -> Result<(), InputError> {
        self.length += bytes.len() as u64;
        if self.length > limits::TEXT_BYTES {
            return Err(limits::too_much_text());
        }
        self.decoder.push(bytes, at_end, &mut self.pending)?;
        if self.parser.is_none()
            && !self.pending.is_empty()
            && let Some((head, is_whole)) = dialect::head(&self.pending, at_end)
        {
            self.parser = Some(Delimited::new(&self.name, head, is_whole)?);
        }
        if let Some(parser) = &mut self.parser {
            let used = parser.read(&self.pending, at_end)?;
            self.pending.drain(..used);
            self.load.plus(&parser.table).check()?;
        }
        Ok(())
    }
}
