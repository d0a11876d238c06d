pub type ClassIndex = u16;
pub const LEFT_OUT: ClassIndex = ClassIndex::MAX;

/// A sample holds one model's rows as columns of equal length.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// Each entry is a row's true class, or [`LEFT_OUT`].
    pub classes: &'a [ClassIndex],
    pub positive: ClassIndex,
    /// A missing score is NaN.
    pub scores: &'a [f64],
    /// If this is true, lower scores mean positive.
    pub lower: bool,
    pub weights: Option<&'a [f64]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Case {
    pub positive: bool,
    pub score: f64,
    pub weight: f64,
}

impl Sample<'_> {
    #[inline(always)]
    pub fn case(&self, row: usize) -> Option<Case> {
        let (class, score) = (self.classes[row], self.scores[row]);
        let weight = self.weights.map_or(1.0, |weights| weights[row]);
        let used = class != LEFT_OUT && !score.is_nan() && weight > 0.0;
        used.then_some(Case { positive: class == self.positive, score, weight })
    }

    pub fn cases(&self) -> impl Iterator<Item = Case> {
        (0..self.scores.len()).filter_map(|row| self.case(row))
    }
}

pub fn picked<T: Copy>(all: &[T], rows: &[u32]) -> Vec<T> {
    super::blocks::collected(rows.len(), |at| all[rows[at] as usize])
}
