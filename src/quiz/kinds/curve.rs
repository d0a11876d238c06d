use super::prelude::*;
use crate::learn::practice::moves_of;

pub const KIND: Kind = Kind { id: "curve", title: "Build a ROC curve", draw };

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    // With equal classes, the shape of the grid gives no choice away.
    let cases = draw_cases(random, 10).filter(|cases| cases.iter().filter(|case| case.1).count() == 5)?;
    let picture = |change: &dyn Fn(Case) -> Case| {
        grid_picture(&Vec::from_iter(cases.iter().copied().map(change)), 260.0)
    };
    // Two neighbours change places, and the tie breaks, in either direction. So the highest curve need not be right.
    let steps = moves_of(&cases);
    let neighbours = Vec::from_iter(
        steps
            .windows(2)
            .filter(|pair| pair[0].1 == pair[1].2 && pair[0].1 != pair[0].2 && pair[1].1 != pair[1].2),
    );
    let (pair, nudge) = (neighbours.choose(random)?, *[-0.01, 0.01].choose(random)?);
    let (high, low) = (pair[0].0, pair[1].0);
    let misordered = |(score, is): Case| {
        (
            if score == high {
                low
            } else if score == low {
                high
            } else {
                score
            },
            is,
        )
    };
    let untied = |(score, is): Case| (score + nudge * f64::from(is), is);
    let order = format!("This curve takes the score {low:.2} before {high:.2}.");
    let tie = "No threshold separates equal scores, so they pass together, as a diagonal.";
    let [two_steps, both] = [
        format!("This curve takes the tie as two steps. {tie}"),
        format!("{order} It also breaks the tie. {tie}"),
    ];
    let choices = vec![
        (
            picture(&|case| case)?,
            "Each positive is a move up, each negative a move right, and the tie is a diagonal.",
        ),
        (picture(&misordered)?, &order),
        (picture(&untied)?, &two_steps),
        (picture(&|case| untied(misordered(case)))?, &both),
        match random.random() {
            true => (
                picture(&|(score, is)| (1.0 - score, is))?,
                "This curve starts from the lowest score. Start from the highest.",
            ),
            false => (
                picture(&|(score, is)| (score, !is))?,
                "This curve swaps the axes. A positive case is a move up.",
            ),
        },
    ];
    let text = vec![
        cases_table(&cases),
        paragraph("A higher score suggests a positive case. Which is the ROC curve?"),
    ];
    let solution =
        format!("Take the cases from the highest score to the lowest. The moves are: {}.", moves(&cases));
    QuizQuestion::multiple_choice(random, text, choices, solution)
}
