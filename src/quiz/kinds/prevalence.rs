use super::prelude::*;
use crate::metrics::Metric;
use crate::stats::confusion::Confusion;

pub const KIND: Kind = Kind { id: "prevalence", title: "Precision at another prevalence", draw };

fn draw(random: &mut Random) -> Option<QuizQuestion> {
    let [sensitivity, specificity] = [70..=98, 80..=98].map(|range| f64::from(random.random_range(range)));
    let prevalence = f64::from(random.random_range(1..=10));
    // With 10,000 people, every count is whole.
    let counts = |prevalence: f64| {
        let (tp, tn) = (prevalence * sensitivity, (100.0 - prevalence) * specificity);
        Confusion::new(tp, 100.0 * prevalence - tp, 100.0 * (100.0 - prevalence) - tn, tn)
    };
    let precision = |prevalence| Metric::Precision.of(&counts(prevalence), &Default::default()).ok();
    let (c, value) = (counts(prevalence), precision(prevalence)?);
    let text = vec![paragraph(format!(
        "A test has a sensitivity of {sensitivity}% and a specificity of {specificity}%. It is used where {prevalence}% of \
         people have the disease. What share of those who test positive have it? {AS_DECIMAL}"
    ))];
    let mistakes = [
        (sensitivity / 100.0, "That is the sensitivity, the share of the sick who test positive."),
        (precision(50.0)?, "That leaves out the prevalence. It holds only if half of the people are sick."),
        (c.tp / c.total(), "That divides by all the people, and not by those who test positive."),
        (c.tp / c.fp, "That divides by the false positives alone."),
    ];
    let solution = format!(
        "Of 10,000 people, {} are sick, and {tp} of those test positive. Of the {} healthy people, {fp} test positive. \
         The precision is {tp} / ({tp} + {fp}) = {value:.3}.",
        c.positives(),
        c.negatives(),
        tp = c.tp,
        fp = c.fp
    );
    QuizQuestion::numerical(text, QuizNumber::share(value, mistakes), 4, solution)
}
