//! Each fast path that reads a file must give the same cells as the plain rules.

use proptest::prelude::*;
use proptest::sample::select;
use rand::RngExt;

use super::given::*;
use super::text_files::spelled;
use crate::input::cell::DecimalMark;
use crate::input::column::Column;
use crate::input::parse::delimited::Delimited;
use crate::input::parse::indices::indices_of;
use crate::stats::random::stream;
use crate::text::numbers;

#[check]
fn plain_rows_are_read_as_the_full_rules_read_them() {
    let odd = select(vec![
        "",
        " ",
        "NA",
        "nan",
        "inf",
        "-",
        "--",
        "1.",
        ".5",
        "+1",
        "01",
        "1e3",
        "1e",
        "0.50",
        "-0.0",
        " 0.5",
        "0.5 ",
        "0,5",
        "5%",
        "1.234",
        "#",
        "#x",
        "\"",
        "\"\"",
        "\"a\"",
        "\"a,b\"",
        "\"0.5\"",
        "\"a\"\"b\"",
        "\"a\\\"",
        "\"a\\\"\"",
        "\"a long note, with \"\"quotes\"\" in it\"",
        "a note that is longer than two blocks of bytes",
        "a\"b",
        "\"a\nb\"",
        "\" a\"",
        "é",
        "e\u{301}",
        "\"Köln\"",
        "\u{a0}",
        "0.5\u{a0}",
        "\u{feff}0.5",
        "\ny,s,t\n",
        "\n\u{feff}y,s,t\n",
        "y",
        "\"y\"",
        "s",
        "t",
        ",",
        ";",
        "\t",
        "\n",
        "\r",
        "[0.1 0.9]",
        "'a'",
        ":-:",
        "a\\",
        "a!b#c d",
        "\x7f",
        "a\x0c",
        "12.5",
        "-123456789012345678",
        "1.2.3",
        ".",
        "1-2",
        // The search for stops takes 64 bytes at a time.
        "a_cell_of_sixty_three_bytes_is_the_longest_whose_end_is_seen___",
        "a_cell_of_sixty_four_bytes_ends_just_where_the_search_has_ended_",
        "a_cell_of_sixty_five_bytes_goes_on_after_the_search_has_ended____",
    ]);
    let usual = prop_oneof![
        (-2.0..2.0f64).prop_map(|number| number.to_string()),
        (0..3u8).prop_map(|number| number.to_string())
    ];
    let cell = prop_oneof![5 => usual, 1 => odd.prop_map(String::from)];
    let rows = prop::collection::vec(prop::collection::vec(cell, 3), 1..25);
    let dialect = (select(vec![",", ";", "\t", "|"]), select(vec!["\n", "\r\n", "\r"]));
    let unread = prop_oneof![Just([false; 3]), any::<[bool; 3]>()];
    for_all(
        3000,
        (rows, dialect, any::<[bool; 2]>(), unread),
        |(rows, (delimiter, line_end), [is_late, has_words], unread)| {
            // With 300 leading rows, a column is already stored as numbers or as texts when the odd cells arrive.
            let last = if has_words { "w" } else { ".5" };
            let first =
                (0..if is_late { 300 } else { 3 }).map(|row| format!("{},0.{row}1,{row}{last}\n", row % 2));
            let head = format!("y,s,t\n{}", first.collect::<String>())
                .replace(',', delimiter)
                .replace('\n', line_end);
            let text = rows.iter().fold(head.clone(), |text, row| text + &row.join(delimiter) + line_end);
            let [fast, full] = [true, false].map(|is_fast| {
                let mut reader = Delimited::new("t", head.as_bytes(), true).unwrap();
                assert!(reader.plain_rows.is_some());
                for (column, _) in
                    reader.table.columns.iter_mut().zip(unread).filter(|(_, is_unread)| *is_unread)
                {
                    column.leave_unread(0);
                }
                reader.skip_unread();
                reader.plain_rows.take_if(|_| !is_fast);
                reader.read(text.as_bytes(), true).ok()?;
                let table = reader.table.finish().ok()?;
                let numbers = table
                    .columns
                    .iter()
                    .map(|column| format!("{:?}", column.numbers(DecimalMark::Point).values));
                let lines = Vec::from_iter((0..table.rows).map(|row| table.line(row)));
                Some((
                    spelled(&table),
                    Vec::from_iter(numbers),
                    lines,
                    table.ragged_count,
                    table.comment_count,
                ))
            });
            assert_eq!(fast, full);
        },
    );
}

#[check]
fn numbers_with_few_values_are_stored_as_one_by_one() {
    for levels in [3.0, 200.0, 300.0] {
        let mut random = stream(1, 0);
        let numbers =
            Vec::from_iter((0..5000).map(|_| (random.random::<f64>() * levels).floor() / 8.0 - 1.0));
        let [mut quick, mut plain] = [0; 2].map(|_| Column::new(String::new(), false));
        let taken = quick.extend_few(&numbers);
        numbers[..taken].iter().for_each(|&number| plain.push_value(number));
        assert_eq!(taken == numbers.len(), levels < 256.0);
        assert!(quick.texts().eq(plain.texts()));
    }
    for whole in [-0.0, 7.0, -12345.0, 999_999_999_999_999.0, 1e15] {
        assert_eq!(numbers::plain(whole), (whole + 0.0).to_string());
    }
}

#[check]
fn runs_of_indices_are_read_as_they_were_written_bit_by_bit() {
    // This is the example in Parquet's specification of its encodings.
    assert_eq!(indices_of(&[3, 0b1000_1000, 0b1100_0110, 0b1111_1010], 3, 8), Some(Vec::from_iter(0..8)));
    let runs = prop::collection::vec((any::<bool>(), 1..80usize, any::<u32>()), 1..6);
    for_all(300, (runs, 1..=32usize, 0..8usize), |(runs, width, unused)| {
        let (mut bytes, mut wanted) = (Vec::new(), Vec::new());
        for (is_packed, groups, seed) in runs {
            let mut random = stream(seed, 0);
            let mut draw = |_| random.random_range(0..1u64 << width) as u32;
            let header = if is_packed { 2 * groups + 1 } else { 16 * groups };
            bytes.extend(if header < 128 {
                vec![header as u8]
            } else {
                vec![header as u8 | 128, (header >> 7) as u8]
            });
            let values =
                if is_packed { Vec::from_iter((0..8 * groups).map(draw)) } else { vec![draw(0); 8 * groups] };
            let written = if is_packed { &values } else { &values[..1] };
            let bits = Vec::from_iter(
                written.iter().flat_map(|value| (0..width).map(move |bit| (value >> bit) as u8 % 2)),
            );
            bytes.extend(bits.chunks(8).map(|bits| bits.iter().rev().fold(0, |byte, bit| byte << 1 | bit)));
            wanted.extend(values);
        }
        assert_eq!(indices_of(&bytes, width, wanted.len() + 1), None);
        assert_eq!(indices_of(&bytes[..bytes.len() - 1], width, wanted.len()), None);
        wanted.truncate(wanted.len() - unused);
        assert_eq!(indices_of(&bytes, width, wanted.len()), Some(wanted));
    });
    assert_eq!(indices_of(&[], 0, 2), Some(vec![0, 0]));
    assert_eq!(indices_of(&[2, 0, 0, 0, 0, 0], 33, 1), None);
}
