//! These tests run the estimation lab. The learners themselves are checked in scikit_learn.rs.

use super::given::*;
use crate::analyses::analysis::decode;
use crate::analyses::lab::experiments::LabResult;
use crate::analyses::results::Answer;
use crate::learn::lab::{Design, Experiment};
use crate::learn::learner::Learner;
use crate::model::rows::RowEvaluation;
use crate::stats::interval::Spread;
use crate::stats::random::stream;
use crate::stats::{Undefined, Value};

/// The two features are independent of the label.
fn noise(each_class: usize) -> RowEvaluation {
    let [a, b] = [0, 1].map(|index| binormal(&mut stream(5, index), [each_class; 2], 0.5));
    evaluate_rows(&csv(&a.classes, &[("a", &a.scores), ("b", &b.scores)]))
}

fn perform(rows: &RowEvaluation, experiment: Experiment) -> Value<LabResult> {
    Answer::new(lab_question(experiment, 1), rows, None).output().map(decode)
}

#[check]
fn a_learner_that_memorises_noise_fools_only_a_test_on_the_training_rows() {
    use Design::*;
    let rows = noise(100);
    for design in [Training, Holdout, Subsample, Stratified, Over, Under, Kfold, Bootstrap] {
        let Ok(LabResult::Estimate(estimate)) =
            perform(&rows, Experiment::Estimate(Learner::Neighbours(1), design))
        else {
            panic!()
        };
        let mean = Spread::new(estimate.repeats[50].accuracies.iter().copied()).mean().unwrap();
        assert!(estimate.repeats[0].recalls.iter().all(|&recall| recall == 1.0));
        assert!(
            if design == Training { mean == 1.0 } else { (0.4..0.6).contains(&mean) },
            "{design:?} {mean}"
        );
    }
}

#[check]
fn out_of_fold_scores_open_as_models_with_each_row_once() {
    let learners = vec![Learner::Neighbours(1), Learner::Tree(8)];
    let Ok(LabResult::OutOfFold(text)) = perform(&noise(100), Experiment::OutOfFold(learners)) else {
        panic!()
    };
    let evaluation = evaluate(&text);
    assert_eq!(evaluation.sweeps.len(), 2);
    for (model, sweep) in evaluation.summary.models.iter().zip(&evaluation.sweeps) {
        assert_eq!((sweep.totals(), model.folds), ((100.0, 100.0), 5));
        assert!((0.38..0.62).contains(&model.auc.value.unwrap()));
    }
}

#[check]
fn a_row_that_lacks_a_feature_is_counted_as_left_out() {
    let rows = binormal(&mut stream(5, 0), [20, 20], 0.8);
    let text = csv(&rows.classes, &[("a", &rows.scores)]) + "\n1,\n0,NA\n,0.5";
    let Ok(LabResult::OutOfFold(text)) =
        perform(&evaluate_rows(&text), Experiment::OutOfFold(vec![Learner::Logistic]))
    else {
        panic!()
    };
    assert_eq!(evaluate(&text).summary.models[0].dropped, 3.0);
}

#[check]
fn too_many_rows_and_too_few_are_refused() {
    for (each_class, words) in [(1501, "3,000 rows"), (4, "fewer than five")] {
        let Err(Undefined(reason)) = perform(&noise(each_class), Experiment::Learning(Learner::Logistic))
        else {
            panic!()
        };
        assert!(reason.contains(words));
    }
}
