/// Marks a row that takes no part.
pub const LEFT_OUT: u8 = u8::MAX;

/// One model's rows, as columns of equal length.
#[derive(Clone, Copy)]
pub struct Sample<'a> {
    /// Each row's true class, or [`LEFT_OUT`].
    pub classes: &'a [u8],
    pub positive: u8,
    /// NaN where the model gave no score.
    pub scores: &'a [f64],
    /// Lower scores mean positive.
    pub lower: bool,
    /// Counts or weights.
    pub weights: Option<&'a [f64]>,
}

#[derive(Clone, Copy, Debug)]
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
