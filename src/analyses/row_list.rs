//! A row list shows the rows in one cell of the confusion matrix, or those that only one of two models gets right.

use super::mcnemar::Mcnemar;
use super::prelude::*;
use crate::stats::sample::Case;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowList {
    selection: RowSelection,
    /// Only this many rows are listed, in the order of the file.
    most: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum RowSelection {
    Cell { model: usize, step: usize, is_positive: bool, is_predicted_positive: bool },
    Discordant { test: Mcnemar, side: usize },
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowListView {
    pub headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
    total: usize,
}

/// The models' names go into the headings after this one.
const CLASS_HEADING: &str = "True class";

impl RowList {
    fn models(&self) -> &[usize] {
        match &self.selection {
            RowSelection::Cell { model, .. } => std::slice::from_ref(model),
            RowSelection::Discordant { test, .. } => &test.pair,
        }
    }
}

impl Analysis for RowList {
    type Output = RowListView;
    type View = RowListView;
    type Job = ();

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<RowListView> {
        let (first, cases) = (self.models()[0], &rows.dataset.models[self.models()[0]].cases);
        let weight = cases.weights.as_ref().map(|it| if it.are_counts { "Count" } else { "Weight" });
        let headings = [Some("Place"), cases.ids.as_ref().map(|_| "Id"), Some(CLASS_HEADING), weight];
        let headings = headings.into_iter().flatten().map(String::from).collect();
        let mut list = RowListView { headings, rows: Vec::new(), total: 0 };
        let mut add = |case: usize, scored: &[Case]| {
            list.total += 1;
            if list.rows.len() < self.most {
                let (place, id) = rows.place_and_id(first, case);
                let class = shortened(&rows.dataset.classes.all[usize::from(cases.classes[case])].name, 60);
                let row = [Some(place), id, Some(class)].into_iter().flatten();
                let numbers = scored.iter().map(|it| it.score).chain(weight.map(|_| scored[0].weight));
                list.rows.push(row.chain(numbers.map(plain)).collect());
            }
        };
        match self.selection {
            RowSelection::Discordant { ref test, side } => {
                let wanted = [side == 0, side == 1];
                test.visit(rows, |case, right, scored| _ = (right == wanted).then(|| add(case, &scored)))?
            }
            RowSelection::Cell { model, step, is_positive, is_predicted_positive } => {
                let classify = rows.classifier(model, step);
                for case in 0..cases.classes.len() {
                    if let Some((scored, is_predicted)) = classify(case)
                        && (scored.positive, is_predicted) == (is_positive, is_predicted_positive)
                    {
                        add(case, &[scored]);
                    }
                }
            }
        }
        Ok(list)
    }

    fn view(&self, list: &RowListView, context: Context) -> RowListView {
        let (mut list, names) = (list.clone(), self.models().iter().map(|&model| context.short_name(model)));
        let after = list.headings.iter().take_while(|&heading| heading != CLASS_HEADING).count() + 1;
        list.headings.splice(after..after, names);
        list
    }
}
