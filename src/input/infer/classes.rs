//! This module finds the classes in the label columns and picks the positive one. It never uses the scores' values.

use super::choices::{Choices, Role};
use super::class_names::named_class;
use super::content::{Keyed, rough_numbers};
use super::roles::Roles;
use super::selection::Selection;
use crate::input::cell;
use crate::input::column::Column;
use crate::input::error::{InputError, Remedy, Warning};
use crate::input::limits;
use crate::input::names;
use crate::input::table::Table;
use crate::stats::blocks::in_blocks;
use crate::stats::sample::{ClassIndex, LEFT_OUT};
use crate::text::decimal;
use crate::text::words::{counted, quoted, quoted_list};

#[derive(Clone, Debug)]
pub struct Class {
    /// The name keeps its first spelling in the file. A number is written in its plain form.
    pub name: String,
    pub key: String,
    rows: usize,
    /// A row with a count stands for several cases.
    cases: f64,
    first_place: String,
}

pub struct Classes {
    /// Numbers come first, by value, and then words alphabetically. Libraries number classes in this order.
    pub all: Vec<Class>,
    pub positive: ClassIndex,
    /// This is the name of the first label column.
    pub label: String,
    missing: Vec<String>,
}

impl Classes {
    pub fn find(
        tables: &[Table],
        roles: &[Roles],
        choices: &Choices,
        selection: &Selection,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, InputError> {
        let missing = Vec::from_iter(choices.missing.iter().map(|text| cell::label_key(text)));
        let (mut all, mut label) = (Vec::<Class>::new(), None);
        for (index, (table, roles)) in tables.iter().zip(roles).enumerate() {
            let Some(column) = roles.column(Role::Label).map(|at| &table.columns[at]) else { continue };
            let counts = roles.column(Role::Count).map(|at| rough_numbers(&table.columns[at]));
            let own = classes_in(table, column, counts.as_deref().map(Vec::as_slice), &missing, |row| {
                !selection.drops(index, row)
            });
            let own = own.map_err(|error| error.in_column(&column.name).within(&table.name))?;
            label.get_or_insert(&column.name);
            let is_translation =
                own.len() == 2 && all.len() == 2 && [&own, &all].iter().all(|it| by_convention(it).is_some());
            for class in own {
                match all.iter_mut().find(|known| known.key == class.key) {
                    Some(known) => {
                        (known.rows, known.cases) = (known.rows + class.rows, known.cases + class.cases)
                    }
                    None if is_translation && names::polarity(&class.key).is_some() => {}
                    None => all.push(class),
                }
            }
        }
        all.sort_by(|a, b| in_order(&a.key, &b.key));
        let mut classes = Self { all, missing, label: label.cloned().unwrap_or_default(), positive: 0 };
        if classes.all.len() > limits::CLASSES {
            return Err(too_many_classes());
        }
        classes.positive = match &choices.positive {
            Some(wanted) => classes.named(wanted)?,
            None => classes.guess(classes.scored_class(tables, roles), warnings),
        };
        Ok(classes)
    }

    /// Returns the class that a column of scores is named after.
    pub fn named_by(&self, table: &Table, column: usize) -> Option<ClassIndex> {
        // Only the plainest synonyms count, because the 1 of a label may stand for "benign".
        let index = |key: &str| {
            let is_plain = ["pos", "positive", "neg", "negative"].contains(&key);
            self.index_of(key).filter(|&at| is_plain || self.all[usize::from(at)].key == key)
        };
        index(
            &named_class(&table.columns[column].name, &table.columns, |key| index(key).is_some())
                .filter(|_| self.all.len() == 2)?,
        )
    }

    /// Returns the one class that the scores are named after, if there is just one.
    fn scored_class(&self, tables: &[Table], roles: &[Roles]) -> Option<usize> {
        let scores = tables
            .iter()
            .zip(roles)
            .flat_map(|(table, roles)| roles.columns(Role::Score).map(move |at| (table, at)));
        let mut named =
            scores.filter(|_| self.all.len() == 2).filter_map(|(table, at)| self.named_by(table, at));
        named.next().filter(|&first| named.all(|it| it == first)).map(usize::from)
    }

    pub fn negative_and_positive() -> Self {
        let mut classes = Self { all: Vec::new(), positive: 1, label: "label".into(), missing: Vec::new() };
        classes.add_absent("negative");
        classes.add_absent("positive");
        classes
    }

    fn names(&self) -> Vec<String> {
        self.all.iter().map(|class| class.name.clone()).collect()
    }

    fn named(&mut self, wanted: &str) -> Result<ClassIndex, InputError> {
        let key = cell::label_key(wanted);
        if let [only] = &self.all[..]
            && names::positive_of([&key, &only.key]).is_some()
        {
            return Ok(self.add_absent(wanted));
        }
        let found = self.all.iter().position(|class| class.key == key).ok_or_else(|| {
            let message =
                format!("No row has {} in the label column {}.", quoted(wanted), quoted(&self.label));
            InputError::new(message)
                .advice(format!("Its values are {}. Which is positive?", quoted_list(&self.names())))
                .remedy(Remedy::Positive(self.names()))
        });
        Ok(found? as ClassIndex)
    }

    fn add_absent(&mut self, name: &str) -> ClassIndex {
        self.all.push(Class {
            name: name.into(),
            key: cell::label_key(name),
            rows: 0,
            cases: 0.0,
            first_place: String::new(),
        });
        self.all.len() as ClassIndex - 1
    }

    fn guess(&mut self, scored: Option<usize>, warnings: &mut Vec<Warning>) -> ClassIndex {
        let (positive, reason) = match &self.all[..] {
            [only] => match names::polarity(&only.key) {
                Some(true) => return 0,
                Some(false) => {
                    return self.add_absent(if decimal::parse(&only.key).is_some() {
                        "1"
                    } else {
                        "positive"
                    });
                }
                None => (0, "it is the only one"),
            },
            [a, b] => match (by_convention(&self.all), scored) {
                (Some(positive), _) => return positive as ClassIndex,
                (_, Some(scored)) => (scored, "the scores are named after it"),
                _ if decimal::parse(&b.key).is_some() => (1, "it is the larger number"),
                _ if a.cases == b.cases => (1, "it comes last in the alphabet"),
                _ => (usize::from(b.cases < a.cases), "it is the rarer one"),
            },
            // Class 0 is a placeholder until we know whether there are scores for every class.
            _ => return 0,
        };
        let name = quoted(&self.all[positive].name);
        warnings.push(Warning::new(
            "positive_guessed",
            format!("{name} was taken as the positive class, because {reason}."),
        ));
        positive as ClassIndex
    }

    /// `labels` are other columns that could be the label.
    pub fn which_is_positive(&self, labels: Vec<String>) -> InputError {
        let mut by_size = Vec::from_iter(&self.all);
        by_size.sort_by_key(|class| class.rows);
        let (rarest, (rare, common)) = (by_size[0], by_size.split_at(by_size.len() - 2));
        let (name, rows, place) = (quoted(&rarest.name), counted(rarest.rows, "row"), &rarest.first_place);
        let values =
            format!("{} has {} values: {}", quoted(&self.label), self.all.len(), quoted_list(&self.names()));
        let error = InputError::new(format!(
            "The label column {values}. The rarest, {name}, is in {rows}, first at {place}."
        ));
        let mut advice =
            "Correct the file, or say which value is positive; all the others then count as negative."
                .to_string();
        if !labels.is_empty() {
            advice += &format!(" The label could also be {}.", quoted_list(&labels));
        }
        let are_strays =
            rare.len() <= 4 && rare.iter().map(|class| class.rows).sum::<usize>() < common[0].rows;
        let rare = rare.iter().filter(|_| are_strays).map(|class| class.name.clone()).collect();
        error.advice(advice).remedy(Remedy::ManyClasses { classes: self.names(), rare, labels })
    }

    pub fn is_missing(&self, text: &str) -> bool {
        cell::is_missing_label(text)
            || !self.missing.is_empty() && self.missing.contains(&cell::label_key(text))
    }

    /// Returns the class that a text names. With two classes, a synonym also matches, such as `yes` for 1.
    pub fn index_of(&self, text: &str) -> Option<ClassIndex> {
        let key = cell::label_key(text);
        let same_meaning = || {
            let positive = by_convention(&self.all)?;
            Some(if names::polarity(names::meaning(&key))? { positive } else { 1 - positive })
        };
        let place = |key: &str| self.all.iter().position(|class| class.key == key);
        // Hugging Face's pipelines write class 1 as LABEL_1.
        let numbered = || place(key.strip_prefix("label_")?);
        place(&key).or_else(numbered).or_else(same_meaning).map(|index| index as ClassIndex)
    }

    /// Reads one of several labels, with class 1 as the positive one.
    pub fn as_two(&self, table: &Table, at: usize) -> Result<Vec<ClassIndex>, InputError> {
        let (cells, positive) =
            (Keyed::of(&table.columns[at]), names::polarity(&self.all[usize::from(self.positive)].key));
        let known = Vec::from_iter(cells.keys.iter().filter(|key| !self.is_missing(key)));
        if known.len() > 2 || known.len() == 2 && names::polarity(known[0]) == names::polarity(known[1]) {
            let error = InputError::new(format!("This label has the values {}.", quoted_list(&known)));
            return Err(error
                .advice("Say which value means unknown (--missing VALUE).")
                .in_column(&table.columns[at].name)
                .within(&table.name));
        }
        let of_key = Vec::from_iter(cells.keys.iter().map(|key| {
            if self.is_missing(key) { LEFT_OUT } else { (names::polarity(key) == positive).into() }
        }));
        Ok((0..table.rows).map(|row| cells.at(row).map_or(LEFT_OUT, |key| of_key[key])).collect())
    }

    pub fn of_rows(&self, column: &Column) -> Vec<ClassIndex> {
        let distinct = column.distinct();
        let class_of =
            |text: &String| self.index_of(text).filter(|_| !self.is_missing(text)).unwrap_or(LEFT_OUT);
        let classes: Vec<ClassIndex> = distinct.texts.iter().map(class_of).collect();
        (0..column.len()).map(|row| classes[distinct.code(row)]).collect()
    }
}

pub fn in_order(a: &str, b: &str) -> std::cmp::Ordering {
    let number = |key: &str| decimal::parse(key).unwrap_or(f64::INFINITY);
    number(a).total_cmp(&number(b)).then_with(|| a.cmp(b))
}

fn by_convention(classes: &[Class]) -> Option<usize> {
    let [a, b] = classes else { return None };
    names::positive_of([&a.key, &b.key])
}

fn too_many_classes() -> InputError {
    InputError::new("This column has more than 1,000 different values, which is the limit for a label.")
        .advice("Choose the column that holds each row's true class.")
}

fn classes_in(
    table: &Table,
    column: &Column,
    counts: Option<&[f64]>,
    missing: &[String],
    is_used: impl Fn(usize) -> bool,
) -> Result<Vec<Class>, InputError> {
    let cells = Keyed::of(column);
    if cells.keys.len() > limits::CLASSES {
        return Err(too_many_classes());
    }
    let mut seen = vec![(0, 0.0, 0); cells.keys.len()];
    in_blocks(column.len(), (), |(), block| {
        for (row, key) in block.filter(|&row| is_used(row)).filter_map(|row| Some((row, cells.at(row)?))) {
            let (rows, cases, first) = &mut seen[key];
            if *rows == 0 {
                *first = row;
            }
            *rows += 1;
            counts.iter().for_each(|counts| *cases += counts[row].max(0.0));
        }
    });
    let class = |(key, (rows, cases, first)): (&String, _)| {
        let name = if decimal::parse(key).is_some() {
            key.clone()
        } else {
            cell::label_name(&column.text(first)).into()
        };
        let cases = if counts.is_some() { cases } else { rows as f64 };
        Class { name, key: key.clone(), rows, cases, first_place: table.place(first) }
    };
    let classes = Vec::from_iter(
        cells.keys.iter().zip(seen).filter(|(key, seen)| seen.0 > 0 && !missing.contains(key)).map(class),
    );
    if classes.is_empty() && (0..column.len()).any(is_used) {
        return Err(InputError::new("Every label is missing.").advice("Fill in each row's true class."));
    }
    Ok(classes)
}
