//! These measures and tests say how far a model's probabilities are from the observed shares.

use super::fit::{INTERCEPT, LogOdds, SLOPE, decile_bins, isotonic};
use crate::analyses::prelude::*;
use crate::model::formatted_number::FormattedNumber;
use crate::stats::logistic::{Fit, Vector, expit, logit};
use crate::stats::probabilities::{check_probabilities, observations};
use crate::stats::ratio;
use crate::stats::tails::normal_quantile;
use crate::text::words::{capitalised, quoted};

pub const CALIBRATION: OptionName = OptionName("calibration");

const VAN_CALSTER: Source = Source {
    citation: "Van Calster et al. 2019",
    reference: "Van Calster B, McLernon DJ, van Smeden M, et al. BMC Med 2019;17:230.",
};

pub fn is_reported(call: &Call) -> bool {
    call.has(CALIBRATION) || call.is_for_paper && call.settings.are_probabilities
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Calibration {
    pub model: usize,
    level: f64,
}

type Estimate = (Value, Option<Interval>);

#[derive(Serialize, Deserialize)]
pub struct CalibrationResult {
    /// These follow the order of [`MEASURES`].
    estimates: Vec<Estimate>,
    observed: f64,
    predicted: f64,
    certain_cases: f64,
    /// These cases have a score of exactly 0 or 1, and the other outcome.
    impossible_cases: f64,
    /// Each point has a probability, the smoothed share of positives there, and the ends of its interval.
    pub curve: Vec<[f64; 4]>,
    /// Each decile has its mean probability and its share of positives.
    pub deciles: Vec<(f64, f64)>,
}

/// Each measure has its JSON field, its name, and its ideal value.
const MEASURES: [(&str, &str, &str); 10] = [
    ("oe_ratio", "Observed over expected (O:E)", "1"),
    ("intercept", "Calibration intercept", "0"),
    ("slope", "Calibration slope", "1"),
    ("brier", "Brier score", "0"),
    ("miscalibration", "Brier: miscalibration", "0"),
    ("discrimination", "Brier: discrimination", "high"),
    ("uncertainty", "Brier: uncertainty", ""),
    ("scaled_brier", "Scaled Brier score", "1"),
    ("log_loss", "Log loss", "0"),
    ("ece", "Expected calibration error (ECE)", "0"),
];

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CalibrationView {
    model: usize,
    sentence: String,
    rows: Vec<CalibrationRow>,
    notes: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CalibrationRow {
    name: &'static str,
    /// The value has its interval, if there is one.
    value: String,
    ideal: &'static str,
}

impl CalibrationResult {
    fn estimate(&self, field: &str) -> Estimate {
        self.estimates[MEASURES.iter().take_while(|it| it.0 != field).count()]
    }

    /// Returns the estimate if its interval excludes the ideal value.
    fn departure(&self, field: &str, ideal: f64) -> Option<f64> {
        let (value, interval) = self.estimate(field);
        value.ok().filter(|_| interval.is_some_and(|[low, high]| !(low..=high).contains(&ideal)))
    }

    pub fn text(&self, field: &str) -> String {
        FormattedNumber::new(self.estimate(field).0, decimal).text_or("undefined").into()
    }
}

impl Analysis for Calibration {
    type Output = CalibrationResult;
    type View = CalibrationView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let is_asked = match scope {
            Scope::Screen => true,
            Scope::Report(call) => is_reported(call),
        };
        let models = context.with_probabilities().filter(|_| is_asked);
        models.map(|model| Self { model: model.index, level: context.settings.level }).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<CalibrationResult> {
        let (sweep, summary) =
            (&rows.evaluation.sweeps[self.model], &rows.evaluation.summary.models[self.model]);
        check_probabilities(sweep)?;
        let (c, log_odds) = (sweep.confusion(0), LogOdds::new(observations(sweep)));
        let [predicted, brier, log_loss] = observations(sweep)
            .map(|it| [it.x * it.cases(), it.squared_error(it.x), it.log_loss()])
            .fold([0.0; 3], |sums, terms| std::array::from_fn(|at| sums[at] + terms[at]))
            .map(|sum| sum / c.total());
        let best =
            isotonic(observations(sweep)).iter().map(|it| it.squared_error(it.observed())).sum::<f64>()
                / c.total();
        let (observed, bins) = (c.positives() / c.total(), decile_bins(sweep, summary.has_weights));
        let ece = bins.iter().map(|it| (it.observed() - it.x).abs() * it.cases()).sum::<f64>() / c.total();
        let uncertainty = observed * (1.0 - observed);
        let z = summary.independence.ok().map(|()| normal_quantile(self.level));
        let wald = |fit: Value<Fit>, term: &Vector| {
            let found = fit.map(|fit| fit.predict(term));
            (
                found.map(|it| it.0),
                found.ok().zip(z).map(|((value, error), z)| [value - z * error, value + z * error]),
            )
        };
        let oe_ratio = ratio(observed, predicted, Undefined("every score is 0"));
        let scaled = ratio(uncertainty - brier, uncertainty, Undefined("there is only one class"));
        let rest = [
            Ok(brier),
            Ok(brier - best),
            Ok(uncertainty - best),
            Ok(uncertainty),
            scaled,
            Ok(log_loss),
            Ok(ece),
        ];
        let mut estimates =
            vec![(oe_ratio, None), wald(log_odds.in_the_large(), &INTERCEPT), wald(log_odds.line(), &SLOPE)];
        estimates.extend(rest.map(|value| (value, None)));
        let [from, to] =
            [0.002, 0.998].map(|share| expit(log_odds.quantile(share)).clamp(1e-12, 1.0 - 1e-12));
        let curve = log_odds.spline().map(|spline| {
            let point = |probability: f64| {
                let (fitted, error) = spline(logit(probability));
                let [middle, low, high] =
                    [0.0, -1.0, 1.0].map(|side| expit(fitted + side * z.unwrap_or(0.0) * error));
                [probability, middle, low, high]
            };
            (0..=100).map(|at| point(from + (to - from) * f64::from(at) / 100.0)).collect()
        });
        let certain = observations(sweep).filter(|it| it.x == 0.0 || it.x == 1.0);
        let certain_cases = certain.fold(0.0, |sum, it| sum + it.cases());
        let impossible_cases = observations(sweep)
            .filter(|scored| scored.x == 0.0 || scored.x == 1.0)
            .fold(0.0, |sum, scored| sum + scored.squared_error(scored.x));
        let deciles = bins.iter().map(|it| (it.x, it.observed())).collect();
        Ok(CalibrationResult {
            estimates,
            observed,
            predicted,
            certain_cases,
            impossible_cases,
            curve: curve.unwrap_or_default(),
            deciles,
        })
    }

    fn view(&self, result: &CalibrationResult, context: Context) -> CalibrationView {
        let row = |((_, name, ideal), &(value, interval)): (_, &Estimate)| CalibrationRow {
            name,
            value: with_interval(FormattedNumber::new(value, decimal).text, interval, decimal),
            ideal,
        };
        let certain = format!(
            "The intercept and the slope leave out {} with a score of exactly 0 or 1.",
            context.cases(result.certain_cases)
        );
        let notes = [
            (result.certain_cases > 0.0).then_some(certain),
            context
                .model(self.model)
                .summary
                .independence
                .err()
                .map(|why| format!("There are no intervals, because {}.", why.0)),
            context
                .settings
                .params
                .prevalence
                .map(|_| "Calibration does not use the assumed prevalence.".into()),
        ];
        CalibrationView {
            model: self.model,
            sentence: self.sentence(result, context),
            rows: MEASURES.into_iter().zip(&result.estimates).map(row).collect(),
            notes: notes.into_iter().flatten().collect(),
        }
    }

    fn write(&self, result: Value<CalibrationResult>, context: Context, draft: &mut Draft) {
        let Ok(result) = result else { return };
        let (name, section) = (context.model(self.model).name, Section::Curve(self.model));
        let CalibrationView { sentence, rows, notes, .. } = self.view(&result, context);
        let fields = &mut draft.model(self.model)["calibration"];
        for ((field, ..), (value, interval)) in MEASURES.into_iter().zip(&result.estimates) {
            fields[field] = number_json(value.ok());
            if ["intercept", "slope"].contains(&field) {
                fields[format!("{field}_ci")] = json!(interval);
            }
        }
        if result.certain_cases > 0.0 {
            draft.warnings.push(
                Warning::new(WarningCode::CertainScores, format!("{}: {}", quoted(name), notes[0]))
                    .about(name),
            );
        }
        if result.departure("intercept", 0.0).or(result.departure("slope", 1.0)).is_some()
            || result.impossible_cases > 0.0
        {
            draft.warnings.push(Warning::new(WarningCode::Miscalibrated, &sentence).about(name));
        }
        rows.iter().for_each(|row| draft.text.add(section, table_line(row.name, "", &row.value)));
        [&sentence].into_iter().chain(&notes).for_each(|it| draft.text.add(section, format!("  {it}")));
        rows[..4].iter().for_each(|row| draft.estimate(section, row.name, &row.value));
        let stated = |field: &str, name: &str| {
            let (value, interval) = result.estimate(field);
            let interval = interval.map(|it| format!(" ({} CI {})", level(self.level), range(it, decimal)));
            Some(format!("{name} was {}{}", decimal(value.ok()?), interval.unwrap_or_default()))
        };
        let named = [
            ("intercept", "the calibration intercept"),
            ("slope", "the slope"),
            ("brier", "the Brier score"),
        ];
        let stated = listed(named.into_iter().filter_map(|(field, name)| stated(field, name)).collect());
        draft.results.add(section, format!("{sentence} {}.", capitalised(&stated)));
        notes.into_iter().for_each(|note| draft.results.add(section, note));
        let method = format!(
            "calibration was assessed by the ratio of observed to expected events (O:E), and by the intercept \
            and slope of logistic regressions on the log odds ({}).",
            draft.cite(&VAN_CALSTER)
        );
        draft.methods.add(section, method);
    }
}

impl Calibration {
    fn sentence(&self, result: &CalibrationResult, context: Context) -> String {
        let (name, positive) = (context.short_name(self.model), &context.evaluation.summary.positive_noun);
        let [predicted, observed] = [result.predicted, result.observed].map(percent);
        let means = format!(
            "it predicted {predicted} on average, and {observed} were {positive} (O:E {})",
            result.text("oe_ratio")
        );
        let (intercept, slope) = (result.departure("intercept", 0.0), result.departure("slope", 1.0));
        let spread = slope.map(|slope| {
            let fault = match slope {
                ..=0.0 => "in the wrong direction",
                ..1.0 => "too extreme",
                _ => "too moderate",
            };
            format!("{fault} (slope {})", decimal(slope))
        });
        let way = intercept.map(|it| if it > 0.0 { "too low" } else { "too high" });
        let is_tested = ["intercept", "slope"].iter().all(|field| result.estimate(field).1.is_some());
        match (way, spread) {
            (Some(way), Some(spread)) => {
                format!("The probabilities of {name} were {way}: {means}. They were also {spread}.")
            }
            (Some(way), None) => format!("The probabilities of {name} were {way}: {means}."),
            (None, Some(spread)) => format!("The probabilities of {name} were {spread}; {means}."),
            (None, None) if result.impossible_cases > 0.0 => {
                format!(
                    "The probabilities of {name} were too extreme: {} had a score of exactly 0 or 1, and the other outcome; {means}.",
                    context.cases(result.impossible_cases)
                )
            }
            (None, None) if is_tested => {
                format!("The intercept and slope showed no miscalibration of {name}: {means}.")
            }
            (None, None) => format!("The calibration of {name} could not be fully tested; {means}."),
        }
    }
}
