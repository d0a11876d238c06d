//! Models are ranked on the rows that they all scored, so that none gains by skipping the hard cases.

use crate::analyses::prelude::*;
use crate::input::build::pairing::Pairing;
use crate::model::breakdown::with_sample;
use crate::report::parts::Standing;
use crate::stats::sweep::Sweep;

#[derive(Default, Serialize, Deserialize)]
pub struct Standings {
    /// The model with the highest AUC comes first.
    pub models: Vec<Standing>,
    /// The AUCs are those of so many shared rows, if some model has more.
    pub shared_rows: Option<f64>,
}

impl Standings {
    pub fn new(rows: &RowEvaluation, models: &[usize]) -> Self {
        let shared = on_shared_rows(rows, models);
        let auc = |at: usize| match &shared {
            Some(sweeps) => roc::auc(&sweeps[at]).ok(),
            None => rows.evaluation.summary.models[models[at]].auc.value,
        };
        let mut standings =
            Vec::from_iter((0..models.len()).map(|at| Standing { model: models[at], auc: auc(at) }));
        standings.sort_by(|a, b| b.auc.unwrap_or(-1.0).total_cmp(&a.auc.unwrap_or(-1.0)));
        Self { models: standings, shared_rows: shared.map(|sweeps| sweeps[0].confusion(0).total()) }
    }

    /// Says how many rows each model scored, unless they all scored the same number.
    pub fn coverage(&self, context: Context) -> Option<String> {
        let rows = |standing: &Standing| count(context.model(standing.model).confusion.total());
        let differs =
            self.shared_rows.is_some() || self.models.iter().any(|own| rows(own) != rows(&self.models[0]));
        let each = self
            .models
            .iter()
            .take(8)
            .map(|own| format!("{} for {}", rows(own), context.short_name(own.model)));
        let more = if self.models.len() > 8 { ", among others" } else { "" };
        differs
            .then(|| format!("The {} with a score number {}{more}.", context.noun(), listed(each.collect())))
    }
}

/// Returns `None` if the models have the same rows, if some are unpaired, or if they share too few for an AUC.
fn on_shared_rows(rows: &RowEvaluation, models: &[usize]) -> Option<Vec<Sweep>> {
    let (&first, sample) = (models.first()?, |model: usize| rows.dataset.models[model].sample());
    let has_all_cases = |&model: &usize| {
        let own = &rows.dataset.models[model];
        own.dropped == 0.0 && std::rc::Rc::ptr_eq(&own.cases, &rows.dataset.models[first].cases)
    };
    (!models.iter().all(has_all_cases)).then_some(())?;
    let mut shared =
        Vec::from_iter((0..sample(first).scores.len()).filter(|&case| sample(first).case(case).is_some()));
    for &model in &models[1..] {
        let (pairing, own) = (
            Some(rows.pairing([first, model])).filter(|pairing| **pairing != Pairing::Unpaired)?,
            sample(model),
        );
        shared.retain(|&case| pairing.partner(case).and_then(|case| own.case(case)).is_some());
    }
    models.iter().any(|&model| sample(model).cases().count() > shared.len()).then_some(())?;
    let sweep = |&model: &usize| {
        let pairing = rows.pairing([first, model]);
        let cases = Vec::from_iter(shared.iter().filter_map(|&case| Some(pairing.partner(case)? as u32)));
        Some(with_sample(sample(model), &cases, Sweep::new)).filter(|sweep| sweep.both_classes().is_ok())
    };
    models.iter().map(sweep).collect()
}
