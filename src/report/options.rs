//! The command's options that shape a report, as the user wrote them.

use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::Error;

use super::analysis::Analysis;
use super::threshold::Threshold;
use super::view::{Hold, View};
use crate::input::cell::Cell;
use crate::input::error::InputError;
use crate::stats::confusion::Cells;
use crate::stats::goal::{Aim, Goal};
use crate::stats::split::{Method, SplitPlan};
use crate::text::words::{counted, quoted};

#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct Options {
    /// One for all models, or one for each.
    pub threshold: Vec<String>,
    pub name: Vec<String>,
    pub goal: Option<String>,
    pub assure: Option<String>,
    pub costs: Option<String>,
    pub cell_weights: Option<String>,
    pub prevalence: Option<String>,
    pub beta: Option<String>,
    pub level: Option<String>,
    pub partial_fpr: Option<String>,
    pub log_fpr: bool,
    pub bootstrap: Option<String>,
    pub seed: Option<String>,
    pub validate: Option<String>,
    pub repeats: Option<String>,
    pub folds: Option<String>,
    pub train_share: Option<String>,
    pub no_stratify: bool,
    pub balance: Option<String>,
}

type Parsed<T> = Result<T, InputError>;

const GOALS: &str = "youden, f1, accuracy, weighted-accuracy, cost, min-tpr=X, max-fpr=X, min-precision=X or max-flagged=X, with X from 0 to 1";

impl Options {
    pub fn view(&self, analysis: &Analysis) -> Parsed<View> {
        self.check_company(analysis)?;
        let mut view = View::starting(analysis);
        let stakes = &mut view.stakes;
        stakes.costs = cells("costs", &self.costs, stakes.costs, -1e9)?;
        stakes.weights = cells("cell-weights", &self.cell_weights, stakes.weights, 0.0)?;
        stakes.prevalence = share("prevalence", &self.prevalence)?;
        let beta = |text: &str| number(text).filter(|beta| (0.0..=100.0).contains(beta));
        stakes.beta = given("beta", &self.beta, "a number from 0 to 100", beta)?.unwrap_or(stakes.beta);
        view.level = share("level", &self.level)?.unwrap_or(view.level);
        view.zoom = given(
            "partial-fpr",
            &self.partial_fpr,
            "above 0 and at most 1, or a range such as 0.1:0.3",
            zoom,
        )?
        .unwrap_or(view.zoom);
        view.log = self.log_fpr;
        view.resamples = whole("bootstrap", &self.bootstrap, 2..=100_000)?.unwrap_or(view.resamples);
        view.plan = self.plan()?;
        if let Some(goal) = given("goal", &self.goal, GOALS, goal)? {
            view.goal = Goal { assure: share("assure", &self.assure)?, ..goal };
            view.hold = Some(Hold::Goal);
        }
        if self.assure.is_some() && view.goal.confidence().is_none() {
            return Err(InputError::new("--assure needs --goal min-tpr=X or --goal max-fpr=X."));
        }
        for (at, model) in view.models.iter_mut().enumerate() {
            model.style = Some(at);
            model.name = self.name.get(at).unwrap_or(&model.name).clone();
            let text = self.threshold.get(at).or(self.threshold.first()).cloned();
            if let Some(threshold) = given("threshold", &text, "a number", Threshold::typed)? {
                model.threshold = threshold;
            }
        }
        view.selected = 0;
        Ok(view.settled(analysis))
    }

    fn plan(&self) -> Parsed<SplitPlan> {
        let (usual, method) =
            (SplitPlan::default(), |text: &str| named(text).filter(|&method| method != Method::Training));
        Ok(SplitPlan {
            method: given("validate", &self.validate, "holdout, subsample, kfold or bootstrap", method)?
                .unwrap_or(usual.method),
            stratify: !self.no_stratify,
            balance: given("balance", &self.balance, "over or under", named)?,
            repeats: whole("repeats", &self.repeats, 1..=100_000)?,
            folds: whole("folds", &self.folds, 2..=1000)?,
            train_share: share("train-share", &self.train_share)?.unwrap_or(usual.train_share),
            seed: whole("seed", &self.seed, 0..=u32::MAX)?.unwrap_or(usual.seed),
        })
    }

