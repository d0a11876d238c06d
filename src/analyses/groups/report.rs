//! This question reports each group. The page needs no answer to it, because it holds the groups' sweeps itself.

use super::rates::{GroupAtThreshold, GroupRates, NEWCOMBE_UNPAIRED, RATES};
use super::view::{GroupCell, GroupTable, GroupsView};
use crate::analyses::prelude::*;
use crate::report::point::point_json;
use crate::stats::probabilities::{check_probabilities, oe_ratio};
use crate::text::words::aligned;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Groups {
    model: usize,
}

fn by_rate(field: impl Fn(Metric) -> serde_json::Value) -> serde_json::Value {
    RATES.into_iter().map(|rate| (rate.id(), field(rate))).collect()
}

fn printed(GroupTable { headings, rows }: GroupTable) -> String {
    let rows = rows.iter().map(|row| row.iter().map(GroupCell::text).collect());
    format!("\n{}", aligned(&Vec::from_iter([headings].into_iter().chain(rows))).join("\n"))
}

impl Analysis for Groups {
    type Output = ();
    type View = GroupsView;
    type Job = ();

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        let models = scope.reported(context).filter(|&model| !context.breakdown(model).groups.is_empty());
        models.map(|model| Self { model }).collect()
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

    fn write(&self, _: Value<()>, context: Context, parts: &mut ReportParts) {
        let Some(groups) = GroupRates::of(context, self.model) else { return };
        let (reference, has_point) = (&groups.all[groups.reference], context.has_point(self.model));
        let differing =
            RATES.map(|rate| (rate, groups.differing(rate).filter(|_| has_point).unwrap_or_default()));
        let fields = |(at, group): (usize, &GroupAtThreshold)| {
            let differs =
                differing.iter().filter(|(_, found)| found.iter().any(|contrast| contrast.group == at));
            let is_compared = has_point && group.group.name != reference.group.name;
            json!({
                "name": group.group.name, "positives": group.model.confusion.positives(), "negatives": group.model.confusion.negatives(),
                "small": group.is_small(), "auc": group.group.auc.value.ok(),
                "auc_ci": group.group.auc.interval(context.settings.level).ok().map(|(ends, _)| ends),
                "auc_ci_leading": group.auc_interval(context.settings.level),
                "differs": Vec::from_iter(differs.map(|(rate, _)| rate.id())),
                "oe_ratio": check_probabilities(groups.whole.sweep).and_then(|()| oe_ratio(group.model.sweep)).ok(),
                "point": has_point.then(|| point_json(context, &group.model)),
                "versus": is_compared.then(|| by_rate(|rate| json!(group.versus(reference, context, rate)))),
            })
        };
        let model = parts.model(self.model);
        model["reference"] = json!(reference.group.name);
        model["groups"] = groups.all.iter().enumerate().map(fields).collect();
        model["gaps"] = by_rate(|rate| groups.gap(rate).filter(|_| has_point).into());
        let small = groups.small_groups().map(|text| Warning::new(WarningCode::SmallGroups, text));
        parts.warnings.extend(small.filter(|warning| !parts.warnings.contains(warning)));
        if !has_point {
            return;
        }
        let (section, findings) = (Section::Point(self.model), groups.findings(&groups.tests()));
        let columns = context.conditions().groups.clone().unwrap_or_default();
        let method = groups.method();
        parts.text.add(section, format!("  Groups by {columns}, at this threshold:"));
        parts.print(section, &findings);
        parts.text.add(section, printed(groups.table_of_rates(usize::MAX)));
        parts.text.add(section, printed(groups.table_of_differences(usize::MAX)));
        parts.text.add(section, format!("\n  {method}"));
        parts.cite(&NEWCOMBE_UNPAIRED);
        let method = format!(
            "groups by {columns} were compared at the same threshold, with {} as the reference. {method}",
            reference.name()
        );
        parts.methods.add(section, method);
        groups.results().into_iter().for_each(|sentence| parts.results.add(section, sentence));
        parts.tables.push(groups.paper_table());
    }
}
