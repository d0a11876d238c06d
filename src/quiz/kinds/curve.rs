use super::prelude::*;

pub const KIND: Kind = Kind { id: "curve", title: "Build a ROC curve", draw };

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    // With equal classes, the shape of the grid gives no choice away.
    let cases = draw_cases(random, 10).filter(|cases| cases.iter().filter(|case| case.1).count() == 5)?;
    let picture =
        |change: fn(Case) -> Case| grid_picture(&Vec::from_iter(cases.iter().copied().map(change)), 260.0);
    let choices = vec![
        (
            picture(|case| case)?,
            "Each positive is a move up, each negative a move right, and the tie is a diagonal.",
        ),
        (
            picture(|(score, is)| (1.0 - score, is))?,
            "This curve starts from the lowest score. Start from the highest.",
        ),
        (picture(|(score, is)| (score, !is))?, "This curve swaps the axes. A positive case is a move up."),
        (
            picture(|(score, is)| (score + 0.01 * f64::from(is), is))?,
            "This curve takes the tied positive first. No threshold separates equal scores, so they pass together.",
        ),
    ];
    let text = vec![
        cases_table(&cases),
        paragraph("A higher score suggests a positive case. Which is the ROC curve?"),
    ];
    let solution =
        format!("Take the cases from the highest score to the lowest. The moves are: {}.", moves(&cases));
    QuizQuestion::multiple_choice(random, text, choices, solution)
}
