//! These tests parse JSON into a table.

use proptest::prelude::*;
use serde_json::{Value, json};

use super::given::*;
use super::text_files::{in_chunks, spelled};

#[check]
fn every_shape_gives_the_same_table() {
    for text in [
        r#"[{"y":1,"s":0.9},{"s":null,"y":0}]"#,
        "{\"y\":1,\"s\":0.9}\n\n{\"y\":0}\n",
        r#"{"y":[1,0],"s":[0.9,null],"note":"x"}"#,
        r#"{"y":{"7":1,"3":0},"s":{"3":null,"7":0.9}}"#,
        r#"{"7":{"y":1,"s":0.9},"3":{"y":0,"s":null}}"#,
        r#"{"columns":["y","s"],"index":[7,3],"data":[[1,0.9],[0,null]]}"#,
        r#"{"run":{"seed":1},"predictions":[{"y":1,"s":0.9},{"y":0}]}"#,
        r#"{"results":{"n":2,"y":[1,0],"s":[0.9,null]},"config":{"layers":[8],"seed":1}}"#,
        r#"{"run":{"seed":1,"tags":[],"samples":[{"y":1,"s":0.9},{"y":0}]},"log":[{"a":1},{"a":2},{"a":3}]}"#,
        r#"{"schema":{"fields":[{"name":"y"},{"name":"s"}]},"data":[{"y":1,"s":0.9},{"y":0}]}"#,
        r#"{"frame":{"columns":["y","s"],"data":[[1,0.9],[0,null]]}}"#,
        "```json\n// A note\n{\"y\":[1,0],\"s\":[0.9,null]}\n```",
        r#"{"data":{"y":[1,0],"s":[0.9,null]}}"#,
    ] {
        assert_eq!(spelled(&table("t", text.as_bytes()).unwrap()), ["y|s", "1|0.9", "0|"], "{text}");
    }
}

#[check]
fn vectors_nested_records_and_pythons_words_are_read() {
    let wanted = ["y|p[0]|p[1]|meta.s", "true|0.1|0.9|NaN", "false|0.8|0.2|-Infinity"];
    for text in [
        "{\"y\":true,\"p\":[0.1,0.9],\"meta\":{\"s\":NaN}}\n{\"y\":false,\"p\":[0.8,0.2],\"meta\":{\"s\":-Infinity}}",
        r#"{"y":[true,false],"p":[[0.1,0.9],[0.8,0.2]],"meta.s":[NaN,-Infinity]}"#,
    ] {
        assert_eq!(spelled(&table("t", text.as_bytes()).unwrap()), wanted);
    }
    assert_eq!(spelled(&table("t", b"[0.1, 0.9];1\n[0.8, 0.2];0\n").unwrap())[1], "0.1|0.9|1");
}

