//! This module finds the classes in the label columns and picks the positive one. It never uses the scores.

use crate::input::cell::{self, Cell};
use crate::input::column::Column;
use crate::input::error::{InputError, Remedy, Warning};
use crate::input::limits;
use crate::input::names;
use crate::input::table::Table;
use crate::stats::sample::LEFT_OUT;
use crate::text::decimal;
use crate::text::words::{counted, quoted, quoted_list};

#[derive(Clone, Debug)]
pub struct Class {
    /// The name keeps its first spelling in the file. A number is written in its plain form.
    pub name: String,
    pub key: String,
    rows: usize,
    first_place: String,
}

pub struct Classes {
    /// Numbers come first, by value, and then words alphabetically. Libraries number classes in this order.
    pub all: Vec<Class>,
    pub positive: u8,
}

impl Classes {
    pub fn find(
        labels: &[(&Table, &Column)],
        wanted: Option<&str>,
        warnings: &mut Vec<Warning>,
    ) -> Result<Self, InputError> {
        let mut all: Vec<Class> = Vec::new();
        for &(table, column) in labels {
            let own = classes_in(table, column)
                .map_err(|error| error.in_column(&column.name).within(&table.name))?;
            let is_translation =
                own.len() == 2 && all.len() == 2 && [&own, &all].iter().all(|it| by_convention(it).is_some());
            for class in own {
                match all.iter_mut().find(|known| known.key == class.key) {
                    Some(known) => known.rows += class.rows,
                    None if is_translation && names::polarity(&class.key).is_some() => {}
                    None => all.push(class),
                }
            }
        }
        all.sort_by(|a, b| in_order(&a.key, &b.key));
        let mut classes = Self { all, positive: 0 };
        let column = &labels[0].1.name;
        if classes.all.len() > limits::CLASSES {
            return Err(too_many_classes());
        }
        classes.positive = match wanted {
            Some(wanted) => classes.named(wanted, column)?,
            None => classes.guess(warnings),
        };
        Ok(classes)
    }

    pub fn negative_and_positive() -> Self {
        let mut classes = Self { all: Vec::new(), positive: 1 };
        classes.add_absent("negative");
        classes.add_absent("positive");
        classes
    }

    fn names(&self) -> Vec<String> {
        self.all.iter().map(|class| class.name.clone()).collect()
    }

    fn named(&mut self, wanted: &str, column: &str) -> Result<u8, InputError> {
        let key = cell::label_key(wanted);
        if let [only] = &self.all[..]
            && names::positive_of([&key, &only.key]).is_some()
        {
            return Ok(self.add_absent(wanted));
        }
        let found = self.all.iter().position(|class| class.key == key).ok_or_else(|| {
            let message = format!("No row has {} in the label column {}.", quoted(wanted), quoted(column));
            InputError::new(message)
                .advice(format!("Its values are {}. Which is positive?", quoted_list(&self.names())))
                .remedy(Remedy::Positive(self.names()))
        });
        Ok(found? as u8)
    }

    fn add_absent(&mut self, name: &str) -> u8 {
        self.all.push(Class {
            name: name.into(),
            key: cell::label_key(name),
            rows: 0,
            first_place: String::new(),
        });
        self.all.len() as u8 - 1
    }

    fn guess(&mut self, warnings: &mut Vec<Warning>) -> u8 {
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
            [a, b] => match by_convention(&self.all) {
                Some(positive) => return positive as u8,
                None if decimal::parse(&b.key).is_some() => (1, "it is the larger number"),
                None if a.rows == b.rows => (1, "it comes last in the alphabet"),
                None => (usize::from(b.rows < a.rows), "it is the rarer one"),
            },
            // Class 0 is a placeholder until we know whether there are scores for every class.
            _ => return 0,
        };
        let name = quoted(&self.all[positive].name);
        warnings.push(Warning::new(
            "positive_guessed",
            format!("{name} was taken as the positive class, because {reason}."),
        ));
        positive as u8
    }

    pub fn which_is_positive(&self, column: &str) -> InputError {
        let rarest = self.all.iter().min_by_key(|class| class.rows).map_or_else(String::new, |class| {
            format!(
                " The rarest, {}, is in {}, first at {}.",
                quoted(&class.name),
                counted(class.rows, "row"),
                class.first_place
            )
        });
        let (count, names) = (self.all.len(), quoted_list(&self.names()));
        InputError::new(format!("The label column {} has {count} values: {names}.{rarest}", quoted(column)))
            .advice(
                "Correct the file, or say which value is positive; all the others then count as negative.",
            )
            .remedy(Remedy::Positive(self.names()))
    }

    /// Returns the class that a text names. With two classes, a synonym also matches, such as `yes` for 1.
    pub fn index_of(&self, text: &str) -> Option<u8> {
        let key = cell::label_key(text);
        let same_meaning = || {
            let positive = by_convention(&self.all)?;
            Some(if names::polarity(&key)? { positive } else { 1 - positive })
        };
        self.all.iter().position(|class| class.key == key).or_else(same_meaning).map(|index| index as u8)
    }

    pub fn of_rows(&self, column: &Column) -> Vec<u8> {
        let distinct = column.distinct();
        let class_of = |text: &String| self.index_of(text).filter(|_| !is_missing(text)).unwrap_or(LEFT_OUT);
        let classes: Vec<u8> = distinct.texts.iter().map(class_of).collect();
        (0..column.len()).map(|row| classes[distinct.code(row)]).collect()
    }
}

pub fn in_order(a: &str, b: &str) -> std::cmp::Ordering {
    let number = |key: &str| decimal::parse(key).unwrap_or(f64::INFINITY);
    number(a).total_cmp(&number(b)).then_with(|| a.cmp(b))
}

pub fn is_missing(label: &str) -> bool {
    Cell::read_either(label) == Cell::Missing
}

fn by_convention(classes: &[Class]) -> Option<usize> {
    let [a, b] = classes else { return None };
    names::positive_of([&a.key, &b.key])
}

fn too_many_classes() -> InputError {
    InputError::new("This column has more than 100 different values, which is the limit for a label.")
        .advice("Choose the column that holds each row's true class.")
}

fn classes_in(table: &Table, column: &Column) -> Result<Vec<Class>, InputError> {
    let texts = column.few_texts().ok_or_else(too_many_classes)?;
    let distinct = column.distinct();
    let mut seen = vec![(0, 0); texts.len()];
    for row in (0..column.len()).rev() {
        let (rows, first) = &mut seen[distinct.code(row)];
        (*rows, *first) = (*rows + 1, row);
    }
    let mut classes: Vec<Class> = Vec::new();
    for (text, (rows, first)) in texts.iter().zip(seen).filter(|(text, _)| !is_missing(text)) {
        let key = cell::label_key(text);
        match classes.iter_mut().find(|class| class.key == key) {
            Some(class) => class.rows += rows,
            None => {
                let name =
                    if decimal::parse(&key).is_some() { key.clone() } else { cell::label_name(text).into() };
                classes.push(Class { name, key, rows, first_place: table.place(first) });
            }
        }
    }
    if classes.is_empty() {
        return Err(InputError::new("Every label is missing.").advice("Fill in each row's true class."));
    }
    Ok(classes)
}
