//! These tests plant weak slices, or none, and see what the search reports. `npm run simulate` runs the long ones too.

use rand::RngExt;
use serde_json::{Value as Json, json};

use super::given::*;
use crate::Session;
use crate::stats::logistic::expit;
use crate::stats::random::{Random, stream};

struct Person {
    region: usize,
    age: u32,
    is_mobile: bool,
}

#[derive(Clone, Copy, Debug)]
struct Population {
    people: usize,
    /// Each person has so many rows, whose scores share most of their variance.
    rows: usize,
    has_weights: bool,
    /// In this slice the new model has a lower AUC than its usual 0.88.
    is_weak: fn(&Person) -> bool,
    weak_auc: f64,
}

const SOUND: Population =
    Population { people: 2000, rows: 1, has_weights: false, is_weak: |_| false, weak_auc: 0.65 };
const REGIONS: [&str; 6] = ["north", "south", "east", "west", "coast", "islands"];
const OF_GAIN: [(&str, &str); 2] = [("slices", ""), ("baseline", "prob_old")];
const OF_MODEL: [(&str, &str); 2] = [("slices", ""), ("score", "prob_new")];

impl Population {
    /// The prevalence differs by region and by age, which must not make a slice weak.
    fn file(&self, random: &mut Random) -> String {
        let mut text =
            "patient,label,prob_old,prob_new,region,age,channel,income,visits,sample_weight".to_string();
        for id in 0..self.people {
            let person = Person {
                region: random.random_range(0..6),
                age: random.random_range(20..80),
                is_mobile: random.random_bool(0.4),
            };
            let label = random.random_bool(0.1 + 0.05 * person.region as f64 + 0.003 * f64::from(person.age));
            let (aucs, own) = (
                [0.8, if (self.is_weak)(&person) { self.weak_auc } else { 0.88 }],
                [0, 1, 2].map(|_| normal(random)),
            );
            let weight = if self.has_weights { (0.7 * normal(random)).exp() } else { 1.0 };
            let channel = if person.is_mobile { "mobile" } else { "desk" };
            let rest = format!(
                "{},{},{channel},{:.0},{},{weight:.4}",
                REGIONS[person.region],
                person.age,
                (10.0 + normal(random)).exp(),
                random.random_range(0..5)
            );
            for _ in 0..self.rows {
                let [old, new] = [0, 1].map(|model| {
                    let noise = 0.7 * own[2] + 0.6 * own[model] + 0.15f64.sqrt() * normal(random);
                    expit(separation(aucs[model]) * (f64::from(label) - 0.5) + noise)
                });
                text += &format!("\nP{id},{},{old:.4},{new:.4},{rest}", u8::from(label));
            }
        }
        text
    }

    /// Returns the share of files whose slices pass a test.
    fn share(&self, trials: u32, options: &[(&str, &str)], holds: impl Fn(&[Json]) -> bool) -> f64 {
        let found = (0..trials).filter(|&trial| {
            holds(report(&self.file(&mut stream(29, trial)), options)["slices"].as_array().unwrap())
        });
        found.count() as f64 / f64::from(trials)
    }
}

fn assert_few_false_findings(populations: &[Population], trials: u32) {
    for population in populations {
        for options in [&OF_GAIN[..], &OF_MODEL, &[OF_GAIN[0], OF_GAIN[1], ("measure", "accuracy")]] {
            let share = population.share(trials, options, |slices| !slices.is_empty());
            let Population { people, rows, has_weights, .. } = population;
            println!(
                "{people} x {rows} rows, weights {has_weights}, {options:?}: {:.1}% of {trials} have a finding",
                100.0 * share
            );
            assert!(share <= 0.05 + 2.0 * (0.05 * 0.95 / f64::from(trials)).sqrt());
        }
    }
}

#[check]
#[cfg_attr(target_arch = "wasm32", ignore = "slow, and a seed gives the same draws natively")]
fn few_files_without_a_weak_slice_have_a_finding() {
    assert_few_false_findings(
        &[Population { people: 500, ..SOUND }, Population { people: 200, rows: 4, ..SOUND }],
        60,
    );
}

#[check]
#[ignore = "long"]
fn few_files_of_any_design_have_a_false_finding() {
    let [small, clustered] = [(300, 1), (400, 5)].map(|(people, rows)| Population { people, rows, ..SOUND });
    assert_few_false_findings(&[small, SOUND, clustered, Population { has_weights: true, ..SOUND }], 1000);
}

const ISLANDS: Population = Population { is_weak: |person| person.region == 5, ..SOUND };
const OLD: Population = Population { is_weak: |person| person.age >= 68, ..SOUND };
const MOBILE_NORTH: Population =
    Population { is_weak: |person| person.region == 0 && person.is_mobile, ..SOUND };

