//! This module gives each column a role: the user's choice, or else a guess from its name and values.

use super::choices::{Choices, Role, find_column};
use super::content::{self, Content};
use crate::input::cell::DecimalMark;
use crate::input::column::Distinct;
use crate::input::names::Name;
use crate::input::table::Table;

pub struct Roles {
    pub of_column: Vec<Role>,
    /// If the label column is ambiguous, the user must choose one of these columns.
    pub label_candidates: Vec<usize>,
    /// The index is a column of row numbers.
    pub index: Option<usize>,
}

impl Roles {
    pub fn column(&self, role: Role) -> Option<usize> {
        self.of_column.iter().position(|&it| it == role)
    }

    pub fn columns(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.of_column.len()).filter(move |&column| self.of_column[column] == role)
    }
}

pub fn assign(tables: &[Table], choices: &Choices) -> Vec<Roles> {
    let mut guesses: Vec<Guess> = tables.iter().map(Guess::new).collect();
    for chosen in &choices.roles {
        let found: Vec<Option<usize>> =
            tables.iter().map(|table| find_column(table, &chosen.column)).collect();
        // A solution file and a submission file may both call their column "target".
        let is_truth = |guess: &Guess, column: usize| guess.contents[column].could_be_classes();
        let any_truth =
            guesses.iter().zip(&found).any(|(guess, found)| found.is_some_and(|it| is_truth(guess, it)));
        for (guess, column) in guesses.iter_mut().zip(found) {
            if let Some(column) =
                column.filter(|&it| chosen.role != Role::Label || !any_truth || is_truth(guess, it))
            {
                guess.choose(column, chosen.role);
            }
        }
    }
    // Once the user has chosen the label, a label-like column in a file without scores holds predictions.
    let has_truth = guesses.iter().any(|guess| guess.has(Role::Label));
    guesses.into_iter().map(|guess| guess.finish(choices, tables.len() > 1, has_truth)).collect()
}

struct Guess<'a> {
    table: &'a Table,
    names: Vec<Name>,
    contents: Vec<Content>,
    roles: Vec<Option<Role>>,
}

impl<'a> Guess<'a> {
    fn new(table: &'a Table) -> Self {
        let names = table.columns.iter().map(|column| Name::of(&column.name)).collect();
        let contents = table.columns.iter().map(Content::of).collect();
        Self { table, names, contents, roles: vec![None; table.columns.len()] }
    }

    fn choose(&mut self, column: usize, role: Role) {
        for earlier in self.roles.iter_mut().filter(|earlier| role.is_single() && **earlier == Some(role)) {
            *earlier = None;
        }
        self.roles[column] = Some(role);
    }

    fn has(&self, role: Role) -> bool {
        self.roles.contains(&Some(role))
    }

    fn open(&self, test: impl Fn(&Name, &Content) -> bool) -> Vec<usize> {
        (0..self.roles.len())
            .filter(|&at| self.roles[at].is_none() && test(&self.names[at], &self.contents[at]))
            .collect()
    }

    /// Gives the role to the unassigned columns that pass. If only one may have it, the rest become unused.
    fn give(&mut self, role: Role, test: impl Fn(&Name, &Content) -> bool) {
        for column in self.open(test) {
            self.roles[column] = Some(if role.is_single() && self.has(role) { Role::Unused } else { role });
        }
    }

    fn finish(mut self, choices: &Choices, many_files: bool, truth_is_chosen: bool) -> Roles {
        let asked: Vec<usize> =
            choices.only.iter().filter_map(|name| find_column(self.table, name)).collect();
        let is_open = self.roles.iter().map(Option::is_none).collect::<Vec<_>>();
        let index = self.set_aside_index();
        self.give_bookkeeping();
        self.give(Role::Prediction, |name, content| {
            name.is_prediction()
                && content.could_be_classes()
                && (content.distinct() <= 2 || !content.is_numeric)
        });
        for &column in asked.iter().filter(|&&column| is_open[column] && self.contents[column].is_numeric) {
            self.roles[column] = Some(Role::Score);
        }
        let is_bare = self.open(|_, content| content.is_numeric).len() <= 1;
        if truth_is_chosen && !self.has(Role::Label) && is_bare {
            self.give(Role::Prediction, |name, content| name.is_label() && content.is_two_valued());
        }
        let label_candidates = if self.has(Role::Label) { Vec::new() } else { self.find_label(many_files) };
        self.give(Role::Unused, |name, content| {
            (name.is_label() || name.mentions_label()) && content.is_two_valued()
        });
        self.give_predicted_classes();
        self.release_class_columns(&is_open);
        self.give_tuning();
        self.give(Role::Score, |name, content| {
            content.is_numeric || name.is_score() && content.distinct() > 10
        });
        for &column in asked.iter().filter(|&&column| is_open[column]) {
            self.roles[column] = self.roles[column].or(Some(Role::Score));
        }
        self.find_confidence(&is_open);
        let of_column = self.roles.iter().map(|role| role.unwrap_or(Role::Unused)).collect();
        Roles { of_column, label_candidates, index }
    }

