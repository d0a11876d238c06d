//! This module wraps three learners from smartcore, configured to match scikit-learn's defaults.

use serde::{Deserialize, Serialize};
use smartcore::algorithm::neighbour::KNNAlgorithmName;
use smartcore::linalg::basic::arrays::Array;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linear::logistic_regression::{LogisticRegression, LogisticRegressionParameters};
use smartcore::neighbors::knn_classifier::{KNNClassifier, KNNClassifierParameters};
use smartcore::tree::decision_tree_regressor::{DecisionTreeRegressor, DecisionTreeRegressorParameters};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Learner {
    Logistic,
    /// The number is k, the count of nearest neighbours that vote.
    Neighbours(usize),
    /// The number is the tree's maximum depth, counted in splits.
    Tree(u16),
}

impl Learner {
    pub fn name(self) -> String {
        match self {
            Self::Logistic => "logistic regression".into(),
            Self::Neighbours(1) => "nearest neighbour".into(),
            Self::Neighbours(count) => format!("{count} nearest neighbours"),
            Self::Tree(depth) => format!("tree of depth {depth}"),
        }
    }

    /// Returns the probability that each row of `asked` is positive, or `None` if `train` has only one class.
    pub fn scores(self, train: &[&[f64]], is_positive: &[bool], asked: &[&[f64]]) -> Option<Vec<f64>> {
        if !(is_positive.contains(&true) && is_positive.contains(&false)) || asked.is_empty() {
            return None;
        }
        let scaler = Scaler::fit(train);
        let (x, asked) = (scaler.apply(train)?, scaler.apply(asked)?);
        let y: Vec<u8> = is_positive.iter().map(|&is| is.into()).collect();
        match self {
            Self::Logistic => {
                let how = LogisticRegressionParameters::default().with_alpha(1.0);
                let model = LogisticRegression::fit(&x, &y, how).ok()?;
                let (rows, features) = asked.shape();
                let intercept = model.intercept().get((0, 0));
                let term = |row: usize, at: usize| asked.get((row, at)) * model.coefficients().get((0, at));
                let log_odds = |row: usize| intercept + (0..features).map(|at| term(row, at)).sum::<f64>();
                Some((0..rows).map(|row| 1.0 / (1.0 + (-log_odds(row)).exp())).collect())
            }
            Self::Neighbours(count) => {
                let how = KNNClassifierParameters::default().with_algorithm(KNNAlgorithmName::LinearSearch);
                let model = KNNClassifier::fit(&x, &y, how.with_k(count.min(y.len()))).ok()?;
                Some(model.predict_proba(&asked).ok()?.into_iter().map(|shares| shares[1]).collect())
            }
            // The smartcore classifier outputs only 0 or 1, so a regression tree is used. On 0/1 labels it
            // makes the same splits as Gini impurity, and a leaf's mean is its fraction of positives.
            Self::Tree(depth) => {
                let y: Vec<f64> = y.into_iter().map(f64::from).collect();
                // The depth in smartcore includes the root, but scikit-learn counts only splits.
                let how = DecisionTreeRegressorParameters::default().with_max_depth(depth.saturating_add(1));
                let shares = DecisionTreeRegressor::fit(&x, &y, how).ok()?.predict(&asked).ok()?;
                // Rounding removes smartcore's floating-point errors, which would break ties between leaves.
                Some(shares.into_iter().map(|share: f64| (share * 1e9).round() / 1e9 + 0.0).collect())
            }
        }
    }
}

/// The scaler standardises each feature with its mean and standard deviation in the training set.
struct Scaler(Vec<(f64, f64)>);

impl Scaler {
    fn fit(train: &[&[f64]]) -> Self {
        let rows = train.len() as f64;
        let of_feature = |at: usize| {
            let centre = train.iter().map(|row| row[at]).sum::<f64>() / rows;
            let deviation = (train.iter().map(|row| (row[at] - centre).powi(2)).sum::<f64>() / rows).sqrt();
            (centre, if deviation > 1e-14 * centre.abs() { deviation } else { 1.0 })
        };
        Self((0..train[0].len()).map(of_feature).collect())
    }

    fn apply(&self, rows: &[&[f64]]) -> Option<DenseMatrix<f64>> {
        let cells = rows.iter().flat_map(|row| row.iter().zip(&self.0));
        let values = cells.map(|(value, (centre, deviation))| (value - centre) / deviation);
        DenseMatrix::new(rows.len(), self.0.len(), values.collect(), false).ok()
    }
}
