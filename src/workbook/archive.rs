//! This module finds what a zip archive holds, and checks its sizes and checksums.

use std::io::{Cursor, Read};

use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::fault::Fault;
use crate::output::Output;

const PART_BYTES: u64 = 500_000_000;
const WORKBOOK_BYTES: u64 = 2_000_000_000;
const UNTAGGED_BYTES: usize = 4_000_000;

pub type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub enum Content {
    Xlsx,
    Ods,
    /// The number is the index of the archive's only data file.
    File(usize),
}

pub fn open(bytes: &[u8]) -> Result<Zip<'_>, Fault> {
    Ok(ZipArchive::new(Cursor::new(bytes))?)
}

fn names(zip: &Zip) -> Vec<String> {
    zip.file_names_raw().map(|name| String::from_utf8_lossy(name).replace('\\', "/")).collect()
}

/// Returns the index of the first part whose lower-case path passes the test.
fn find(zip: &Zip, test: impl Fn(&str) -> bool) -> Option<usize> {
    names(zip).iter().position(|name| test(&name.to_ascii_lowercase()))
}

pub fn content(bytes: &[u8]) -> Result<Content, Fault> {
    let mut zip = open(bytes)?;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index)?;
        if entry.encrypted() {
            return Err(Fault::password("zip archive"));
        }
        if ![CompressionMethod::STORE, CompressionMethod::DEFLATE].contains(&entry.compression()) {
            let message =
                "This zip archive is compressed by a method other than Deflate, which cannot be read here.";
            return Err(Fault::refused(message, "Extract it, and open the file inside."));
        }
    }
    let has = |start: &str| find(&zip, |name| name.starts_with(start)).is_some();
    if has("xl/workbook.bin") {
        Err(Fault::other_format("a binary .xlsb workbook"))
    } else if has("word/document") || has("ppt/presentation") {
        Err(Fault::other_format("a Word or PowerPoint document"))
    } else if has("index/document.iwa") {
        Err(Fault::other_format("an Apple Numbers, Pages or Keynote document"))
    } else if has("_rels/.rels") {
        Ok(Content::Xlsx)
    } else if has("mimetype") && has("meta-inf/manifest.xml") {
        Ok(Content::Ods)
    } else {
        only_data_file(&names(&zip)).map(Content::File)
    }
}

fn only_data_file(names: &[String]) -> Result<usize, Fault> {
    let is_data = |&index: &usize| {
        let name = names[index].rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
        let is_extra = [".", "_success", "readme", "license"].iter().any(|start| name.starts_with(start));
        !(name.is_empty() || is_extra || names[index].contains("__MACOSX/"))
    };
    match (0..names.len()).filter(is_data).collect::<Vec<_>>()[..] {
        [] => Err(Fault::refused("This zip archive holds no data file.", "Open the file of scores itself.")),
        [only] => Ok(only),
        ref all @ [first, second, ..] => Err(Fault::refused(
            format!(
                "This zip archive holds {} files, such as {:?} and {:?}.",
                all.len(),
                names[first],
                names[second]
            ),
            "Extract it, and open the files that you need.",
        )),
    }
}

/// Reads an entry to its end, because only then does the zip crate verify its checksum.
fn read_entry(
    zip: &mut Zip,
    index: usize,
    mut take: impl FnMut(&[u8]) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let (mut entry, mut buffer) = (zip.by_index(index)?, vec![0; 1 << 18]);
    let mut left = entry.size();
    while let length @ 1.. = entry.read(&mut buffer)? {
        left = left
            .checked_sub(length as u64)
            .ok_or(Fault::Damaged("a part is longer than its stated size".into()))?;
        take(&buffer[..length])?;
    }
    Ok(())
}

pub fn unpack(bytes: &[u8], index: usize, output: &Output) -> Result<(), Fault> {
    let mut zip = open(bytes)?;
    let (size, mut done) = (zip.by_index_raw(index)?.size() as f64, 0.0);
    output.begin_text(size)?;
    read_entry(&mut zip, index, |chunk| {
        done += chunk.len() as f64;
        output.progress(done / size);
        Ok(output.text(chunk)?)
    })
}

/// Checks a workbook's limits and checksums. calamine stops before the end of a part, so it verifies none.
pub fn verify(zip: &mut Zip) -> Result<(), Fault> {
    let mut total = 0;
    for index in 0..zip.len() {
        let size = zip.by_index_raw(index)?.size();
        if size > PART_BYTES || total + size > WORKBOOK_BYTES {
            return Err(Fault::past_limit(
                "This workbook expands to more than 500 MB in one part, or 2 GB in all",
            ));
        }
        total += size;
    }
    for (index, name) in names(zip).iter().enumerate() {
        let mut untagged = 0;
        read_entry(zip, index, |chunk| {
            untagged = memchr::memrchr(b'<', chunk).map_or(untagged + chunk.len(), |at| chunk.len() - at);
            if untagged > UNTAGGED_BYTES && name.ends_with(".xml") {
                return Err(Fault::past_limit("This workbook expands to more than 4 MB in one cell"));
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Returns whether the part whose path starts in this way contains the text.
pub fn mentions(zip: &mut Zip, start: &str, text: &str) -> Result<bool, Fault> {
    let mut bytes = Vec::new();
    if let Some(index) = find(zip, |name| name.starts_with(start)) {
        zip.by_index(index)?.read_to_end(&mut bytes)?;
    }
    Ok(memchr::memmem::find(&bytes, text.as_bytes()).is_some())
}

/// Returns a copy in which the shared strings have their usual name, if they have another. calamine knows no other.
pub fn with_usual_names(zip: &mut Zip) -> Result<Option<Vec<u8>>, Fault> {
    const USUAL: &str = "xl/sharedstrings.xml";
    let strings = find(zip, |name| name.starts_with("xl/") && name.contains("sharedstrings"));
    if strings.is_none() || find(zip, |name| name == USUAL).is_some() {
        return Ok(None);
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, name) in names(zip).iter().enumerate() {
        copy.raw_copy_file_rename(
            zip.by_index_raw(index)?,
            if Some(index) == strings { USUAL } else { name },
        )?;
    }
    Ok(Some(copy.finish()?.into_inner()))
}
