//! Recalibration maps a model's probabilities to better ones. Cross-validation tests each map on other rows.

use super::fit::{LogOdds, isotonic};
use crate::analyses::prelude::*;
use crate::stats::blocks::{collected, in_blocks};
use crate::stats::logistic::{Observation, expit, logit};
use crate::stats::probabilities::check_probabilities;
use crate::stats::split::{DEFAULT_FOLDS, Method, SplitPlan, Splitter};

/// A map needs only the coefficients, which this gives to about eight digits in one pass over a large sample.
const TOLERANCE: f64 = 1e-4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Recalibration {
    pub model: usize,
    seed: u32,
}

#[derive(Serialize, Deserialize)]
pub struct Maps {
    /// These are the intercept and the slope on the log odds.
    line: Value<[f64; 2]>,
    /// Each block has its lowest score, and the probability that it gives.
    pub blocks: Vec<(f64, f64)>,
}

impl Maps {
    pub fn new(log_odds: &LogOdds, blocks: &[Observation]) -> Self {
        Self {
            line: log_odds.line(TOLERANCE).map(|fit| [fit.coefficients[0], fit.coefficients[1]]),
            blocks: blocks.iter().map(|block| (block.x, block.observed())).collect(),
        }
    }

    pub fn logistic(&self, score: f64) -> Value {
        self.line.map(|line| on_line(line, logit(score)))
    }

    pub fn isotonic(&self, score: f64) -> f64 {
        self.blocks[self.blocks.partition_point(|block| block.0 <= score).saturating_sub(1)].1
    }
}

fn on_line([intercept, slope]: [f64; 2], log_odds: f64) -> f64 {
    expit(intercept + if slope == 0.0 { 0.0 } else { slope * log_odds })
}

/// These are a sweep's scores with their log odds, which all the folds share.
struct Scores<'a> {
    probabilities: &'a [f64],
    log_odds: Vec<f64>,
}

impl<'a> Scores<'a> {
    fn new(probabilities: &'a [f64]) -> Self {
        Self { probabilities, log_odds: collected(probabilities.len(), |at| logit(probabilities[at])) }
    }

    /// Returns the steps that hold some of the slots' weight, from the lowest score up. Each has its index as `x`.
    fn held(amounts: &[f64]) -> Vec<Observation> {
        let steps = &amounts.as_chunks::<2>().0[1..];
        in_blocks(steps.len(), Vec::with_capacity(steps.len()), |mut held, block| {
            // Every step is written, and only those with weight are kept, since a branch would be mispredicted.
            let mut kept = held.len();
            held.resize(kept + block.len(), Observation { x: 0.0, positives: 0.0, negatives: 0.0 });
            for at in block.map(|done| steps.len() - 1 - done) {
                let [negatives, positives] = steps[at];
                held[kept] = Observation { x: at as f64, positives, negatives };
                kept += usize::from(positives + negatives > 0.0);
            }
            held.truncate(kept);
            held
        })
    }

    fn fit(&self, amounts: &[f64]) -> Maps {
        let mut data = Self::held(amounts);
        let mut blocks = isotonic(&data);
        blocks.iter_mut().for_each(|block| block.x = self.probabilities[block.x as usize]);
        in_blocks(data.len(), (), |(), block| {
            data[block].iter_mut().for_each(|tied| tied.x = self.log_odds[tied.x as usize]);
        });
        Maps::new(&LogOdds::of_log_odds(data), &blocks)
    }

    /// Adds the squared errors of the original, the logistic and the isotonic probabilities.
    fn add_errors(&self, sums: [f64; 3], maps: &Maps, amounts: &[f64]) -> [f64; 3] {
        let (data, line) = (Self::held(amounts), maps.line.unwrap_or_default());
        in_blocks(data.len(), sums, |sums, block| {
            let mut later = &maps.blocks[..];
            data[block].iter().fold(sums, |sums, tied| {
                let (score, log_odds) = (self.probabilities[tied.x as usize], self.log_odds[tied.x as usize]);
                // The scores ascend, so each one's block is the last one's or a later one.
                while later.get(1).is_some_and(|next| next.0 <= score) {
                    later = &later[1..];
                }
                let error = |at: usize, mapped: f64| sums[at] + tied.squared_error(mapped);
                [error(0, score), error(1, on_line(line, log_odds)), error(2, later[0].1)]
            })
        })
    }
}

