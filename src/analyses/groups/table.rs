//! This table has a line for each model and group.

use super::rates::{GroupAtThreshold, GroupRates, RATES};
use crate::model::context::Context;
use crate::report::table::{Content, Table, ends, number, point_cells, text, unless_unmet, with_header};
use crate::text::numbers::plain;

pub const TABLE: Table = Table {
    name: "groups.csv",
    title: |context| GroupRates::of(context, context.settings.selected).map(|_| "Groups".into()),
    content: Content::Whole(lines),
};

fn lines(context: Context) -> String {
    let cells = |group: &GroupAtThreshold, reference: &GroupAtThreshold| {
        let name = |group: &GroupAtThreshold| text(group.group.name.as_deref().unwrap_or_default());
        let mut cells = vec![("group".into(), name(group)), ("reference".into(), name(reference))];
        cells.extend(point_cells(&group.model));
        cells.push(("level".into(), plain(context.settings.level)));
        cells.push(("auc".into(), number(group.group.auc.value.ok())));
        cells.extend(ends("auc", group.auc_interval(context.settings.level)));
        for (rate, id) in RATES.map(|rate| (rate, rate.id())) {
            let versus = group.versus(reference, context, rate);
            cells.extend(ends(id, context.interval(rate, &group.model)));
            cells.push((format!("{id}_ratio"), number(versus.ratio)));
            cells.push((format!("{id}_difference"), number(versus.difference)));
            let interval = versus.difference_ci.filter(|_| group.group.name != reference.group.name);
            cells.extend(ends(&format!("{id}_difference"), interval));
        }
        unless_unmet(context, group.model.index, cells, |column| ["group", "reference"].contains(&column))
    };
    let rows = |groups: GroupRates| {
        Vec::from_iter(groups.all.iter().map(|group| cells(group, &groups.all[groups.reference])))
    };
    with_header(
        context,
        context.visible().filter_map(|model| GroupRates::of(context, model.index)).flat_map(rows),
    )
}
