//! A confidence is the probability of the predicted class. A threshold explains the predictions only once it has been
//! converted to a score for the positive class.

use crate::input::class_names::subjects;
use crate::input::infer::prelude::*;

pub fn recognise(file: Evidence) -> Proposal {
    let mut proposal = Proposal::default();
    let named = Vec::from_iter(file.with(Role::Prediction).filter(|column| column.could_be_classes));
    let is_named = !named.is_empty();
    let predictions = if is_named { named } else { possible_predictions(file) };
    for column in file.numeric() {
        let is_chosen = file.known.role(column.at) == Role::Confidence;
        if let Some(label) = file.label().filter(|_| is_of_true_class(file, column)) {
            proposal.give(column, Role::Confidence, Reason::ProbabilityOfTruth);
            let source = Source::Confidence { predicted: label.at, unit: Unit::Probability };
            proposal.add_output(column, source, Kind::NamedProbability);
            continue;
        }
        if !is_chosen && !is_likely(file, column, is_named) {
            continue;
        }
        let is_candidate = |predicted: &&Profile| {
            predicted.at != column.at && (is_chosen || is_confidence(file, column, predicted, is_named))
        };
        if !predictions.iter().any(is_candidate) {
            proposal.doubt = proposal.doubt.or(is_chosen.then(|| not_convertible(column)));
            continue;
        }
        let Some(predicted) = partner(column, &predictions) else {
            let message = format!(
                "{} is a confidence, but it is not clear for which predicted class.",
                column.quoted()
            );
            let advice = "Give each pair matching names, such as svm_pred and svm_conf, or leave the other predictions unused.";
            proposal.ask(InputError::new(message).advice(advice).within(&file.table.name));
            continue;
        };
        if !is_candidate(&predicted) {
            continue;
        }
        if !is_named && !is_chosen && !column.name.is_confidence() && !predicted.name.is_like_label() {
            let message = format!(
                "{} is almost never below chance level, and {} could be a predicted class.",
                column.quoted(),
                predicted.quoted()
            );
            proposal.ask(confidence_or_score(message, column));
        }
        if !is_named {
            proposal.give(predicted, Role::Prediction, Reason::HoldsClasses);
        }
        propose(file, column, predicted, &mut proposal);
    }
    proposal
}

/// A column such as `prob_true_class` is converted in the same way, with the label in place of the prediction.
fn is_of_true_class(file: Evidence, column: &Profile) -> bool {
    let name = &column.name;
    name.is_true_label()
        && name.is_score()
        && file.classes.all.len() == 2
        && !file.is_chosen(column)
        && column.scale().is_within(0.0, 1.0)
}

fn propose(file: Evidence, column: &Profile, predicted: &Profile, proposal: &mut Proposal) {
    let is_wanted = file.is_wanted(column);
    let is_of_class_scores = file.has_class_scores() && file.with(Role::Prediction).count() == 1;
    if !is_wanted && (is_of_class_scores || file.is_reproduced(predicted)) {
        return proposal.give(column, Role::Unused, Reason::RepeatsScore);
    }
    proposal.give(column, Role::Confidence, Reason::ConfidenceOfPrediction);
    if file.classes.all.len() <= 2 {
        let unit = unit(column, predicted, 2).unwrap_or(Unit::Other);
        let kind = if unit == Unit::Other { Kind::NamedOutput } else { Kind::NamedProbability };
        proposal.add_output(column, Source::Confidence { predicted: predicted.at, unit }, kind);
    } else if is_wanted && !file.is_chosen(column) {
        proposal.ask(not_convertible(column));
    } else {
        let reason =
            "it is the confidence in the predicted class, which gives no score for the other classes";
        let condition = format!("{}=={}", predicted.column.name, file.classes.label);
        let advice = format!("To see whether it finds the errors, make the label {condition}.");
        let message = format!("{} is not used, because {reason}. {advice}", column.quoted());
        proposal.warn(WarningCode::ConfidenceUnused, message);
    }
}

pub fn confidence_or_score(message: String, column: &Profile) -> InputError {
    let roles = [
        ("The confidence in the predicted class", Role::Confidence),
        ("A score for the positive class", Role::Score),
    ];
    let advice = "Is it the confidence in that class, or a score for the positive class?";
    ask_role(column, message, advice, &roles)
}

fn not_convertible(column: &Profile) -> InputError {
    InputError::new("The probability of the predicted class gives a score only with two classes and a column of predictions.")
        .advice("Export the probability of each class, unless this column is already a score.")
        .asking(Question::of_roles(column.full_name(), &[("It is a score", Role::Score)]))
        .in_column(&column.column.name)
        .within(&column.table.name)
}

