//! Sets up the lab's experiments on the open file's numeric columns, and says what they found.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::sheet;
use super::study::{Study, population};
use super::view::View;
use crate::learn::lab::{Design, Experiment, Lab, MOST_FEATURES, MOST_ROWS, SIZES};
use crate::learn::learner::Learner;
use crate::stats::interval::Spread;
use crate::stats::{Undefined, Value};
use crate::text::numbers::{self, count, percent, plain};

const DRAWN_SPLITS: usize = 10;
const DRAWN_ROWS: usize = 80;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum LabResult {
    Estimate(Estimate),
    Learning(Vec<LearningPoint>),
    /// As CSV.
    OutOfFold(String),
}

/// Named numbers for a lesson's text.
pub type Facts = Vec<(String, String)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Estimate {
    pub design: Design,
    pub title: String,
    /// One for each repeat.
    pub accuracies: Vec<f64>,
    pub recalls: Vec<f64>,
    pub sentence: String,
    pub facts: Vec<(String, String)>,
    /// For the first splits and an even pick of the rows: its copies in training, and whether it is tested.
    pub splits: Vec<Vec<(u32, bool)>>,
    pub drawn_positives: usize,
    /// The positive rows in each of those splits' test part.
    pub tested_positives: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LearningPoint {
    pub rows: f64,
    /// Lowest, mean and highest accuracy.
    pub training: [f64; 3],
    pub held_out: [f64; 3],
    pub sentence: String,
    pub facts: Vec<(String, String)>,
}

/// With the case that each of the lab's rows is.
pub fn set_up(study: &Study, view: &View, experiment: &Experiment) -> Value<(Lab, Vec<u32>)> {
    let (models, first) = (&study.reading.models, &study.reading.models[0]);
    let is_measured = |case: usize| {
        models.iter().all(|model| model.sample().case(case).is_some_and(|it| it.score.abs() < 1e100))
    };
    let refusal = match () {
        _ if !study.reading.has_positive => Some("no class has been chosen as the positive one"),
        _ if models.iter().any(|model| !Rc::ptr_eq(&model.cases, &first.cases)) => {
            Some("the features must be columns of one table")
        }
        _ if first.cases.weights.is_some() => Some("the learners take no counts or weights"),
        _ if first.scores.len() > MOST_ROWS => Some("the lab takes at most 3,000 rows"),
        _ if models.len() > MOST_FEATURES => Some("the lab takes at most 50 features"),
        _ => None,
    };
    refusal.map_or(Ok(()), |reason| Err(Undefined(reason)))?;
    let (cases, positives) = study.cases_by_class(0, is_measured);
    if positives.min(cases.len() - positives) < 5 {
        return Err(Undefined("a class has fewer than five rows with every feature"));
    }
    let features =
        cases.iter().map(|&case| models.iter().map(|model| model.scores[case as usize]).collect()).collect();
    let population = population(&first.cases, &cases, positives);
    Ok((Lab { population, features, experiment: experiment.clone(), seed: view.plan.seed }, cases))
}

pub fn conclude(study: &Study, view: &View, experiment: &Experiment, values: &[f64]) -> Value<LabResult> {
    let (lab, cases) = set_up(study, view, experiment)?;
    Ok(match experiment {
        &Experiment::Estimate(_, design) => {
            LabResult::Estimate(estimate(&lab, design, values.as_chunks().0)?)
        }
        Experiment::Learning(_) => LabResult::Learning(learning(&lab, values.as_chunks().0)),
        Experiment::OutOfFold(learners) => LabResult::OutOfFold(out_of_fold(study, &cases, learners, values)),
    })
}

fn title(design: Design) -> &'static str {
    match design {
        Design::Training => "Training rows",
        Design::Holdout => "Holdout",
        Design::Subsample => "Subsampling",
        Design::Stratified => "Stratified",
        Design::Over => "Oversampled",
        Design::Under => "Undersampled",
        Design::Kfold => "5-fold",
        Design::Bootstrap => "Bootstrap",
    }
}

/// Lowest, mean and highest.
fn extent(spread: &Spread) -> Value<[f64; 3]> {
    Ok([spread.quantile(0.0)?, spread.mean()?, spread.quantile(1.0)?])
}

fn facts_of(name: &str, [low, mean, high]: [f64; 3]) -> [(String, String); 2] {
    [(name.into(), percent(mean)), (format!("{name}_range"), numbers::range([low, high], percent))]
}

