//! These tests parse bytes into a table.

use proptest::prelude::*;

use super::given::*;
use crate::input::cell::{Cell, DecimalMark};
use crate::input::parse::TextReader;
use crate::input::table::{Table, Usage};

/// Returns the header and then each row, with the cells joined by bars.
pub fn spelled(table: &Table) -> Vec<String> {
    let names = table.columns.iter().map(|column| column.name.as_str()).collect::<Vec<_>>().join("|");
    let row = |row: usize| table.columns.iter().map(|column| column.text(row)).collect::<Vec<_>>().join("|");
    [names].into_iter().chain((0..table.rows).map(row)).collect()
}

pub fn in_chunks(bytes: &[u8], sizes: &[usize]) -> Table {
    let (mut reader, mut rest) = (TextReader::new("t", Usage::default()), bytes);
    for &size in sizes.iter().cycle() {
        let (chunk, after) = rest.split_at(size.min(rest.len()));
        reader.push(chunk).unwrap();
        rest = after;
        if rest.is_empty() {
            break;
        }
    }
    reader.finish().unwrap()
}

#[check]
fn the_header_and_rows_are_found_among_other_lines() {
    for text in [
        "y,s\n1,0.9\n0,0.2\n",
        "y,s\r1,0.9\r\r0,0.2",
        "\u{feff}sep=;\r\ny;s\r\n1;0.9\r\n0;0.2\r\n",
        "A title, with a comma\nExported,2026\n\n# note\ny,s\n1,0.9\n# 1,0.5\n,\n0,0.2\n",
        "Title;;\n;;\ny;s;;\n1;0.9;;\n0;0.2\n",
        "y,s\n1,0.9,\n0,0.2,\n",
        "y,s\n1,0.9\n\u{feff}y,s\n0,0.2\n",
        "# y s\n1 0.9\n0 0.2\n",
        "#y,s\n1,0.9\n0,0.2\n",
        "# y s\n1,0.9\n0,0.2\n",
        "  y     s\n  1   0.9 \n  0\t0.2\n",
        "y, s\n1, 0.9\n0, 0.2\n",
        "Results:\n\n| y | s |\n|:--|--:|\n| 1 | 0.9 |\n| 0 | 0.2 |\n",
        "\"y\"\t\"s\"\n\"1\"\t\"0.9\"\n\"0\"\t\"0.2\"\n",
    ] {
        let table = table("t", text.as_bytes()).unwrap();
        assert_eq!(
            (spelled(&table), table.ragged_count),
            (vec!["y|s".into(), "1|0.9".into(), "0|0.2".into()], 0),
            "{text:?}"
        );
    }
}

#[check]
fn look_alikes_are_told_apart() {
    for (text, wanted) in [
        ("1;0,9\n0;0,2\n", &["column 1|column 2", "1|0,9", "0|0,2"][..]),
        ("1 0,9\n0 0,2\n", &["column 1|column 2", "1|0,9", "0|0,2"]),
        ("score\n0,9\n0,2\n", &["score", "0,9", "0,2"]),
        ("yes,0.9\nno,0.2\nno,0.1\n", &["column 1|column 2", "yes|0.9", "no|0.2", "no|0.1"]),
        ("y s\na 1 0.9\nb 0 0.2\n", &["column 1|y|s", "a|1|0.9", "b|0|0.2"]),
        ("0,1,label\n0.1,0.9,yes\n0.8,0.2,no\n", &["0|1|label", "0.1|0.9|yes", "0.8|0.2|no"]),
        ("y,s\nyes,timeout\nno,0.2\nyes,0.7\n", &["y|s", "yes|timeout", "no|0.2", "yes|0.7"]),
        ("id,y,s\n#1,1,0.9\n#2,#N/A,0.2\n", &["id|y|s", "#1|1|0.9", "#2|#N/A|0.2"]),
        ("note,y,s\n\"5 feet,1,0.9\n\"x,0,0.2\n", &["note|y|s", "\"5 feet|1|0.9", "\"x|0|0.2"]),
        ("note,y,s\n\"a \\\"b\\\" c\",1,0.9\n", &["note|y|s", "a \"b\" c|1|0.9"]),
        (
            "actual,predicted\nno cat,cat\ncat,cat\nno cat,no cat\n",
            &["actual|predicted", "no cat|cat", "cat|cat", "no cat|no cat"],
        ),
        ("y,p\n1,\"[0.1, 0.9]\"\n", &["y|p[0]|p[1]", "1|0.1|0.9"]),
        (
            "inst# actual predicted error prediction\n1 1:y 2:n + 0.9\n2 1:y 1:y 0.8\n",
            &["inst#|actual|predicted|prediction", "1|1:y|2:n|0.9", "2|1:y|1:y|0.8"],
        ),
        ("y,s,s\n1,0.9,0.8\n", &["y|s|s (2)", "1|0.9|0.8"]),
    ] {
        assert_eq!(spelled(&table("t", text.as_bytes()).unwrap()), wanted, "{text:?}");
    }
}

