//! This module finds what a zip archive holds, and checks its sizes and checksums.

use std::io::{Cursor, Read};

use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::fault::{Fault, Result};

const PART_BYTES: u64 = 500_000_000;
const WORKBOOK_BYTES: u64 = 2_000_000_000;
const UNTAGGED_BYTES: usize = 4_000_000;

pub type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub enum Content {
    Xlsx,
    Ods,
    Npz,
    /// The number is the index of the archive's only data file.
    File(usize),
}

pub fn open(bytes: &[u8]) -> Result<Zip<'_>> {
    Ok(ZipArchive::new(Cursor::new(bytes))?)
}

fn names(zip: &Zip) -> Vec<String> {
    zip.file_names_raw().map(|name| String::from_utf8_lossy(name).replace('\\', "/")).collect()
}

/// Returns the index of the first part whose lower-case path passes the test.
pub fn find(zip: &Zip, test: impl Fn(&str) -> bool) -> Option<usize> {
    names(zip).iter().position(|name| test(&name.to_ascii_lowercase()))
}

pub fn content(bytes: &[u8]) -> Result<Content> {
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
    } else if find(&zip, |name| name.ends_with("/data.pkl")).is_some() {
        let message =
            "This file holds pickled PyTorch objects, which are never opened, because they can run code.";
        Err(Fault::refused(message, "Save the labels and the scores with numpy.savez, and open that."))
    } else if has("_rels/.rels") {
        Ok(Content::Xlsx)
    } else if has("mimetype") && has("meta-inf/manifest.xml") {
        Ok(Content::Ods)
    } else {
        let files = data_files(&zip);
        let is_npz = !files.is_empty() && files.iter().all(|(_, name)| name.ends_with(".npy"));
        if is_npz { Ok(Content::Npz) } else { only_file(&files).map(Content::File) }
    }
}

/// Returns the index and the name of each file, other than those that systems and publishers add.
pub fn data_files(zip: &Zip) -> Vec<(usize, String)> {
    let is_data = |(_, path): &(usize, String)| {
        let name = path.rsplit('/').next().unwrap_or_default().to_ascii_lowercase();
        let is_extra = [".", "_success", "readme", "license"].iter().any(|start| name.starts_with(start));
        !(name.is_empty() || is_extra || path.contains("__MACOSX/"))
    };
    names(zip).into_iter().enumerate().filter(is_data).collect()
}

fn only_file(files: &[(usize, String)]) -> Result<usize> {
    match files {
        [] => Err(Fault::refused("This zip archive holds no data file.", "Open the file of scores itself.")),
        [(only, _)] => Ok(*only),
        [(_, first), (_, second), ..] => Err(Fault::refused(
            format!("This zip archive holds {} files, such as {first:?} and {second:?}.", files.len()),
            "Extract it, and open the files that you need.",
        )),
    }
}

/// Reads an entry to its end, because only then does the zip crate verify its checksum.
fn read_entry(zip: &mut Zip, index: usize, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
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

/// Checks a workbook's limits and checksums. calamine stops before the end of a part, so it verifies none.
/// It returns the parts that contain the word "hidden", since this pass reads them all anyway.
pub fn verify(zip: &mut Zip) -> Result<Vec<usize>> {
    const WORD: &[u8] = b"hidden";
    let mut total = 0;
    for index in 0..zip.len() {
        let size = zip.by_index_raw(index)?.size();
        if size > PART_BYTES || total + size > WORKBOOK_BYTES {
            let what = "This workbook expands to more than 500 MB in one part, or 2 GB in all";
            return Err(Fault::past_limit(what));
        }
        total += size;
    }
    let mut with_word = Vec::new();
    for (index, name) in names(zip).iter().enumerate() {
        let (mut untagged, mut recent) = (0, Vec::new());
        read_entry(zip, index, |chunk| {
            recent.drain(..recent.len().saturating_sub(WORD.len()));
            recent.extend_from_slice(chunk);
            if with_word.last() != Some(&index) && memchr::memmem::find(&recent, WORD).is_some() {
                with_word.push(index);
            }
            untagged = memchr::memrchr(b'<', chunk).map_or(untagged + chunk.len(), |at| chunk.len() - at);
            if untagged > UNTAGGED_BYTES && name.ends_with(".xml") {
                return Err(Fault::past_limit("This workbook expands to more than 4 MB in one cell"));
            }
            Ok(())
        })?;
    }
    Ok(with_word)
}

/// Returns whether the part whose path starts in this way contains the text.
pub fn mentions(zip: &mut Zip, start: &str, text: &str) -> Result<bool> {
    let mut bytes = Vec::new();
    if let Some(index) = find(zip, |name| name.starts_with(start)) {
        zip.by_index(index)?.read_to_end(&mut bytes)?;
    }
    Ok(memchr::memmem::find(&bytes, text.as_bytes()).is_some())
}

/// Returns a copy in which the shared strings have their usual name, if they have another. calamine knows no other.
pub fn with_usual_names(zip: &mut Zip) -> Result<Option<Vec<u8>>> {
    const USUAL: &str = "xl/sharedstrings.xml";
    let strings = find(zip, |name| name.starts_with("xl/") && name.contains("sharedstrings"));
    if strings.is_none() || find(zip, |name| name == USUAL).is_some() {
        return Ok(None);
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    for (index, name) in names(zip).iter().enumerate() {
        let name = if Some(index) == strings { USUAL } else { name };
        copy.raw_copy_file_rename(zip.by_index_raw(index)?, name)?;
    }
    Ok(Some(copy.finish()?.into_inner()))
}
