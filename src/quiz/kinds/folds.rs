use super::prelude::*;

pub const KIND: Kind = Kind { id: "folds", title: "Count the rows in cross-validation", draw };

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let (&folds, tested) =
        ([4.0, 5.0, 8.0, 10.0].choose(random)?, 5.0 * f64::from(random.random_range(6..60)));
    let (rows, trained) = (folds * tested, (folds - 1.0) * tested);
    let text = vec![paragraph(format!(
        "A classifier is evaluated by {folds}-fold cross-validation on {rows} rows. On how many rows is each model trained?"
    ))];
    let mistakes = [
        (tested, "That is one fold, on which the model is tested."),
        (rows, "That includes the rows on which the model is tested."),
        (folds * trained, "That adds up the training rows of all the models."),
    ];
    let solution = format!(
        "Each fold has {rows} / {folds} = {tested} rows. A model is tested on one fold, and trained on the other \
         {rows} − {tested} = {trained} rows."
    );
    QuizQuestion::numerical(text, QuizNumber::count(trained, mistakes), 3, solution)
}
