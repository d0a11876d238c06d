//! Single rows: those behind a cell of the matrix, and those that only one of two models gets right.

use serde::Serialize;

use super::study::Study;
use super::view::View;
use crate::input::infer::pairing::Pairing;
use crate::stats::interval::{WEIGHTED, mcnemar};
use crate::stats::sample::Case;
use crate::text::numbers::{self, count, p_value, plain};
use crate::text::words::shortened;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowList {
    pub headings: Vec<String>,
    /// The first few, in the order of the file.
    pub rows: Vec<Vec<String>>,
    pub total: usize,
}

impl RowList {
    fn new(study: &Study, view: &View, models: &[usize]) -> Self {
        let (model, mut headings) = (&study.reading.models[models[0]], vec!["Place".to_string()]);
        headings.extend(model.cases.ids.as_ref().map(|_| "Id".into()));
        headings.push("True class".into());
        headings.extend(models.iter().map(|&model| view.short_name(model)));
        headings.extend(
            model.cases.weights.as_ref().map(|it| if it.are_counts { "Count" } else { "Weight" }.into()),
        );
        Self { headings, rows: Vec::new(), total: 0 }
    }

    /// `seen` is the case as each model has it.
    #[inline]
    fn add(&mut self, study: &Study, model: usize, case: usize, seen: &[Case], most: usize) {
        self.total += 1;
        if self.rows.len() < most {
            let ((place, id), cases) = (study.whereabouts(model, case), &study.reading.models[model].cases);
            let class = &study.reading.classes.all[usize::from(cases.classes[case])].name;
            let mut row: Vec<String> =
                [Some(place), id, Some(shortened(class, 60))].into_iter().flatten().collect();
            row.extend(seen.iter().map(|case| plain(case.score)));
            row.extend(cases.weights.as_ref().map(|_| plain(seen[0].weight)));
            self.rows.push(row);
        }
    }
}

/// Each of a model's cases that takes part, and whether it is flagged.
fn judge<'a>(study: &'a Study, view: &View, model: usize) -> impl Fn(usize) -> Option<(Case, bool)> + 'a {
    let sample = study.reading.models[model].sample();
    let threshold = view.models[model].threshold.value(&study.analysis.sweeps[model]).unwrap_or(f64::NAN);
    move |case| {
        sample
            .case(case)
            .map(|it| (it, if sample.lower { it.score <= threshold } else { it.score >= threshold }))
    }
}

pub fn in_cell(study: &Study, view: &View, is_positive: bool, is_flagged: bool, most: usize) -> RowList {
    let (mut list, judge) = (RowList::new(study, view, &[view.selected]), judge(study, view, view.selected));
    for case in 0..study.reading.models[view.selected].scores.len() {
        if let Some((seen, _)) =
            judge(case).filter(|&(seen, flag)| seen.positive == is_positive && flag == is_flagged)
        {
            list.add(study, view.selected, case, &[seen], most);
        }
    }
    list
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Disagreement {
    /// How many cases only the first gets right, and only the second.
    pub only: [f64; 2],
    pub p: Option<f64>,
    pub sentence: String,
    pub lists: [RowList; 2],
}

/// None when the models are unpaired.
pub fn disagreement(study: &Study, view: &View, pair: [usize; 2], most: usize) -> Option<Disagreement> {
    let pairing = Some(study.pairing(pair)).filter(|pairing| **pairing != Pairing::Unpaired)?;
    let [first, second] = pair.map(|model| judge(study, view, model));
    let (mut only, mut lists) = ([0.0; 2], [0, 1].map(|_| RowList::new(study, view, &pair)));
    for case in 0..study.reading.models[pair[0]].scores.len() {
        if let Some(((a, by_a), (b, by_b))) = first(case).zip(pairing.partner(case).and_then(&second))
            && by_a != by_b
        {
            let side = usize::from(by_b == a.positive);
            only[side] += a.weight;
            lists[side].add(study, pair[0], case, &[a, b], most);
        }
    }
    let p = (!study.reading.models[pair[0]].has_weights()).then(|| mcnemar(only[0], only[1]));
    let test = match p {
        Some(p) => format!("McNemar's exact p {}", numbers::equals(&p_value(p))),
        None => format!("no test, because {}", WEIGHTED.0),
    };
    let ([a, b], [of_a, of_b]) = (pair.map(|model| view.short_name(model)), only.map(count));
    Some(Disagreement {
        only,
        p,
        sentence: format!("Cases that only one gets right: {of_a} for {a}, {of_b} for {b} ({test})."),
        lists,
    })
}
