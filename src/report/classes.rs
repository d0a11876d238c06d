//! A model of more than two classes: its matrix, and each class against the rest.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::analysis::Figure;
use crate::input::infer::models::Model;
use crate::input::infer::per_class::ClassOutput;
use crate::stats::classes::{self, Member};
use crate::stats::confusion::Confusion;
use crate::stats::interval::Spread;
use crate::stats::metric::{Metric, MetricParams};
use crate::stats::sample::{LEFT_OUT, Sample};
use crate::stats::sweep::Sweep;
use crate::stats::{Undefined, Value, ratio, roc};
use crate::text::numbers::{count, decimal, percent};

const NO_SCORES: Undefined = Undefined("there are predicted classes but no scores");

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassReport {
    pub name: String,
    pub rows: String,
    pub dropped: f64,
    pub classes: Vec<ClassFigures>,
    /// Its rows are the true classes.
    pub matrix: Vec<Vec<ClassCell>>,
    /// Also the micro mean of precision, of recall and of F1.
    pub accuracy: Figure,
    /// Of precision, recall, F1 and AUC.
    pub macro_means: [Figure; 4],
    pub hand_till: Figure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassFigures {
    pub name: String,
    /// Without a long start that all the names share.
    pub short: String,
    pub has_rows: bool,
    pub rows: String,
    /// Precision, recall, F1 and AUC.
    pub figures: [Figure; 4],
    /// TP, FN, FP and TN against the rest.
    pub folded: [String; 4],
    pub curve: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClassCell {
    pub count: Figure,
    pub of_row: Figure,
    pub of_column: Figure,
}

fn whole_percent(share: f64) -> String {
    match 100.0 * share {
        0.0 => "0".into(),
        ..0.5 => "<1".into(),
        99.5..100.0 => ">99".into(),
        percent => format!("{percent:.0}"),
    }
}

/// In bytes, and in whole words. One of a few letters does no harm, and counts as none.
fn shared_start(names: &[String]) -> usize {
    let ends = names[0].match_indices([' ', '_', '-', '/', '.', ':']).map(|(at, _)| at + 1);
    let is_shared =
        |&end: &usize| names.iter().all(|name| name.len() > end && name.starts_with(&names[0][..end]));
    ends.take(50).take_while(is_shared).last().filter(|&end| end >= 8).unwrap_or(0)
}

pub fn report(model: &Model) -> Option<ClassReport> {
    let (all, sample) = (model.per_class.as_ref()?, model.sample());
    let rising: Vec<Rc<Vec<f64>>> = match &all.output {
        ClassOutput::Scores(columns) if model.lower => {
            columns.iter().map(|it| Rc::new(it.iter().map(|score| -score).collect())).collect()
        }
        ClassOutput::Scores(columns) => columns.clone(),
        ClassOutput::Predicted(_) => Vec::new(),
    };
    let columns: Vec<&[f64]> = rising.iter().map(|column| column.as_slice()).collect();
    let mut places = [0; 256];
    all.labels
        .iter()
        .enumerate()
        .for_each(|(place, label)| places[usize::from(label.unwrap_or(LEFT_OUT))] = place);
    let member = |row: usize| {
        let weight = sample.case(row).filter(|_| columns.iter().all(|column| !column[row].is_nan()))?.weight;
        Some(Member { row, class: places[usize::from(sample.classes[row])], weight })
    };
    let members: Vec<Member> = (0..sample.scores.len()).filter_map(member).collect();
    let matrix = classes::matrix(&members, all.names.len(), |row| match &all.output {
        ClassOutput::Scores(_) => classes::predicted(&columns, row),
        ClassOutput::Predicted(places) => places[row].into(),
    });
    let folded: Vec<Confusion> =
        (0..matrix.len()).map(|class| classes::one_vs_rest(&matrix, class)).collect();
    let mut truth = vec![LEFT_OUT; sample.scores.len()];
    members.iter().for_each(|member| truth[member.row] = member.class as u8);

    let shared = shared_start(&all.names);
    let formats = [percent, percent, decimal, decimal];
    let figures = |values: [Value; 4]| [0, 1, 2, 3].map(|at| Figure::new(values[at], formats[at]));
    let of_class = |(class, c): (usize, &Confusion)| {
        let against_rest = |&scores| {
            Sweep::new(&Sample { classes: &truth, positive: class as u8, scores, lower: false, ..sample })
        };
        let sweep = columns.get(class).map(against_rest).ok_or(NO_SCORES);
        let [precision, recall, f1] =
            [Metric::Precision, Metric::Tpr, Metric::F1].map(|it| it.of(c, &MetricParams::default()));
        ClassFigures {
            name: all.names[class].clone(),
            short: if shared > 0 {
                format!("…{}", &all.names[class][shared..])
            } else {
                all.names[class].clone()
            },
            has_rows: c.positives() > 0.0,
            rows: count(c.positives()),
            figures: figures([
                precision,
                recall,
                f1,
                sweep.as_ref().map_err(Clone::clone).and_then(|it| roc::auc(it)),
            ]),
            folded: [c.tp, c.fn_, c.fp, c.tn].map(count),
            curve: sweep.map_or(Vec::new(), |sweep| roc::outline(&sweep, 0.003)),
        }
    };
    let classes: Vec<ClassFigures> = folded.iter().enumerate().map(of_class).collect();
    let mean = |at: usize| {
        let values =
            classes.iter().filter(|class| class.has_rows).filter_map(|class| class.figures[at].value);
        Spread::new(values)
            .mean()
            .map_err(|_| if columns.is_empty() { NO_SCORES } else { Undefined("no class has one") })
    };
    let cell = |truth: usize, (predicted, &rows): (usize, &f64)| {
        let share =
            |whole: f64| Figure::new(ratio(rows, whole, Undefined("there are no such rows")), whole_percent);
        let (of_row, of_column) =
            (share(folded[truth].positives()), share(folded[predicted].predicted_positives()));
        ClassCell { count: Figure::new(Ok(rows), count), of_row, of_column }
    };
    let total = folded[0].total();
    let lost = (0..truth.len()).filter(|&row| truth[row] == LEFT_OUT).filter_map(|row| sample.case(row));
    Some(ClassReport {
        name: all.name.clone(),
        rows: format!(
            "{} {} in {} classes",
            count(total),
            if model.has_weights() { "by weight" } else { "rows" },
            matrix.len()
        ),
        dropped: lost
            .fold(model.dropped, |sum, case| sum + if model.has_weights() { 1.0 } else { case.weight }),
        accuracy: Figure::new(
            ratio(folded.iter().map(|c| c.tp).sum(), total, Undefined("there are no rows")),
            percent,
        ),
        macro_means: figures([0, 1, 2, 3].map(mean)),
        hand_till: Figure::new(
            if columns.is_empty() { Err(NO_SCORES) } else { classes::hand_till(&members, &columns) },
            decimal,
        ),
        matrix: matrix
            .iter()
            .enumerate()
            .map(|(truth, row)| row.iter().enumerate().map(|it| cell(truth, it)).collect())
            .collect(),
        classes,
    })
}
