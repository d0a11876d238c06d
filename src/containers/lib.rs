//! This crate reads gzip, workbooks, archives, and the files of NumPy, R and SPSS, for www/io/readers/containers.ts.

mod archive;
mod arrays;
mod choose;
mod fault;
mod output;
mod workbook;

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use wasm_bindgen::prelude::*;

use archive::Content;
use arrays::{Arrays, Budget, numpy, r, spss};
use choose::Request;
use fault::Fault;
use output::Output;
use workbook::{Book, Workbook};

const BUFFER_BYTES: usize = 1 << 18;

#[wasm_bindgen]
pub fn read(bytes: Vec<u8>, file: String, sheet: Option<String>, output: &Output) -> Result<(), Fault> {
    let request = &Request { file, sheet, output };
    let stream: Box<dyn Read> = match bytes[..] {
        [b'P', b'K', ..] => return read_zip(bytes, request),
        [0xd0, 0xcf, ..] => return choose::read(&mut Workbook::new(Book::xls(bytes)?)?, request),
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(&bytes[..])),
        [b'B', b'Z', ..] => Box::new(bzip2::bufread::MultiBzDecoder::new(&bytes[..])),
        [0xfd, b'7', ..] => Box::new(lzma_rust2::XzReader::new_mem_limit(&bytes[..], true, 1 << 20)),
        _ => Box::new(&bytes[..]),
    };
    read_stream(stream, None, request)
}

/// Unpacks gzipped text as it arrives, so that the file is never held whole.
#[wasm_bindgen]
pub struct GzipText {
    decoder: flate2::read::MultiGzDecoder<Arriving>,
    buffer: Vec<u8>,
}

#[wasm_bindgen]
impl GzipText {
    #[wasm_bindgen(constructor)]
    pub fn start() -> Self {
        let decoder = flate2::read::MultiGzDecoder::new(Arriving(Some(Cursor::default())));
        Self { decoder, buffer: vec![0; BUFFER_BYTES] }
    }

    /// Takes the next chunk of the file, or nothing at its end.
    pub fn push(&mut self, chunk: Option<Vec<u8>>, output: &Output) -> Result<(), Fault> {
        *self.decoder.get_mut() = Arriving(chunk.map(Cursor::new));
        loop {
            match self.decoder.read(&mut self.buffer) {
                Ok(0) => return Ok(()),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                length => output.text(&self.buffer[..length?])?,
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

fn read_zip(bytes: Vec<u8>, request: &Request) -> Result<(), Fault> {
    match archive::content(&bytes)? {
        Content::Xlsx => choose::read(&mut Workbook::new(Book::xlsx(bytes)?)?, request),
        Content::Ods => choose::read(&mut Workbook::new(Book::ods(bytes)?)?, request),
        Content::Npz => choose::read(&mut Arrays::new(numpy::read_archive(&bytes)?)?, request),
        Content::File(index) => {
            let mut zip = archive::open(&bytes)?;
            let entry = zip.by_index(index)?;
            let size = entry.size();
            read_stream(Box::new(entry), Some(size), request)
        }
    }
}

/// Reads a file that is no longer compressed. One that is in no format of this crate is passed on as text.
fn read_stream(mut stream: Box<dyn Read + '_>, size: Option<u64>, request: &Request) -> Result<(), Fault> {
    let mut start = Vec::new();
    stream.by_ref().take(20).read_to_end(&mut start)?;
    let stream = &mut BufReader::with_capacity(BUFFER_BYTES, Cursor::new(&start).chain(stream));
    let found = match start[..] {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => numpy::read(stream, stem(&request.file))?,
        [b'X', b'\n', 0, 0, ..] | [b'R', b'D', b'A' | b'B' | b'X', b'2' | b'3', b'\n', ..] => {
            r::read(stream, stem(&request.file))?
        }
        [b'$', b'F', b'L', b'2' | b'3', ..] => spss::read(&Budget::default().take_all(stream)?)?,
        _ if start.ends_with(b"ENCRYPTEDSAV") => return Err(Fault::password("SPSS file")),
        _ => return pass_text(stream, size, request.output),
    };
    choose::read(&mut Arrays::new(found)?, request)
}

fn pass_text(stream: &mut dyn BufRead, size: Option<u64>, output: &Output) -> Result<(), Fault> {
    output.begin_text(size.map(|size| size as f64))?;
    let mut done = 0;
    while let chunk @ [_, ..] = stream.fill_buf()? {
        let length = chunk.len();
        output.text(chunk)?;
        stream.consume(length);
        done += length as u64;
        size.inspect(|&size| output.progress(done.min(size) as f64 / size as f64));
    }
    Ok(())
}

/// Returns a file's name without its folders and its ending.
fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let name = [".gz", ".bz2", ".xz", ".zip"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
