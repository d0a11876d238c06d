//! These tests cover the decision boundaries, the exercises and the marking of answers.

use super::given::*;
use crate::analyses::boundaries::{Boundaries, NODES};
use crate::learn::learner::Learner;
use crate::learn::plane::{MOST_POINTS, Pattern, Plane};
use crate::learn::practice::Exercise;
use crate::model::context::Context;
use crate::model::evaluation::Evaluation;
use crate::model::settings::Settings;
use crate::model::threshold::Threshold;
use crate::stats::random::stream;
use crate::views::marking::mark;
use crate::views::slider::is_near;

fn auc(pattern: Pattern, learner: Learner, counts_training: bool) -> f64 {
    let question =
        Boundaries { plane: Plane::simulated(pattern, 1), learners: vec![learner], counts_training };
    question.evaluation(&question.train().unwrap()).summary.models[0].auc.value.unwrap()
}

#[check]
fn a_line_underfits_a_ring_and_a_flexible_learner_overfits_blobs() {
    use Learner::*;
    for line in [Logistic, Perceptron(10)] {
        assert!(auc(Pattern::Ring, line, false) < 0.65);
    }
    // scikit-learn's KNeighborsClassifier gives this AUC on the same points.
    assert!((auc(Pattern::Ring, Neighbours(9), false) - 0.8994).abs() < 1e-12);
    for curved in [Polynomial(2, 1.0), Network(6, 300), Svm(1.0, 1.0)] {
        assert!(auc(Pattern::Ring, curved, false) > 0.9, "{curved:?}");
    }
    let best = auc(Pattern::Blobs, Logistic, false);
    for flexible in [Tree(30), Neighbours(1), Svm(1000.0, 100.0), Network(32, 3000)] {
        assert!(auc(Pattern::Blobs, flexible, true) > 0.99, "{flexible:?}");
        assert!(auc(Pattern::Blobs, flexible, false) < best - 0.03, "{flexible:?}");
    }
}

#[check]
fn the_field_agrees_with_a_point_that_lies_on_it() {
    let plane = Plane::simulated(Pattern::Moons, 2);
    let mut question = Boundaries { plane, learners: vec![Learner::Svm(1.0, 1.0)], counts_training: false };
    (question.plane.points[2].0, question.plane.points[2].1) = question.node(30.0, 70.0);
    let trained = question.train().unwrap();
    assert_eq!(trained[0].of_points[2] as f32, trained[0].of_nodes[70 * NODES + 30]);
    question.plane.points.retain(|point| point.2 || point.3);
    assert!(question.train().is_err());
}

#[check]
fn a_large_file_gives_a_stratified_sample_of_its_own_rows() {
    let rows = binormal(&mut stream(1, 0), [500, 1500], 0.8);
    let doubled = Vec::from_iter(rows.scores.iter().map(|score| 2.0 * score));
    let file = evaluate_rows(&csv(&rows.classes, &[("a", &rows.scores), ("b", &doubled)]));
    let points = Plane::of_features(&file, [1, 0], 1).unwrap().points;
    assert_eq!(points.len(), MOST_POINTS);
    assert_eq!(points.iter().filter(|point| point.2 && point.3).count(), MOST_POINTS / 8);
    assert!(
        points
            .iter()
            .all(|point| point.0 == 2.0 * point.1 && rows.scores[..500].contains(&point.1) == point.2)
    );
}

#[check]
fn an_exercise_is_fixed_by_its_seed_and_its_moves_trace_its_curve() {
    assert_ne!(Exercise::new(1), Exercise::new(2));
    for seed in 0..200 {
        let exercise = Exercise::new(seed);
        assert_eq!(exercise, Exercise::new(seed));
        let (evaluation, mut at) =
            (Evaluation::new(&crate::input::build::Dataset::of_cases(&exercise.cases)), (0.0, 0.0));
        for (step, &(_, up, right)) in exercise.moves.iter().enumerate() {
            at = (at.0 + up as f64, at.1 + right as f64);
            assert_eq!(evaluation.sweeps[0].tp_fp(step + 1), at);
        }
    }
}

