//! This module feeds a file on disk to the loader. The containers crate passes on as text what it does not know.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use containers::{Fault, Output, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::api::loader::{FileInfo, Loader};
use crate::input::error::{InputError, Result};
use crate::input::infer::unread::Needs;
use crate::input::parse::segment::SegmentReader;
use crate::stats::threads;

const ARCHIVE_BYTES: u64 = 1_000_000_000;
/// Each thread parses this much text at a time.
const SEGMENT_BYTES: usize = 1 << 22;

/// Returns the sheet that was read, if the file has sheets.
pub fn read(
    loader: &mut Loader,
    path: &Path,
    name: &str,
    sheet: Option<String>,
    needs: &Needs,
) -> Result<Option<String>> {
    let sink = Sink {
        loader: loader.into(),
        name,
        needs,
        text: RefCell::default(),
        sheet: Cell::default(),
        is_refused: Cell::default(),
    };
    let outcome =
        feed(path, &Request { file: name.into(), sheet, output: &sink }).and_then(|()| sink.flush());
    outcome.map_err(|fault| match fault {
        Fault::Thrown(error) => *error.downcast().expect("only the loader's errors are thrown"),
        Fault::Refused(refusal) => InputError::new(refusal.message).advice(refusal.advice).within(name),
        Fault::Damaged(cause) => InputError::new(format!("This file cannot be read: {cause}."))
            .advice("It may be damaged or incomplete. Export it again, or save it as CSV.")
            .within(name),
    })?;
    sink.loader.into_inner().end()?;
    Ok(sink.sheet.take())
}

type Sent<T = ()> = std::result::Result<T, Fault>;

fn feed(path: &Path, request: &Request) -> Sent {
    let file = File::open(path)?;
    let (size, mut file) = (file.metadata()?.len(), BufReader::new(file));
    if !containers::is_archive(file.fill_buf()?) {
        return containers::read(file, size, request);
    }
    if size > ARCHIVE_BYTES {
        return Err(Fault::past_limit("This file is larger than 1 GB"));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    file.read_to_end(&mut bytes)?;
    containers::read_archive(bytes, request)
}

struct Sink<'a> {
    loader: RefCell<&'a mut Loader>,
    name: &'a str,
    needs: &'a Needs,
    /// Text waits here until there is enough of it for all the threads.
    text: RefCell<Vec<u8>>,
    sheet: Cell<Option<String>>,
    is_refused: Cell<bool>,
}

impl Sink<'_> {
    fn send<T>(&self, work: impl FnOnce(&mut Loader) -> Result<T>) -> Sent<T> {
        threads::checkpoint();
        work(&mut self.loader.borrow_mut()).map_err(|error| {
            self.is_refused.set(true);
            Fault::Thrown(Box::new(error))
        })
    }

    fn begin(&self, file: FileInfo) -> Sent {
        self.send(|loader| {
            loader.begin(FileInfo { name: self.name.into(), needs: self.needs.clone(), ..file })
        })
    }

    fn flush(&self) -> Sent {
        let mut text = self.text.borrow_mut();
        let pushed = if text.is_empty() { Ok(()) } else { self.send(|loader| push_shared(loader, &text)) };
        text.clear();
        pushed
    }
}

/// Several threads parse the text. src/input/parse/segment.rs says why the result is the same.
fn push_shared(loader: &mut Loader, text: &[u8]) -> Result<()> {
    let (rows, count) = (text.len() / 16, threads::for_rows(text.len() / 16));
    let Some(plan) = loader.segment_plan().filter(|_| count > 1) else { return loader.push(text) };
    let line_start = |at: usize| memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |end| at + end + 1);
    let starts = Vec::from_iter((0..=count).map(|part| line_start(part * text.len() / count)));
    let parts = Vec::from_iter(starts.windows(2).map(|ends| &text[ends[0]..ends[1]]));
    let segments = threads::map(rows, parts.clone(), |part| {
        let mut reader = SegmentReader::new(&plan, part.len());
        _ = part.chunks(1 << 18).all(|chunk| reader.push(chunk));
        reader.finish()
    });
    loader.push(&text[..starts[0]])?;
    for (part, segment) in parts.into_iter().zip(segments) {
        let used = loader.push_segment(&segment)?;
        loader.push(&part[used..])?;
    }
    Ok(())
}

/// The containers crate cannot name the core's types, so it has its own with the same fields.
fn converted<T: DeserializeOwned>(value: impl Serialize) -> T {
    serde_json::from_value(serde_json::json!(value)).expect("both types have the same fields")
}

impl Output for Sink<'_> {
    fn begin_text(&self, bytes: Option<f64>) -> Sent {
        self.begin(FileInfo { bytes, ..FileInfo::default() })
    }

    fn text(&self, bytes: &[u8]) -> Sent {
        self.text.borrow_mut().extend_from_slice(bytes);
        let (count, has_plan) =
            (threads::for_rows(usize::MAX).min(8), self.loader.borrow().segment_plan().is_some());
        let waits = has_plan && count > 1 && self.text.borrow().len() < count * SEGMENT_BYTES;
        if waits { Ok(()) } else { self.flush() }
    }

    fn begin_sheet(&self, format: &str, layout: &containers::Layout) -> Sent {
        self.begin(FileInfo { format: format.into(), sheet: converted(layout), ..FileInfo::default() })
    }

    fn rows(&self, lines: &[u32], numbers: &[f64], texts: &str) -> Sent {
        self.send(|loader| loader.push_rows(lines, numbers, texts))
    }

    fn begin_fields(&self, format: &str, fields: &[containers::Field], rows: usize) -> Sent {
        let (format, fields) = (format.into(), converted(fields));
        self.begin(FileInfo { format, fields, rows: rows as f64, ..FileInfo::default() })
    }

    fn field(&self, index: usize, numbers: &[f64], texts: &str) -> Sent {
        self.send(|loader| {
            loader.with_fields(|reader| reader.push_cells(index, &mut numbers.to_vec(), texts))
        })
    }

    fn end_sample(&self) -> Sent<Vec<u32>> {
        self.send(Loader::end_sample)
    }

    fn end_trial(&self) -> Sent<bool> {
        Ok(!self.is_refused.take() && self.loader.borrow_mut().end_trial())
    }

    fn remark(&self, remarks: &containers::Remarks) -> Sent {
        self.loader.borrow_mut().remarks = converted(remarks);
        Ok(())
    }

    fn list_sheets(&self, sheet: &str, _: &[String]) {
        self.sheet.set(Some(sheet.into()));
    }

    fn progress(&self, _: f64) {
        threads::checkpoint();
    }
}