#[derive(Serialize, Deserialize)]
pub struct Recalibrated {
    /// These maps are fitted to all the rows.
    pub maps: Maps,
    /// These are the held-out Brier scores of the original, the logistic and the isotonic probabilities.
    briers: [Value; 3],
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RecalibrationView {
    sentence: String,
    formula: String,
}

impl Analysis for Recalibration {
    type Output = Recalibrated;
    type View = RecalibrationView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let is_allowed = context.settings.are_probabilities || matches!(scope, Scope::Screen);
        let is_asked = context.settings.analyses.calibration.recalibrates && is_allowed;
        let models = context.with_probabilities().map(|model| model.index);
        let models = models.filter(|model| is_asked && scope.models(context).contains(model));
        models.map(|model| Self { model, seed: context.settings.seed }).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<Recalibrated> {
        let (sweep, ranked) = (&rows.evaluation.sweeps[self.model], rows.ranked(self.model));
        check_probabilities(sweep)
            .and(sweep.both_classes())
            .and(rows.dataset.models[self.model].check_resampling())?;
        let plan = SplitPlan { method: Method::Kfold, folds: Some(DEFAULT_FOLDS), ..SplitPlan::default() };
        let (scores, splitter) = (Scores::new(sweep.scores()), Splitter::new(&ranked.population, plan));
        let (mut sums, mut lines) = ([0.0; 3], Ok(()));
        for split in (0..DEFAULT_FOLDS).map(|fold| splitter.split(self.seed, fold)) {
            let [train, test] = [split.train, split.test].map(|copies| ranked.amounts(0, |row| copies[row]));
            let maps = scores.fit(&train);
            require(!maps.blocks.is_empty(), "there are too few rows")?;
            sums = scores.add_errors(sums, &maps, &test);
            if test.iter().any(|&amount| amount > 0.0) {
                lines = lines.and(maps.line.map(drop));
            }
        }
        let [before, logistic, isotonic] = sums.map(|sum| Ok(sum / sweep.confusion(0).total()));
        let maps = scores.fit(&ranked.amounts(0, |row| ranked.count(row)));
        Ok(Recalibrated { maps, briers: [before, lines.and(logistic), isotonic] })
    }

    fn view(&self, found: &Recalibrated, context: Context) -> RecalibrationView {
        let [before, logistic, isotonic] =
            found.briers.map(|brier| brier.map_or("undefined".into(), |brier| format!("{brier:.4}")));
        let sentence = format!(
            "In {DEFAULT_FOLDS}-fold cross-validation, the Brier score of {} went from {before} to {logistic} with logistic \
             recalibration, and to {isotonic} with isotonic regression.",
            context.short_name(self.model)
        );
        let formula = match found.maps.line {
            Ok([a, b]) => format!("Fitted to all the rows: new log odds = {a:.4} + {b:.4} × log odds."),
            Err(reason) => format!("There is no logistic map, because {}.", reason.0),
        };
        RecalibrationView { sentence, formula }
    }

    fn write(&self, found: Value<Recalibrated>, context: Context, parts: &mut ReportParts) {
        let found = match found {
            Ok(found) => found,
            Err(reason) => return parts.not_resampled(context, &[self.model], "recalibration", reason),
        };
        let ([before, logistic, isotonic], line) = (found.briers.map(Result::ok), found.maps.line.ok());
        parts.model(self.model)["recalibration"] = json!({
            "intercept": line.map(|[intercept, _]| intercept), "slope": line.map(|[_, slope]| slope),
            "isotonic": found.maps.blocks,
            "held_out_brier": { "original": before, "logistic": logistic, "isotonic": isotonic },
        });
        let RecalibrationView { sentence, formula } = self.view(&found, context);
        parts.print(Section::Curve(self.model), [&sentence, &formula]);
        let method = "logistic and isotonic recalibrations were compared by their cross-validated Brier scores, which have no intervals.";
        parts.methods.add(Section::Curve(self.model), method);
        parts.results.add(Section::Curve(self.model), sentence);
    }
}
