//! The screen looks at one pair of models, and a report looks at all pairs.

use crate::analyses::analysis::Scope;
use crate::model::context::Context;

/// The number of pairs grows with the square of the number of models.
pub const MOST_COMPARED: usize = 50;

pub fn chosen_pair(context: Context) -> Option<[usize; 2]> {
    let mut visible = context.visible_indices();
    visible.sort_by_key(|&model| context.settings.models[model].style);
    let is_usable = |&[a, b]: &[usize; 2]| a < b && visible.contains(&a) && visible.contains(&b);
    let first_two = visible.first_chunk().map(|&[a, b]| [a.min(b), a.max(b)]);
    context.settings.analyses.comparison.pair.filter(is_usable).or(first_two)
}

pub fn pairs_in(context: Context, scope: Scope) -> Vec<[usize; 2]> {
    match scope {
        Scope::Screen => Vec::from_iter(chosen_pair(context)),
        Scope::Report(_) => pairs_of(&context.visible_indices()),
    }
}

pub fn pairs_of(models: &[usize]) -> Vec<[usize; 2]> {
    let firsts = models.iter().filter(|_| models.len() <= MOST_COMPARED);
    firsts.flat_map(|&a| models.iter().filter(move |&&b| b > a).map(move |&b| [a, b])).collect()
}
