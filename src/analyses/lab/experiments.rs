//! Each of the lab's questions is one experiment: an estimate, a learning curve, or out-of-fold scores.

use crate::analyses::prelude::*;
use crate::input::build::cases::id_of;
use crate::learn::features::{check_features, has_features};
use crate::learn::lab::{Design, Experiment, LabJob, MOST_FEATURES, MOST_ROWS, SIZES, THRESHOLDS};
use crate::learn::learner::Learner;
use crate::model::rows::population;
use crate::stats::split::Split;
use crate::text::words::csv_quoted;

const DRAWN_SPLITS: usize = 10;
const DRAWN_ROWS: usize = 80;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Lab {
    experiment: Experiment,
    seed: u32,
}

#[derive(Serialize, Deserialize)]
pub enum LabResult {
    Estimate(Estimate),
    /// Each threshold has a learning curve.
    Learning(Vec<Vec<LearningPoint>>),
    /// The out-of-fold scores are a CSV file, which the explorer then opens.
    OutOfFold(String),
}

/// An extent holds the lowest value, the mean and the highest value over the repeats.
type Extent = [f64; 3];

#[derive(Serialize, Deserialize)]
pub struct Repeats {
    pub accuracies: Vec<f64>,
    pub recalls: Vec<f64>,
    /// These are the extents of accuracy, of recall, and of the share of positives among the test rows.
    extents: [Extent; 3],
}

#[derive(Serialize, Deserialize)]
pub struct Estimate {
    pub design: Design,
    /// Each threshold has its repeats.
    pub repeats: Vec<Repeats>,
    tested_share: f64,
    /// For the first splits, each of a selection of rows has its copies in training and whether it is tested.
    pub splits: Vec<Vec<(u32, bool)>>,
    pub drawn_positives: usize,
    pub tested_positives: Vec<u32>,
}

#[derive(Serialize, Deserialize)]
pub struct LearningPoint {
    pub rows: f64,
    test_rows: f64,
    pub training: Extent,
    pub held_out: Extent,
}

/// An estimate has one sentence and one set of lesson variables. A learning curve has one of each for every size.
#[derive(Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LabView {
    sentences: Vec<String>,
    variables: Vec<Vec<(String, String)>>,
    tested_positives: Vec<u32>,
    csv: String,
    /// These are the training sizes of a learning curve.
    sizes: Vec<f64>,
}

impl Analysis for Lab {
    type Output = LabResult;
    type View = LabView;
    type Job = LabJob;

    fn job(&self, rows: &RowEvaluation) -> Value<Option<LabJob>> {
        Ok(Some(self.set_up(rows)?.0))
    }

    fn compute(&self, rows: &RowEvaluation, replicates: &[f64]) -> Value<LabResult> {
        let (job, cases) = self.set_up(rows)?;
        let repeats = replicates.as_chunks().0;
        Ok(match &self.experiment {
            &Experiment::Estimate(_, design) => LabResult::Estimate(estimate(&job, design, repeats)?),
            Experiment::Learning(_) => LabResult::Learning(
                (0..THRESHOLDS).map(|at| learning(&job, &at_threshold(repeats, at))).collect(),
            ),
            Experiment::OutOfFold(learners) => {
                LabResult::OutOfFold(out_of_fold(rows, &cases, learners, replicates))
            }
        })
    }

    fn view(&self, result: &LabResult, context: Context) -> LabView {
        let spread = |[low, _, high]: Extent| range([low, high], percent);
        let named = |name: &str, extent: Extent| {
            [(name.into(), percent(extent[1])), (format!("{name}_range"), spread(extent))]
        };
        let mut view = LabView::default();
        match result {
            LabResult::OutOfFold(csv) => view.csv.clone_from(csv),
            LabResult::Estimate(estimate) => {
                let own = &estimate.repeats[threshold_index(context)];
                let ([accuracy, recall, test_share], repeats) = (own.extents, own.accuracies.len());
                let over = format!(", from {} over {repeats} repeats", spread(accuracy));
                let over = if repeats > 1 { over.as_str() } else { "" };
                let (title, means) = (estimate.design.words().0, [accuracy[1], recall[1]].map(percent));
                view.sentences.push(format!("{title}: accuracy {}{over}; recall {}.", means[0], means[1]));
                let extents = [("estimate", accuracy), ("recall", recall), ("test_share", test_share)];
                let variables = extents.into_iter().flat_map(|(name, extent)| named(name, extent));
                view.variables
                    .push(variables.chain([("tested".into(), percent(estimate.tested_share))]).collect());
                view.tested_positives.clone_from(&estimate.tested_positives);
            }
            LabResult::Learning(curves) => {
                for &LearningPoint { rows, test_rows, training, held_out } in
                    &curves[threshold_index(context)]
                {
                    view.sizes.push(rows);
                    let [train, test] = [rows, test_rows].map(count);
                    let own = format!("{} on those rows", percent(training[1]));
                    let others =
                        format!("{} on the other {test} (from {})", percent(held_out[1]), spread(held_out));
                    view.sentences.push(format!("Trained on {train} rows: accuracy {own}, and {others}."));
                    let sizes = [("train_rows".into(), train), ("test_rows".into(), test)];
                    let variables = [named("training", training), named("held_out", held_out), sizes];
                    view.variables.push(variables.concat());
                }
            }
        }
        view
    }
}

