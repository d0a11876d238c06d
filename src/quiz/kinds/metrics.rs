//! These kinds ask for one metric of a confusion matrix.

use super::prelude::*;

pub const RATES: Kind = Kind {
    id: "rates",
    title: "Compute a rate",
    draw: |random| {
        let rates = [
            ("tpr", "true positive rate (recall)"),
            ("fpr", "false positive rate"),
            ("specificity", "specificity"),
        ];
        draw(random, &rates)
    },
};

pub const PRECISION: Kind = Kind {
    id: "precision",
    title: "Compute the precision",
    draw: |random| draw(random, &[("precision", "precision")]),
};

pub const F1: Kind =
    Kind { id: "f1", title: "Compute F1", draw: |random| draw(random, &[("f1", "F1 score")]) };

/// Each metric has its id, and its name in the question.
fn draw(random: &mut Random, metrics: &[(&str, &str)]) -> Option<QuizQuestion> {
    let (matrix, (id, name)) = (draw_matrix(random)?, metrics.choose(random)?);
    let key = Sample::of_matrix(matrix).key(id)?;
    let text = vec![
        paragraph("A classifier has this confusion matrix."),
        matrix_table(matrix),
        paragraph(format!("What is its {name}? {AS_DECIMAL}")),
    ];
    let number = QuizNumber::share(key.value, key.mistakes.clone());
    // No likely mistake may be marked as right. The list also holds the metric itself.
    let confusable = key.mistakes.iter().map(|mistake| (mistake.0 - key.value).abs());
    if confusable.take(MOST_MISTAKES + 1).any(|gap| gap > 1e-12 && gap <= 2.0 * number.tolerance) {
        return None;
    }
    QuizQuestion::numerical(
        text,
        number,
        3,
        format!("{} Here it is {} = {:.3}.", key.rule, key.worked, key.value),
    )
}
