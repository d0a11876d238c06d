//! The classes are the distinct values of the labels, with the one that counts as positive.

use std::cmp::Ordering;

use super::cell::{self, label_key};
use super::column::Column;
use super::keyed::Keyed;
use super::names::{meaning, polarity, positive_of};
use crate::stats::sample::{ClassIndex, LEFT_OUT};
use crate::text::decimal;

#[derive(Clone, Debug, Default)]
pub struct Class {
    /// The name keeps its first spelling in the file. A number is written in its plain form.
    pub name: String,
    pub key: String,
    pub rows: usize,
    /// A row with a count stands for several cases.
    pub cases: f64,
    pub first_place: String,
}

#[derive(Clone, Default)]
pub struct Classes {
    /// Numbers come first, by value, and then words alphabetically. Libraries number classes in this order.
    pub all: Vec<Class>,
    pub positive: ClassIndex,
    /// This is the name of the first label column.
    pub label: String,
    /// These are the keys of the labels that the user has called missing.
    pub missing: Vec<String>,
    /// Some rows have these of the missing labels.
    pub unknown: Vec<String>,
    /// A copy of the label in other words, such as a code beside a name, gives each class a second key.
    pub aliases: Vec<(String, ClassIndex)>,
}

impl Classes {
    pub fn negative_and_positive() -> Self {
        let mut classes = Self { positive: 1, label: "label".into(), ..Self::default() };
        classes.add_absent("negative");
        classes.add_absent("positive");
        classes
    }

    pub fn keys(&self) -> Vec<String> {
        self.all.iter().map(|class| class.key.clone()).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.all.iter().map(|class| class.name.clone()).collect()
    }

    pub fn name(&self, class: ClassIndex) -> &str {
        &self.all[usize::from(class)].name
    }

    pub fn add_absent(&mut self, name: &str) -> ClassIndex {
        self.all.push(Class { name: name.into(), key: label_key(name), ..Class::default() });
        self.all.len() as ClassIndex - 1
    }

    /// Returns the class with exactly this key.
    pub fn with_key(&self, key: &str) -> Option<ClassIndex> {
        self.all.iter().position(|class| class.key == key).map(|at| at as ClassIndex)
    }

    pub fn is_missing(&self, text: &str) -> bool {
        let key = label_key(text);
        self.missing.contains(&key) || cell::is_missing_label(text) && self.with_key(&key).is_none()
    }

    /// Returns the class that a text names. With two classes, a synonym also matches, such as `yes` for 1.
    pub fn index_of(&self, text: &str) -> Option<ClassIndex> {
        let key = label_key(text);
        // Hugging Face's pipelines write class 1 as LABEL_1.
        let numbered = || self.with_key(key.strip_prefix("label_")?);
        let alias = || self.aliases.iter().find(|(alias, _)| *alias == key).map(|&(_, class)| class);
        let synonym = || {
            let positive = positive_of_pair(&self.all)? as ClassIndex;
            Some(if polarity(meaning(&key))? { positive } else { 1 - positive })
        };
        self.with_key(&key).or_else(numbered).or_else(alias).or_else(synonym)
    }

    /// Returns how many of these keys name a class, and whether they are enough for a column of predictions.
    pub fn count_known(&self, keys: &[String]) -> (usize, bool) {
        let known = keys.iter().filter(|key| self.index_of(key).is_some()).count();
        (known, known == keys.len() || self.all.len() > 2 && 2 * known > keys.len())
    }

    pub fn of_rows(&self, column: &Column) -> Vec<ClassIndex> {
        let class_of =
            |key: &str| self.index_of(key).filter(|_| !self.missing.iter().any(|word| word == key));
        Keyed::keeping(column, &self.keys()).map(|key| class_of(key).unwrap_or(LEFT_OUT), LEFT_OUT)
    }
}

pub fn in_order(a: &str, b: &str) -> Ordering {
    let number = |key: &str| decimal::parse(key).unwrap_or(f64::INFINITY);
    number(a).total_cmp(&number(b)).then_with(|| a.cmp(b))
}

/// Returns the positive class, if there are two and they are a known pair.
pub fn positive_of_pair(classes: &[Class]) -> Option<usize> {
    let [a, b] = classes else { return None };
    positive_of([&a.key, &b.key])
}
