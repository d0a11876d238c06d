//! This analysis finds the values of FPR at which two ROC curves cross.

use serde_json::Value as Json;

use super::pairs::chosen_pair;
use crate::analyses::prelude::*;
use crate::model::evaluation::Evaluation;
use crate::stats::regions::{LEAP, Region, regions};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Crossings([usize; 2]);

#[derive(Serialize, Deserialize)]
pub struct CrossingPoints {
    total: usize,
    /// Of very many crossings, only an evenly spaced selection is kept.
    pub fprs: Vec<f64>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CrossingsView {
    sentence: String,
}

/// Returns the regions in which each curve is on top, with the models' indices as the leaders.
pub fn regions_of(evaluation: &Evaluation, pair: [usize; 2]) -> Vec<Region> {
    let all = regions(&evaluation.sweeps[pair[0]], &evaluation.sweeps[pair[1]], LEAP).unwrap_or_default();
    all.into_iter().map(|region| Region { leader: region.leader.map(|side| pair[side]), ..region }).collect()
}

pub fn regions_json(regions: &[Region], context: Context) -> Json {
    let name = |model: usize| &context.settings.models[model].name;
    regions
        .iter()
        .map(|region| json!({ "from": region.from, "to": region.to, "leader": region.leader.map(name) }))
        .collect()
}

impl Analysis for Crossings {
    type Output = CrossingPoints;
    type View = CrossingsView;
    type Job = ();

    /// A report lists the regions under each comparison instead.
    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        Vec::from_iter(chosen_pair(context).filter(|_| matches!(scope, Scope::Screen)).map(Self))
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<CrossingPoints> {
        let mut led = regions_of(&rows.evaluation, self.0);
        led.retain(|region| region.leader.is_some());
        let changes = led.windows(2).filter(|two| two[0].leader != two[1].leader);
        let all = Vec::from_iter(changes.map(|two| two[1].from));
        let fprs = all.iter().copied().step_by(all.len() / 200 + 1).collect();
        Ok(CrossingPoints { total: all.len(), fprs })
    }

    fn view(&self, crossings: &CrossingPoints, context: Context) -> CrossingsView {
        let mut places = Vec::from_iter(crossings.fprs.iter().take(5).map(|&fpr| rate(fpr)));
        places.dedup();
        let sentence = match crossings.total {
            0 => "The curves do not cross.".into(),
            1..=5 => format!("The curves cross at {} {} (×).", context.settings.terms.fpr(), listed(places)),
            many => format!("The curves cross {} times (×). Most crossings are noise.", count(many as f64)),
        };
        CrossingsView { sentence }
    }
}
