//! These kinds ask for the area under the curve.

use super::prelude::*;

pub const FROM_CURVE: Kind = Kind {
    id: "area",
    title: "Find the AUC from a curve",
    draw: |random| {
        let count = random.random_range(10..=13);
        let cases = draw_cases(random, count)?;
        let rule =
            "Count the squares under the curve, and divide by all squares. The diagonal cuts one in half.";
        ask(&cases, grid_picture(&cases, 360.0)?, "What is the area under this ROC curve (AUC)?", Some(rule))
    },
};

pub const FROM_SCORES: Kind = Kind {
    id: "pairs",
    title: "Find the AUC from scores",
    draw: |random| {
        let cases = draw_cases(random, 9)?;
        let question = "A higher score suggests a positive case. What is the area under the ROC curve (AUC)?";
        ask(&cases, cases_table(&cases), question, None)
    },
};

fn ask(cases: &[Case], shown: QuizBlock, question: &str, rule: Option<&str>) -> Option<QuizQuestion> {
    let key = Sample::of_cases(cases, 0.0).key("auc")?;
    let solution = format!("{} Here that is {} = {:.3}.", rule.unwrap_or(&key.rule), key.worked, key.value);
    // The last mistake is about a threshold, and these questions have none.
    let number = QuizNumber::share(key.value, key.mistakes.into_iter().take(4));
    QuizQuestion::numerical(vec![shown, paragraph(format!("{question} {AS_DECIMAL}"))], number, 4, solution)
}
