//! This module decides whether two models were scored on the same cases, and matches those cases.

use std::collections::HashSet;
use std::rc::Rc;

use super::cases::Cases;
use super::models::Model;
use crate::input::clusters::NO_ID;
use crate::input::prelude::*;
use crate::input::profile::sampled;
use crate::stats::tails;

#[derive(Clone, Debug, PartialEq)]
pub enum Pairing {
    SameRows,
    SameOrder,
    /// The list gives, for each case of the first model, the matching case of the second.
    ById(Vec<Option<u32>>),
    Unpaired,
}

impl Pairing {
    /// `is_paired` is what the user says, if they do.
    pub fn new(a: &Rc<Cases>, b: &Rc<Cases>, is_paired: Option<bool>) -> Self {
        Self::with_doubt(a, b, is_paired).0
    }

    fn with_doubt(a: &Rc<Cases>, b: &Rc<Cases>, is_paired: Option<bool>) -> (Self, Option<Doubt>) {
        if is_paired == Some(false) || Rc::ptr_eq(a, b) {
            return (if is_paired == Some(false) { Self::Unpaired } else { Self::SameRows }, None);
        }
        let are_row_numbers =
            [a, b].iter().all(|cases| matches!(&cases.ids, Some(ids) if ids.are_row_numbers));
        // Any two cohorts of the same sizes have the same labels, once each is sorted by class.
        let is_weak = is_paired.is_none()
            && a.origin != b.origin
            && a.weights.is_none()
            && is_sorted(a)
            && !scores_agree(a, b);
        let mut doubt = None;
        if let Some(partners) = partners(a, b).filter(|_| !(is_weak && are_row_numbers)) {
            let pairs =
                || partners.iter().enumerate().filter_map(|(own, other)| Some((own, (*other)? as usize)));
            let unlike = pairs().filter(|&(own, other)| !are_alike(a, own, b, other)).count();
            if unlike == 0 && pairs().next().is_some() {
                return (Self::ById(partners), None);
            }
            // Row numbers match unrelated cases, of which very many then differ.
            doubt = (unlike > 0 && !(are_row_numbers && 10 * unlike > pairs().count()))
                .then_some(Doubt::Labels(unlike));
        }
        let rows = a.classes.len();
        match rows == b.classes.len() && (0..rows).all(|case| are_alike(a, case, b, case)) {
            true if is_weak => (Self::Unpaired, Some(Doubt::Sorted)),
            true => (Self::SameOrder, None),
            false => (Self::Unpaired, doubt),
        }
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

enum Doubt {
    /// This many IDs have a different label in each file.
    Labels(usize),
    Sorted,
}

/// Compares each set of cases with the first, and says where they look the same but are not paired.
pub fn warnings(models: &[Model], is_paired: Option<bool>) -> Result<Vec<Warning>> {
    let mut warnings: Vec<Warning> = Vec::new();
    for pair in models.windows(2).filter(|pair| !Rc::ptr_eq(&pair[0].cases, &pair[1].cases)) {
        let (first, other) = (&models[0], &pair[1]);
        if first.cases.origin == other.cases.origin && first.table != other.table {
            continue;
        }
        let names = format!("{} and {}", quoted(&first.name), quoted(&other.name));
        match Pairing::with_doubt(&first.cases, &other.cases, is_paired) {
            (Pairing::Unpaired, _) if is_paired == Some(true) => {
                let message = format!("{names} cannot be paired, because their rows or labels differ.");
                let advice = "Give both files the same IDs and labels, or compare them as unpaired.";
                return Err(InputError::new(message).advice(advice));
            }
            (_, Some(Doubt::Labels(ids))) => {
                let ids = counted(ids, "ID");
                let message =
                    format!("{names} disagree on the label of {ids}, so they are compared as unpaired.");
                warnings.push(Warning::new(WarningCode::LabelsDisagree, message));
            }
            (_, Some(Doubt::Sorted))
                if warnings.iter().all(|old| old.code != WarningCode::PairingUnknown) =>
            {
                let reason = "Their labels are sorted, so nothing shows that they hold the same cases.";
                let message = format!("{names} are compared as unpaired. {reason}");
                warnings.push(Warning::new(WarningCode::PairingUnknown, message));
            }
            _ => {}
        }
    }
    Ok(warnings)
}

fn is_sorted(cases: &Cases) -> bool {
    let labels = Vec::from_iter(cases.classes.iter().filter(|&&class| class != LEFT_OUT));
    let mut seen = HashSet::new();
    labels.chunk_by(|a, b| a == b).all(|run| seen.insert(run[0]))
}

/// Two models agree on which cases are hard, so their scores correlate within the classes. Sorted scores would too.
fn scores_agree(a: &Cases, b: &Cases) -> bool {
    let is_scored = |&case: &usize| {
        a.classes[case] != LEFT_OUT && !(a.first_scores[case] + b.first_scores[case]).is_nan()
    };
    let has_same_rows =
        a.classes == b.classes && [a, b].iter().all(|cases| cases.first_scores.len() == a.classes.len());
    let cases = Vec::from_iter(sampled(a.classes.len()).filter(|_| has_same_rows).filter(is_scored));
    // The sums are those of Spearman's test within each class.
    let (mut products, mut variance) = (0.0, 0.0);
    for class in cases.chunk_by(|&x, &y| a.classes[x] == a.classes[y]).filter(|class| class.len() > 3) {
        let scores = [a, b].map(|cases| Vec::from_iter(class.iter().map(|&case| cases.first_scores[case])));
        if scores.iter().any(|scores| scores.is_sorted() || scores.is_sorted_by(|x, y| x >= y)) {
            return false;
        }
        let [x, y] = scores.map(|scores| centred_ranks(&scores));
        let dot = |x: &[f64], y: &[f64]| x.iter().zip(y).map(|(x, y)| x * y).sum::<f64>();
        products += dot(&x, &y);
        variance += dot(&x, &x) * dot(&y, &y) / (class.len() - 1) as f64;
    }
    variance > 0.0 && tails::normal(products / variance.sqrt()) < 0.01
}

fn centred_ranks(scores: &[f64]) -> Vec<f64> {
    let mut sorted = scores.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let rank = |score: &f64| {
        sorted.partition_point(|other| other < score) + sorted.partition_point(|other| other <= score)
    };
    scores.iter().map(|score| (rank(score) as f64 - scores.len() as f64) / 2.0).collect()
}

fn are_alike(a: &Cases, own: usize, b: &Cases, other: usize) -> bool {
    let classes = [a.classes[own], b.classes[other]];
    classes.contains(&LEFT_OUT)
        || classes[0] == classes[1] && a.weight(own).total_cmp(&b.weight(other)).is_eq()
}

/// Matches cases by ID. Repeats of an ID are matched in order of fold name, and then of appearance.
fn partners(a: &Cases, b: &Cases) -> Option<Vec<Option<u32>>> {
    let has_folds = a.folds.is_some() && b.folds.is_some();
    let [own, others] = [(a.ids.as_ref()?, a), (b.ids.as_ref()?, b)].map(|(ids, cases)| {
        let mut sorted: Vec<(u64, u32)> =
            ids.hashes.iter().copied().zip(0..).filter(|&(id, _)| id != NO_ID).collect();
        let folds = cases.folds.as_ref().filter(|_| has_folds);
        let fold = |case: u32| folds.map(|folds| &folds.names[folds.of_case[case as usize] as usize]);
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