fn estimate(lab: &Lab, design: Design, repeats: &[[f64; 3]]) -> Value<Estimate> {
    let [accuracies, recalls, shares] =
        [0, 1, 2].map(|at| Spread::new(repeats.iter().map(|values| values[at])));
    let (accuracy, recall, rows) = (extent(&accuracies)?, extent(&recalls)?, lab.population.rows);
    let splits: Vec<_> =
        (0..repeats.len() as u32).flat_map(|repeat| lab.splits(design, repeat)).take(DRAWN_SPLITS).collect();
    let drawn: Vec<usize> = (0..rows.min(DRAWN_ROWS)).map(|at| at * rows / rows.min(DRAWN_ROWS)).collect();
    let tested =
        splits.iter().map(|split| split.test.iter().sum::<f64>()).sum::<f64>() / (splits.len() * rows) as f64;
    let mut facts: Facts = [
        facts_of("estimate", accuracy),
        facts_of("recall", recall),
        facts_of("test_share", extent(&shares)?),
    ]
    .concat();
    facts.push(("tested".into(), percent(tested)));
    let over = if repeats.len() > 1 {
        format!(", from {} over {} repeats", facts[1].1, repeats.len())
    } else {
        String::new()
    };
    Ok(Estimate {
        design,
        title: title(design).into(),
        accuracies: accuracies.values().into(),
        recalls: recalls.values().into(),
        sentence: format!(
            "{}: accuracy {}{over}; recall {}.",
            title(design),
            percent(accuracy[1]),
            percent(recall[1])
        ),
        facts,
        splits: splits
            .iter()
            .map(|split| drawn.iter().map(|&row| (split.train[row] as u32, split.test[row] > 0.0)).collect())
            .collect(),
        drawn_positives: drawn.iter().filter(|&&row| row < lab.population.positive_rows).count(),
        tested_positives: splits
            .iter()
            .map(|split| split.test[..lab.population.positive_rows].iter().sum::<f64>() as u32)
            .collect(),
    })
}

fn learning(lab: &Lab, fits: &[[f64; 3]]) -> Vec<LearningPoint> {
    let point = |size: usize| {
        let [rows, training, held_out] = [0, 1, 2].map(|at| {
            extent(&Spread::new(fits.iter().skip(size).step_by(SIZES.len()).map(|fit| fit[at]))).ok()
        });
        let (rows, training, held_out) = (rows?[1].round(), training?, held_out?);
        let (train_rows, test_rows) = (count(rows), count(lab.population.rows as f64 - rows));
        let sentence = format!(
            "Trained on {train_rows} rows: accuracy {} on those, and {} on the other {test_rows} (from {}).",
            percent(training[1]),
            percent(held_out[1]),
            numbers::range([held_out[0], held_out[2]], percent)
        );
        let sizes = [("train_rows".into(), train_rows), ("test_rows".into(), test_rows)];
        let facts = [facts_of("training", training), facts_of("held_out", held_out), sizes].concat();
        Some(LearningPoint { rows, training, held_out, sentence, facts })
    };
    (0..SIZES.len()).filter_map(point).collect()
}

/// In the order of the file. A row that was left out stays, with no scores, so that it is counted as such.
fn out_of_fold(study: &Study, cases: &[u32], learners: &[Learner], values: &[f64]) -> String {
    let model = &study.reading.models[0];
    let mut scored = vec![(String::new(), vec![String::new(); learners.len()]); model.scores.len()];
    for (fold, scores) in values.chunks(learners.len() * cases.len()).enumerate() {
        for (row, &case) in cases.iter().enumerate().filter(|&(row, _)| !scores[row].is_nan()) {
            let own = scores.iter().skip(row).step_by(cases.len()).map(|&score| plain(score));
            scored[case as usize] = ((fold + 1).to_string(), own.collect());
        }
    }
    let rows = scored.into_iter().enumerate().map(|(case, (fold, scores))| {
        let class = study.reading.classes.all.get(usize::from(model.cases.classes[case]));
        let mut cells = vec![sheet::quoted(class.map_or("NA", |class| &class.name)), fold];
        cells.extend(study.whereabouts(0, case).1.map(|id| sheet::quoted(&id)));
        [cells, scores].concat()
    });
    let mut header = vec!["label".into(), "fold".into()];
    header.extend(model.cases.ids.as_ref().map(|_| "id".into()));
    header.extend(learners.iter().map(|learner| learner.name()));
    [header].into_iter().chain(rows).map(|cells| cells.join(",") + "\n").collect()
}