    fn set_aside_index(&mut self) -> Option<usize> {
        let columns = &self.table.columns;
        let others_have_names = columns.iter().skip(1).any(|column| !column.name.starts_with("column "));
        let is_index = |&at: &usize| {
            let (name, content) = (&self.names[at], &self.contents[at]);
            let is_unnamed =
                at == 0 && columns[at].name == "column 1" && others_have_names && content.is_whole;
            // SAS calls its column of row numbers "Obs".
            let has_role = name.is_score()
                || name.is_id()
                || name.is_fold()
                || name.is_label() && name.as_str() != "obs";
            let could_be_dropped = columns.len() > 2 && !has_role;
            let is_numbering = at == 0 && could_be_dropped && content::is_running(&columns[at]);
            (is_unnamed || name.is_index() && content.is_whole) && !content.is_two_valued() || is_numbering
        };
        let indexes: Vec<usize> = self.open(|_, _| true).into_iter().filter(is_index).collect();
        indexes.iter().for_each(|&at| self.roles[at] = Some(Role::Unused));
        indexes.first().copied()
    }

    fn give_bookkeeping(&mut self) {
        let rows = self.table.rows;
        self.give(Role::Unused, |name, content| {
            content.is_empty && !name.is_label() || content.reads_as(&["repeat"])
        });
        self.give(Role::Fold, |name, content| {
            name.is_fold() || content.reads_as(&["fold", "resample", "bootstrap"])
        });
        self.give(Role::Model, |name, content| {
            name.is_model() && content.distinct() < rows && (content.is_whole || !content.is_numeric)
        });
        self.give(Role::Id, |name, _| name.as_str() == "id");
        self.give(Role::Id, |name, content| name.is_id() && !content.is_two_valued());
        self.give(Role::Unused, |name, _| name.is_id() && !name.mentions_label() || name.is_bookkeeping());
        self.give(Role::Count, |name, content| name.is_count() && content.is_numeric && content.is_whole);
        self.give(Role::Weight, |name, content| {
            name.is_weight() && name.as_str() != "n" && content.is_numeric
        });
    }

    /// Assigns the label role, or else returns the columns that the user must choose from.
    fn find_label(&mut self, many_files: bool) -> Vec<usize> {
        let mut candidates = self.open(|name, content| name.is_label() && content.could_be_classes());
        // A guess is unsafe if a column is named like a label but holds no classes, as a measurement does.
        let unfit = self.open(|name, content| name.is_label() && !content.could_be_classes() && !many_files);
        if candidates.iter().any(|&at| self.contents[at].distinct() > 1) {
            candidates.retain(|&at| self.contents[at].distinct() > 1);
        }
        if candidates.is_empty() {
            candidates = self.open(|name, content| name.mentions_label() && content.could_be_classes());
        }
        if candidates.is_empty() {
            candidates = self.open(|name, content| content.is_two_valued() && !name.is_tuning());
            if !unfit.is_empty() {
                return [unfit, candidates].concat();
            }
        }
        let Some(&first) = candidates.first() else { return candidates };
        let columns = &self.table.columns;
        if self.is_libsvm_output(first) {
            self.roles[first] = Some(Role::Prediction);
        } else if candidates[1..].iter().all(|&other| content::are_copies(&columns[first], &columns[other])) {
            candidates.iter().for_each(|&copy| self.roles[copy] = Some(Role::Unused));
            self.roles[first] = Some(Role::Label);
        } else {
            return candidates;
        }
        Vec::new()
    }

    /// Detects LIBSVM output. Its header is `labels` and then the classes, and `labels` holds predictions.
    fn is_libsvm_output(&self, column: usize) -> bool {
        let columns = &self.table.columns;
        let names_classes =
            columns.len() > 2 && columns[1..].iter().all(|column| column.name.parse::<i32>().is_ok());
        column == 0 && columns[0].name == "labels" && names_classes && self.table.format.starts_with("space")
    }

    fn label_keys(&self) -> Vec<String> {
        let label = self.roles.iter().position(|&role| role == Some(Role::Label));
        label.and_then(|label| self.contents[label].keys.clone()).unwrap_or_default()
    }

