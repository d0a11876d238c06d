use super::prelude::*;
use crate::input::build::Dataset;

pub const KIND: Kind = Kind { id: "crossing", title: "Read crossing curves", draw };

/// Each class has this many cases, and each curve has its corners at these counts of false positives.
const CASES: u32 = 20;
const CORNERS: [u32; 3] = [4, 8, 12];

/// Gives the cases of one class a lower score after each corner.
fn scores(corners: [u32; 3]) -> impl Iterator<Item = f64> {
    (0..CASES).map(move |case| corners.iter().filter(|&&corner| case < corner).count() as f64)
}

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let mut curve = |ranges: [_; 3]| ranges.map(|range: std::ops::Range<u32>| random.random_range(range));
    let mut curves = [curve([10..15, 12..17, 14..18]), curve([6..12, 12..18, 17..20])];
    let [early, late] = curves;
    let rises = curves.iter().all(|curve| curve.is_sorted_by(|a, b| a < b));
    if !rises || early[0] < late[0] + 2 || late[2] < early[2] + 2 {
        return None;
    }
    curves.rotate_left(random.random_range(0..2));
    let (names, share) = (["Model A", "Model B"], |count: u32| f64::from(count) / f64::from(CASES));
    let models = [0, 1].map(|at| (names[at].into(), scores(curves[at]).chain(scores(CORNERS)).collect()));
    let classes = (0..2 * CASES).map(|case| (case < CASES).into()).collect();
    let sample = Sample::new(&Dataset::of_scores(classes, models.into()), None);
    let [a, b] = [0, 1].map(|model| sample.context().model(model).summary.auc.value);
    let aucs = [a?, b?];
    if (aucs[0] - aucs[1]).abs() < 0.01 {
        return None;
    }
    let corner = *[0, 2].choose(random)?;
    let (right, wrong) = if curves[0][corner] > curves[1][corner] { (0, 1) } else { (1, 0) };
    let described = [0, 1].map(|model| {
        let points = [0, 1, 2].map(|at| format!("({}, {})", share(CORNERS[at]), share(curves[model][at])));
        format!("{} has an AUC of {:.3}, and corners at {}.", names[model], aucs[model], points.join(", "))
    });
    let alt = format!("Two ROC curves, made of straight lines. {}", described.join(" "));
    let (limit, winner, loser) = (share(CORNERS[corner]), names[right], names[wrong]);
    let text = vec![
        sample.picture("roc", [400.0, 440.0], alt)?,
        paragraph(format!(
            "The false positive rate may be at most {limit}. Which model can find more of the positives, and why?"
        )),
    ];
    // Each model is named with each reason, so that the wording gives nothing away.
    let higher = |model| paragraph(format!("{model}, because its curve is higher at that rate."));
    let larger = |model| paragraph(format!("{model}, because its AUC is larger."));
    let averages = "The AUC cannot decide this. It averages over all rates, and only one matters here.";
    let choices = vec![
        (higher(winner), "Compare the curves at the rate that you can afford."),
        (higher(loser), "It is higher only on the other side of the crossing."),
        (larger(winner), averages),
        (larger(loser), averages),
        (
            paragraph("Neither, because curves that cross cannot be compared."),
            "They can be compared at any one false positive rate.",
        ),
    ];
    let solution = format!(
        "At a false positive rate of {limit}, {winner} has a true positive rate of {}, and {loser} has {}.",
        share(curves[right][corner]),
        share(curves[wrong][corner])
    );
    QuizQuestion::multiple_choice(random, text, choices, solution)
}
