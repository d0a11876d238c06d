//! A question is the key to a stored answer, so it must change exactly when that answer could.

use super::given::*;
use crate::analyses::Question;
use crate::analyses::analysis::Scope;
use crate::model::call::{Call, OptionName};
use crate::model::context::Context;
use crate::model::settings::Settings;

/// Returns each question of the screen and of a report, and whether an edit of the settings changes it.
fn changed_by(edit: fn(&mut Settings)) -> Vec<(Question, bool)> {
    let evaluation = &evaluate("label,a,b,fold\n1,.9,.4,x\n1,.6,.8,y\n0,.7,.6,x\n0,.1,.3,y\n");
    let mut settings = Settings { zoom: [0.0, 0.5], ..following_goal(evaluation) };
    let call = Call::default();
    let all = |settings: &Settings| {
        [Scope::Screen, Scope::Report(&call)]
            .map(|scope| Question::all(Context { evaluation, settings }, scope))
            .concat()
    };
    let before = all(&settings);
    edit(&mut settings);
    let after = all(&settings);
    assert_eq!(before.len(), after.len());
    for option in [None, Some(OptionName("bootstrap")), Some(OptionName("validate"))] {
        assert!(before.iter().any(|question| question.analysis().resampled_by() == option));
    }
    before.into_iter().zip(after).map(|(before, after)| (before.clone(), before != after)).collect()
}

#[check]
fn renaming_a_model_changes_no_question() {
    for (question, is_changed) in
        changed_by(|settings| settings.models.iter_mut().for_each(|model| model.name += " again"))
    {
        assert!(!is_changed, "{question:?}");
    }
}

#[check]
fn the_seed_changes_only_the_questions_that_resample() {
    for (question, is_changed) in changed_by(|settings| settings.seed += 1) {
        assert_eq!(is_changed, question.analysis().resampled_by().is_some(), "{question:?}");
    }
}

#[check]
fn the_level_changes_every_question_that_resamples() {
    for (question, is_changed) in changed_by(|settings| settings.level = 0.9) {
        assert!(is_changed || question.analysis().resampled_by().is_none(), "{question:?}");
    }
}

#[check]
fn the_number_of_resamples_changes_the_bootstraps_and_the_number_of_repeats_the_validations() {
    for (question, is_changed) in changed_by(|settings| settings.resamples += 1) {
        assert_eq!(
            is_changed,
            question.analysis().resampled_by() == Some(OptionName("bootstrap")),
            "{question:?}"
        );
    }
    for (question, is_changed) in changed_by(|settings| settings.analyses.validation.repeats = Some(7)) {
        assert_eq!(
            is_changed,
            question.analysis().resampled_by() == Some(OptionName("validate")),
            "{question:?}"
        );
    }
}
