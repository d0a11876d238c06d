//! A file must give the same table for any number of workers.

use std::cell::RefCell;

use rand::RngExt;

use super::given::*;
use super::text_files::spelled;
use crate::input::cell::DecimalMark;
use crate::input::limits;
use crate::input::parse::TextReader;
use crate::input::parse::segment::SegmentReader;
use crate::input::table::{Table, Unread, Usage};
use crate::stats::random::stream;

/// Reads what follows the head as www/io/segments.ts does, and also returns how many bytes came from other workers.
fn shared(mut reader: TextReader, text: &[u8], head: usize, size: usize) -> (Table, usize) {
    let (mut done, mut taken) = (head, 0);
    let plan = reader.segment_plan().unwrap();
    for from in (head..text.len()).step_by(size) {
        let to = text.len().min(from + size);
        let Some(start) = (from..to).find(|&at| text[at] == b'\n').map(|at| at + 1) else { continue };
        let mut helper = SegmentReader::new(&plan, size);
        _ = text[start..to].chunks(97).all(|chunk| helper.push(chunk));
        reader.push(&text[done..start]).unwrap();
        let used = reader.push_segment(&helper.finish()).unwrap();
        (done, taken) = (start + used, taken + used);
    }
    reader.push(&text[done..]).unwrap();
    (reader.finish().unwrap(), taken)
}

fn facts(table: &Table) -> impl PartialEq + use<> {
    let numbers =
        table.columns.iter().map(|column| format!("{:?}", column.numbers(DecimalMark::Point).values));
    let lines = Vec::from_iter((0..table.rows).map(|row| table.line(row)));
    (spelled(table), Vec::from_iter(numbers), lines, table.ragged_count, table.comment_count)
}

#[check]
fn segments_give_the_table_that_one_reader_gives() {
    // The quoted cell holds lines that look like rows.
    let quoted = format!("\"\n{}\"", "1,0.25,2,x\n".repeat(40));
    let odd = ["NA", "", "<0.1", "a b", " 1", "1,2", "\n", "\nlabel,score,late,note\n", &quoted];
    for seed in 0..24 {
        let mut random = stream(seed, 0);
        let mut text = "label,score,late,note\n".to_string();
        for row in 0..3000 {
            // The third column has few values at first, and is stored as numbers only later.
            let late = if row < 1500 { 0.5 } else { f64::from(row) / 8.0 };
            let mut cells = [
                (row % 2).to_string(),
                random.random::<f64>().to_string(),
                format!("{late:.3}"),
                format!("n{}", row / (1 + seed)),
            ];
            if row > 600 && random.random_range(0..150) == 0 {
                cells[random.random_range(0..4)] = odd[random.random_range(0..odd.len())].into();
            }
            text += &(cells.join(",") + ["\n", "\r\n"][seed as usize % 2]);
        }
        let wanted = facts(&table("t", text.as_bytes()).unwrap());
        for size in [150, 1000, 20_000] {
            let mut reader = TextReader::new("t", Usage::default());
            reader.push(&text.as_bytes()[..18_000]).unwrap();
            let (got, taken) = shared(reader, text.as_bytes(), 18_000, size);
            assert!(facts(&got) == wanted, "seed {seed}, size {size}");
            assert!(taken > if size == 1000 { text.len() / 2 } else { 0 });
        }
    }
}

#[check]
fn a_helper_leaves_accents_to_the_reader_that_knows_the_encoding() {
    let town = |row: usize| if row > 2000 && row.is_multiple_of(90) { "Köln" } else { "Bonn" };
    let rows = (0..3000).map(|row| format!("{},0.{row}1,{}\n", row % 2, town(row)));
    let text = String::from_iter(["label,score,town\n".into()].into_iter().chain(rows));
    let wanted = facts(&table("t", text.as_bytes()).unwrap());
    for bytes in [text.as_bytes(), &encoding_rs::WINDOWS_1252.encode(&text).0] {
        let mut reader = TextReader::new("t", Usage::default());
        reader.push(&bytes[..18_000]).unwrap();
        let (got, taken) = shared(reader, bytes, 18_000, 1000);
        assert!(facts(&got) == wanted && taken > 0);
    }
}

