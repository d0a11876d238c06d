//! This analysis reports each group. The page needs no answer to it, because it holds the groups' sweeps itself.

use super::point::point_json;
use super::prelude::*;
use crate::input::error::Warning;
use crate::metrics::Metric;
use crate::model::option::add;
use crate::text::words::{quoted, quoted_list};
use crate::views::groups::{self, GroupAtThreshold, RATES};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Groups(usize);

fn has_reference(context: Context) -> Parsed {
    let mut all = context.visible().filter_map(|model| groups::Groups::of(context, model.index));
    all.find(|groups| groups.named_reference().is_none()).map_or(Ok(()), |groups| {
        Err(format!(
            "one of the groups: {}",
            quoted_list(&Vec::from_iter(groups.all.iter().flat_map(|it| &it.group.name)))
        ))
    })
}

fn by_rate(field: impl Fn(Metric) -> serde_json::Value) -> serde_json::Value {
    RATES.into_iter().map(|rate| (rate.id(), field(rate))).collect()
}

fn aligned(headings: Vec<String>, rows: Vec<Vec<[String; 2]>>) -> String {
    let cell = |[estimate, interval]: [String; 2]| {
        if interval.is_empty() { estimate } else { format!("{estimate} ({interval})") }
    };
    let lines = Vec::from_iter(
        [headings].into_iter().chain(rows.into_iter().map(|row| row.into_iter().map(cell).collect())),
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
    type View = ();
    type Job = ();

    const OPTIONS: &[CommandOption] = &[
        option("group", "COL[:CUT]", "judge each group at the model's threshold; several cross.\nCUT is each, numbers such as 40,65, or day, week, month, quarter or year")
            .read(|call, text| add(&mut call.choices.groups, text))
            .write(|call| call.choices.groups.clone())
            .for_two_classes(),
        option("reference", "GROUP", "compare the other groups with this one (the largest)")
            .read(|call, text| set(&mut call.settings.reference, text.to_string()))
            .write(|call| written(&call.settings.reference))
            .only_if(|call| !call.choices.groups.is_empty(), "goes with --group")
            .needs(has_reference),
    ];

    fn questions(context: Context, scope: Scope) -> Vec<Self> {
        scope
            .reported(context)
            .filter(|&model| !context.breakdown(model).groups.is_empty())
            .map(Self)
            .collect()
    }

    fn compute(&self, _: &RowEvaluation, _: &[f64]) -> Value<()> {
        Ok(())
    }

    fn view(&self, (): &(), _: Context) {}

    fn write(&self, _: Value<()>, context: Context, draft: &mut Draft) {
        let Some(groups) = groups::Groups::of(context, self.0) else { return };
        let (reference, has_point, name) =
            (&groups.all[groups.reference], context.has_point(self.0), groups.whole.name);
        let fields = |it: &GroupAtThreshold| {
            let is_compared = has_point && it.group.name != reference.group.name;
            json!({
                "name": it.group.name, "positives": it.model.confusion.positives(), "negatives": it.model.confusion.negatives(),
                "small": it.is_small(), "auc": it.group.auc.ok(), "auc_ci": it.auc_interval(context.settings.level),
                "oe_ratio": it.group.calibration.as_ref().map(|it| it.0),
                "point": has_point.then(|| point_json(context, &it.model)),
                "versus": is_compared.then(|| by_rate(|rate| json!(it.versus(reference, context, rate)))),
            })
        };
        let model = draft.model(self.0);
        model["reference"] = json!(reference.group.name);
        model["groups"] = groups.all.iter().map(fields).collect();
        model["gaps"] = by_rate(|rate| groups.gap(rate).filter(|_| has_point).into());
        let small = groups.small_groups().map(|text| Warning::new("small_groups", text));
        draft.warnings.extend(small.filter(|it| !draft.warnings.contains(it)));
        if !has_point {
            return;
        }
        let (section, table, findings) =
            (Section::Point(self.0), groups.table(usize::MAX), groups.findings());
        let columns = context.conditions().groups.clone().unwrap_or_default();
        draft.text.add(
            section,
            format!("\n  Groups of {} by {columns}, at this threshold. {}", quoted(name), groups.method()),
        );
        findings.iter().for_each(|it| draft.text.add(section, format!("  {it}")));
        for row in table.rows.iter().skip(1).filter(|_| groups.all.len() <= groups::MOST_LISTED) {
            for at in 3..6 {
                let [estimate, interval] = &row[at];
                let text =
                    if interval.is_empty() { estimate.clone() } else { format!("{estimate} ({interval})") };
                draft.estimate(
                    self.0,
                    &format!("{}: {}", row[0][0].trim_end_matches(" †"), table.headings[at]),
                    &text,
                );
            }
        }
        draft.text.add(section, aligned(table.headings, table.rows));
        draft.text.add(section, aligned(table.versus_headings, table.versus));
        draft.methods.add(
            Section::AllModels,
            format!("Groups by {columns} were compared at each model's one threshold. {}", groups.method()),
        );
        draft.results.add(section, format!("By {columns}: {}", findings.join(" ")));
    }
}
