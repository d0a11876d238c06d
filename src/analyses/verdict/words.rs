//! This module puts a verdict into words, for the page and for the reports.

use super::gain::{Gain, Ruling, TestName};
use super::margin;
use super::measure::Measure;
use super::question::{Outcome, Verdict};
use crate::analyses::comparison::pairs::{compared, name};
use crate::analyses::prelude::*;
use crate::text::numbers::significant;
use crate::text::words::{distinctly_shortened, listed_with, shortened};

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct VerdictView {
    challenger: usize,
    pub verdict: Ruling,
    pub word: &'static str,
    pub headline: String,
    /// The challengers are ranked by this.
    rank: Option<f64>,
    /// These are texts such as "+0.050" and "(95% CI 0.035 to 0.064)". Without a gain, the first gives the reason.
    pub gain: String,
    pub interval: String,
    /// These sentences give the test, and what would decide an open verdict.
    pub test: String,
    /// A slice in which the challenger loses can complete this opening, unless the headline names a loss already.
    pub opening: Option<String>,
    /// The chart of the gains has so many rows.
    rows: usize,
    /// These sentences describe the chart of the gains.
    parts: String,
    pub limits: Vec<String>,
}

/// This holds a verdict with all that its sentences need.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub question: &'a Verdict,
    pub outcome: &'a Outcome,
    pub context: Context<'a>,
}

pub fn short_name(context: Context, model: usize) -> String {
    distinctly_shortened(
        name(context, model),
        compared(context).into_iter().map(|model| name(context, model)),
        40,
    )
}

pub fn group_name(name: &Option<String>) -> String {
    name.as_ref().map_or("no value".into(), |name| shortened(name, 40))
}

/// A level that is corrected for several comparisons is rounded.
pub fn level_text(share: f64) -> String {
    level(1.0 - significant(1.0 - share, 2))
}

