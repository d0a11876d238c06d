//! This module divides the compared cases into groups or classes.

use std::collections::BTreeMap;

use super::sample::Source;

/// A part has some cases from each source.
pub type Part = Vec<Vec<u32>>;

/// Divides a part by a key of each case. A key of `None` leaves the case out.
pub fn divided<Key: Ord>(whole: &Part, key: impl Fn(usize, usize) -> Option<Key>) -> BTreeMap<Key, Part> {
    let mut parts = BTreeMap::new();
    for (source, cases) in whole.iter().enumerate() {
        for (key, &case) in cases.iter().filter_map(|case| Some((key(source, *case as usize)?, case))) {
            parts.entry(key).or_insert_with(|| vec![Vec::new(); whole.len()])[source].push(case);
        }
    }
    parts
}

/// Two files may have different groups, so these are matched by name.
pub fn groups(sources: &[Source], whole: &Part) -> Vec<(Option<String>, Part)> {
    let partitions =
        Vec::from_iter(sources.iter().map_while(|source| source.anchor().cases.covariates.groups.as_ref()));
    let mut names: Vec<&Option<String>> = Vec::new();
    let places = Vec::from_iter(partitions.iter().map(|partition| {
        Vec::from_iter(partition.names.iter().map(|name| {
            names.iter().position(|&known| known == name).unwrap_or_else(|| {
                names.push(name);
                names.len() - 1
            })
        }))
    }));
    let place = |source: usize, case: usize| {
        places.get(source)?.get(partitions[source].of_case[case] as usize).copied()
    };
    divided(whole, place).into_iter().map(|(at, part)| (names[at].clone(), part)).collect()
}