#[track_caller]
fn assert_read(text: &str, wanted: &[&str]) {
    for (name, size) in [("spam.csv", usize::MAX), ("t", 1)] {
        let mut reader = TextReader::new(name, Usage::default());
        text.as_bytes().chunks(size).for_each(|chunk| reader.push(chunk).unwrap());
        let table = reader.finish().unwrap();
        assert_eq!(spelled(&table), wanted, "{text:?}");
        assert_eq!(table.ragged_count, 0, "{text:?}");
    }
}

#[check]
fn the_delimiter_gives_the_header_and_the_rows_one_width() {
    for (text, wanted) in [
        ("id,label\nPatient 1,1\nPatient 2,0\n", &["id|label", "Patient 1|1", "Patient 2|0"][..]),
        (
            "Two words\ntrue class,score\nClass 0,18\nType 1,53\n",
            &["true class|score", "Class 0|18", "Type 1|53"],
        ),
        ("true class,score\nClass 0,18,\nClass 1,53,\n", &["true class|score", "Class 0|18", "Class 1|53"]),
        ("Class 0,18\nClass 1,53\n", &["column 1|column 2", "Class 0|18", "Class 1|53"]),
        ("a\tb\nStage 3\tStage 1\nStage 2\tStage 2\n", &["a|b", "Stage 3|Stage 1", "Stage 2|Stage 2"]),
        (
            "A title\t\nactual\tpredicted\nStage\u{a0}3\tStage 1\nStage 2\tStage 2\n",
            &["actual|predicted", "Stage 3|Stage 1", "Stage 2|Stage 2"],
        ),
        ("label,score\n0,26\n0,33\n", &["label|score", "0|26", "0|33"]),
        ("tags,y\na;1,1\nb;2,0\n", &["tags|y", "a;1|1", "b;2|0"]),
        ("a;x,1,0.9\nb;y,0,0.2\n", &["column 1|column 2|column 3", "a;x|1|0.9", "b;y|0|0.2"]),
        ("y;s, raw\n1;0,9\n0;0,2\n", &["y|s, raw", "1|0,9", "0|0,2"]),
        ("y s t\n1 0.9 a,1\n0 0.2 b,2\n", &["y|s|t", "1|0.9|a,1", "0|0.2|b,2"]),
        ("yes 0,9\nno 0,2\n", &["column 1|column 2", "yes|0,9", "no|0,2"]),
        ("1 [0.1,0.9]\n0 [0.8,0.2]\n", &["column 1|column 2[0]|column 2[1]", "1|0.1|0.9", "0|0.8|0.2"]),
        ("label\nClass 0\nClass 1\n", &["label", "Class 0", "Class 1"]),
        ("risk score\n0,36\n0,9\n", &["risk score", "0,36", "0,9"]),
    ] {
        assert_read(text, wanted);
    }
}