/// Returns the columns that hold the label's classes, though nothing else says that they are predictions.
pub fn possible_predictions(file: Evidence<'_>) -> Vec<&Profile<'_>> {
    let classes = file.classes.keys();
    let is_open = |column: &&Profile| {
        matches!(file.known.roles[column.at], None | Some((_, Reason::Numbers | Reason::Feature)))
    };
    let could_predict = |column: &&Profile| {
        let has_role = column.name.is_covariate() || column.name.is_correctness();
        !has_role && column.has_classes(&classes) && !file.is_copy_of_label(column)
    };
    file.profiles.iter().filter(is_open).filter(could_predict).collect()
}

/// Returns whether a score looks like the confidence in this column, as `score` does after a pipeline's `label`.
pub fn follows(file: Evidence, predicted: &Profile) -> bool {
    let is_named =
        |column: &&Profile| column.name.is_score() && could_be_confidence(file, column, &predicted.keys);
    let is_explained = |column| is_explained_by_conversion(column, predicted, predicted.distinct());
    file.table.rows >= ENOUGH_ROWS && file.numeric().filter(is_named).any(is_explained)
}

fn could_be_confidence(file: Evidence, column: &Profile, classes: &[String]) -> bool {
    let is_class = |key: String| classes.contains(&key) || polarity(&key).is_some();
    !(file.is_chosen(column)
        || column.is_two_valued() && column.has_key("0")
        || column.name.has_word("risk")
        || column.name.is_logit()
        || subjects(&column.column.name).chain([column.column.name.as_str()]).map(label_key).any(is_class))
}

/// Without a named prediction, the column needs a clearer name or more rows.
fn is_likely(file: Evidence, column: &Profile, is_named_prediction: bool) -> bool {
    let (name, has_rows) = (&column.name, file.table.rows >= ENOUGH_ROWS);
    let is_sole_share =
        || file.likely_scores().all(|score| score.at == column.at) && column.scale().is_within(0.0, 1.0);
    let is_likely = match is_named_prediction {
        true => name.is_output() || has_rows && is_sole_share(),
        false => has_rows && (name.is_confidence() || name.is_output() && is_sole_share()),
    };
    is_likely && could_be_confidence(file, column, &file.classes.keys())
}

fn is_confidence(file: Evidence, column: &Profile, predicted: &Profile, is_named_prediction: bool) -> bool {
    let (name, classes) = (&column.name, &file.classes.all);
    // A rating of confidence has no chance level. Only its name shows it, and that it does not follow the predictions.
    let is_rating = || {
        let is_unrelated = |fit: Fit| (0.15..0.85).contains(&fit.auc);
        name.is_confidence()
            && is_named_prediction
            && column.scale().low >= 0.0
            && (classes.len() > 2 || Fit::of_columns(predicted, column).is_some_and(is_unrelated))
    };
    is_explained_by_conversion(column, predicted, classes.len()) || is_rating()
}

fn is_explained_by_conversion(column: &Profile, predicted: &Profile, classes: usize) -> bool {
    // Rounding can give both classes one score, but not a score that is the confidence in each.
    let is_tie_harmless = || column.scale().low < 0.5 || column.table.rows >= ENOUGH_ROWS;
    let is_explained_raw = || match predicted.distinct() {
        2 => column.separates(predicted) && (is_tie_harmless() || !has_ties(column, predicted)),
        _ => predicted.keys.iter().all(|key| polarity(key) != Some(false)),
    };
    unit(column, predicted, classes).is_some() && (classes > 2 || !is_explained_raw())
}

fn has_ties(column: &Profile, predicted: &Profile) -> bool {
    let (rows, cells) = (0..column.table.rows, &predicted.cells);
    rows.clone()
        .any(|a| rows.clone().any(|b| column.number(a) == column.number(b) && cells.at(a) != cells.at(b)))
}

/// Returns the unit in which the numbers can be the probabilities of the predicted classes.
fn unit(column: &Profile, predicted: &Profile, classes: usize) -> Option<Unit> {
    let (unit, share): (_, fn(f64) -> f64) = match column.scale() {
        scale if scale.is_within(0.0, 1.0) => (Unit::Probability, |value| value),
        scale if scale.is_within(0.0, 100.0) && scale.high > 10.0 => (Unit::Percent, |value| value / 100.0),
        scale if scale.high <= 0.0 => (Unit::LogProbability, f64::exp),
        _ => return None,
    };
    let (cells, chance) = (&predicted.cells, 1.0 / classes.max(2) as f64);
    let (sizes, mut lows) = (cells.sizes(), vec![(0, 1.0f64); cells.keys.len()]);
    for (row, class) in (0..column.table.rows).filter_map(|row| Some((row, cells.at(row)?))) {
        let value = share(column.number(row));
        lows[class] = (lows[class].0 + usize::from(value < chance), lows[class].1.min(value));
    }
    // A threshold other than a half leaves one class below chance, and the other as far above it.
    let has_threshold = matches!(lows[..], [(_, a), (_, b)] if classes <= 2 && a + b >= 1.0 - 1e-9);
    // A language model states its own confidence, so a tenth may be below chance.
    (has_threshold || lows.iter().zip(sizes).all(|(&(low, _), size)| 10 * low <= size)).then_some(unit)
}

/// Finds a confidence's own prediction: the one that shares the most words with it, or else the one just before it.
fn partner<'a>(column: &Profile, predictions: &[&'a Profile<'a>]) -> Option<&'a Profile<'a>> {
    let shared = |predicted: &Profile| {
        predicted.name.words().filter(|&word| column.name.words().any(|own| own == word)).count()
    };
    let others = || predictions.iter().copied().filter(|predicted| predicted.at != column.at);
    let most = others().map(shared).max()?;
    let best = Vec::from_iter(others().filter(|predicted| shared(predicted) == most));
    if best[1..].iter().all(|other| best[0].cells.translation(&other.cells).is_some()) {
        return Some(best[0]);
    }
    best.iter()
        .copied()
        .find(|predicted| predicted.at + 1 == column.at && best.iter().all(|other| other.at + 2 != column.at))
}
