//! Will it hold? The goal's choice is made again on training rows, and judged on the rest.

use serde::{Deserialize, Serialize};

use super::analysis::Figure;
use super::metrics::{formatter, short_name};
use super::study::Study;
use super::threshold::shown_at;
use super::view::View;
use crate::stats::goal::{Aim, Goal};
use crate::stats::interval::{Interval, Spread};
use crate::stats::metric::{Metric, MetricParams};
use crate::stats::ranked_rows::RankedRows;
use crate::stats::split::{Balance, Method, Split, SplitPlan};
use crate::stats::{Undefined, Value};
use crate::text::numbers::{self, count, level, percent, plain};

const MOST_SPLITS: u32 = 200_000;
/// The chosen step, then the held-out TPR, FPR and value of the goal's metric.
type Judged = [f64; 4];

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub deck: RankedRows,
    pub plan: SplitPlan,
    goal: Goal,
    stakes: MetricParams,
}

impl Trial {
    pub fn new(study: &Study, view: &View, model: usize) -> Value<Self> {
        study.analysis.sweeps[model].both_classes()?;
        let mut deck = study.deck(model);
        if view.plan.own_folds(&deck.population).is_none() {
            deck.population.folds = None;
        }
        if let Some((groups, folds)) = deck.population.groups.as_ref().zip(deck.population.folds.as_ref()) {
            let mut fold_of = vec![None; groups.len()];
            if groups
                .iter()
                .zip(folds)
                .any(|(&group, fold)| fold_of[group as usize].get_or_insert(fold) != &fold)
            {
                return Err(Undefined(
                    "the file's folds part rows that share an id; give a number of folds to draw new ones",
                ));
            }
        }
        if view.plan.splits(&deck.population) > MOST_SPLITS {
            return Err(Undefined("that would take more than 200,000 splits"));
        }
        if !view.goal.may_end_on_negative(&view.stakes) {
            deck.models[0].merge_runs(false);
            deck.condense();
        }
        Ok(Self { deck, plan: view.plan, goal: view.goal, stakes: view.stakes })
    }

    #[inline(never)]
    pub fn replicate(&self, split: &Split) -> Judged {
        let train = self.deck.sweep(0, |row| split.train[row]);
        let choice = train
            .both_classes()
            .ok()
            .and_then(|_| self.goal.choose(&train, &self.stakes, self.deck.weights.is_some()).ok());
        let Some(choice) = choice else { return [f64::NAN; 4] };
        let step = train.threshold(choice.step).unwrap_or(0.0);
        let test = self.deck.sweep(0, |row| split.test[row]);
        let c = test.confusion(test.step_at(step));
        let [tpr, fpr, value] =
            metrics(&self.goal).map(|metric| metric.of(&c, &self.stakes).unwrap_or(f64::NAN));
        [step, tpr, fpr, value]
    }
}