fn columns(slice: &Json) -> Vec<&str> {
    slice["conditions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|condition| condition["column"].as_str().unwrap())
        .collect()
}

#[check]
#[ignore = "long"]
fn planted_slices_are_found() {
    for (population, wanted) in
        [(ISLANDS, &["region"][..]), (OLD, &["age"]), (MOBILE_NORTH, &["region", "channel"])]
    {
        for (people, weak_auc) in [(2000, 0.65), (10_000, 0.65), (10_000, 0.8)] {
            let is_first = |slices: &[Json]| slices.first().is_some_and(|slice| columns(slice) == wanted);
            let power = [OF_GAIN, OF_MODEL]
                .map(|options| Population { people, weak_auc, ..population }.share(200, &options, is_first));
            println!(
                "{wanted:?}, {people} rows, AUC {weak_auc}: first for the gain and for the model in {power:?}"
            );
            assert!((people, weak_auc) != (10_000, 0.65) || power.iter().all(|&share| share >= 0.8));
        }
    }
}

#[check]
fn a_slice_is_reported_once_and_its_conditions_select_it() {
    let planted = [
        (ISLANDS, json!([{ "column": "region", "values": ["islands"] }])),
        (OLD, json!([{ "column": "age", "from": 68, "to": null }])),
        (
            MOBILE_NORTH,
            json!([{ "column": "region", "values": ["north"] }, { "column": "channel", "values": ["mobile"] }]),
        ),
    ];
    for (population, conditions) in planted {
        let text = Population { people: 8000, weak_auc: 0.5, ..population }.file(&mut stream(1, 0));
        let slices = report(&text, &OF_GAIN)["slices"].take();
        assert_like(
            &slices,
            &json!([{ "conditions": conditions, "measure": "gain", "gain_in": "auc" }]),
            0.02,
        );
        // The true gains are 0.5 - 0.8 in the slice, and 0.88 - 0.8 elsewhere.
        assert_like(&slices, &json!([{ "estimate": -0.3, "rest": 0.08 }]), 0.3);
    }
}

#[check]
fn neither_the_order_of_the_rows_nor_a_join_changes_the_slices() {
    let text = ISLANDS.file(&mut stream(2, 0));
    let (header, rows) = text.split_once('\n').unwrap();
    let wanted = report(&text, &OF_GAIN)["slices"].take();
    assert_eq!(columns(&wanted[0]), ["region"]);
    let reversed = format!("{header}\n{}", Vec::from_iter(rows.lines().rev()).join("\n"));
    assert_like(&report(&reversed, &OF_GAIN)["slices"], &wanted, 1e-9);
    let part = |text: &str, wanted: &[usize]| {
        String::from_iter(text.lines().map(|line| {
            Vec::from_iter(wanted.iter().map(|&at| line.split(',').nth(at).unwrap())).join(",") + "\n"
        }))
    };
    let (scores, truth) = (part(&text, &[0, 2, 3]), part(&reversed, &[0, 1, 4, 5, 6, 7, 8]));
    let joined =
        Session::open(&[("scores.csv", scores.as_bytes()), ("truth.csv", truth.as_bytes())]).unwrap();
    assert_like(&report_of(joined, &OF_GAIN)["slices"], &wanted, 1e-9);
}

#[check]
fn a_slice_of_a_hard_class_is_not_weak_but_one_with_more_mistakes_is() {
    let (mut random, mut text) = (stream(3, 0), "label,pred,habitat,camera".to_string());
    for _ in 0..4000 {
        let (class, camera) =
            (random.random_range(0..3), ["day", "night"][usize::from(random.random_bool(0.2))]);
        let habitat = if random.random_bool(0.8) { class } else { random.random_range(0..3) };
        let is_right = random.random_bool([0.95, 0.9, 0.6][class] - 0.25 * f64::from(camera == "night"));
        let [truth, predicted] =
            [class, (class + usize::from(!is_right)) % 3].map(|class| ["cat", "dog", "fox"][class]);
        text += &format!("\n{truth},{predicted},{},{camera}", ["house", "yard", "wood"][habitat]);
    }
    let wanted =
        json!([{ "conditions": [{ "column": "camera", "values": ["night"] }], "measure": "accuracy" }]);
    assert_like(&report(&text, &[("slices", "")])["slices"], &wanted, 0.0);
}

#[check]
fn a_model_without_another_column_does_not_stop_the_search_for_the_rest() {
    let text = lines("label,marker,age", 200, |row| {
        format!("{},{},{}", row % 2, (row * 37 % 100 + 60 * (row % 2)) as f64 / 170.0, 20 + row * 7 % 60)
    });
    let got = report(&text.replace('/', "\n"), &[("slices", "")]);
    assert!(
        got["slices"].is_array() && got["warnings"].to_string().contains("has no search for slices"),
        "{got}"
    );
}

#[check]
fn no_label_score_id_or_ignored_column_is_searched() {
    let text = lines("id,label,prob,pred,correct,other_prob,site", 200, |row| {
        let (label, score) = (row % 2, (row * 37 % 100) as f64 / 200.0 + 0.3 * (row % 2) as f64);
        let predicted = usize::from(score >= 0.5);
        format!(
            "c{row},{label},{score},{predicted},{},{},s{}",
            u8::from(predicted == label),
            score / 1.1,
            row % 3
        )
    });
    let options = [("slices", ""), ("score", "prob"), ("ignore", "site")];
    assert_outcome(&[("scores.csv", &text)], &options, "refused: no other column describes the cases");
    assert_eq!(report(&text.replace('/', "\n"), &options[..2])["slices"], json!([]));
}
