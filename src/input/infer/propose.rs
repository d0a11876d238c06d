//! This module puts a reading together from the user's choices and the recognisers' proposals.

use super::layouts::LAYOUTS;
use super::prelude::*;
use super::proposal::Assignment;
use super::{bookkeeping, condition, dependence, held_out, keys, positive, truth};
use crate::input::build::selection::{self, names_files};
use crate::input::choices::ChosenRole;
use crate::input::error::extend_distinct;
use crate::input::lookup::{covariate_names, is_column, no_such_column};
use crate::input::profile::profiles;
use crate::input::reading::Reading;

/// The profiles serve every reading of the same tables.
pub struct Files<'a> {
    pub tables: &'a [Table],
    pub profiles: Vec<Vec<Profile<'a>>>,
}

impl<'a> Files<'a> {
    pub fn new(tables: &'a [Table]) -> Self {
        Self { tables, profiles: tables.iter().map(profiles).collect() }
    }

    /// Reads the files as far as it can. The first question or fault is the reading's doubt.
    pub fn propose(&self, choices: &Choices) -> Reading {
        let tables = self.tables;
        let unknown =
            |table: &Table| FileReading { roles: vec![None; table.columns.len()], ..FileReading::default() };
        let doubt = unknown_column(tables, choices).map(|name| no_such_column(tables, name));
        let mut reading =
            Reading { files: tables.iter().map(unknown).collect(), doubt, ..Reading::default() };
        let in_all = |reading: &mut Reading, recognise: &dyn Fn(&[Evidence]) -> Vec<Proposal>| {
            accept(recognise(&self.evidence(choices, reading)), reading);
        };
        let in_each = |reading: &mut Reading, recognise: fn(Evidence) -> Proposal| {
            in_all(reading, &|files| files.iter().copied().map(recognise).collect());
        };
        in_all(&mut reading, &chosen_roles);
        in_each(&mut reading, condition::recognise);
        in_each(&mut reading, bookkeeping::recognise);
        in_all(&mut reading, &keys::recognise);
        in_all(&mut reading, &truth::recognise);
        let found = self.find_classes(choices, &mut reading);
        LAYOUTS.iter().for_each(|&layout| in_each(&mut reading, layout));
        match found.and_then(|()| positive::choose(tables, choices, &mut reading)) {
            Ok(()) => self.find_dependence(choices, &mut reading),
            Err(fault) => _ = reading.doubt.get_or_insert(fault),
        }
        reading
    }

    pub fn evidence(&'a self, choices: &'a Choices, reading: &'a Reading) -> Vec<Evidence<'a>> {
        let all = || self.profiles.iter().map(Vec::as_slice).zip(&reading.files);
        let has_labels = reading.files.iter().any(|file| file.label.is_some());
        let joined = all()
            .filter(|(_, file)| has_labels && file.label.is_none())
            .flat_map(|(profiles, file)| profiles.iter().filter(|column| file.role(column.at) != Role::Id));
        let best =
            joined.filter(|column| column.is_numeric || column.name.is_prediction()).map(Profile::kind).max();
        let truth_of = |(profiles, file): (_, &FileReading)| Some((profiles, file.label_column()?));
        let evidence = self.tables.iter().zip(all()).map(|(table, (profiles, known))| Evidence {
            table,
            profiles,
            known,
            classes: &reading.classes,
            choices,
            truth: if known.label.is_some() { truth_of((profiles, known)) } else { all().find_map(truth_of) },
            joined_output: best.filter(|_| known.label.is_some()),
        });
        evidence.collect()
    }

    fn find_classes(&self, choices: &Choices, reading: &mut Reading) -> Result<()> {
        reading.split = held_out::split(&self.evidence(choices, reading))?;
        let part = reading.split.as_ref().and_then(|split| split.held_out.as_ref());
        reading.selection = selection::select(self.tables, &reading.files, choices, part)?;
        reading.classes = positive::classes(&self.evidence(choices, reading), &reading.selection)?;
        Ok(())
    }

    fn find_dependence(&self, choices: &Choices, reading: &mut Reading) {
        let files = self.evidence(choices, reading).into_iter().enumerate();
        accept(
            files.map(|(at, file)| dependence::recognise(file, at, &reading.selection)).collect(),
            reading,
        );
        let (files, selection) = (self.evidence(choices, reading), &reading.selection);
        let of_split = reading.split.as_ref().and_then(|split| held_out::warning(&files, split, selection));
        let warnings = [of_split, dependence::shared_clusters(&files, selection)];
        let absent =
            selection.absent.iter().map(|value| Warning::new(WarningCode::ValueNotFound, value.message()));
        reading.warnings.extend(warnings.into_iter().flatten().chain(absent));
    }
}

/// Takes one proposal for each table. Roles are set nowhere else.
fn accept(proposals: Vec<Proposal>, reading: &mut Reading) {
    for (file, proposal) in reading.files.iter_mut().zip(proposals) {
        for Assignment { column, role, reason } in proposal.roles {
            // A label that the user chose for all files yields only to the true one in another file.
            if !file.is_chosen(column) || reason == Reason::Overruled {
                file.roles[column] = Some((role, reason));
            }
        }
        file.label = proposal.label.or(file.label.take());
        file.key.extend(proposal.key);
        file.outputs.extend(proposal.outputs);
        if let Some(dependence) = proposal.dependence {
            file.dependence = dependence;
        }
        extend_distinct(&mut reading.warnings, proposal.warnings);
        reading.doubt = reading.doubt.take().or(proposal.doubt);
    }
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
        let mut roles: Vec<Assignment> = Vec::new();
        for chosen @ &ChosenRole { role, .. } in &file.choices.roles {
            let holds_classes = |file: &Evidence| {
                find_column(file.table, &chosen.column).is_some_and(|at| file.profiles[at].could_be_classes)
            };
            // A solution file and a submission file may both call their column "target".
            let is_elsewhere = role == Role::Label && !holds_classes(file) && files.iter().any(holds_classes);
            let found = find_column(file.table, &chosen.column).filter(|_| !is_elsewhere);
            if found.is_some() || condition::parse(std::slice::from_ref(file.table), chosen).is_some() {
                roles.retain(|old| Some(old.column) != found && !(old.role == role && role.is_single()));
                roles.extend(found.map(|column| Assignment { column, role, reason: Reason::Chosen }));
            }
        }
        Proposal { roles, ..Proposal::default() }
    };
    files.iter().map(of_file).collect()
}
