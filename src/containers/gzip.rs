//! This module unpacks gzipped text as it arrives, so that the file is never held whole.

use std::io::{self, Cursor, ErrorKind, Read};

use crate::{BUFFER_BYTES, Fault, Output, check_expansion};

pub struct GzipText {
    decoder: flate2::read::MultiGzDecoder<Arriving>,
    buffer: Vec<u8>,
    /// So many bytes have come in, and so many have gone out.
    packed: u64,
    unpacked: u64,
}

impl Default for GzipText {
    fn default() -> Self {
        let decoder = flate2::read::MultiGzDecoder::new(Arriving(Some(Cursor::default())));
        Self { decoder, buffer: vec![0; BUFFER_BYTES], packed: 0, unpacked: 0 }
    }
}

impl GzipText {
    /// Takes the next chunk of the file, or nothing at its end.
    pub fn push(&mut self, chunk: Option<Vec<u8>>, output: &dyn Output) -> Result<(), Fault> {
        self.packed += chunk.as_ref().map_or(0, Vec::len) as u64;
        *self.decoder.get_mut() = Arriving(chunk.map(Cursor::new));
        loop {
            match self.decoder.read(&mut self.buffer) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                length => {
                    let text = &self.buffer[..length?];
                    self.unpacked += text.len() as u64;
                    check_expansion(self.unpacked, self.packed)?;
                    output.text(text)?;
                }
            }
        }
    }
}

/// This reader pauses the decoder at the end of a chunk. flate2's decoder for writers would need no such help,
/// but it reports a file that is cut short as a wrong checksum.
struct Arriving(Option<Cursor<Vec<u8>>>);

impl Read for Arriving {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.as_mut().map(|chunk| chunk.read(buffer)) {
            Some(Ok(0)) => Err(ErrorKind::WouldBlock.into()),
            length => length.unwrap_or(Ok(0)),
        }
    }
}