fn metrics(goal: &Goal) -> [Metric; 3] {
    [Metric::Tpr, Metric::Fpr, goal.aim.metric()]
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Validation {
    pub model: usize,
    pub splits: usize,
    /// In which the training rows met the goal.
    pub used: usize,
    /// TPR, FPR, and the goal's metric if that is another.
    pub measures: Vec<Measure>,
    /// The steps that were chosen, at even quantiles.
    pub steps: Vec<usize>,
    /// Their middle, from the strictest to the most lenient.
    pub middle: [usize; 2],
    pub method: String,
    pub sentences: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Measure {
    pub name: String,
    pub apparent: Figure,
    pub held_out: Figure,
    pub middle: Option<Interval>,
    pub middle_text: String,
    /// Of the splits, at even quantiles.
    pub values: Vec<f64>,
}

fn quantiles(spread: &Spread) -> impl Iterator<Item = f64> {
    let shown = spread.values().len().min(100);
    (0..shown).filter_map(move |at| spread.quantile((at as f64 + 0.5) / shown as f64).ok())
}

pub fn conclude(study: &Study, view: &View, model: usize, values: &[f64]) -> Value<Validation> {
    let (judged, sweep) = (values.as_chunks::<4>().0, &study.analysis.sweeps[model]);
    let column = |at: usize| Spread::new(judged.iter().map(|values| values[at]));
    let chosen = column(0);
    let middle = chosen
        .middle(view.level)
        .map_err(|_| Undefined("no training part could meet the goal"))?
        .map(|step| step as usize);
    let choice = view
        .choice(&study.analysis, model)
        .map_err(|_| Undefined("all the rows together do not meet the goal"));
    let is_rate = matches!(view.goal.aim, Aim::MinTpr | Aim::MaxFpr);
    let measures = (1..).zip(metrics(&view.goal)).take(if is_rate { 2 } else { 3 }).map(|(at, metric)| {
        let (spread, format) = (column(at), formatter(metric));
        let middle = spread.middle(view.level).ok().filter(|_| spread.values().len() > 1);
        Measure {
            name: short_name(metric).into(),
            apparent: Figure::new(
                choice.and_then(|it| metric.of(&sweep.confusion(it.step), &view.stakes)),
                format,
            ),
            held_out: Figure::new(spread.mean(), format),
            middle,
            middle_text: middle
                .map_or("one split has no spread".into(), |middle| numbers::range(middle, format)),
            values: quantiles(&spread).collect(),
        }
    });
    let (measures, used): (Vec<Measure>, _) = (measures.collect(), chosen.values().len());
    let changes =
        measures.iter().map(|it| format!("{} from {} to {}", it.name, it.apparent.text, it.held_out.text));
    let mut sentences = vec![format!(
        "Judging {} on held-out rows takes {}.",
        view.short_name(model),
        crate::text::words::listed(changes.collect())
    )];
    let mut ends = middle.map(|step| shown_at(sweep, step));
    if !sweep.lower() {
        ends.reverse();
    }
    sentences.push(match used {
        1 => format!("The training rows chose {}.", ends[0]),
        _ => format!(
            "The chosen threshold ranges from {} to {} ({}).",
            ends[0],
            ends[1],
            spread_name(used, view.level)
        ),
    });
    if view.goal.aim.has_bound() && used > 1 {
        let (values, is_least) = (column(3), matches!(view.goal.aim, Aim::MinTpr | Aim::MinPrecision));
        let slack = |value: f64| if is_least { value - view.goal.bound } else { view.goal.bound - value };
        let kept = values.values().iter().filter(|&&value| slack(value) >= -1e-12).count() as f64;
        sentences.extend((!values.values().is_empty()).then(|| {
            format!(
                "The held-out rows met the goal in {} of {} splits.",
                count(kept),
                count(values.values().len() as f64)
            )
        }));
    }
    if used < judged.len() {
        sentences.push(format!(
            "Left out: {} splits whose training rows could not meet the goal.",
            count((judged.len() - used) as f64)
        ));
    }
    let steps = quantiles(&chosen).map(|step| step as usize).collect();
    Ok(Validation {
        model,
        splits: judged.len(),
        used,
        measures,
        steps,
        middle,
        method: method(study, view, model, judged.len()),
        sentences,
    })
}

/// With few splits the middle is all of them.
fn spread_name(splits: usize, share: f64) -> String {
    if splits as f64 * (1.0 - share) / 2.0 <= 1.0 + 1e-9 {
        "all splits".into()
    } else {
        format!("middle {} of the splits", level(share))
    }
}

fn method(study: &Study, view: &View, model: usize, splits: usize) -> String {
    let (plan, cases, splits) = (&view.plan, &study.reading.models[model].cases, count(splits as f64));
    let has_own_folds = plan.folds.is_none() && study.analysis.summary.models[model].folds > 1;
    let (kind, share) = (if plan.stratify { "stratified" } else { "plain" }, percent(plan.train_share));
    let mut parts = vec![match plan.method {
        Method::Training => "the training rows themselves".into(),
        Method::Holdout => format!("one {kind} holdout, with {share} for training"),
        Method::Subsample => format!("{splits} {kind} random subsamples, with {share} for training"),
        Method::Kfold if has_own_folds => format!("the file's own {splits} folds"),
        Method::Kfold => {
            format!("{kind} {}-fold cross-validation ({splits} splits)", plan.folds.unwrap_or(5))
        }
        Method::Bootstrap => format!("{splits} {kind} bootstrap samples, each judged out of bag"),
    }];
    parts.extend(plan.balance.map(|balance| match balance {
        Balance::Over => "the rarer class oversampled in training".into(),
        Balance::Under => "the commoner class undersampled in training".into(),
    }));
    parts.extend(
        cases
            .ids
            .as_ref()
            .filter(|ids| ids.repeats > 0)
            .map(|_| "rows that share an id kept together".into()),
    );
    parts.push(format!("seed {}", plain(plan.seed.into())));
    parts.join("; ")
}
