//! This module computes multiclass statistics. A class's number is the index of its score column.

use super::confusion::Confusion;
use super::order::key_of;
use super::{Undefined, Value, ratio};

#[derive(Clone, Copy)]
pub struct Member {
    pub row: usize,
    pub class: usize,
    pub weight: f64,
}

/// Returns the class with the highest score. The first class wins a tie.
pub fn predicted(classes: usize, score: impl Fn(usize) -> f64) -> usize {
    (1..classes).fold(0, |best, class| if score(class) > score(best) { class } else { best })
}

/// Returns the confusion matrix, with true classes as rows and predicted classes as columns.
pub fn matrix(members: &[Member], classes: usize, predicted: impl Fn(usize) -> usize) -> Vec<Vec<f64>> {
    let mut matrix = vec![vec![0.0; classes]; classes];
    members.iter().for_each(|member| matrix[member.class][predicted(member.row)] += member.weight);
    matrix
}

pub fn one_vs_rest(matrix: &[Vec<f64>]) -> Vec<Confusion> {
    let total: f64 = matrix.iter().flatten().sum();
    let of_class = |class: usize| {
        let others = || (0..matrix.len()).filter(move |&other| other != class);
        let fn_ = others().fold(0.0, |sum, predicted| sum + matrix[class][predicted]);
        let (tp, fp) = (matrix[class][class], others().fold(0.0, |sum, truth| sum + matrix[truth][class]));
        Confusion::new(tp, fn_, fp, (total - tp - fn_ - fp).max(0.0))
    };
    (0..matrix.len()).map(of_class).collect()
}

/// Returns Hand and Till's multiclass AUC: the mean AUC over all ordered pairs of classes that have rows.
pub fn hand_till(members: &[Member], columns: &[&[f64]]) -> Value {
    let mut totals = vec![0.0; columns.len()];
    members.iter().for_each(|member| totals[member.class] += member.weight);
    let present: Vec<usize> = (0..columns.len()).filter(|&class| totals[class] > 0.0).collect();
    let mut sum = 0.0;
    for &own in &present {
        let keyed = |(member, at): (&Member, u32)| (key_of(columns[own][member.row], true), at);
        let mut rising: Vec<(u64, u32)> = members.iter().zip(0..).map(keyed).collect();
        rising.sort_unstable_by_key(|&(key, _)| key);
        // Each other class adds the fraction of its weight that scores lower, so one pass covers all pairs.
        let mut below = 0.0;
        for tied in rising.chunk_by(|a, b| a.0 == b.0) {
            let mut shares = [0.0; 2];
            for member in tied.iter().map(|&(_, at)| members[at as usize]) {
                shares[usize::from(member.class == own)] += member.weight / totals[member.class];
            }
            sum += shares[1] * (below + shares[0] / 2.0);
            below += shares[0];
        }
    }
    let pairs = present.len() * present.len().saturating_sub(1);
    ratio(sum, pairs as f64, Undefined("only one class has rows"))
}
