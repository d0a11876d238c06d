//! Numbered columns must fit the labels no worse than they would in another order, or as separate models.

use super::candidate::Candidate;
use crate::input::build::models::Model;
use crate::input::infer::prelude::*;
use crate::input::reading::ClassScores;

/// Another order is suggested if it raises the z-scores of the classes that it moves by this much, on average.
/// The best of 1,000 columns reaches about 3.2 by chance.
const CLEAR_GAIN: f64 = 4.0;

/// This is a model whose columns are numbered.
struct Numbered<'a> {
    model: &'a Model,
    scores: &'a ClassScores,
    columns: Vec<&'a Profile<'a>>,
}

/// Returns each model of numbered columns whose order the user has not given.
fn numbered(candidate: Candidate<'_>) -> impl Iterator<Item = Numbered<'_>> {
    candidate.dataset.models.iter().filter_map(move |model| {
        let (file, output) = candidate.source(model);
        let Source::ClassScores(scores) = &output.source else { return None };
        let are_numbered = scores.members.iter().all(|member| {
            member.class.is_some() && (scores.is_order_guessed || member.name.parse::<usize>().is_ok())
        });
        let is_stated = model.is_direction_stated
            || file.choices.orders.iter().any(|(_, words)| words.len() == scores.members.len());
        let columns = scores.members.iter().map(|member| &file.profiles[member.column]);
        (are_numbered && !is_stated).then(|| Numbered { model, scores, columns: columns.collect() })
    })
}

/// Of two logits, the one for the negative class cannot rise with the positive class, but a rival model's margin does.
pub fn logits_or_models(candidate: Candidate) -> Option<InputError> {
    numbered(candidate).find_map(|Numbered { model, scores, columns }| {
        let is_unnamed = scores.unit == Unit::Logit
            && !scores.stem.to_lowercase().contains("logit")
            && !scores.stem.ends_with('[');
        let other =
            columns.iter().find(|column| is_unnamed && columns.len() == 2 && column.at != model.column)?;
        let is_positive = |case: usize| Some(model.cases.class(case)? == model.positive);
        Fit::of_rows(model.scores.len(), is_positive, |case| other.number(model.cases.row(case)))
            .filter(|fit| fit.is_above_chance())?;
        let apart = Answer::new("Two models", Choices::of_roles(full_names(&columns), Role::Score));
        let together = Choices { higher: vec![model.key.clone()], ..Choices::default() };
        let question = Question::new([apart, Answer::new("One model's logits", together)]);
        let message = format!(
            "{} are numbered like the logits of two classes, but both rise with the positive class.",
            quoted_names(&columns)
        );
        Some(InputError::ask(message, "Are they two models, or one?", question.about(full_names(&columns))))
    })
}

pub fn check(candidate: Candidate) -> Option<InputError> {
    let classes = &candidate.dataset.classes;
    numbered(candidate).find_map(|Numbered { model, scores, columns }| {
        // Two columns that are named after the classes leave only the direction in doubt.
        (scores.is_order_guessed || columns.len() > 2).then_some(())?;
        let present =
            Vec::from_iter(scores.members.iter().filter_map(|member| member.class.map(usize::from)));
        let z = z_scores(model, &columns, classes.all.len(), scores.unit == Unit::Logit);
        let best = best_order(&z, &present);
        let moved = Vec::from_iter((0..best.len()).filter(|&column| best[column] != present[column]));
        let gain: f64 =
            moved.iter().map(|&column| z[column][best[column]] - z[column][present[column]]).sum();
        (gain > CLEAR_GAIN * moved.len() as f64).then_some(())?;
        let label = candidate.files[model.cases.origin].label()?;
        let answer = |order: &[usize]| {
            let words = Vec::from_iter(order.iter().map(|&class| classes.all[class].name.clone()));
            let text = words.join(", ");
            Answer::new(text, Choices { orders: vec![(label.full_name(), words)], ..Choices::default() })
        };
        let question = Question::new([answer(&best), answer(&present)]).about(full_names(&columns));
        let message = format!(
            "{} fit the labels much better in another order than the sorted order of the classes.",
            quoted_names(&columns)
        );
        Some(InputError::ask(message, "Which classes are they for, in turn?", question))
    })
}

/// Says, for each column and class, by how many standard errors the class's mean score lies above the column's mean.
fn z_scores(model: &Model, columns: &[&Profile], classes: usize, are_logits: bool) -> Vec<Vec<f64>> {
    let cases =
        Vec::from_iter(sampled(model.scores.len()).filter(|&case| model.sample().case(case).is_some()));
    // Logits share an arbitrary number in each row, which would hide their differences.
    let level = |&case: &usize| {
        columns.iter().filter(|_| are_logits).map(|column| column.number(model.cases.row(case))).sum::<f64>()
            / columns.len() as f64
    };
    let levels = Vec::from_iter(cases.iter().map(level));
    let of_column = |column: &&Profile| {
        let values = cases.iter().zip(&levels).map(|(&case, level)| {
            (usize::from(model.cases.classes[case]), column.number(model.cases.row(case)) - level)
        });
        let values = Vec::from_iter(values.filter(|(_, value)| value.is_finite()));
        let mean = values.iter().map(|(_, value)| value).sum::<f64>() / values.len() as f64;
        let variance =
            values.iter().map(|(_, value)| (value - mean).powi(2)).sum::<f64>() / values.len() as f64;
        let mut sums = vec![(0.0, 0.0); classes];
        for (class, value) in values {
            sums[class] = (sums[class].0 + value - mean, sums[class].1 + variance);
        }
        let z = |(sum, variance): (f64, f64)| if variance > 0.0 { sum / variance.sqrt() } else { 0.0 };
        sums.into_iter().map(z).collect()
    };
    columns.iter().map(of_column).collect()
}

/// Gives each column one of the present classes, taking the clearest match first.
fn best_order(z: &[Vec<f64>], present: &[usize]) -> Vec<usize> {
    let mut pairs =
        Vec::from_iter((0..z.len()).flat_map(|column| present.iter().map(move |&class| (column, class))));
    pairs.sort_unstable_by(|a, b| z[b.0][b.1].total_cmp(&z[a.0][a.1]));
    let (mut order, mut is_taken) = (vec![None; z.len()], vec![false; z[0].len()]);
    for (column, class) in pairs {
        if order[column].is_none() && !std::mem::replace(&mut is_taken[class], true) {
            order[column] = Some(class);
        }
    }
    order.into_iter().flatten().collect()
}