/// Pushes the text in chunks, leaving out `note` and `x`. It also returns the sample's rows and the estimated rows.
fn sampled(text: &[u8], stated: Option<u64>, chunk: usize) -> (TextReader, Option<(usize, usize)>) {
    let (mut reader, seen) = (TextReader::sampling("t", Usage::default(), stated), RefCell::new(None));
    let choose = |sample: Table, rows: usize| {
        assert!(seen.replace(Some((sample.rows, rows))).is_none());
        Unread { names: vec!["note".into(), "x".into()], warning: None }
    };
    text.chunks(chunk).for_each(|chunk| reader.push_choosing(chunk, &choose).unwrap());
    (reader, seen.into_inner())
}

fn noted_rows(rows: usize) -> String {
    let note = |row: usize| match row % 4000 {
        3000 => "\"two\nlines\"".into(),
        3500 => format!("\"say \"\"{row}\"\", twice\""),
        _ => format!("note {row:040}"),
    };
    let lines = (0..rows).map(|row| format!("{},{},0.{row:06}1,{row:07}.5\n", note(row), row % 2));
    format!("note,label,score,x\n{}", lines.collect::<String>())
}

#[check]
fn unread_columns_change_no_other_for_any_chunks_or_workers() {
    let text = noted_rows(20_000);
    let mut whole = table("t", text.as_bytes()).unwrap();
    for at in [0, 3] {
        whole.columns[at].leave_unread(whole.rows);
    }
    // The file claims to be ten times as long, which makes it large.
    let (text, stated) = (text.as_bytes(), Some(10 * text.len() as u64));
    let (_, first) = sampled(text, stated, usize::MAX);
    assert!(first.is_some_and(|(sample, rows)| sample < 3000 && rows.abs_diff(200_000) < 2000), "{first:?}");
    for chunk in [usize::MAX, 65_536, 977] {
        let (reader, seen) = sampled(text, stated, chunk);
        assert!(seen == first && facts(&reader.finish().unwrap()) == facts(&whole), "chunks of {chunk}");
    }
    assert!(sampled(&text[..100_000], stated, 977).0.segment_plan().is_none());
    for size in [1000, 50_000] {
        let (got, taken) = shared(sampled(&text[..200_000], stated, 977).0, text, 200_000, size);
        assert!(facts(&got) == facts(&whole) && taken > text.len() / 2, "segments of {size}");
    }
}

#[check]
fn a_helper_leaves_skipped_bytes_that_are_not_ascii_to_the_decoder() {
    let text = noted_rows(2900);
    let plan = sampled(text.as_bytes(), Some(1 << 30), 4096).0.segment_plan().unwrap();
    let (mut helper, mut reader) =
        (SegmentReader::new(&plan, 99), sampled(text.as_bytes(), Some(1 << 30), 4096).0);
    assert!(!helper.push("a,1,0.5,2\né,0,0.5,2\n".as_bytes()));
    assert_eq!(reader.push_segment(&helper.finish()).unwrap(), "a,1,0.5,2\n".len());
}

#[check]
fn only_a_large_text_is_sampled() {
    let small = noted_rows(20_000);
    for stated in [None, Some(small.len() as u64)] {
        assert_eq!(sampled(small.as_bytes(), stated, 1 << 18).1, None);
    }
    let record =
        |row: usize| format!("{{\"note\":\"{row:0200}\",\"label\":{},\"score\":0.{row}1}}\n", row % 2);
    for (text, rows) in [(noted_rows(140_000), 140_000), ((0..40_000).map(record).collect(), 40_000)] {
        let (reader, seen) = sampled(text.as_bytes(), None, 1 << 18);
        let table = reader.finish().unwrap();
        assert_eq!(seen.map(|(_, rows)| rows), Some(limits::SCORES));
        assert_eq!((table.columns[0].bytes(), table.columns[0].len(), table.rows), (0, rows, rows));
        assert_eq!(table.columns[1].text(rows - 1), "1");
    }
}
