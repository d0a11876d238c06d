use super::prelude::*;

pub const KIND: Kind = Kind { id: "baseline", title: "Accuracy with a rare class", draw };

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let rows = 100 * random.random_range(4..=30);
    let positives = random.random_range(rows / 50..rows / 6);
    let (negatives, share) = (rows - positives, f64::from(positives) / f64::from(rows));
    let text = vec![paragraph(format!(
        "Of {rows} payments, {positives} are fraud. A classifier predicts that no payment is fraud. \
         What is its accuracy? {AS_DECIMAL}"
    ))];
    let mistakes = [
        (
            0.0,
            "That is the recall. Accuracy also counts the honest payments, which are all predicted correctly.",
        ),
        (share, "That is the share of errors."),
        (0.5, "That is the balanced accuracy, which gives each class the same weight."),
    ];
    let solution = format!(
        "The {negatives} honest payments are predicted correctly, so the accuracy is {negatives} / {rows} = {:.3}. \
         It is high although the classifier finds no fraud.",
        1.0 - share
    );
    QuizQuestion::numerical(text, QuizNumber::share(1.0 - share, mistakes), 3, solution)
}
