//! Recalibration maps a model's probabilities to better ones. Cross-validation tests each map on other rows.

use super::fit::{LogOdds, isotonic};
use crate::analyses::prelude::*;
use crate::stats::logistic::{Observation, expit, logit};
use crate::stats::probabilities::{check_probabilities, observations};
use crate::stats::split::{DEFAULT_FOLDS, Method, SplitPlan, Splitter};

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
    pub fn fit(data: &[Observation]) -> Self {
        let line =
            LogOdds::new(data.iter().copied()).line().map(|fit| [fit.coefficients[0], fit.coefficients[1]]);
        Self {
            line,
            blocks: isotonic(data.iter().copied()).iter().map(|block| (block.x, block.observed())).collect(),
        }
    }

    pub fn logistic(&self, score: f64) -> Value {
        self.line.map(|[intercept, slope]| {
            expit(intercept + if slope == 0.0 { 0.0 } else { slope * logit(score) })
        })
    }

    pub fn isotonic(&self, score: f64) -> f64 {
        self.blocks[self.blocks.partition_point(|block| block.0 <= score).saturating_sub(1)].1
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
        // A sweep of some rows has the whole sweep's step numbers for its scores.
        let part = |copies: &[f64]| {
            let part = ranked.sweep(0, |row| copies[row]);
            let scored = |tied: Observation| Observation { x: sweep.scores()[tied.x as usize - 1], ..tied };
            Vec::from_iter(observations(&part).map(scored))
        };
        let (splitter, mut sums) = (Splitter::new(&ranked.population, plan), [Ok(0.0); 3]);
        for split in (0..DEFAULT_FOLDS).map(|fold| splitter.split(self.seed, fold)) {
            let train = part(&split.train);
            require(!train.is_empty(), "there are too few rows")?;
            let maps = Maps::fit(&train);
            for tied in part(&split.test) {
                let mapped = [Ok(tied.x), maps.logistic(tied.x), Ok(maps.isotonic(tied.x))];
                for (sum, mapped) in sums.iter_mut().zip(mapped) {
                    *sum = sum.and_then(|sum| Ok(sum + tied.squared_error(mapped?)));
                }
            }
        }
        let briers = sums.map(|sum| sum.map(|sum| sum / sweep.confusion(0).total()));
        Ok(Recalibrated { maps: Maps::fit(&Vec::from_iter(observations(sweep))), briers })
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
