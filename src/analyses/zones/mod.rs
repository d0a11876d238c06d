//! A rule-out and a rule-in threshold cut the scores into three zones, of which the middle one is the grey zone.

mod chart;

use super::prelude::*;
use crate::metrics::goal::{Aim, Goal};
use crate::model::bounds::RATE;
use crate::model::score_axis::ScoreAxis;
use crate::model::threshold::shown_at;
use crate::stats::interval::log_interval;
use crate::stats::sweep::Sweep;

pub const DEFINITION: Definition =
    Definition { options: OPTIONS, charts: &[chart("zones", &chart::CHART)], ..Definition::EMPTY };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ZoneSettings {
    /// These are the least sensitivity for ruling out, and the least specificity for ruling in.
    pub goals: Option<[f64; 2]>,
    /// The goals wait here while their part of the page is folded.
    pub folded: Option<[f64; 2]>,
}

impl OwnSettings for ZoneSettings {
    fn is_valid(&self) -> bool {
        self.goals.into_iter().chain(self.folded).flatten().all(|goal| RATE.contain(goal))
    }
}

const RULE_OUT: OptionName = OptionName("rule-out");
const RULE_IN: OptionName = OptionName("rule-in");

const OPTIONS: &[CommandOption] = &[
    RULE_OUT
        .option("X", "a rule-out threshold, with at least this sensitivity")
        .read(|call, text| read(call, 0, text))
        .write(|call| written(call.settings.analyses.zones.goals.map(|goals| goals[0])))
        .only_if(|call| call.has(RULE_IN) || !call.has(RULE_OUT), "goes with --rule-in")
        .for_two_classes(),
    RULE_IN
        .option("X", "a rule-in threshold, with at least this specificity")
        .read(|call, text| read(call, 1, text))
        .write(|call| written(call.settings.analyses.zones.goals.map(|goals| goals[1])))
        .only_if(|call| call.has(RULE_OUT) || !call.has(RULE_IN), "goes with --rule-out"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Zones {
    model: usize,
    goals: [f64; 2],
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ZonesView {
    sentence: String,
    rows: Vec<ZoneRow>,
    /// These are the two thresholds' places on the score axis.
    positions: [f64; 2],
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ZoneRow {
    name: &'static str,
    /// A sentence calls the zone by this adjective.
    #[serde(skip)]
    adjective: &'static str,
    scores: String,
    positives: String,
    negatives: String,
    share: String,
    likelihood_ratio: String,
}

const NAMES: [&str; 3] = ["Rule out", "Grey zone", "Rule in"];
const ADJECTIVES: [&str; 3] = ["rule-out", "grey", "rule-in"];

fn read(call: &mut Call, side: usize, text: &str) -> Parsed {
    set(&mut call.settings.analyses.zones.goals.get_or_insert_default()[side], RATE.parse(text)?)
}

/// Returns the positives and the negatives in each zone. Thresholds that overlap leave no grey zone.
fn counts(sweep: &Sweep, [out, rule_in]: [usize; 2]) -> [(f64, f64); 3] {
    let edges = [sweep.last(), out.max(rule_in), rule_in, 0].map(|step| sweep.tp_fp(step));
    std::array::from_fn(|zone| (edges[zone].0 - edges[zone + 1].0, edges[zone].1 - edges[zone + 1].1))
}

impl Zones {
    pub fn of(context: Context, model: usize) -> Option<Self> {
        context.settings.analyses.zones.goals.map(|goals| Self { model, goals })
    }

    /// The steps need only the sweep, so the page finds them itself while a handle is dragged.
    pub fn steps(&self, sweep: &Sweep) -> Value<[usize; 2]> {
        sweep.both_classes()?;
        let step =
            |(aim, bound)| Goal { aim, bound, assure: None }.choose(sweep, &Default::default(), Ok(()));
        let goals = [(Aim::MinTpr, self.goals[0]), (Aim::MinSpecificity, self.goals[1])];
        Ok(goals.map(|goal| step(goal).map_or(0, |choice| choice.step)))
    }

    /// Returns each zone's likelihood ratio, and its interval by the log method.
    fn ratios(&self, steps: [usize; 2], context: Context) -> [(Option<f64>, Option<Interval>); 3] {
        let model = context.model(self.model);
        let (all_positives, all_negatives) = model.sweep.totals();
        counts(model.sweep, steps).map(|(positives, negatives)| {
            let ratio = (negatives > 0.0).then(|| positives * all_negatives / (negatives * all_positives));
            let variance = 1.0 / positives - 1.0 / all_positives + 1.0 / negatives - 1.0 / all_negatives;
            let tested = ratio.filter(|_| model.summary.independence.is_ok());
            (ratio, tested.and_then(|ratio| log_interval(ratio, variance, context.settings.level)))
        })
    }
}

impl Analysis for Zones {
    type Output = [usize; 2];
    type View = ZonesView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        scope.models(context).into_iter().filter_map(|model| Self::of(context, model)).collect()
    }

    fn compute(&self, rows: &RowEvaluation, _: &[f64]) -> Value<[usize; 2]> {
        self.steps(&rows.evaluation.sweeps[self.model])
    }

    fn view(&self, &steps: &[usize; 2], context: Context) -> ZonesView {
        let sweep = context.model(self.model).sweep;
        let (zones, ratios, total) =
            (counts(sweep, steps), self.ratios(steps, context), sweep.confusion(0).total());
        let [out, rule_in, lenient] =
            [steps[0], steps[1], steps[0].max(steps[1])].map(|step| shown_at(sweep, step));
        let (below, beyond) = if sweep.lower() { ("above", "less") } else { ("below", "more") };
        let has_grey = steps[0] > steps[1];
        let scores = [
            if steps == [0, 0] { "all".into() } else { format!("{below} {lenient}") },
            if has_grey { "between".into() } else { "none".into() },
            if steps[1] == 0 { "none".into() } else { format!("{rule_in} or {beyond}") },
        ];
        let share = |zone: usize| percent((zones[zone].0 + zones[zone].1) / total);
        let ratio =
            |zone: usize| with_interval(decimal_or_undefined(ratios[zone].0), ratios[zone].1, decimal);
        let row = |zone: usize| ZoneRow {
            name: NAMES[zone],
            adjective: ADJECTIVES[zone],
            scores: scores[zone].clone(),
            positives: count(zones[zone].0),
            negatives: count(zones[zone].1),
            share: share(zone),
            likelihood_ratio: ratio(zone),
        };
        let [sensitivity, specificity] = self.goals.map(level);
        let thresholds = format!(
            "The rule-out threshold was {out} (sensitivity at least {sensitivity}), and the rule-in threshold was {rule_in} \
             (specificity at least {specificity})."
        );
        let sentence = match has_grey {
            true => format!(
                "{thresholds} The grey zone between them held {} of the {}.",
                share(1),
                context.noun()
            ),
            false => format!(
                "{thresholds} They overlap, so there is no grey zone: the rule-in threshold meets both goals."
            ),
        };
        let independence = context.model(self.model).summary.independence;
        let lack = independence
            .err()
            .map(|why| format!(" The likelihood ratios have no intervals, because {}.", why.0));
        let sentence = sentence + &lack.unwrap_or_default();
        let axis = ScoreAxis::new(sweep, context.settings.scale);
        let rows = (0..3).filter(|&zone| has_grey || zone != 1).map(row).collect();
        ZonesView { sentence, rows, positions: steps.map(|step| axis.of_step(step)) }
    }

    fn live_view(context: Context) -> Option<ZonesView> {
        let zones = Self::of(context, context.settings.selected)?;
        Some(zones.view(&zones.steps(context.selected().sweep).ok()?, context))
    }

    fn write(&self, steps: Value<[usize; 2]>, context: Context, parts: &mut ReportParts) {
        let Ok(steps) = steps else { return };
        let (sweep, section) = (context.model(self.model).sweep, Section::Curve(self.model));
        let ([rule_out, rule_in], zones) =
            (steps.map(|step| number_json(sweep.threshold(step))), counts(sweep, steps));
        let ratios = self.ratios(steps, context);
        parts.model(self.model)["zones"] = json!({
            "rule_out": rule_out, "rule_in": rule_in,
            "positives": zones.map(|zone| zone.0), "negatives": zones.map(|zone| zone.1),
            "likelihood_ratio": ratios.map(|ratio| ratio.0), "likelihood_ratio_ci": ratios.map(|ratio| ratio.1),
        });
        let ZonesView { sentence, rows, .. } = self.view(&steps, context);
        parts.text.add(section, format!("  {sentence}"));
        let mut stated = Vec::new();
        for ZoneRow { name, adjective, scores, positives, negatives, share, likelihood_ratio: ratio } in rows
        {
            let counts = format!("{scores}; {positives} positive, {negatives} negative; LR {ratio}");
            parts.text.add(section, table_line(name, &share, &counts));
            let measure = format!("{name}: scores, share of cases");
            parts.estimate(section, &measure, &format!("{scores}, {share}"));
            parts.estimate(section, &format!("{name}: likelihood ratio"), &ratio);
            stated.push(format!("{ratio} in the {adjective} zone"));
        }
        let intervals = if context.model(self.model).summary.independence.is_ok() {
            format!(" ({} CI)", level(context.settings.level))
        } else {
            String::new()
        };
        parts.methods.add(section, "a rule-out and a rule-in threshold were chosen from these data, with no correction for that choice.");
        parts
            .results
            .add(section, format!("{sentence} The likelihood ratios{intervals} were {}.", listed(stated)));
    }
}
