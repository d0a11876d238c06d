//! A column of weights says how much each row counts. A body weight has the same name, and must not be taken for one.

use crate::input::infer::prelude::*;
use crate::input::scale::Scale;

/// Weights that follow a design take a few values. A measurement takes more.
const FEW_VALUES: usize = 10;

pub fn recognise(file: Evidence) -> Proposal {
    let mut proposal = Proposal::default();
    let named = file.free().filter(|column| {
        column.is_numeric && column.name.mentions_weight() || column.name.is_sampling_weight()
    });
    let mut found = Vec::from_iter(named.filter_map(|column| Some((column, reason(file, column)?))));
    found.sort_by_key(|(column, reason)| {
        (*reason != Reason::SamplingWeight, *reason == Reason::CouldBeWeight, column.name.as_str())
    });
    for (place, &(column, reason)) in found.iter().enumerate() {
        let is_first = place == 0 && !file.has(Role::Weight);
        if is_first && reason == Reason::CouldBeWeight {
            proposal.give(column, Role::Unused, reason);
        } else if is_first {
            proposal.give(column, Role::Weight, reason);
            let advice = "If that column is a measurement, such as body weight, give it another role.";
            let message = format!("Each row is weighted by {}. {advice}", column.quoted());
            proposal.warn(WarningCode::WeightGuessed, message);
        } else if reason == Reason::SamplingWeight {
            proposal.give(column, Role::Unused, Reason::OtherWeight);
        }
    }
    proposal
}

fn reason(file: Evidence, column: &Profile) -> Option<Reason> {
    let has_measurements = || {
        file.numeric()
            .any(|other| other.at != column.at && other.is_measured() && other.kind() < Kind::Probability)
    };
    match () {
        _ if column.name.is_sampling_weight() => Some(Reason::SamplingWeight),
        _ if column.name.is_output() => None,
        // A name such as `birth_weight` or `w` is too weak to act on, whatever the values are.
        _ if !column.name.is_weight() => {
            let &Scale { low, high, .. } = column.scale();
            let is_spread = column.name.as_str() != "w" && low > 0.0 && high > 10.0 * low;
            (is_spread || is_set_by_strata(file, column)).then_some(Reason::CouldBeWeight)
        }
        _ if is_set_by_strata(file, column) => Some(Reason::StratumWeight),
        _ if column.distinct() <= FEW_VALUES && !is_like_body_weight(column) => Some(Reason::StratumWeight),
        _ => (!(is_like_body_weight(column) && has_measurements())).then_some(Reason::FreeWeight),
    }
}

/// Returns whether the column is constant within the classes, or within the values of another column.
fn is_set_by_strata(file: Evidence, column: &Profile) -> bool {
    let most = file.table.rows / 3;
    let mut strata =
        file.profiles.iter().filter(|other| other.at != column.at && (2..=most).contains(&other.distinct()));
    // The repeated rows of one patient have one body weight too.
    (2..=most).contains(&column.distinct())
        && (column.distinct() <= FEW_VALUES || !is_like_body_weight(column))
        && strata.any(|stratum| stratum.cells.determines(&column.cells).is_some())
}

/// The heaviest person weighs a few times as much as the lightest, and sampling weights mostly differ more or lie near 1.
pub fn is_like_body_weight(column: &Profile) -> bool {
    let scale = column.scale();
    scale.low >= 2.0 && scale.high <= 10.0 * scale.low && column.distinct() > 3
}