/// At 0.5, the twenty patients have TP 6, FN 2, FP 4 and TN 8, and 79.5 of their 96 pairs are in order.
#[check]
fn answers_are_marked_and_common_mistakes_are_named() {
    let evaluation = evaluate(TWENTY);
    let mut settings = Settings::starting(&evaluation);
    settings.models[0].threshold = Threshold::Typed("0.5".into());
    let marked = |name, typed| mark(Context { evaluation: &evaluation, settings: &settings }, name, typed);
    for (name, typed) in [
        ("fp", "4"),
        ("fpr", "1/3"),
        ("fpr", "0,33"),
        ("fpr", "33.3 %"),
        ("tpr", "75"),
        ("precision", ".6"),
        ("f1", "0.66"),
        ("auc", "0.828"),
        ("tpr", "6/(6+2)"),
        ("tpr", "6 / (6 + 2)"),
        ("tpr", "TPR = 6/8 = 0,75"),
        ("tpr", "6 of 8"),
        ("tpr", "6 out of 8 patients"),
        ("tpr", "1 − 2 ÷ 8"),
        ("tpr", "6/8 x 100"),
        ("tn", "12 - 4"),
        ("tn", "8 patients."),
        ("f1", "2(0.6)(0.75)/(0.6+0.75)"),
        ("f1", "2 × 60% × 75% / (60% + 75%)"),
        ("auc", "(79 + 1/2) / (8*12)"),
    ] {
        assert!(marked(name, typed).unwrap().is_right, "{name} {typed}");
    }
    for (name, typed, reason) in [
        ("fp", "2", "number of false negatives"),
        ("fp", "3", "equals the threshold"),
        ("fp", "many", "Type a number"),
        ("tpr", "6/6+2", "TP / (TP + FN)"),
        ("precision", "6/(6+2)", "That is TP / (TP + FN)"),
        ("precision", "0.75", "That is TP / (TP + FN)"),
        ("fpr", "0.2", "all the cases"),
        ("fpr", "0.3", "FP / (FP + TN)"),
        ("f1", "0.675", "arithmetic mean"),
        ("auc", "79/96", "leaves out the tied"),
        ("auc", "0.172", "above the curve"),
    ] {
        let found = marked(name, typed).unwrap();
        assert!(!found.is_right && found.reason.contains(reason), "{name} {typed}: {found:?}");
    }
    let brackets = "(".repeat(100_000);
    for typed in ["", "many", "6/(6+", "6/0", "6 2", "TP/(TP+FN)", &brackets] {
        assert!(!marked("tpr", typed).unwrap().is_attempt, "{typed}");
    }
    assert!(marked("height", "1").is_none());
}

#[check]
fn a_threshold_is_near_its_goal_if_it_looks_and_acts_alike() {
    let is_near = |evaluation: &Evaluation, now: &str, goal: &str| {
        let mut settings = Settings::starting(evaluation);
        settings.models[0].threshold = Threshold::Typed(now.into());
        is_near(Context { evaluation, settings: &settings }, &Threshold::Typed(goal.into()))
    };
    let (twenty, loans) = (evaluate(TWENTY), evaluate(LOANS));
    // One of the twenty patients has the score 0.3, and the next lower score is 0.25.
    assert_eq!(
        ["0.3", "0.26", "0.31", "0.25"].map(|now| is_near(&twenty, now, "0.3")),
        [true, true, false, false]
    );
    assert_eq!(
        ["0.599", "0.601", "0.57", "0.5", "0.7"].map(|now| is_near(&loans, now, "0.6")),
        [true, true, true, false, false]
    );
}

#[cfg(not(target_arch = "wasm32"))]
#[test]
fn each_kind_of_question_has_enough_variants_for_the_largest_bank() {
    use crate::quiz::{MOST_VARIANTS, bank};
    for group in bank(MOST_VARIANTS, 0).unwrap() {
        assert_eq!(group.variants.len(), MOST_VARIANTS as usize, "{}", group.id);
    }
    assert!(bank(MOST_VARIANTS + 1, 0).is_err());
}