impl Words<'_> {
    pub fn names(self) -> [String; 2] {
        self.question.pair.map(|model| short_name(self.context, model))
    }

    pub fn margin(self) -> Option<f64> {
        margin(self.context).ok().flatten()
    }

    pub fn measure(self) -> String {
        self.question.measure.name(self.context.settings.terms)
    }

    pub fn worse_groups(self) -> Vec<String> {
        let worse =
            self.outcome.groups.iter().filter(|(_, gain)| gain.ruling(self.margin()) == Ruling::Worse);
        worse.map(|(name, _)| name.as_ref().map_or("empty".into(), |name| shortened(name, 40))).collect()
    }

    fn claim(self, voice: Voice) -> String {
        let ([baseline, challenger], whole) = (self.names(), &self.outcome.whole);
        match (whole.ruling(self.margin()), whole.gain) {
            (_, Err(_)) => format!("{challenger} cannot be compared with {baseline} by {}", self.measure()),
            (Ruling::Undecided, _) => format!("These data cannot tell {challenger} from {baseline}"),
            (ruling, _) => {
                format!("{challenger} {} {} than {baseline}", voice.tense("is", "was"), ruling.text())
            }
        }
    }

    /// Returns the start of a headline that goes on to say where the challenger loses. One that loses overall has none.
    fn opening(self, voice: Voice) -> Option<String> {
        let subject = match (self.outcome.whole.ruling(self.margin()), self.outcome.whole.gain) {
            (Ruling::Worse, _) | (_, Err(_)) => return None,
            (Ruling::Undecided, _) => format!("{} {} ", self.names()[1], voice.tense("is", "was")),
            _ => String::new(),
        };
        Some(format!("{} overall, but {subject}worse", self.claim(voice)))
    }

    pub fn headline(self, voice: Voice) -> String {
        let (column, worse) =
            (self.context.conditions().groups.clone().unwrap_or_default(), self.worse_groups());
        match (self.opening(voice), worse.len()) {
            (None, _) | (_, 0) => self.claim(voice) + ".",
            (Some(opening), 1 | 2) => {
                format!("{opening} where {column} {} {}.", voice.tense("is", "was"), listed_with(worse, "or"))
            }
            (Some(opening), many) => format!("{opening} in {many} groups by {column}."),
        }
    }

    pub fn interval(self, gain: &Gain) -> Option<String> {
        Some(gain.interval()?.map(|end| self.question.measure.gap_text(end)).join(" to "))
    }

    pub fn test_name(self, gain: &Gain) -> String {
        let summary = &self.context.evaluation.summary.models[self.question.pair[0]];
        let pairing = if self.outcome.is_paired { "paired" } else { "unpaired" };
        match gain.test {
            TestName::CorrectedT => format!("the corrected t-test over {} folds", gain.fold_gains().len()),
            TestName::Delong | TestName::Obuchowski | TestName::Welch => {
                format!("the {pairing} {} test", summary.auc_test())
            }
            TestName::Mcnemar => format!("McNemar's {}test, with Newcombe's interval", summary.adjustment()),
            TestName::Bootstrap => format!(
                "the {pairing} bootstrap{}",
                if summary.has_clusters { " of whole clusters" } else { "" }
            ),
        }
    }

    fn test(self) -> String {
        let (whole, context) = (&self.outcome.whole, self.context);
        let basis = match (self.outcome.is_paired, self.outcome.lacks_rows) {
            (true, true) => format!("On the {} that both scored, by", context.cases(whole.cases)),
            _ => "By".into(),
        };
        let pooled = whole.folds.as_ref().and_then(|folds| folds.as_ref().err());
        let pooled =
            pooled.map_or(String::new(), |reason| format!(" The folds are pooled, because {}.", reason.0));
        let outlook = match whole.cases_needed(self.margin(), self.question.level) {
            Some(cases) => {
                format!(" About {} would decide it, if the gain stayed as it is.", context.cases(cases))
            }
            None if whole.gain == Ok(0.0) && self.margin().is_none() => {
                " With no gain, only a margin could decide it.".into()
            }
            None => String::new(),
        };
        match (whole.gain, whole.uncertainty) {
            (Err(_), _) => String::new(),
            (_, Err(reason)) => format!("There is no test, because {}.", reason.0),
            _ => format!("{basis} {}.{pooled}{outlook}", self.test_name(whole)),
        }
    }

    fn limits(self) -> Vec<String> {
        let (question, Outcome { whole, groups, .. }) = (self.question, self.outcome);
        let (challengers, is_point) =
            (compared(self.context).len() - 1, matches!(question.measure, Measure::Point(_)));
        let scope = match whole.test {
            TestName::CorrectedT => {
                "The test over folds asks which method is better, and allows for training on other rows."
            }
            _ => {
                "The test is about these fitted models on new cases like these. It does not allow for training them again."
            }
        };
        let thresholds = match (question.goals != [None; 2], whole.test) {
            (true, TestName::Bootstrap) => {
                "Each resample chose the thresholds again, but the values were measured on the rows that chose them."
            }
            (true, _) => "The thresholds were chosen on these rows, and the test takes them as fixed.",
            _ => "The verdict holds only at these thresholds.",
        };
        let is_delong = [TestName::Delong, TestName::Obuchowski].contains(&whole.test);
        let untested = groups.iter().filter(|(_, gain)| gain.interval().is_none()).count();
        let limits = [
            Some("The confidence level holds only if the measure and any margin were fixed before the results were seen.".into()),
            Some(scope.into()),
            is_delong.then(|| "DeLong's test does not hold for nested models that were fitted to these same rows.".into()),
            is_point.then(|| thresholds.into()),
            (challengers > 1).then(|| format!("With {challengers} challengers, each interval has the level {} (Bonferroni).", level_text(question.level))),
            (!groups.is_empty()).then(|| {
                let corrected = level_text(question.level_among(groups.len()));
                format!("Each group's interval has the level {corrected} (Bonferroni). A small group may lose without showing it.")
            }),
            (untested > 0).then(|| format!("{untested} of the {} groups could not be tested.", groups.len())),
        ];
        limits.into_iter().flatten().collect()
    }
}

impl VerdictView {
    pub fn new(question: &Verdict, outcome: &Outcome, context: Context) -> Self {
        let (words, whole, measure) =
            (Words { question, outcome, context }, &outcome.whole, question.measure);
        let verdict = whole.ruling(words.margin());
        let rows = super::gains_chart::rows(words);
        Self {
            challenger: question.pair[1],
            verdict,
            word: verdict.text(),
            headline: words.headline(Voice::Screen),
            rank: whole.gain.ok(),
            gain: whole.gain.map_or_else(
                |reason| format!("undefined, because {}", reason.0),
                |gain| measure.gain_text(gain),
            ),
            interval: words
                .interval(whole)
                .map_or(String::new(), |ends| format!("({} CI {ends})", level_text(question.level))),
            test: words.test(),
            opening: words.opening(Voice::Screen).filter(|_| words.worse_groups().is_empty()),
            rows: rows.len(),
            parts: String::from_iter(rows.iter().take(30).filter_map(|row| row.spoken())),
            limits: words.limits(),
        }
    }
}