    /// An option that would be passed over in silence is refused.
    fn check_company(&self, analysis: &Analysis) -> Parsed<()> {
        let (models, method) = (analysis.sweeps.len(), self.validate.as_deref());
        let for_two_classes = [
            &self.goal,
            &self.costs,
            &self.cell_weights,
            &self.prevalence,
            &self.partial_fpr,
            &self.bootstrap,
        ];
        let needs_positive =
            !self.threshold.is_empty() || for_two_classes.iter().any(|option| option.is_some());
        let shapes_splits = self.repeats.is_some() || self.balance.is_some() || self.no_stratify;
        let message: String = match () {
            _ if needs_positive && !analysis.summary.has_positive => {
                "There are more than two classes, and thresholds need one against the rest. Name it with --positive VALUE.".into()
            }
            _ if !self.name.is_empty() && !analysis.summary.has_positive => "With more than two classes, --name goes with --positive.".into(),
            _ if self.goal.is_some() && !self.threshold.is_empty() => "Give --threshold or --goal, not both.".into(),
            _ if ![0, 1, models].contains(&self.threshold.len()) || ![0, models].contains(&self.name.len()) => {
                format!("There are {}. Give --name once for each, and --threshold once for each or once for all.", counted(models, "model"))
            }
            _ if method.is_some() && self.goal.is_none() => "--validate repeats a goal's choice, so it needs --goal.".into(),
            _ if shapes_splits && method.is_none() => "--repeats, --balance and --no-stratify go with --validate.".into(),
            _ if self.folds.is_some() && method != Some("kfold") => "--folds goes with --validate kfold.".into(),
            _ if self.train_share.is_some() && !matches!(method, Some("holdout" | "subsample")) => {
                "--train-share goes with --validate holdout or subsample.".into()
            }
            _ => return Ok(()),
        };
        Err(InputError::new(message))
    }
}

fn given<T>(
    option: &str,
    text: &Option<String>,
    wanted: &str,
    parse: impl Fn(&str) -> Option<T>,
) -> Parsed<Option<T>> {
    let refusal = |text: &str| InputError::new(format!("--{option} must be {wanted}, not {}.", quoted(text)));
    text.as_deref().map(|text| parse(text).ok_or_else(|| refusal(text))).transpose()
}

fn number(text: &str) -> Option<f64> {
    if let Cell::Number(value) = Cell::read_either(text) { Some(value) } else { None }
}

fn named<T: for<'a> Deserialize<'a>>(text: &str) -> Option<T> {
    T::deserialize(IntoDeserializer::<Error>::into_deserializer(text)).ok()
}

fn share(option: &str, text: &Option<String>) -> Parsed<Option<f64>> {
    given(option, text, "between 0 and 1", |text| number(text).filter(|&share| share > 0.0 && share < 1.0))
}

fn whole(option: &str, text: &Option<String>, range: RangeInclusive<u32>) -> Parsed<Option<u32>> {
    let wanted = format!("a whole number from {} to {}", range.start(), range.end());
    given(option, text, &wanted, |text| text.parse().ok().filter(|number| range.contains(number)))
}

fn zoom(text: &str) -> Option<[f64; 2]> {
    let (from, to) = text.split_once(':').unwrap_or(("0", text));
    Some([number(from)?, number(to)?]).filter(|&[from, to]| from >= 0.0 && to - from >= 1e-9 && to <= 1.0)
}

fn goal(text: &str) -> Option<Goal> {
    let (name, bound) = text.split_once('=').map_or((text, None), |(name, bound)| (name, Some(bound)));
    let aim: Aim = named(name).filter(|aim: &Aim| aim.has_bound() == bound.is_some())?;
    let bound =
        bound.map_or(Some(Goal::default().bound), number).filter(|bound| (0.0..=1.0).contains(bound))?;
    Some(Goal { aim, bound, assure: None })
}

fn cells(option: &str, text: &Option<String>, usual: Cells<f64>, least: f64) -> Parsed<Cells<f64>> {
    let parse = |text: &str| {
        let mut cells = usual;
        for entry in text.split(',') {
            let (name, value) = entry.split_once('=')?;
            *match name.trim().to_lowercase().as_str() {
                "tp" => &mut cells.tp,
                "fn" => &mut cells.fn_,
                "fp" => &mut cells.fp,
                "tn" => &mut cells.tn,
                _ => return None,
            } = number(value).filter(|value| (least..=1e9).contains(value))?;
        }
        Some(cells)
    };
    let wanted = format!(
        "like tp=0,fn=5,fp=1,tn=0, with numbers from {} to 1e9",
        if least < 0.0 { "-1e9" } else { "0" }
    );
    Ok(given(option, text, &wanted, parse)?.unwrap_or(usual))
}
