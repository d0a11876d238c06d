//! This question reports each group. The page needs no answer to it, because it holds the groups' sweeps itself.

use super::rates::{GroupAtThreshold, GroupRates, NEWCOMBE_UNPAIRED, RATES};
use super::view::{GroupCell, GroupTable, GroupsView, MOST_LISTED};
use crate::analyses::prelude::*;
use crate::metrics::Metric;
use crate::report::point::point_json;
use crate::stats::probabilities::{check_probabilities, oe_ratio};
use crate::text::words::quoted;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Groups {
    model: usize,
}

fn by_rate(field: impl Fn(Metric) -> serde_json::Value) -> serde_json::Value {
    RATES.into_iter().map(|rate| (rate.id(), field(rate))).collect()
}

fn aligned(GroupTable { headings, rows }: GroupTable) -> String {
    let lines = Vec::from_iter(
        [headings].into_iter().chain(rows.iter().map(|row| row.iter().map(GroupCell::text).collect())),
    );
    let widths = Vec::from_iter(
        (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at].chars().count()).max().unwrap_or(0)),
    );
    let padded = |line: &Vec<String>| {
        String::from_iter(line.iter().zip(&widths).map(|(text, width)| format!("  {text:width$}")))
    };
    lines.iter().map(|line| format!("\n{}", padded(line).trim_end())).collect()
}

impl Analysis for Groups {
    type Output = ();
    type View = GroupsView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        scope
            .reported(context)
            .filter(|&model| !context.breakdown(model).groups.is_empty())
            .map(|model| Self { model })
            .collect()
    }

    fn compute(&self, _: &RowEvaluation, _: &[f64]) -> Value<()> {
        Ok(())
    }

    fn view(&self, (): &(), context: Context) -> GroupsView {
        GroupRates::of(context, self.model).map(|groups| groups.view()).unwrap_or_default()
    }

    fn live_view(context: Context) -> Option<GroupsView> {
        GroupRates::of(context, context.settings.selected).map(|groups| groups.view())
    }

    fn write(&self, _: Value<()>, context: Context, draft: &mut Draft) {
        let Some(groups) = GroupRates::of(context, self.model) else { return };
        let (reference, has_point, name) =
            (&groups.all[groups.reference], context.has_point(self.model), groups.whole.name);
        let fields = |it: &GroupAtThreshold| {
            let is_compared = has_point && it.group.name != reference.group.name;
            json!({
                "name": it.group.name, "positives": it.model.confusion.positives(), "negatives": it.model.confusion.negatives(),
                "small": it.is_small(), "auc": it.group.auc.ok(), "auc_ci": it.auc_interval(context.settings.level),
                "oe_ratio": check_probabilities(groups.whole.sweep).and_then(|()| oe_ratio(it.model.sweep)).ok(),
                "point": has_point.then(|| point_json(context, &it.model)),
                "versus": is_compared.then(|| by_rate(|rate| json!(it.versus(reference, context, rate)))),
            })
        };
        let model = draft.model(self.model);
        model["reference"] = json!(reference.group.name);
        model["groups"] = groups.all.iter().map(fields).collect();
        model["gaps"] = by_rate(|rate| groups.gap(rate).filter(|_| has_point).into());
        let small = groups.small_groups().map(|text| Warning::new(WarningCode::SmallGroups, text));
        draft.warnings.extend(small.filter(|it| !draft.warnings.contains(it)));
        if !has_point {
            return;
        }
        let (section, findings) = (Section::Point(self.model), groups.findings());
        let columns = context.conditions().groups.clone().unwrap_or_default();
        draft.text.add(
            section,
            format!("\n  Groups of {} by {columns}, at this threshold. {}", quoted(name), groups.method()),
        );
        findings.iter().for_each(|it| draft.text.add(section, format!("  {it}")));
        for group in groups.all.iter().filter(|_| groups.all.len() <= MOST_LISTED) {
            let auc =
                GroupCell::new(group.group.auc.ok(), group.auc_interval(context.settings.level), decimal);
            draft.estimate(section, &format!("{}: AUC", group.name()), &auc.text());
            for rate in [Metric::Tpr, Metric::Fpr] {
                let cell = GroupCell::new(
                    group.model.value(rate).ok(),
                    context.interval(rate, &group.model),
                    percent,
                );
                draft.estimate(
                    section,
                    &format!("{}: {}", group.name(), context.settings.terms.heading(rate)),
                    &cell.text(),
                );
            }
        }
        draft.text.add(section, aligned(groups.table_of_rates(usize::MAX)));
        draft.text.add(section, aligned(groups.table_of_differences(usize::MAX)));
        if !groups.whole.summary.has_weights {
            draft.cite(&NEWCOMBE_UNPAIRED);
        }
        draft.methods.add(
            Section::AllModels,
            format!("Groups by {columns} were compared at each model's one threshold. {}", groups.method()),
        );
        draft.results.add(section, format!("By {columns}: {}", findings.join(" ")));
    }
}
