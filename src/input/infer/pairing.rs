//! This module decides whether two models were scored on the same cases, and matches those cases.

use std::rc::Rc;

use super::cases::{Cases, Ids};
use crate::stats::sample::LEFT_OUT;

#[derive(Clone, Debug, PartialEq)]
pub enum Pairing {
    SameRows,
    SameOrder,
    /// The list gives, for each case of the first model, the matching case of the second.
    ById(Vec<Option<u32>>),
    Unpaired,
}

impl Pairing {
    pub fn new(a: &Rc<Cases>, b: &Rc<Cases>) -> Self {
        if Rc::ptr_eq(a, b) {
            return Self::SameRows;
        }
        // If one ID has two different labels, the IDs are only row numbers and cannot match the cases.
        let agree = |partners: &Vec<Option<u32>>| {
            let mut pairs = partners
                .iter()
                .enumerate()
                .filter_map(|(own, other)| Some((own, (*other)? as usize)))
                .peekable();
            pairs.peek().is_some() && pairs.all(|(own, other)| are_alike(a, own, b, other))
        };
        if let Some(partners) = partners(a, b).filter(agree) {
            return Self::ById(partners);
        }
        let is_same = a.classes.len() == b.classes.len()
            && (0..a.classes.len()).all(|case| are_alike(a, case, b, case));
        if is_same { Self::SameOrder } else { Self::Unpaired }
    }

    #[inline]
    pub fn partner(&self, case: usize) -> Option<usize> {
        match self {
            Self::SameRows | Self::SameOrder => Some(case),
            Self::ById(partners) => partners[case].map(|other| other as usize),
            Self::Unpaired => None,
        }
    }
}

fn are_alike(a: &Cases, own: usize, b: &Cases, other: usize) -> bool {
    let weight =
        |cases: &Cases, case: usize| cases.weights.as_ref().map_or(1.0, |weights| weights.values[case]);
    let classes = [a.classes[own], b.classes[other]];
    classes.contains(&LEFT_OUT)
        || classes[0] == classes[1] && weight(a, own).total_cmp(&weight(b, other)).is_eq()
}

/// Matches cases by ID. Repeats of an ID are matched in order of fold name, and then of appearance.
fn partners(a: &Cases, b: &Cases) -> Option<Vec<Option<u32>>> {
    let has_folds = a.folds.is_some() && b.folds.is_some();
    let [own, others] = [(a.ids.as_ref()?, a), (b.ids.as_ref()?, b)].map(|(ids, cases)| {
        let mut sorted: Vec<(u64, u32)> =
            ids.hashes.iter().copied().zip(0..).filter(|it| it.0 != Ids::MISSING).collect();
        let fold = |case: u32| {
            cases.folds.as_ref().filter(|_| has_folds).map(|it| &it.names[it.of_case[case as usize] as usize])
        };
        sorted.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| (fold(a.1), a.1).cmp(&(fold(b.1), b.1))));
        sorted
    });
    let (mut partners, mut others) = (vec![None; a.classes.len()], others.into_iter().peekable());
    for (id, case) in own {
        while others.next_if(|other| other.0 < id).is_some() {}
        partners[case as usize] = others.next_if(|other| other.0 == id).map(|other| other.1);
    }
    Some(partners)
}
