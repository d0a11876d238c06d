//! This crate reads gzip, workbooks, archives, and the files of NumPy, R and SPSS.

mod archive;
mod arrays;
mod choose;
mod fault;
mod gzip;
mod output;
mod workbook;

use std::io::{BufRead, BufReader, Cursor, Read};

use archive::Content;
pub use arrays::Field;
use arrays::{Arrays, Budget, numpy, r, spss};
pub use choose::Request;
pub use fault::Fault;
pub use gzip::GzipText;
pub use output::{Output, Remarks};
pub use workbook::Layout;
use workbook::{Book, Workbook};

const BUFFER_BYTES: usize = 1 << 18;

/// A workbook or an archive must be held whole, so it is known by its first bytes before the rest is read.
pub fn is_archive(start: &[u8]) -> bool {
    matches!(start, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..])
}

pub fn read_archive(bytes: Vec<u8>, request: &Request) -> Result<(), Fault> {
    match bytes[..] {
        [b'P', ..] => read_zip(bytes, request),
        _ => choose::read(&mut Workbook::new(Book::xls(bytes)?)?, request),
    }
}

/// Reads any other file, which may be compressed.
pub fn read(mut file: impl BufRead, size: u64, request: &Request) -> Result<(), Fault> {
    let stream: Box<dyn Read> = match file.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(file)),
        [b'B', b'Z', b'h', _, 0x31, 0x41, 0x59, ..] => Box::new(bzip2::bufread::MultiBzDecoder::new(file)),
        [0xfd, b'7', b'z', b'X', b'Z', 0, ..] => {
            Box::new(lzma_rust2::XzReader::new_mem_limit(file, true, 1 << 20))
        }
        _ => return read_stream(Box::new(file), Some(size), size, request),
    };
    read_stream(stream, None, size, request)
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
            read_stream(Box::new(entry), Some(size), bytes.len() as u64, request)
        }
    }
}

/// Reads a file that is no longer compressed. One that is in no format of this crate is passed on as text.
fn read_stream(
    mut stream: Box<dyn Read + '_>,
    size: Option<u64>,
    packed: u64,
    request: &Request,
) -> Result<(), Fault> {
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
        _ => return pass_text(stream, size, packed, request.output),
    };
    choose::read(&mut Arrays::new(found)?, request)
}

fn pass_text(
    stream: &mut dyn BufRead,
    size: Option<u64>,
    packed: u64,
    output: &dyn Output,
) -> Result<(), Fault> {
    output.begin_text(size.map(|size| size as f64))?;
    let mut done = 0;
    while let chunk @ [_, ..] = stream.fill_buf()? {
        let length = chunk.len();
        output.text(chunk)?;
        stream.consume(length);
        done += length as u64;
        check_expansion(done, packed)?;
        size.inspect(|&size| output.progress(done.min(size) as f64 / size as f64));
    }
    Ok(())
}

/// Real text shrinks far less than this, so a small file that would take long to refuse is refused early.
fn check_expansion(text: u64, packed: u64) -> Result<(), Fault> {
    let message =
        "This text expands to more than 250 MB plus 100 times its compressed size, which is the limit.";
    let advice = "Export only the label and the scores, or unpack the file first.";
    if text > 250_000_000 + 100 * packed { Err(Fault::refused(message, advice)) } else { Ok(()) }
}

/// Returns a file's name without its folders and its ending.
fn stem(file: &str) -> &str {
    let name = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let name = [".gz", ".bz2", ".xz", ".zip"].iter().find_map(|end| name.strip_suffix(end)).unwrap_or(name);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