impl Lab {
    /// Also returns each lab row's index in the dataset.
    fn set_up(&self, rows: &RowEvaluation) -> Value<(LabJob, Vec<u32>)> {
        let (models, first) = (Vec::from_iter(&rows.dataset.models), &rows.dataset.models[0]);
        check_features(rows, &models).and(first.check_resampling())?;
        require(first.scores.len() <= MOST_ROWS, "the lab accepts at most 3,000 rows")?;
        require(models.len() <= MOST_FEATURES, "the lab accepts at most 50 features")?;
        // The rows keep the file's order, so that a stored link or lesson shows the numbers that it was made with.
        let (cases, positives) = rows.cases_by_class(0, |case| has_features(&models, case));
        let fewer = positives.min(cases.len() - positives);
        require(fewer >= 5, "a class has fewer than five rows without missing values")?;
        let features_of = |&case: &u32| models.iter().map(|model| model.scores[case as usize]).collect();
        let features = cases.iter().map(features_of).collect();
        let population = population(&first.cases, &cases, positives);
        Ok((LabJob { population, features, experiment: self.experiment.clone(), seed: self.seed }, cases))
    }
}

pub fn threshold_index(context: Context) -> usize {
    (100.0 * context.settings.analyses.lab.threshold).round() as usize
}

fn at_threshold(values: &[[f64; 3]], index: usize) -> Vec<[f64; 3]> {
    values.iter().copied().skip(index).step_by(THRESHOLDS).collect()
}

fn extent(spread: &Spread) -> Value<Extent> {
    Ok([spread.quantile(0.0)?, spread.mean()?, spread.quantile(1.0)?])
}

fn repeats(values: &[[f64; 3]]) -> Value<Repeats> {
    let [accuracies, recalls, shares] =
        [0, 1, 2].map(|at| Spread::new(values.iter().map(|repeat| repeat[at])));
    Ok(Repeats {
        accuracies: accuracies.values().into(),
        recalls: recalls.values().into(),
        extents: [extent(&accuracies)?, extent(&recalls)?, extent(&shares)?],
    })
}

fn estimate(job: &LabJob, design: Design, values: &[[f64; 3]]) -> Value<Estimate> {
    let (rows, positives) = (job.population.rows, job.population.positive_rows);
    let all_splits = (0..(values.len() / THRESHOLDS) as u32).flat_map(|repeat| job.splits(design, repeat));
    let splits = Vec::from_iter(all_splits.take(DRAWN_SPLITS));
    let drawn = Vec::from_iter((0..rows.min(DRAWN_ROWS)).map(|at| at * rows / rows.min(DRAWN_ROWS)));
    let parts =
        |split: &Split| drawn.iter().map(|&row| (split.train[row] as u32, split.test[row] > 0.0)).collect();
    Ok(Estimate {
        design,
        repeats: (0..THRESHOLDS).map(|at| repeats(&at_threshold(values, at))).collect::<Value<_>>()?,
        tested_share: splits.iter().flat_map(|split| &split.test).sum::<f64>() / (splits.len() * rows) as f64,
        splits: splits.iter().map(parts).collect(),
        drawn_positives: drawn.iter().filter(|&&row| row < positives).count(),
        tested_positives: splits
            .iter()
            .map(|split| split.test[..positives].iter().sum::<f64>() as u32)
            .collect(),
    })
}

fn learning(job: &LabJob, fits: &[[f64; 3]]) -> Vec<LearningPoint> {
    let point = |size: usize| {
        let of_size = || fits.iter().skip(size).step_by(SIZES.len());
        let column = |at: usize| extent(&Spread::new(of_size().map(|fit| fit[at]))).ok();
        let (rows, all) = (column(0)?[1].round(), job.population.rows as f64);
        Some(LearningPoint { rows, test_rows: all - rows, training: column(1)?, held_out: column(2)? })
    };
    (0..SIZES.len()).filter_map(point).collect()
}

/// Keeps the order of the file. A row that was left out stays, with no scores, so that it is counted as left out.
fn out_of_fold(rows: &RowEvaluation, cases: &[u32], learners: &[Learner], values: &[f64]) -> String {
    let model = &rows.dataset.models[0];
    let mut scored = vec![(String::new(), vec![String::new(); learners.len()]); model.scores.len()];
    for (fold, scores) in values.chunks(learners.len() * cases.len()).enumerate() {
        for (row, &case) in cases.iter().enumerate().filter(|&(row, _)| !scores[row].is_nan()) {
            let own = scores.iter().skip(row).step_by(cases.len()).map(|&score| plain(score));
            scored[case as usize] = ((fold + 1).to_string(), own.collect());
        }
    }
    let key = Some(&model.cases.key).filter(|key| !key.is_empty());
    let lines = scored.into_iter().enumerate().map(|(case, (fold, scores))| {
        let class = rows.dataset.classes.all.get(usize::from(model.cases.classes[case]));
        let mut cells = vec![csv_quoted(class.map_or("NA", |class| &class.name)), fold];
        cells
            .extend(key.map(|key| csv_quoted(&id_of(&rows.tables[model.table], key, model.cases.row(case)))));
        [cells, scores].concat()
    });
    let mut header = vec!["label".into(), "fold".into()];
    header.extend(key.map(|_| "id".into()));
    header.extend(learners.iter().map(|learner| csv_quoted(&learner.name())));
    [header].into_iter().chain(lines).map(|cells| cells.join(",") + "\n").collect()
}
