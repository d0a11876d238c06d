use super::prelude::*;
use crate::learn::practice::Exercise;
use crate::stats::confusion::Cells;

pub const KIND: Kind = Kind { id: "matrix", title: "Fill in a confusion matrix", draw };

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let Exercise { cases, threshold, .. } = Exercise::new(random.random());
    let sample = Sample::of_cases(&cases, threshold);
    let [tp, fn_, fp, tn] = ["tp", "fn", "fp", "tn"]
        .map(|cell| sample.key(cell).map(|key| QuizNumber::count(key.value, key.mistakes)));
    let c = sample.context().selected().confusion;
    let rule = format!("A case is predicted positive if its score is at least {threshold:.2}.");
    Some(QuizQuestion {
        text: vec![cases_table(&cases), paragraph(format!("{rule} Fill in the confusion matrix."))],
        answer: QuizAnswer::Matrix(Cells::new(tp?, fn_?, fp?, tn?)),
        solution: format!(
            "{} cases have a score of at least {threshold:.2}, counting the one that equals it. Their true classes give \
             TP = {} and FP = {}. The other cases give FN = {} and TN = {}.",
            c.predicted_positives(),
            c.tp,
            c.fp,
            c.fn_,
            c.tn
        ),
    })
}