    /// Finds predicted classes by comparing values with the labels, since class numbers look like scores.
    fn give_predicted_classes(&mut self) {
        let classes = self.label_keys();
        self.give(Role::Prediction, |name, content| {
            let keys = content.keys.as_deref().unwrap_or_default();
            let known = keys.iter().filter(|key| classes.contains(key)).count();
            let is_mostly_known = classes.len() > 2 && content.could_be_classes() && 2 * known > keys.len();
            // In mlr3, "response" is a prediction. In pROC it is the label, which is already assigned.
            (name.is_prediction() || name.as_str() == "response")
                && (known == keys.len().max(1) || is_mostly_known)
        });
    }

    /// Treats a full set such as `pred_0` and `pred_1` as scores. A tree's probabilities can all be 0 or 1.
    fn release_class_columns(&mut self, is_open: &[bool]) {
        let classes = self.label_keys();
        let names: Vec<String> = self.table.columns.iter().map(|column| column.name.to_lowercase()).collect();
        let has_all = |stem: &str| {
            classes.len() > 1 && classes.iter().all(|class| names.contains(&format!("{stem}{class}")))
        };
        for (at, name) in names.iter().enumerate() {
            let is_guessed = is_open[at] && self.roles[at] == Some(Role::Prediction);
            let is_sure = self.contents[at].keys.iter().flatten().all(|key| key == "0" || key == "1");
            if is_guessed
                && is_sure
                && classes.iter().any(|class| name.strip_suffix(class).is_some_and(has_all))
            {
                self.roles[at] = None;
            }
        }
    }

    /// Uses hyperparameter columns to identify models, if their values vary while the same cases repeat.
    fn give_tuning(&mut self) {
        let (classes, rows) = (self.label_keys(), self.table.rows);
        let is_resampling_export = self.has(Role::Prediction) && self.has(Role::Fold) && self.has(Role::Id);
        let is_tuning = |name: &Name, content: &Content| {
            let names_class = classes.iter().any(|class| name.as_str().ends_with(Name::of(class).as_str()));
            let is_output = name.is_score() || name.is_prediction() || names_class;
            name.is_tuning() || is_resampling_export && !is_output && content.distinct() <= rows / 4
        };
        let settings = self.open(is_tuning);
        let id = self.roles.iter().position(|&role| role == Some(Role::Id));
        let cases_repeat =
            !settings.is_empty() && id.is_none_or(|id| self.table.columns[id].distinct().texts.len() < rows);
        let tells_apart = cases_repeat && !self.has(Role::Model);
        for column in settings {
            let varies = (2..rows).contains(&self.contents[column].distinct());
            self.roles[column] = Some(if tells_apart && varies { Role::Model } else { Role::Unused });
        }
    }

    /// Finds the probability of the predicted class: Weka's `prediction`, or a `confidence` never below 0.5.
    fn find_confidence(&mut self, is_open: &[bool]) {
        let Some(predicted) = self.roles.iter().position(|&role| role == Some(Role::Prediction)) else {
            return;
        };
        let columns = &self.table.columns;
        let is_weka = columns[predicted].stored_texts().all(|text| text.split(':').count() == 2);
        for (at, column) in columns.iter().enumerate().filter(|&(at, _)| is_open[at]) {
            let name = self.names[at].as_str();
            let is_named = ["prediction", "confidence", "conf", "max_prob", "probability", "prob", "score"]
                .contains(&name)
                || self.names[at].is_prediction() && self.names[at].is_score();
            let both_are_sure = || {
                let values = column.numbers(DecimalMark::Point).values;
                let is_sure = |value: &f64| (0.5..=1.0).contains(value) || value.is_nan();
                values.iter().all(is_sure) && overlap(&values, &columns[predicted].distinct())
            };
            if self.roles[at] == Some(Role::Score) && is_named && (is_weka || both_are_sure()) {
                self.roles[at] = Some(Role::Confidence);
            }
        }
    }
}

/// Returns whether the two predicted classes overlap in value, so that no threshold could separate them.
fn overlap(values: &[f64], predicted: &Distinct) -> bool {
    let mut ranges = [(f64::INFINITY, f64::NEG_INFINITY); 2];
    for (row, &value) in values.iter().enumerate() {
        if let Some((low, high)) = ranges.get_mut(predicted.code(row)) {
            (*low, *high) = (low.min(value), high.max(value));
        }
    }
    ranges[0].0 < ranges[1].1 && ranges[1].0 < ranges[0].1
}
