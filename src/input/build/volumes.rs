//! A period's volume is its number of rows in all the parts that share its budget.

use foldhash::HashMap;

use super::models::Model;

#[derive(Clone, Copy)]
pub struct Volume {
    pub rows: f64,
    /// The dates cover this range of the period, which runs from 0 to 1.
    pub covered: [f64; 2],
}

/// Each period is known by its name.
pub type Volumes = HashMap<String, Volume>;

/// Adds up the rows of one model, which may be spread over several files. Weights do not count.
pub fn volumes<'a>(models: impl IntoIterator<Item = &'a Model>) -> Volumes {
    let mut all = Volumes::default();
    for model in models {
        let Some(periods) = &model.cases.covariates.periods else { continue };
        let (sample, mut rows) = (model.sample(), vec![0.0; periods.names.len()]);
        for case in (0..model.scores.len()).filter(|&case| sample.case(case).is_some()) {
            rows[periods.of_case[case] as usize] += model.cases.count(case);
        }
        for (at, name) in periods.names.iter().enumerate() {
            let Some(name) = name else { continue };
            let [from, to] = periods.covered.get(at).copied().unwrap_or([0.0, 1.0]);
            let known = all.entry(name.clone()).or_insert(Volume { rows: 0.0, covered: [from, to] });
            known.rows += rows[at];
            known.covered = [known.covered[0].min(from), known.covered[1].max(to)];
        }
    }
    all
}
