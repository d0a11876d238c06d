//! This module puts a reading together from the user's choices and the recognisers' proposals.

use super::layouts::LAYOUTS;
use super::proposal::{Evidence, Proposal};
use super::{bookkeeping, condition, keys, positive, truth};
use crate::input::build::selection::{self, names_files};
use crate::input::choices::{Choices, Role};
use crate::input::error::{InputError, extend_distinct};
use crate::input::lookup::{covariate_names, find_column, is_column, no_such_column};
use crate::input::profile::{Profile, profiles};
use crate::input::reading::{FileReading, Label, Reading};
use crate::input::reason::Reason;
use crate::input::table::Table;

/// The profiles serve every reading of the same tables.
pub struct Files<'a> {
    pub tables: &'a [Table],
    pub profiles: Vec<Vec<Profile<'a>>>,
}

impl<'a> Files<'a> {
    pub fn new(tables: &'a [Table]) -> Self {
        Self { tables, profiles: tables.iter().map(profiles).collect() }
    }
}

/// A draft is a reading together with what it is made from.
pub struct Draft<'a> {
    pub files: &'a Files<'a>,
    pub choices: &'a Choices,
    pub reading: Reading,
}

impl<'a> Draft<'a> {
    /// Reads the files as far as it can. The first question or fault is the reading's doubt.
    pub fn new(files: &'a Files<'a>, choices: &'a Choices) -> Self {
        let unknown =
            |table: &Table| FileReading { roles: vec![None; table.columns.len()], ..FileReading::default() };
        let doubt = unknown_column(files.tables, choices).map(|name| no_such_column(files.tables, name));
        let reading =
            Reading { files: files.tables.iter().map(unknown).collect(), doubt, ..Reading::default() };
        let mut draft = Self { files, choices, reading };
        draft.accept(chosen_roles(&draft.evidence()));
        draft.recognise(condition::recognise);
        draft.recognise(bookkeeping::recognise);
        draft.accept(keys::recognise(&draft.evidence()));
        draft.accept(truth::recognise(&draft.evidence()));
        let found = draft.find_classes();
        LAYOUTS.iter().for_each(|&layout| draft.recognise(layout));
        if let Err(fault) = found.and_then(|()| positive::choose(files.tables, choices, &mut draft.reading)) {
            draft.reading.doubt.get_or_insert(fault);
        }
        draft
    }

    pub fn evidence(&self) -> Vec<Evidence<'_>> {
        let all = || self.files.tables.iter().zip(&self.files.profiles).zip(&self.reading.files);
        let (classes, choices) = (&self.reading.classes, self.choices);
        let has_labels = self.reading.files.iter().any(|file| file.label.is_some());
        let unlabelled = all().filter(|(_, file)| has_labels && file.label.is_none());
        let joined = unlabelled.flat_map(|((_, profiles), file)| {
            profiles.iter().filter(|column| file.role(column.at) != Role::Id)
        });
        let best =
            joined.filter(|column| column.is_numeric || column.name.is_prediction()).map(Profile::kind).max();
        let evidence = all().map(|((table, profiles), known)| Evidence {
            table,
            profiles,
            known,
            classes,
            choices,
            truth: truth_of(profiles, known).or(all()
                .find_map(|((_, profiles), file)| truth_of(profiles, file))
                .filter(|_| known.label.is_none())),
            joined_output: best.filter(|_| known.label.is_some()),
        });
        evidence.collect()
    }

    fn recognise(&mut self, recogniser: fn(Evidence) -> Proposal) {
        self.accept(self.evidence().into_iter().map(recogniser).collect());
    }

    /// Takes one proposal for each table. Roles are set nowhere else.
    fn accept(&mut self, proposals: Vec<Proposal>) {
        for (file, proposal) in self.reading.files.iter_mut().zip(proposals) {
            for (column, role, reason) in proposal.roles {
                // A label that the user chose for all files yields only to the true one in another file.
                if !file.is_chosen(column) || reason == Reason::Overruled {
                    file.roles[column] = Some((role, reason));
                }
            }
            file.label = proposal.label.or(file.label.take());
            file.key.extend(proposal.key);
            file.outputs.extend(proposal.outputs);
            extend_distinct(&mut self.reading.warnings, proposal.warnings);
            self.reading.doubt = self.reading.doubt.take().or(proposal.doubt);
        }
    }

    fn find_classes(&mut self) -> Result<(), InputError> {
        let Reading { files, warnings, .. } = &mut self.reading;
        self.reading.selection = selection::select(self.files.tables, files, self.choices, warnings)?;
        self.reading.classes = positive::classes(&self.evidence(), &self.reading.selection)?;
        Ok(())
    }
}

fn truth_of<'a>(profiles: &'a [Profile<'a>], file: &FileReading) -> Option<(&'a [Profile<'a>], usize)> {
    if let Some(Label::Column(at)) = file.label { Some((profiles, at)) } else { None }
}

fn unknown_column<'a>(tables: &[Table], choices: &'a Choices) -> Option<&'a str> {
    let roles = choices.roles.iter().map(|chosen| match condition::parse(tables, chosen) {
        Some(_) => chosen.column.split(['<', '>', '=', '!']).next().unwrap_or_default().trim(),
        None => &chosen.column,
    });
    let filters = choices.all_filters().filter(|filter| !names_files(tables, filter));
    let mut names =
        roles.chain(filters.map(|filter| filter.column.as_str())).chain(covariate_names(tables, choices));
    names.find(|name| !is_column(tables, name))
}

fn chosen_roles(files: &[Evidence]) -> Vec<Proposal> {
    let of_file = |file: &Evidence| {
        let mut roles: Vec<(usize, Role, Reason)> = Vec::new();
        for chosen in &file.choices.roles {
            let holds_classes = |file: &Evidence| {
                find_column(file.table, &chosen.column).is_some_and(|at| file.profiles[at].could_be_classes())
            };
            // A solution file and a submission file may both call their column "target".
            let is_elsewhere =
                chosen.role == Role::Label && !holds_classes(file) && files.iter().any(holds_classes);
            let found = find_column(file.table, &chosen.column).filter(|_| !is_elsewhere);
            if found.is_some() || condition::parse(std::slice::from_ref(file.table), chosen).is_some() {
                roles
                    .retain(|&(at, role, _)| Some(at) != found && !(role == chosen.role && role.is_single()));
                roles.extend(found.map(|at| (at, chosen.role, Reason::Chosen)));
            }
        }
        Proposal::of_roles(roles)
    };
    files.iter().map(of_file).collect()
}
