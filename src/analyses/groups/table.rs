//! This table has a line for each model and group.

use super::rates::{GroupAtThreshold, GroupRates, RATES};
use crate::model::context::Context;
use crate::report::table::{Content, Table, ends, number, point_cells, text, with_header};
use crate::text::numbers::plain;

pub const TABLE: Table = Table {
    name: "groups.csv",
    title: |context| GroupRates::of(context, context.settings.selected).map(|_| "Groups".into()),
    content: Content::Whole(lines),
};

fn lines(context: Context) -> String {
    let cells = |it: &GroupAtThreshold, reference: &GroupAtThreshold| {
        let name = |it: &GroupAtThreshold| text(it.group.name.as_deref().unwrap_or_default());
        let mut cells = vec![("group".into(), name(it)), ("reference".into(), name(reference))];
        cells.extend(point_cells(&it.model));
        cells.extend([
            ("level".into(), plain(context.settings.level)),
            ("auc".into(), number(it.group.auc.ok())),
        ]);
        cells.extend(ends("auc", it.auc_interval(context.settings.level)));
        for (rate, id) in RATES.map(|rate| (rate, rate.id())) {
            let versus = it.versus(reference, context, rate);
            cells.extend(ends(id, context.interval(rate, &it.model)));
            cells.extend([
                (format!("{id}_ratio"), number(versus.ratio)),
                (format!("{id}_difference"), number(versus.difference)),
            ]);
            cells.extend(ends(
                &format!("{id}_difference"),
                versus.difference_ci.filter(|_| it.group.name != reference.group.name),
            ));
        }
        cells
    };
    let all = context.visible().filter_map(|model| GroupRates::of(context, model.index));
    with_header(
        context,
        all.flat_map(|groups| {
            Vec::from_iter(groups.all.iter().map(|it| cells(it, &groups.all[groups.reference])))
        }),
    )
}
