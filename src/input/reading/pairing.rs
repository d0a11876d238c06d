//! Whether two models were scored on the same cases, and which case is which.

use std::rc::Rc;

use super::cases::{Cases, Ids};
use crate::stats::sample::LEFT_OUT;

#[derive(Clone, Debug, PartialEq)]
pub enum Pairing {
    SameRows,
    /// The same labels in the same order.
    SameOrder,
    /// For each case of the first, its case in the second.
    ById(Vec<Option<u32>>),
    Unpaired,
}

impl Pairing {
    pub fn new(a: &Rc<Cases>, b: &Rc<Cases>) -> Self {
        if Rc::ptr_eq(a, b) {
            return Self::SameRows;
        }
        // An id with two labels shows that both files merely number their own rows.
        let agree = |partners: &Vec<Option<u32>>| {
            let mut pairs = partners
                .iter()
                .enumerate()
                .filter_map(|(own, other)| Some((own, (*other)? as usize)))
                .peekable();
            pairs.peek().is_some() && pairs.all(|(own, other)| are_alike(a, own, b, other))
        };
        if let Some(partners) = a.ids.as_ref().zip(b.ids.as_ref()).map(|(a, b)| partners(a, b)).filter(agree)
        {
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

/// An id that repeats is matched in the order of its appearances.
fn partners(a: &Ids, b: &Ids) -> Vec<Option<u32>> {
    let [own, others] = [a, b].map(|ids| {
        let mut sorted: Vec<(u64, u32)> =
            ids.hashes.iter().copied().zip(0..).filter(|it| it.0 != Ids::MISSING).collect();
        sorted.sort_unstable();
        sorted
    });
    let (mut partners, mut others) = (vec![None; a.hashes.len()], others.into_iter().peekable());
    for (id, case) in own {
        while others.next_if(|other| other.0 < id).is_some() {}
        partners[case as usize] = others.next_if(|other| other.0 == id).map(|other| other.1);
    }
    partners
}
