use super::prelude::*;

pub const KIND: Kind = Kind { id: "cost", title: "Compute the cost of the errors", draw };

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let (c, &miss, &alarm) =
        (draw_matrix(random)?, [5.0, 10.0, 20.0, 50.0].choose(random)?, [2.0, 3.0, 4.0].choose(random)?);
    let text = vec![
        paragraph("A classifier has this confusion matrix."),
        matrix_table(c),
        paragraph(format!(
            "A false negative costs {miss}, a false positive costs {alarm}, and a correct prediction costs nothing. \
             What is the total cost?"
        )),
    ];
    let mistakes = [
        (alarm * c.fn_ + miss * c.fp, "That swaps the false negatives and the false positives."),
        (c.fn_ + c.fp, "That counts the errors, but leaves out their costs."),
        (miss * c.fn_, "That leaves out the false positives."),
    ];
    let value = miss * c.fn_ + alarm * c.fp;
    let solution = format!(
        "FN = {0} and FP = {1}, so the total cost is {0} × {miss} + {1} × {alarm} = {value}.",
        c.fn_, c.fp
    );
    QuizQuestion::numerical(text, QuizNumber::count(value, mistakes), 3, solution)
}
