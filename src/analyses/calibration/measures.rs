//! These measures and tests say how far a model's probabilities are from the observed shares.

use super::fit::{LogOdds, decile_bins, isotonic};
use super::uncertainty::Estimates;
use crate::analyses::prelude::*;
use crate::model::formatted_number::FormattedNumber;
use crate::stats::logistic::{Observation, PRECISE, expit, logit};
use crate::stats::probabilities::{check_probabilities, observations, scored_sums};
use crate::stats::ratio;
use crate::text::finding::Finding;
use crate::text::words::{capitalised, quoted};

pub const CALIBRATION: OptionName = OptionName("calibration");

const VAN_CALSTER: Source = Source {
    citation: "Van Calster et al. 2019",
    reference: "Van Calster B, McLernon DJ, van Smeden M, et al. Calibration: the Achilles heel of predictive analytics. BMC Med 2019;17:230.",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Calibration {
    pub model: usize,
    level: f64,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Estimate {
    value: Value,
    interval: Option<Interval>,
}

impl Estimate {
    /// Returns the distance from the ideal value, in half-widths of the interval.
    fn distance(self, ideal: f64) -> f64 {
        self.value
            .ok()
            .zip(self.interval)
            .map_or(0.0, |(value, [_, high])| (value - ideal).abs() / (high - value))
    }
}

/// A measure is one row of the table, and one field of the JSON.
struct Measure {
    field: &'static str,
    name: &'static str,
    ideal: &'static str,
    estimate: Estimate,
}

#[derive(Serialize, Deserialize)]
pub struct CalibrationResult {
    oe_ratio: Estimate,
    intercept: Estimate,
    slope: Estimate,
    /// This is the p-value of the test of intercept 0 and slope 1.
    p: Value,
    brier: f64,
    brier_interval: Option<Interval>,
    /// This is the Brier score after an isotonic regression on the same rows.
    best_brier: f64,
    log_loss: f64,
    ece: f64,
    observed: f64,
    predicted: f64,
    cases: f64,
    certain_cases: f64,
    /// These cases have a score of exactly 0 or 1, and the other outcome.
    impossible_cases: f64,
    /// Each point has a probability, the smoothed share of positives there, and the ends of its interval.
    pub curve: Vec<[f64; 4]>,
    /// Each decile has its mean probability and its share of positives.
    pub deciles: Vec<(f64, f64)>,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct CalibrationView {
    model: usize,
    answer: String,
    evidence: String,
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
    fn measures(&self) -> [Measure; 10] {
        let tested = |field, name, ideal, estimate| Measure { field, name, ideal, estimate };
        let plain =
            |field, name, ideal, value| tested(field, name, ideal, Estimate { value, interval: None });
        let (brier, uncertainty) = (self.brier, self.observed * (1.0 - self.observed));
        let scaled = ratio(uncertainty - brier, uncertainty, Undefined("there is only one class"));
        [
            tested("oe_ratio", "Observed over expected (O:E)", "1", self.oe_ratio),
            tested("intercept", "Calibration intercept", "0", self.intercept),
            tested("slope", "Calibration slope", "1", self.slope),
            tested("brier", "Brier score", "0", self.brier_estimate()),
            plain("miscalibration", "Brier: miscalibration", "0", Ok(brier - self.best_brier)),
            plain("discrimination", "Brier: discrimination", "high", Ok(uncertainty - self.best_brier)),
            plain("uncertainty", "Brier: uncertainty", "", Ok(uncertainty)),
            plain("scaled_brier", "Scaled Brier score", "1", scaled),
            plain("log_loss", "Log loss", "0", Ok(self.log_loss)),
            plain("ece", "Expected calibration error (ECE)", "0", Ok(self.ece)),
        ]
    }

    fn brier_estimate(&self) -> Estimate {
        Estimate { value: Ok(self.brier), interval: self.brier_interval }
    }

    pub fn legend(&self) -> String {
        let [ratio, slope] = [self.oe_ratio.value.ok(), self.slope.value.ok()].map(decimal_or_undefined);
        format!("O:E {ratio}, slope {slope}")
    }
}

impl Analysis for Calibration {
    type Output = CalibrationResult;
    type View = CalibrationView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let is_asked = matches!(scope, Scope::Screen) || context.settings.analyses.calibration.is_reported;
        let models = context.with_probabilities().filter(|_| is_asked);
        models.map(|model| Self { model: model.index, level: context.settings.level }).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<CalibrationResult> {
        let (sweep, summary) =
            (&rows.evaluation.sweeps[self.model], &rows.evaluation.summary.models[self.model]);
        check_probabilities(sweep)?;
        let (c, data) = (sweep.confusion(0), observations(sweep));
        let is_certain = |tied: &Observation| tied.x == 0.0 || tied.x == 1.0;
        let [expected, errors, uncertain_loss] = scored_sums(sweep, |tied| {
            [
                tied.x * tied.cases(),
                tied.squared_error(tied.x),
                if is_certain(&tied) { 0.0 } else { tied.log_loss() },
            ]
        });
        let ends = data.first().into_iter().chain(data.iter().skip(1).next_back());
        let certain = Vec::from_iter(ends.copied().filter(is_certain));
        let loss = certain.iter().fold(uncertain_loss, |sum, tied| sum + tied.log_loss());
        let [predicted, brier, log_loss] = [expected, errors, loss].map(|sum| sum / c.total());
        let (blocks, bins) = (isotonic(&data), decile_bins(&data, c.total(), summary.has_weights));
        let log_odds = LogOdds::new(data);
        let best_error: f64 = blocks.iter().map(|block| block.squared_error(block.observed())).sum();
        let gaps: f64 = bins.iter().map(|bin| (bin.observed() - bin.x).abs() * bin.cases()).sum();
        let (observed, in_the_large, line) =
            (c.positives() / c.total(), log_odds.in_the_large(), log_odds.line(PRECISE));
        let estimates = Estimates {
            observed,
            predicted,
            brier,
            log_odds: &log_odds,
            log_likelihood: -uncertain_loss,
            in_the_large,
            line,
        };
        let uncertainty = estimates.uncertainty(&rows.dataset.models[self.model], sweep, self.level);
        let [from, to] =
            [0.002, 0.998].map(|share| expit(log_odds.quantile(share)).clamp(1e-12, 1.0 - 1e-12));
        let curve = log_odds.spline().map(|spline| {
            let point = |probability: f64| {
                let (fitted, error) = spline(logit(probability));
                let [middle, low, high] =
                    [0.0, -1.0, 1.0].map(|side| expit(fitted + side * uncertainty.errors * error));
                [probability, middle, low, high]
            };
            (0..=100).map(|at| point(from + (to - from) * f64::from(at) / 100.0)).collect()
        });
        let oe_ratio = ratio(observed, predicted, Undefined("every score is 0"));
        Ok(CalibrationResult {
            oe_ratio: Estimate { value: oe_ratio, interval: uncertainty.oe_ratio },
            intercept: Estimate {
                value: in_the_large.map(|fit| fit.coefficients[0]),
                interval: uncertainty.intercept,
            },
            slope: Estimate { value: line.map(|fit| fit.coefficients[1]), interval: uncertainty.slope },
            p: uncertainty.p,
            cases: c.total(),
            brier_interval: uncertainty.brier,
            brier,
            best_brier: best_error / c.total(),
            log_loss,
            ece: gaps / c.total(),
            observed,
            predicted,
            certain_cases: certain.iter().fold(0.0, |sum, tied| sum + tied.cases()),
            impossible_cases: certain.iter().fold(0.0, |sum, tied| sum + tied.squared_error(tied.x)),
            curve: curve.unwrap_or_default(),
            deciles: bins.iter().map(|bin| (bin.x, bin.observed())).collect(),
        })
    }

    fn view(&self, result: &CalibrationResult, context: Context) -> CalibrationView {
        let row = |Measure { name, ideal, estimate, .. }| {
            let value = FormattedNumber::new(estimate.value, decimal).text;
            CalibrationRow { name, value: with_interval(value, estimate.interval, decimal), ideal }
        };
        let certain = context.cases(result.certain_cases);
        let certain =
            format!("The intercept and the slope leave out {certain} with a score of exactly 0 or 1.");
        let assumed = context.settings.params.prevalence;
        let notes = [
            (result.certain_cases > 0.0).then_some(certain),
            assumed.map(|_| "Calibration does not use the assumed prevalence.".into()),
        ];
        let Finding { answer, evidence, .. } = self.finding(result, context, Voice::Screen);
        CalibrationView {
            model: self.model,
            answer,
            evidence: capitalised(&evidence),
            rows: result.measures().map(row).into(),
            notes: notes.into_iter().flatten().collect(),
        }
    }

    fn write(&self, result: Value<CalibrationResult>, context: Context, parts: &mut ReportParts) {
        let Ok(result) = result else { return };
        let (name, section) = (context.model(self.model).name, Section::Curve(self.model));
        let CalibrationView { rows, notes, .. } = self.view(&result, context);
        let sentence = self.finding(&result, context, Voice::Screen).sentence;
        let fields = &mut parts.model(self.model)["calibration"];
        for Measure { field, estimate, .. } in result.measures() {
            fields[field] = number_json(estimate.value.ok());
        }
        for Measure { field, estimate, .. } in &result.measures()[..4] {
            fields[format!("{field}_ci")] = json!(estimate.interval);
        }
        fields["p"] = json!(result.p.ok());
        if result.certain_cases > 0.0 {
            let message = format!("{}: {}", quoted(name), notes[0]);
            parts.warnings.push(Warning::new(WarningCode::CertainScores, message).about(name));
        }
        if self.is_rejected(&result) || result.impossible_cases > 0.0 {
            parts.warnings.push(Warning::new(WarningCode::Miscalibrated, &sentence).about(name));
        }
        rows.iter().for_each(|row| parts.text.add(section, table_line(row.name, "", &row.value)));
        parts.print(section, [&sentence].into_iter().chain(&notes));
        rows[..4].iter().for_each(|row| parts.estimate(section, row.name, &row.value));
        let stated = |name: &str, Estimate { value, interval }| {
            Some(format!("{name} was {}", with_ci(value.ok()?, interval, decimal, self.level)))
        };
        let estimates = [
            stated("the O:E ratio", result.oe_ratio),
            stated("the calibration intercept", result.intercept),
            stated("the slope", result.slope),
            stated("the Brier score", result.brier_estimate()),
        ];
        let stated = listed(estimates.into_iter().flatten().collect());
        parts.results.add(
            section,
            format!("{} {}.", self.finding(&result, context, Voice::Paper).sentence, capitalised(&stated)),
        );
        notes.into_iter().for_each(|note| parts.results.add(section, note));
        let method = format!(
            "calibration was assessed by the ratio of observed to expected events (O:E), and by the intercept \
            and slope of logistic regressions on the log odds ({}), with one likelihood-ratio test of \
            intercept 0 and slope 1.",
            parts.cite(&VAN_CALSTER)
        );
        parts.methods.add(section, method);
    }
}

impl Calibration {
    fn is_rejected(&self, result: &CalibrationResult) -> bool {
        result.p.is_ok_and(|p| p < 1.0 - self.level)
    }

    fn finding(&self, result: &CalibrationResult, context: Context, voice: Voice) -> Finding {
        let (name, positive) = (context.short_name(self.model), &context.evaluation.summary.positive_noun);
        let [predicted, observed] = [result.predicted, result.observed].map(percent);
        let ratio = decimal_or_undefined(result.oe_ratio.value.ok());
        let is_tested = result.slope.value.is_ok() && 2.0 * result.certain_cases < result.cases;
        let test = result.p.ok().filter(|_| is_tested).map(|p| voice.p(p));
        // The paper states the ratio with its interval in the next sentence.
        let evidence = match voice {
            Voice::Screen => Some(format!(" (O:E {ratio})")),
            Voice::Paper => {
                test.as_ref().filter(|_| self.is_rejected(result)).map(|p| format!(" (likelihood-ratio {p})"))
            }
        };
        let means = format!(
            "it predicted {predicted} on average, and {observed} were {positive}{}",
            evidence.unwrap_or_default()
        );
        // The test decides whether there is a fault. The intervals, or else the larger distance, say which one.
        let distances = [result.intercept.distance(0.0), result.slope.distance(1.0)];
        let is_named = |at: usize| self.is_rejected(result) && distances[at] >= distances[1 - at].min(1.0);
        let (intercept, slope) = (
            result.intercept.value.ok().filter(|_| is_named(0)),
            result.slope.value.ok().filter(|_| is_named(1)),
        );
        let spread = slope.map(|slope| {
            let fault = match slope {
                ..=0.0 => "in the wrong direction",
                ..1.0 => "too extreme",
                _ => "too moderate",
            };
            format!("{fault} (slope {})", decimal(slope))
        });
        let way = intercept.map(|shift| if shift > 0.0 { "too low" } else { "too high" });
        let also = spread.as_ref().map_or(String::new(), |spread| format!(". They were also {spread}"));
        let were = |fault: &str| format!("The probabilities of {name} were {fault}");
        let (claim, joint, evidence) = match (way, spread, test) {
            (Some(way), ..) => (were(way), ": ", means + &also),
            (None, Some(spread), _) => (were(&spread), "; ", means),
            _ if result.impossible_cases > 0.0 => {
                let cases = context.cases(result.impossible_cases);
                let cause = format!("{cases} had a score of exactly 0 or 1, and the other outcome");
                (were("too extreme"), ": ", format!("{cause}; {means}"))
            }
            (.., Some(p)) => {
                (format!("The intercept and slope showed no miscalibration of {name} ({p})"), ": ", means)
            }
            _ => (format!("The calibration of {name} could not be fully tested"), "; ", means),
        };
        let finding = Finding::joined(claim, joint, evidence + ".");
        let Some(way) = way else { return finding };
        // With many rows even a slight shift is significant, so the answer gives its size.
        Finding {
            answer: format!("{}: {predicted} on average, against {observed} observed.", were(way)),
            evidence: format!("The ratio of observed to expected cases (O:E) was {ratio}{also}."),
            ..finding
        }
    }
}
