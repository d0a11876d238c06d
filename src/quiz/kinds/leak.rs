use super::prelude::*;

pub const KIND: Kind = Kind { id: "leak", title: "Spot a leak", draw };

/// Each step of a study is worded once without a leak and once with one. Each wording has its explanation.
const STEPS: [[(&str, &str); 2]; 6] = [
    [
        (
            "Patients are assigned at random to the training set or the test set, each with all of their visits.",
            "No patient is on both sides of the split.",
        ),
        (
            "Visits are assigned at random to the training set or the test set, in the same proportions for each class.",
            "One patient's visits land on both sides, so the model can recognise the patient.",
        ),
    ],
    [
        (
            "The features include the treatments that the patient had before the visit.",
            "Earlier treatments are known when the prediction is made.",
        ),
        (
            "The features include the treatments that the patient had in the week after the visit.",
            "Later treatments follow from the outcome, and are not known when the prediction is made.",
        ),
    ],
    [
        (
            "Features are selected by their correlation with the outcome in the training rows, and used for all rows.",
            "The labels of the test rows play no part in the selection.",
        ),
        (
            "Features are selected by their correlation with the outcome in all rows, and used for the training rows.",
            "The labels of the test rows have helped to select the features.",
        ),
    ],
    [
        (
            "The rare class is oversampled with copies of its training rows.",
            "No copy of a test row is used for training.",
        ),
        (
            "The rare class is oversampled with copies of all its rows, which are then dealt to both sets.",
            "The model is tested on copies of rows that it was trained on.",
        ),
    ],
    [
        (
            "Of 50 settings of the model, the one with the best cross-validated AUC on the training set is kept.",
            "The test set plays no part in the tuning.",
        ),
        (
            "Of 50 settings of the model, the one with the best AUC on the test set is kept.",
            "The test set has chosen the model, so its result there is too high.",
        ),
    ],
    [
        (
            "The threshold with the highest F1 on out-of-fold training scores is used on the test set.",
            "The threshold is fixed before the test set is seen.",
        ),
        (
            "The threshold with the highest F1 on the test scores is used on the test set.",
            "The threshold is fitted to the rows that measure it, so F1 is too high.",
        ),
    ],
];

const OUTCOMES: [&str; 5] = ["a stroke", "sepsis", "kidney failure", "a heart attack", "pneumonia"];

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let steps = Vec::from_iter(STEPS.sample(random, 4));
    let (outcome, patients) = (OUTCOMES.choose(random)?, 10 * random.random_range(30..100));
    let text = vec![paragraph(format!(
        "A study predicts at each visit whether a patient will soon have {outcome}. It has several visits from each of \
         {patients} patients, and the model is meant for new patients. Which practice is a data leak?"
    ))];
    let wordings = steps.iter().enumerate().map(|(at, step)| step[usize::from(at == 0)]);
    let choices = wordings.map(|(practice, why)| (paragraph(practice), why)).collect();
    let (practice, why) = steps[0][1];
    let solution = format!(
        "In a leak, the test rows or facts from the future help to build the classifier, so it looks too good. Here it is: “{practice}” {why}"
    );
    QuizQuestion::multiple_choice(random, text, choices, solution)
}
