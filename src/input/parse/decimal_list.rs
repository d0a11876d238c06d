//! This module tells a list of numbers with decimal commas from two columns of whole numbers, when no header does.

use std::collections::BTreeSet;

/// Each value is a whole line that can be read as one number, or that is missing.
pub fn is_decimal_list(values: &[&str]) -> bool {
    let pairs = Vec::from_iter(values.iter().filter_map(|value| value.split_once(',')));
    // A whole number is never written as `05` or `-0`, but a part of a decimal may be.
    let is_part = |&(whole, fraction): &(&str, &str)| {
        whole == "-0" || fraction.len() > 1 && fraction.starts_with('0') || fraction.parse::<i64>().is_err()
    };
    if pairs.is_empty() {
        return false;
    }
    if values.len() - pairs.len() > 1 || pairs.iter().any(is_part) {
        return true;
    }
    let whole = |text: &str| text.trim().parse::<i64>().unwrap_or(i64::MAX);
    let (left, right): (Vec<i64>, Vec<i64>) = pairs.iter().map(|pair| (whole(pair.0), whole(pair.1))).unzip();
    let [left_values, right_values] = [&left, &right].map(BTreeSet::from_iter);
    let are_labels =
        |values: &BTreeSet<&i64>| values.len() == 2 && values.iter().all(|value| (-1..=2).contains(*value));
    // In a list of probabilities, the only number that starts with 1 is `1,0`.
    let are_probabilities = left.iter().zip(&right).all(|pair| matches!(pair, (0, _) | (1, 0)));
    let are_row_numbers =
        left.len() > 2 && left.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    let are_two_columns = are_labels(&left_values) && !are_probabilities
        || are_labels(&right_values)
        || are_row_numbers
        || right_values.is_subset(&left_values) && 2 * left_values.len() <= left.len();
    left_values.len() == 1 || !are_two_columns
}
