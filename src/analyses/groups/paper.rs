//! A paper gives each group's two error rates against the reference, in its Results and in a table of their own.

use super::rates::{GroupAtThreshold, GroupRates};
use super::view::{GroupCell, MOST_LISTED};
use crate::analyses::prelude::*;
use crate::report::parts::PaperTable;
use crate::text::numbers::points;
use crate::text::words::{capitalised, listed_with};

/// The Results leave the estimates of more groups than this to the table.
const MOST_STATED: usize = 8;

impl GroupRates<'_> {
    /// Every group is stated, and none is picked for its size, so that each interval holds.
    fn against_reference(&self, rate: Metric, name: &str) -> Option<String> {
        let (context, reference) = (self.context, &self.all[self.reference]);
        let stated = |value, interval, format| with_ci(value, interval, format, context.settings.level);
        let own =
            stated(reference.model.value(rate).ok()?, context.interval(rate, &reference.model), percent);
        let difference = |group: &GroupAtThreshold| {
            let versus = group.versus(reference, context, rate);
            Some(format!("{} for {}", stated(versus.difference?, versus.difference_ci, points), group.name()))
        };
        let others = self.all.iter().filter(|group| group.group.name != reference.group.name);
        let others =
            listed(others.filter(|_| self.all.len() <= MOST_STATED).filter_map(difference).collect());
        let others = if others.is_empty() {
            others
        } else {
            format!("; in percentage points, the difference from that was {others}")
        };
        Some(format!("The {name} was {own} for {}{others}.", reference.name()))
    }

    fn outcomes(&self) -> Vec<String> {
        // Rates in which the same groups differ share one clause.
        let mut outcomes: Vec<(Vec<usize>, Vec<String>)> = Vec::new();
        for (rate, found) in self.tests() {
            let mut groups = Vec::from_iter(found.iter().map(|contrast| contrast.group));
            groups.sort_unstable();
            let name = self.context.settings.terms.short(rate).to_string();
            match outcomes.iter_mut().find(|(known, _)| *known == groups) {
                Some((_, rates)) => rates.push(name),
                None => outcomes.push((groups, vec![name])),
            }
        }
        let clause = |(groups, rates): (Vec<usize>, Vec<String>)| match groups.len() {
            0 => format!("no group differed significantly in {}", listed_with(rates, "or")),
            _ if self.all.len() == 2 => format!("the two groups differed significantly in {}", listed(rates)),
            many if many > MOST_STATED => {
                format!("{many} groups differed significantly from the rest in {}", listed(rates))
            }
            _ => {
                let names = listed(groups.iter().map(|&at| self.all[at].name()).collect());
                format!("{names} differed significantly from the rest in {}", listed(rates))
            }
        };
        outcomes.into_iter().map(clause).collect()
    }

    pub fn results(&self) -> Vec<String> {
        let rates = [(Metric::Fnr, "false negative rate"), (Metric::Fpr, "false positive rate")];
        let tests = Some(self.outcomes().join("; ")).filter(|tests| !tests.is_empty());
        let small = self.small_names();
        let small = (!small.is_empty()).then(|| {
            let names =
                if small.len() > MOST_STATED { format!("{} groups", small.len()) } else { listed(small) };
            format!("The estimates for {names} rest on fewer than 10 {} of one class.", self.context.noun())
        });
        let estimates = rates.into_iter().filter_map(|(rate, name)| self.against_reference(rate, name));
        estimates
            .chain(tests.map(|tests| format!("After Bonferroni's correction, {tests}.")))
            .chain(small)
            .collect()
    }

    pub fn paper_table(&self) -> PaperTable {
        let (context, rates) = (self.context, [Metric::Fnr, Metric::Fpr, Metric::Precision]);
        let row = |group: &GroupAtThreshold| {
            let (model, auc) = (&group.model, group.group.auc.value.ok());
            let size = format!("{} ({})", count(model.confusion.total()), count(model.confusion.positives()));
            let auc = GroupCell::new(auc, group.auc_interval(context.settings.level), decimal).text();
            let rates = rates.map(|rate| GroupCell::of_rate(context, model, rate).text());
            [[group.name(), size, auc], rates].concat()
        };
        let unit = if self.whole.summary.has_weights { "Weight".into() } else { capitalised(context.noun()) };
        let size = format!("{unit} ({})", context.evaluation.summary.positive_noun);
        let headings = [
            ["Group".into(), size, "AUC".into()],
            rates.map(|rate| context.settings.terms.name(rate).into()),
        ];
        let (name, columns) =
            (context.short_name(self.whole.index), context.conditions().groups.clone().unwrap_or_default());
        let omission = self.omission(MOST_LISTED).map_or(String::new(), |omission| format!(" {omission}"));
        let rows = self.largest(MOST_LISTED).into_iter().map(|at| row(&self.all[at]));
        PaperTable {
            title: Some(format!("Results by {columns} for {name} {}.{omission}", self.whole.rule_text())),
            rows: [headings.concat()].into_iter().chain(rows).collect(),
        }
    }
}
