//! A file must give the same table for any number of workers.

use rand::RngExt;

use super::given::*;
use super::text_files::spelled;
use crate::input::cell::DecimalMark;
use crate::input::parse::TextReader;
use crate::input::parse::segment::SegmentReader;
use crate::input::table::{Table, Usage};
use crate::stats::random::stream;

/// Reads as www/io/segments.ts does, and also returns how many bytes came from other workers.
fn shared(text: &[u8], head: usize, size: usize) -> (Table, usize) {
    let (mut reader, mut done, mut taken) = (TextReader::new("t", Usage::default()), head, 0);
    reader.push(&text[..head]).unwrap();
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
        let facts = |table: &Table| {
            let numbers =
                table.columns.iter().map(|it| format!("{:?}", it.numbers(DecimalMark::Point).values));
            let lines = Vec::from_iter((0..table.rows).map(|row| table.line(row)));
            (spelled(table), Vec::from_iter(numbers), lines, table.ragged_count, table.comment_count)
        };
        let wanted = facts(&table("t", text.as_bytes()).unwrap());
        for size in [150, 1000, 20_000] {
            let (got, taken) = shared(text.as_bytes(), 18_000, size);
            assert!(facts(&got) == wanted, "seed {seed}, size {size}");
            assert!(taken > if size == 1000 { text.len() / 2 } else { 0 });
        }
    }
}
