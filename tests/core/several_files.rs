//! Files are read together: one truth, keys that their values show, shards, and pairing.

use super::given::*;
use crate::Session;

const TRUTH: (&str, &str) = ("truth.csv", "id,label/a,1/b,0/c,1/d,0");

#[check]
fn a_truth_file_is_never_overruled() {
    assert_outcome(&[TRUTH, ("s.csv", "id,score,sex/d,.1,F/c,.6,F/b,.7,M/a,.9,M")], &[], "1: score 0.750");
    let with_label = [TRUTH, ("s.csv", "id,label,score/d,0,.1/c,0,.6/b,1,.7/a,1,.9")];
    assert_outcome(&with_label, &[], "1: score 0.750; label_overruled");
    assert_outcome(&with_label, &[("label", "label")], "1: score 0.750; label_overruled");
    let unnamed =
        [("t.csv", "id,sick/a,1/b,0/c,1/d,0"), ("s.csv", "id,score,alarm/d,.1,0/c,.6,0/b,.7,1/a,.9,1")];
    assert_outcome(&unnamed, &[], "1: score 0.750; label_guessed");
    let with_scores = [
        ("a.csv", "id,label,s/a,1,.9/b,0,.7/c,1,.6/d,0,.1"),
        ("people.csv", "id,smoker/a,yes/b,yes/c,no/d,no"),
    ];
    assert_outcome(&with_scores, &[], "1: s 0.750");
}

#[check]
fn labels_that_disagree_are_settled_by_evidence_or_by_the_user() {
    let file = |header: &str, cells: fn(Case) -> String| {
        lines(header, CASES, |row| format!("p{row},{}", cells(case(row))))
    };
    let hard = file("id,label", |case| case.predicted.to_string());
    let scored = file("id,label,score", |case| format!("{},{}", case.predicted, case.score));
    let confident = file("id,label,score", |case| format!("{},{}", case.predicted, case.confidence));
    let named = file("id,melanoma", |case| case.label.to_string());
    let [with_age, with_truth] = ["id,age,label", "id,age,ground_truth"]
        .map(|header| file(header, |case| format!("{},{}", 50 + case.label, case.label)));
    let assert = |truth: &str, other: &str, options: &[(&str, &str)], wanted: &str| {
        assert_outcome(&[("t.csv", truth), ("s.csv", other)], options, wanted);
    };
    assert(&named, &scored, &[], "1: score 0.750; label_overruled; label_guessed");
    assert(&with_age, &scored, &[], "1: score 0.750; label_overruled");
    assert(&with_truth, &hard, &[], "1: age 1.000, *label 0.750; hard_predictions");
    assert(&with_age, &hard, &[], "refused: give the same cases different labels");
    assert(&with_age, &hard, &[("label", "t.csv:label")], "1: age 1.000, *label 0.750; hard_predictions");
    assert(&named, &confident, &[], "refused: give the same cases different labels");
    assert(
        &named,
        &confident,
        &[("label", "melanoma")],
        "1: score 0.750; label_overruled; confidence_converted",
    );
    let cohort =
        |cells: fn(Case) -> String| lines("id,y,crp", CASES, |row| format!("{row},{}", cells(case(row))));
    let [test, train] = [
        cohort(|case| format!("{},{}", case.label, case.score)),
        cohort(|case| format!("{},{}", case.predicted, case.score)),
    ];
    assert(&test, &train, &[], "1: t 0.750, s 1.000");
}

#[check]
fn an_order_that_ids_contradict_is_not_trusted() {
    let truth = ("t.csv", "image,sick/k1,1/k2,0/k3,1/k4,0");
    let shuffled = [truth, ("s.csv", "file,s/k2.jpg,.9/k1.jpg,.7/k3.jpg,.6/k4.jpg,.1")];
    assert_outcome(&shuffled, &[], "refused: No ID in s.csv");
    assert_outcome(&shuffled, &[("ignore", "s.csv:file")], "1: s 0.750; label_guessed; matched_by_position");
    let ordered = [truth, ("s.csv", "file,s/k1.jpg,.9/k2.jpg,.7/k3.jpg,.6/k4.jpg,.1")];
    assert_outcome(&ordered, &[], "1: s 0.750; label_guessed; matched_by_position");
    let counted = ("s.csv", ",s/0,.9/1,.7/2,.6/3,.1");
    let split = [("t.csv", ",y/17,1/2,0/40,1/0,0"), counted];
    assert_outcome(&split, &[], "refused: Their indexes hold different values");
    assert_outcome(&split, &[("ignore", "column 1")], "1: s 0.750; matched_by_position");
    let permuted = [("t.csv", ",y/3,0/2,1/0,1/1,0"), counted];
    assert_outcome(&permuted, &[], "refused: Is the index an ID in both files");
    assert_outcome(&permuted, &[("id", "column 1")], "1: s 0.750");
}

#[check]
fn runs_on_the_same_cases_are_not_shards() {
    let run = lines("y,s", CASES, |row| format!("{},{}", case(row).label, case(row).score));
    for [a, b] in [["data1", "data2"], ["step=500/preds", "step=1000/preds"]] {
        assert_outcome(&[(a, &run), (b, &run)], &[], &format!("1: {a} 0.750, {b} 0.750"));
    }
    let alternating = lines("y,s", CASES, |row| format!("{},{}", 1 - row % 2, [0.9, 0.7, 0.6, 0.1][row % 4]));
    assert_outcome(&[("data1", &alternating), ("data2", &alternating)], &[], "1: s 0.750; shards_joined");
    let years = [("data_2022", run.as_str()), ("data_2023", "y,s/1,.9/0,.7/1,.6/0,.1")];
    assert_outcome(&years, &[], "1: data_2022 0.750, data_2023 0.750");
}

