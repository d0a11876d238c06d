//! This analysis shows for whom a threshold works, by dividing the cases into groups that share it.

pub mod chart_parts;
mod dot_plot;
mod findings;
mod paper;
mod rates;
mod report;
mod roc_chart;
mod table;
mod trend_chart;
mod view;

pub use report::Groups;
pub use view::GroupsView;

use super::prelude::*;
use crate::model::option::add;
use crate::text::words::quoted_list;
use rates::GroupRates;

pub const DEFINITION: Definition = Definition {
    options: OPTIONS,
    charts: &[
        chart("groups", &dot_plot::CHART),
        chart("group_trend", &trend_chart::CHART),
        chart("group_roc", &roc_chart::CHART),
    ],
    tables: &[table::TABLE],
    variables,
    ..Definition::EMPTY
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct GroupSettings {
    /// The other groups are compared with this one. By default it is the largest.
    pub reference: Option<String>,
}

impl OwnSettings for GroupSettings {}

const GROUP_HELP: &str = "judge each group at the model's threshold; several cross.\n\
    CUT is each, numbers such as 40,65, or day, week, month, quarter or year";

const OPTIONS: &[CommandOption] = &[
    option("group", "COL[:CUT]", GROUP_HELP)
        .read(|call, text| add(&mut call.choices.groups, text))
        .write(|call| call.choices.groups.clone())
        .repeated()
        // With more classes, only the verdict has groups.
        .for_two_classes_if(|call| call.settings.analyses.verdict.baseline.is_none())
        .common(),
    option("reference", "GROUP", "compare the other groups with this one (the largest)")
        .read(|call, text| set(&mut call.settings.analyses.groups.reference, text.to_string()))
        .write(|call| written(&call.settings.analyses.groups.reference))
        .only_if(|call| !call.choices.groups.is_empty(), "goes with --group")
        .needs(has_reference),
];

fn has_reference(context: Context) -> Parsed {
    let mut of_models = context.visible().filter_map(|model| GroupRates::of(context, model.index));
    let Some(groups) = of_models.find(|groups| groups.named_reference().is_none()) else { return Ok(()) };
    let names = Vec::from_iter(groups.all.iter().flat_map(|group| &group.group.name));
    Err(format!("one of the groups: {}", quoted_list(&names)))
}

fn variables(context: Context) -> Vec<(String, String)> {
    let groups = GroupRates::of(context, context.settings.selected).map_or(Vec::new(), |groups| groups.all);
    let variables = groups.iter().flat_map(|group| {
        let rates = Metric::ALL.iter().map(|&metric| (metric.id(), group.model.text(metric)));
        let others = [
            ("auc", decimal_or_undefined(group.group.auc.value.ok())),
            ("prevalence", percent(group.model.prevalence())),
        ];
        rates.chain(others).map(|(name, text)| (format!("{}_{name}", group.name()), text))
    });
    variables.collect()
}