#[check]
fn lists_at_any_depth_make_one_table() {
    for (text, wanted) in [
        (
            r#"{"n":4,"run":{"target":[0.9,0.8,0.7],"impostor":[0.1]}}"#,
            &["target|impostor", "0.9|0.1", "0.8|", "0.7|"][..],
        ),
        (
            r#"{"in":{"scores":[3,4],"n":2},"out":{"scores":[1,2,5]}}"#,
            &["in.scores|out.scores", "3|1", "4|2", "|5"],
        ),
        (
            r#"{"a":{"y":1,"s":0.9},"b":{"y":0,"s":0.2},"c":{"y":0}}"#,
            &["y|s|key", "1|0.9|a", "0|0.2|b", "0||c"],
        ),
        (r#"{"a":[0.9,0.8],"b":[0.1],"a_ids":["p","q"],"meta":{"seed":1}}"#, &["a|b", "0.9|0.1", "0.8|"]),
        (
            r#"{"train":[{"y":1,"s":0.9}],"test":[{"s":0.2,"y":0}]}"#,
            &["y|s|list", "1|0.9|train", "0|0.2|test"],
        ),
        (
            r#"{"a":{"rows":[{"y":1,"s":0.9}]},"b":{"rows":[{"y":0,"s":0.2,"t":7}]}}"#,
            &["y|s|t|list", "1|0.9||a.rows", "0|0.2|7|b.rows"],
        ),
        (
            r#"{"train":{"y":[1,1],"s":[0.9,0.8]},"test":{"y":[0,0],"s":[0.2,0.1]}}"#,
            &["y|s|list", "1|0.9|train", "1|0.8|train", "0|0.2|test", "0|0.1|test"],
        ),
        (
            r#"{"y":[1,0,0],"rf":{"p":[0.9,0.1,0.2]},"svm":{"p":[3,2,1]},"roc":{"fpr":[0,0.1,0.5,1]}}"#,
            &["y|rf.p|svm.p", "1|0.9|3", "0|0.1|2", "0|0.2|1"],
        ),
        (
            r#"{"frame":{"y":{"0":1,"1":0,"2":0},"s":{"0":0.9,"1":0.1,"2":0.2}}}"#,
            &["y|s", "1|0.9", "0|0.1", "0|0.2"],
        ),
        (
            r#"{"p":{"0":[0.1,0.9],"1":[0.8,0.2],"2":[0.7,0.3]},"y":{"0":1,"1":0,"2":0}}"#,
            &["p[0]|p[1]|y", "0.1|0.9|1", "0.8|0.2|0", "0.7|0.3|0"],
        ),
    ] {
        assert_eq!(spelled(&in_chunks(text.as_bytes(), &[7])), wanted, "{text}");
    }
}

#[check]
fn long_nested_lists_read_the_same_however_they_are_cut() {
    let scores = |count: u32| Vec::from_iter((0..count).map(|at| f64::from(at) / 7.0));
    let text = json!({"a": {"note": "x".repeat(300_000), "scores": scores(30_000)}, "b": {"scores": scores(20_000)}});
    for sizes in [&[usize::MAX][..], &[4099, 1]] {
        let rows = spelled(&in_chunks(text.to_string().as_bytes(), sizes));
        assert_eq!([&rows[0], &rows[8], &rows[21_001]], ["a.scores|b.scores", "1|1", "3000|"]);
        assert_eq!(rows.len(), 30_001);
    }
}

#[check]
fn broken_json_is_refused_with_its_place() {
    let deep = "[".repeat(33);
    for (text, place, word) in [
        ("[{\"y\":1},\n {\"y\":oops}]", "t, line 2, column 7", "oops"),
        ("[{\"y\":1},\n {\"y\":0", "t, line 2, column 8", "ends too soon"),
        ("[{\"y\":1}}", "t, line 1, column 9", "}"),
        (&deep, "t, line 1, column 33", "32 levels deep"),
        (r#"{"y":[1,0,1],"s":[0.9,0.1]}"#, "t, column \"s\"", "2 values"),
        (r#"{"train":[{"y":1}],"test":[{"score":0}]}"#, "t", "different fields"),
        (r#"{"y":[1,0,1],"models":{"a":[0.9,0.1,0.3],"b":[0.9,0.1]}}"#, "t, column \"b\"", "2 values"),
        (r#"{"a":[1,0,1,1],"b":[0.9,0.1,0.3]}"#, "t, column \"b\"", "3 values"),
        (r#"{"y":["a","b","a"],"s":[0.9,0.1,0.3],"t":[0.9,0.1]}"#, "t, column \"t\"", "2 values"),
    ] {
        let error = table("t", text.as_bytes()).unwrap_err();
        assert_eq!((error.place.as_str(), error.message.contains(word)), (place, true), "{error:?}");
    }
}

#[check]
fn any_table_that_serde_writes_reads_back_however_it_is_cut() {
    let letters = prop::sample::select(&['a', 'é', '😀', '"', '\\', '\n', '\u{1}', '}', ','][..]);
    let rows =
        prop::collection::vec((any::<bool>(), 0.001..1.0f64, prop::collection::vec(letters, 0..5)), 2..300);
    for_all(
        80,
        (rows, 0..4, any::<bool>(), prop::collection::vec(1..90usize, 1..4)),
        |(rows, shape, escapes, sizes)| {
            let record = |(label, score, note): &(bool, f64, Vec<char>)| json!({"label": label, "note": String::from_iter(note), "score": score});
            let records: Vec<Value> = rows.iter().map(record).collect();
            let column = |name: &str| Value::from_iter(records.iter().map(|record| record[name].clone()));
            let indexed = |name: &str| {
                Value::from_iter(
                    records.iter().enumerate().map(|(at, record)| (format!("{at:04}"), record[name].clone())),
                )
            };
            let text = match shape {
                0 => serde_json::to_string_pretty(&records).unwrap(),
                1 => records.iter().map(|record| format!("{record}\n")).collect(),
                2 => json!({"label": column("label"), "note": column("note"), "score": column("score")})
                    .to_string(),
                _ => json!({"label": indexed("label"), "note": indexed("note"), "score": indexed("score")})
                    .to_string(),
            };
            let text =
                if escapes { text.replace('😀', "\\ud83d\\ude00").replace('é', "\\u00e9") } else { text };
            let wanted = rows
                .iter()
                .map(|(label, score, note)| format!("{label}|{}|{score}", String::from_iter(note).trim()));
            assert_eq!(spelled(&in_chunks(text.as_bytes(), &sizes))[1..], wanted.collect::<Vec<_>>());
        },
    );
}