#[check]
fn a_corrected_label_carries_over_to_a_later_file() {
    let text = "status,sick,s/0,1,.9/0,0,.7/1,1,.6/1,0,.1";
    assert_outcome(&[("a.csv", text), ("b.csv", text)], &[("label", "a.csv:sick")], "1: a 0.750, b 0.750");
}

#[check]
fn a_key_is_known_by_its_values() {
    for (truth, scores) in [
        ("case,label/17,1/12,0/19,1/11,0", "case,s/11,.1/19,.6/12,.7/17,.9"),
        ("case,label/17,1/12,0/19,1/11,0", "nummer,s/11,.1/19,.6/12,.7/17,.9"),
        ("image,label/a,1/b,0/c,1/d,0", "s,path/.1,d/.6,c/.7,b/.9,a"),
        ("user,item,label/7,5,1/7,6,0/8,5,1/8,6,0", "item,user,s/6,8,.1/5,8,.6/6,7,.7/5,7,.9"),
        ("row_id,file,label/1,a,1/2,b,0/3,c,1/4,d,0", "run_id,file,s/x,d,.1/y,c,.6/z,b,.7/w,a,.9"),
    ] {
        assert_outcome(&[("t.csv", truth), ("s.csv", scores)], &[], "1: s 0.750");
        assert_outcome(&[("s.csv", scores), ("t.csv", truth)], &[], "1: s 0.750");
    }
    let bare = [TRUTH, ("s.csv", "s/.9/.7/.6/.1")];
    assert_outcome(&bare, &[], "refused: Only one file has IDs");
    assert_outcome(&bare, &[("ignore", "truth.csv:id")], "1: s 0.750; matched_by_position");
    let points = "label,points/1,9/0,7/1,6/0,1";
    assert_outcome(&[("a.csv", points), ("b.csv", points)], &[], "1: a 0.750, b 0.750");
}

#[check]
fn shards_are_one_table() {
    let (first, second) = ("y,s/1,.9/0,.7", "y,s/1,.6/0,.1");
    for [a, b] in [
        ["data_0.csv", "data_1.csv"],
        ["out/part.0.csv", "out/part.1.csv"],
        ["part-0.csv", "part-0.csv"],
        ["scores_shard_0.csv", "scores_shard_1.csv"],
        ["test-00000-of-00002.csv", "test-00001-of-00002.csv"],
        ["t/day=0/x.csv", "t/day=1/y.csv"],
        ["export-000000000000.csv", "export-000000000001.csv"],
    ] {
        assert_outcome(&[(a, first), (b, second)], &[], "1: s 0.750; shards_joined");
    }
    assert_outcome(
        &[("t-00000-of-00003.csv", first), ("t-00002-of-00003.csv", second)],
        &[("accept", "missing-shards")],
        "1: s 0.750; shards_missing; shards_joined",
    );
    assert_outcome(
        &[("label=1/0.csv", "s/.9/.6"), ("label=0/0.csv", "s/.7/.1")],
        &[],
        "1: s 0.750; shards_joined",
    );
    let whole = "id,y,s/a,1,.9/b,0,.7/c,1,.6/d,0,.1";
    assert_outcome(
        &[("model=rf/0.csv", whole), ("model=lr/0.csv", whole)],
        &[],
        "1: rf 0.750, lr 0.750; shards_joined; models_stacked",
    );
    for [a, b] in [["data_0", "data_1"], ["model_0", "model_1"], ["rf/part-0", "lr/part-0"]] {
        assert_outcome(&[(a, whole), (b, whole)], &[], &format!("1: {a} 0.750, {b} 0.750"));
    }
}

#[check]
fn a_list_for_each_class_is_one_model() {
    assert_outcome(&[("s_true.txt", ".9/.6"), ("s_false.txt", ".7/.1")], &[], "true: score 0.750");
    assert_outcome(&[("controls.txt", "7/1"), ("cases.txt", "9/6")], &[], "cases: score 0.750");
    assert_outcome(
        &[("y_true.txt", "1/0/1/0"), ("y_pred.txt", ".9/.7/.6/.1")],
        &[],
        "1: column 1 0.750; matched_by_position",
    );
    assert_outcome(&[("f.csv", "Controls,Cases/7,9/1,6/2,8/7.5,")], &[], "cases: score 0.833");
}

#[check]
fn only_evidence_or_the_user_pairs_two_files() {
    let is_paired = |texts: [&str; 2], options: &[(&str, &str)]| {
        let texts = texts.map(|text| text.replace('/', "\n"));
        let session = Session::open(&[("a.csv", texts[0].as_bytes()), ("b.csv", texts[1].as_bytes())]);
        report_of(session.unwrap(), options)["comparisons"][0]["paired"] == true
    };
    let (sorted, mixed) = ("y,s/1,.9/1,.6/0,.7/0,.1", "y,s/1,.9/0,.7/0,.1/1,.6");
    let (numbered, named) = ("id,y,s/1,1,.9/2,1,.6/3,0,.7/4,0,.1", "id,y,s/a,1,.9/b,1,.6/c,0,.7/d,0,.1");
    assert_eq!(
        [sorted, numbered, named, mixed].map(|text| is_paired([text; 2], &[])),
        [false, false, true, true]
    );
    assert!(is_paired([sorted; 2], &[("paired", "")]) && !is_paired([named; 2], &[("unpaired", "")]));
    assert_outcome(&[("a.csv", sorted), ("b.csv", mixed)], &[("paired", "")], "refused: cannot be paired");
    let relabelled = ("b.csv", "id,y,s/a,1,.9/b,0,.6/c,0,.7/d,0,.1");
    assert_outcome(&[("a.csv", named), relabelled], &[], "1: a 0.750, b 1.000; labels_disagree");
}
