use super::prelude::*;

pub const KIND: Kind = Kind { id: "verdict", title: "Compare two models", draw };

/// All the numbers are drawn in thousandths, so that the printed ones add up.
fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let [auc, gain, own, paired]: [i32; 4] =
        [760..850, -50..50, 28..45, 12..40].map(|range| random.random_range(range));
    if gain.abs() < 5 || (gain.abs() - paired).abs() < 4 {
        return None;
    }
    let text_of = |thousandths: i32| format!("{:.3}", f64::from(thousandths) / 1000.0).replace('-', "−");
    let interval =
        |centre: i32, reach: i32| format!("{} to {}", text_of(centre - reach), text_of(centre + reach));
    let line = |name, centre, reach| row(name, [text_of(centre), interval(centre, reach)]);
    let text = vec![
        paragraph("Two models are tested on the same cases."),
        QuizBlock::Table(vec![
            row("Measure", ["Estimate", "95% confidence interval"]),
            line("AUC of A", auc, own),
            line("AUC of B", auc + gain, own),
            line("Paired difference, B − A", gain, paired),
        ]),
        paragraph("Which conclusion follows at the 5% level, and for the right reason?"),
    ];
    let (is_clear, [ahead, behind]) = (gain.abs() > paired, if gain > 0 { ["B", "A"] } else { ["A", "B"] });
    let shown =
        |model| paragraph(format!("{model} is better, because the interval of the difference excludes 0."));
    let unclear = paragraph("The test cannot tell, because the interval of the difference includes 0.");
    let (side, verdict) = if is_clear {
        ("excludes", format!("{ahead} is better"))
    } else {
        ("includes", "the test cannot tell".into())
    };
    let solution = format!("The interval of B − A, {}, {side} 0. So {verdict}.", interval(gain, paired));
    let mut choices = vec![
        (shown(ahead), solution.as_str()),
        (unclear, &solution),
        (shown(behind), &solution),
        (
            paragraph("The test cannot tell, because the intervals of the two AUCs overlap."),
            "They can overlap although the difference is clear. Both AUCs share the noise of the same cases, which pairing removes.",
        ),
        (
            paragraph(format!("{ahead} is better, because its AUC is higher.")),
            "A higher estimate alone may be noise.",
        ),
        (
            paragraph("The models are equal, because the difference is not significant."),
            "No test shows that two models are equal. An interval that includes 0 also includes real differences.",
        ),
    ];
    choices.swap(0, usize::from(!is_clear));
    QuizQuestion::multiple_choice(random, text, choices, solution.clone())
}