#[check]
fn the_content_tells_decimal_commas_from_two_columns() {
    for (values, columns) in [
        ("0,36 0,9 0,125", 1),
        ("0,36 1,05 0,7", 1),
        ("0,36 1,0 0,7", 1),
        ("0,36 1 0 0,7 NA", 1),
        ("-0,4 1,3 1,8", 1),
        ("36,6 37,2 36,9", 1),
        ("2,5 7,1 12,4 3,5", 1),
        ("1,83 0,12 0,7", 2),
        ("-1,83 1,12 1,7", 2),
        ("83,1 12,0 7,0", 2),
        ("1,0 0,0 0,1", 2),
        ("1,83 2,12 3,40", 2),
        ("2,2 0,1 1,1 0,0 2,0 1,2", 2),
    ] {
        let table = table("positives.txt", values.replace(' ', "\n").as_bytes()).unwrap();
        assert_eq!((table.columns.len(), table.rows), (columns, values.split(' ').count()), "{values}");
    }
}

#[check]
fn a_backslash_is_an_escape_only_where_rfc_4180_fails() {
    for (cell, wanted) in [
        (r#""has \""retry\"", twice""#, r#"has \"retry\", twice"#),
        (r#""C:\dir\""#, r"C:\dir\"),
        (r#""say \"hi\", twice""#, r#"say "hi", twice"#),
        (r#""5\", blue""#, r#"5", blue"#),
        (r#""ends in 5\"""#, r#"ends in 5""#),
        (r#""\"a\" in C:\\""#, r#""a" in C:\"#),
    ] {
        for next in ["\"b\"", "b"] {
            let text = format!("note,y,s\n{cell},1,0.9\n{next},0,0.2\n");
            assert_read(&text, &["note|y|s", &format!("{wanted}|1|0.9"), "b|0|0.2"]);
        }
    }
    let far = format!("note,y,s\n\"5\\\"\",1,0.9\n{}", "b,0,0.2\n".repeat(200_000));
    let table = in_chunks(far.as_bytes(), &[70_000]);
    assert_eq!((table.rows, &*table.columns[0].text(0)), (200_001, "5\""));
}

#[check]
fn a_mark_that_stands_once_in_each_row_is_no_part_of_the_number() {
    assert_read("y,a,b\n1,*0.6,0.4\n0,0.3,*0.7\n0,?,?\n", &["y|a|b", "1|0.6|0.4", "0|0.3|0.7", "0|?|?"]);
    assert_read("y;a;b\n1;0,6*;0,4\n0;0,3;0,7*\n", &["y|a|b", "1|0,6|0,4", "0|0,3|0,7"]);
    // A footnote's mark says that the number is special.
    assert_read("y,a\n1,0.6*\n0,0.3\n1,0.2\n", &["y|a", "1|0.6*", "0|0.3", "1|0.2"]);
}

#[check]
fn a_numbered_first_line_is_a_header_only_above_decimals() {
    assert_read("0,1\n1,0.9\n0,1e-05\n", &["0|1", "1|0.9", "0|1e-05"]);
    assert_read("0;1\n0,9;1\n0,2;0\n", &["0|1", "0,9|1", "0,2|0"]);
    assert_read(",0\n0,0.9\n1,0.2\n", &["column 1|0", "0|0.9", "1|0.2"]);
    assert_read("0,1\n1,83\n0,12\n", &["column 1|column 2", "0|1", "1|83", "0|12"]);
    let notes = |text: &str| table("t", text.as_bytes()).unwrap().warnings.len();
    assert_eq!(["0,1\n1,0.9\n0,0.2\n", "0,1\n1,0.9\n0,0.2\n1,1\n"].map(notes), [0, 1]);
}

#[check]
fn arff_files_are_read() {
    let header =
        "% A note\n@RELATION 'a b'\n\n@attribute 'the score' numeric\n@ATTRIBUTE class {no,'yes, sure'}\n";
    let text =
        format!("{header}{}@data\r\n0.9,'yes, sure'\n% 1,no\n?, 'it\\'s'\n0.2,no\n", "% more\n".repeat(500));
    assert_read(&text, &["the score|class", "0.9|yes, sure", "?|it's", "0.2|no"]);
    let refusal = |rest: &str| table("t", format!("{header}{rest}").as_bytes()).unwrap_err();
    assert!(refusal("").message.contains("no @data"));
    assert_eq!(refusal("@data\n{0 0.9, 1 no}\n").place, "t, line 7");
}

#[check]
fn unquoted_decimal_commas_are_not_taken_for_row_names() {
    let table = table("t", b"label,score\n1,0,9\n0,0,2\n1,0,7\n").unwrap();
    assert_eq!((table.rows, table.ragged_count), (0, 3));
}

#[check]
fn numbers_are_read_in_all_their_spellings() {
    use DecimalMark::{Comma, Point};
    for (text, mark, wanted) in [
        ("9.3e-1", Point, 0.93),
        (",93", Comma, 0.93),
        ("93%", Point, 0.93),
        ("7,1 %", Comma, 0.071),
        ("−0.5", Point, -0.5),
        ("-Inf", Point, f64::NEG_INFINITY),
        ("1,234.5", Point, 1234.5),
        ("1.234,5", Comma, 1234.5),
        ("1\u{a0}234,5", Comma, 1234.5),
        ("1,5E-03", Comma, 0.0015),
        ("tensor([0.9300], device='cuda:0')", Point, 0.93),
        ("np.float64(0.3)", Point, 0.3),
    ] {
        assert_eq!(Cell::read(text, mark), Cell::Number(wanted), "{text}");
    }
    assert_eq!(Cell::read("<0.01", Point), Cell::Censored(0.01f64.next_down()));
    assert_eq!(Cell::read("> 100", Point), Cell::Censored(100f64.next_up()));
    for text in ["", "NA", "n/a", "NaN", "null", "None", ".", "?", "#N/A", "#NV", "#DIV/0!", "tensor(nan)"] {
        assert_eq!(Cell::read(text, Point), Cell::Missing, "{text}");
    }
    for text in ["0,5", "1,23,4", "12a", "1.2.3", "--1", "%", "2026-03-01", "0x10", "1e", ","] {
        assert_eq!(Cell::read(text, Point), Cell::Text, "{text}");
    }
}

#[check]
fn a_line_past_the_limit_and_too_many_columns_are_refused() {
    let error = table("t", format!("y,s\n1,0.5\n{}", "x".repeat(1_100_000)).as_bytes()).unwrap_err();
    assert_eq!((error.place.as_str(), error.message.contains("1 MB")), ("t, line 3", true));
    let wide = format!("{}\n{}\n", "name,".repeat(10_001), "1,".repeat(10_001));
    assert!(table("t", wide.as_bytes()).unwrap_err().message.contains("10,000 columns"));
}

#[check]
fn a_line_that_starts_with_a_hash_is_a_row_if_it_fits_and_is_counted_if_not() {
    for (text, wanted, comments) in [
        (
            "note,y,s\n# a,1,0.9\nb,0,0.2\n## c,0,0.1\n",
            &["note|y|s", "# a|1|0.9", "b|0|0.2", "## c|0|0.1"][..],
            &[][..],
        ),
        ("note,y,s\n# a,1,0.9\n# b,0,0.2\n", &["note|y|s", "# a|1|0.9", "# b|0|0.2"], &[]),
        ("# a,1,0.9\nb,0,0.2\n", &["column 1|column 2|column 3", "# a|1|0.9", "b|0|0.2"], &[]),
        ("note,y,s\na,1,0.9\n# one, two, three\n# end\n", &["note|y|s", "a|1|0.9"], &[3, 4]),
        ("y,s\n1,0.9\n# 1,0.5\ny,s\n0,0.2\n", &["y|s", "1|0.9", "0|0.2"], &[3, 4]),
        ("y,s\nyes,0.9\n# yes,0.5\nno,0.2\n", &["y|s", "yes|0.9", "no|0.2"], &[3]),
        ("# ID\tLabel\na\tyes\n# ID\tLabel\nb\tyes\nc\tno\n", &["ID|Label", "a|yes", "b|yes", "c|no"], &[3]),
        ("# ID\tScore\n# made by hand\na\t0.9\nb\t0.2\n", &["ID|Score", "a|0.9", "b|0.2"], &[2]),
        ("#,y,s\n7,1,0.9\n8,0,0.2\n", &["#|y|s", "7|1|0.9", "8|0|0.2"], &[]),
    ] {
        let table = table("t", text.as_bytes()).unwrap();
        assert_eq!(spelled(&table), wanted, "{text:?}");
        assert_eq!((table.comments.as_slice(), table.comment_count), (comments, comments.len()), "{text:?}");
    }
}

#[check]
fn legacy_encodings_are_recognised_however_late_they_show() {
    use encoding_rs::{GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
    for (encoding, words) in [
        (SHIFT_JIS, ["陽性です", "表示なし"]),
        (GBK, ["恶性肿瘤", "良性肿瘤"]),
        (WINDOWS_1251, ["болен", "здоров"]),
        (WINDOWS_1252, ["bösartig", "unauffällig"]),
        (UTF_8, ["болен", "陰性"]),
    ] {
        for (ascii_rows, sizes) in [(0, &[1][..]), (0, &[usize::MAX]), (300_000, &[65_537, 3])] {
            let rows = format!("{},0.9\n{},0.2\n", words[0], words[1]).repeat(5);
            let text = format!("y,s\n{}{rows}", "x,0.5\n".repeat(ascii_rows));
            let table = in_chunks(&encoding.encode(&text).0, sizes);
            assert_eq!([0, 9].map(|row| table.columns[0].text(ascii_rows + row)), words);
        }
    }
}

#[check]
fn bytes_of_a_second_encoding_raise_a_warning() {
    let text = format!("y,s\né,0.9\n{}", "x,0.5\n".repeat(200_000));
    let table = table("t", &[text.as_bytes(), b"\xe9,0.1\n"].concat()).unwrap();
    assert_eq!(table.warnings[0].code, crate::input::warning::WarningCode::MixedEncodings);
}

#[check]
fn binary_files_are_refused_by_name() {
    for (bytes, kind) in
        [(&b"%PDF-1.7\n"[..], "PDF"), (b"\x80\x04\x95\0\0", "pickled"), (b"\x81\x04\x95\0\0", "binary")]
    {
        assert!(table("t", bytes).unwrap_err().message.contains(kind), "{kind}");
    }
}

#[check]
fn equal_texts_in_different_unicode_forms_are_one_text() {
    for text in ["y,re\u{301}el\ne\u{301},1\né,2\n", r#"{"y":["e\u0301","é"],"re\u0301el":[1,2]}"#] {
        let table = table("t", text.as_bytes()).unwrap();
        assert_eq!(spelled(&table), ["y|réel", "é|1", "é|2"]);
        assert_eq!(table.columns[0].distinct().texts.len(), 1);
    }
    for letter in ('\0'..=char::MAX).filter(|&letter| crate::input::unicode::is_stable(letter)) {
        assert_eq!(unicode_normalization::char::canonical_combining_class(letter), 0);
        assert_eq!(
            unicode_normalization::is_nfc_quick([letter].into_iter()),
            unicode_normalization::IsNormalized::Yes
        );
    }
}

#[check]
fn only_vectors_of_class_scores_are_spread() {
    let embedding = format!("[{}]", "0.3 -0.2 ".repeat(192));
    let thousand = format!("[{}]", "0.001 ".repeat(1000));
    for (cells, columns) in [
        (["[1 0 0]", "[0 1 0]", "[0 1 0]"], 3),
        (["[7 3]", "[0 10]", "NA"], 2),
        ([thousand.as_str(); 3], 1000),
        (["[101 7 102]", "[101 9 102]", "[101 4 102]"], 1),
        ([embedding.as_str(); 3], 1),
        (["[1 1 1]", "[1 1 1]", "[1 1 1]"], 1),
        (["[0.5 0.1]", "[0.5 0.2 0.1]", "[0.3 0.1]"], 1),
    ] {
        let text = format!("y,v\n{}", cells.map(|cell| format!("1,{cell}\n")).concat());
        assert_eq!(table("t", text.as_bytes()).unwrap().columns.len(), 1 + columns, "{:.30}", cells[0]);
    }
}

#[derive(Clone, Debug)]
struct Dialect {
    delimiter: &'static str,
    line_end: &'static str,
    encoding: u8,
    quotes_all: bool,
    decimal_comma: bool,
    preamble: &'static str,
    ends_with_break: bool,
}

fn any_dialect() -> impl Strategy<Value = Dialect> {
    let pick = |options: &'static [&'static str]| prop::sample::select(options);
    let preambles = pick(&["", "# a comment\n", "Validation run\n\n"]);
    (pick(&[",", ";", "\t", "|", " "]), pick(&["\n", "\r\n", "\r"]), 0..5u8, any::<[bool; 3]>(), preambles)
        .prop_map(
            |(delimiter, line_end, encoding, [quotes_all, decimal_comma, ends_with_break], preamble)| {
                Dialect {
                    delimiter,
                    line_end,
                    encoding,
                    quotes_all,
                    decimal_comma,
                    preamble,
                    ends_with_break,
                }
            },
        )
}

impl Dialect {
    fn write(&self, rows: &[[String; 3]]) -> Vec<u8> {
        let cell = |text: &String| {
            let needs_quotes =
                text.is_empty() || text.contains(self.delimiter) || text.contains(['"', '\n', '\t']);
            if needs_quotes || self.quotes_all {
                format!("\"{}\"", text.replace('"', "\"\""))
            } else {
                text.clone()
            }
        };
        let lines: Vec<String> =
            rows.iter().map(|row| row.each_ref().map(cell).join(self.delimiter)).collect();
        let last = if self.ends_with_break { self.line_end } else { "" };
        let text =
            format!("{}{}{last}", self.preamble.replace('\n', self.line_end), lines.join(self.line_end));
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => encoding_rs::WINDOWS_1252.encode(&text).0.into(),
        }
    }
}

#[check]
fn any_table_in_any_dialect_cut_anywhere_reads_back_the_same() {
    let letters =
        prop::sample::select(&['a', 'é', '€', '😀', ' ', ',', ';', '|', '"', '\n', '\t', '<', '\\'][..]);
    let row = (0..2u8, -1e3..1e3f64, prop::collection::vec(letters, 0..6));
    let rows = prop_oneof![4 => prop::collection::vec(row.clone(), 1..30), 1 => prop::collection::vec(row, 400..520)];
    for_all(
        150,
        (rows, any_dialect(), prop::collection::vec(1..200usize, 1..5)),
        |(rows, dialect, sizes)| {
            let mark = if dialect.decimal_comma { DecimalMark::Comma } else { DecimalMark::Point };
            let mut written = vec![["label", "score", "Größe"].map(String::from)];
            written.extend(rows.iter().map(|(label, score, note)| {
                // The detector needs words of a language to recognise Windows-1252.
                let spell = |&letter: &char| match letter {
                    'é' if dialect.encoding == 4 => " café ".into(),
                    '€' if dialect.encoding == 4 => " 5 € ".into(),
                    '😀' if dialect.encoding == 4 => " für ".into(),
                    _ => letter.to_string(),
                };
                let note: String = note.iter().map(spell).collect();
                let score = score.to_string().replace('.', if dialect.decimal_comma { "," } else { "." });
                [label.to_string(), score, note.trim().into()]
            }));
            let table = in_chunks(&dialect.write(&written), &sizes);
            assert_eq!(spelled(&table), written.iter().map(|row| row.join("|")).collect::<Vec<_>>());
            assert_eq!(
                *table.columns[1].numbers(mark).values,
                rows.iter().map(|row| row.1).collect::<Vec<_>>()
            );
            let breaks_before: usize =
                written[..rows.len()].iter().map(|row| 1 + row[2].matches('\n').count()).sum();
            assert_eq!(
                table.line(rows.len() - 1) as usize,
                1 + dialect.preamble.matches('\n').count() + breaks_before
            );
        },
    );
}
