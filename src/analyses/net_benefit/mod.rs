//! Decision curve analysis sets a model's net benefit against that of treating all cases and of treating none.

pub mod decision_curve;

use super::prelude::*;
use crate::model::net_benefit::NetBenefit;
use crate::text::numbers::significant;

pub const DEFINITION: Definition =
    Definition { charts: &[chart("decision_curve", &decision_curve::CHART)], variables, ..Definition::EMPTY };

const VICKERS: Source = Source {
    citation: "Vickers and Elkin 2006",
    reference: "Vickers AJ, Elkin EB. Decision curve analysis: a novel method for evaluating prediction models. Med Decis Making 2006;26:565-574.",
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct DecisionAnalysis {
    model: usize,
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetBenefitView {
    sentence: String,
}

fn variables(context: Context) -> Vec<(String, String)> {
    let Ok(benefit) = context.selected().net_benefit() else { return Vec::new() };
    vec![
        ("net_benefit".into(), decimal(benefit.of_model)),
        ("net_benefit_all".into(), decimal(benefit.of_treating_all)),
    ]
}

impl Analysis for DecisionAnalysis {
    type Output = ();
    type View = NetBenefitView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let applies = |&model: &usize| context.settings.are_probabilities && context.has_point(model);
        scope.reported(context).filter(applies).map(|model| Self { model }).collect()
    }

    fn compute(&self, _: &RowEvaluation, _: &[f64]) -> Value<()> {
        Ok(())
    }

    fn view(&self, (): &(), context: Context) -> NetBenefitView {
        let sentence = match context.model(self.model).net_benefit() {
            Ok(benefit) => self.sentence(benefit, context),
            Err(reason) => format!("There is no net benefit, because {}.", reason.0),
        };
        NetBenefitView { sentence }
    }

    fn live_view(context: Context) -> Option<NetBenefitView> {
        Some(Self { model: context.settings.selected }.view(&(), context))
    }

    fn write(&self, _: Value<()>, context: Context, parts: &mut ReportParts) {
        let Ok(benefit) = context.model(self.model).net_benefit() else { return };
        let (model, section) = (context.model(self.model), Section::Point(self.model));
        let both = [
            (benefit.of_model, context.net_benefit_interval(&model)),
            (benefit.of_treating_all, context.treating_all_interval(&model)),
        ];
        let [own, all] =
            both.map(|(value, interval)| with_ci(value, interval, decimal, context.settings.level));
        let line = format!("  Net benefit {own}; treating all gives {all}.");
        if !context.settings.analyses.calibration.is_reported {
            return parts.details.add(section, line);
        }
        parts.text.add(section, line);
        for (measure, (value, interval)) in
            ["Net benefit", "Net benefit of treating all"].into_iter().zip(both)
        {
            parts.estimate(section, measure, &with_interval(decimal(value), interval, decimal));
        }
        let method =
            format!("net benefit was computed by decision curve analysis ({}).", parts.cite(&VICKERS));
        parts.methods.add(section, method);
        parts.results.add(
            section,
            format!("The net benefit at that threshold was {own}, against {all} for treating all."),
        );
    }
}

impl DecisionAnalysis {
    fn sentence(&self, benefit: NetBenefit, context: Context) -> String {
        let (threshold, name) = (context.model(self.model).threshold_text(), context.short_name(self.model));
        let assumed = context.settings.params.prevalence.map(level);
        let assumed = assumed.map_or(String::new(), |share| format!(" and an assumed prevalence of {share}"));
        let gain = benefit.of_model - benefit.of_treating_all.max(0.0);
        let (in_100, rival) =
            (significant(100.0 * gain, 2), if benefit.of_treating_all > 0.0 { "all" } else { "none" });
        let verdict = match gain > 1e-12 {
            true => format!("That gain equals {} more true positives in every 100 cases.", plain(in_100)),
            false => format!("So it is no better than treating {rival}."),
        };
        let [own, all] = [benefit.of_model, benefit.of_treating_all].map(decimal);
        let own = with_interval(own, context.net_benefit_interval(&context.model(self.model)), decimal);
        format!(
            "At a threshold of {threshold}{assumed}, the net benefit of {name} is {own}, against {all} for treating all \
             and 0 for treating none. {verdict}"
        )
    }
}
