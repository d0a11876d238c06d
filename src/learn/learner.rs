//! Each learner is configured to match scikit-learn. smartcore provides those that have no module here.

use serde::{Deserialize, Serialize};
use smartcore::algorithm::neighbour::KNNAlgorithmName;
use smartcore::linalg::basic::arrays::Array;
use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::linear::logistic_regression::{LogisticRegression, LogisticRegressionParameters};
use smartcore::neighbors::knn_classifier::{KNNClassifier, KNNClassifierParameters};
use smartcore::tree::decision_tree_regressor::{DecisionTreeRegressor, DecisionTreeRegressorParameters};

use super::{network, perceptron, svm};
use crate::stats::logistic::{dot, expit};
use crate::text::numbers::plain;

type Rows = Vec<Vec<f64>>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Learner {
    Logistic,
    /// This logistic regression has a polynomial degree, which applies to two features, and the inverse penalty C.
    Polynomial(i32, f64),
    /// The number is k, the count of nearest neighbours that vote.
    Neighbours(usize),
    /// The number is the tree's maximum depth, counted in splits.
    Tree(u16),
    /// The number counts the epochs, or passes over the training set.
    Perceptron(u32),
    /// The numbers count the hidden units and the epochs.
    Network(usize, u32),
    /// This support vector machine has the penalty C, and a Gaussian kernel with the coefficient gamma.
    Svm(f64, f64),
}

impl Learner {
    pub fn name(self) -> String {
        let counted =
            |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        match self {
            Self::Logistic | Self::Polynomial(1, 1.0) => "logistic regression".into(),
            Self::Polynomial(1, c) => format!("logistic regression, C = {}", plain(c)),
            Self::Polynomial(degree, c) => format!("logistic, degree {degree}, C = {}", plain(c)),
            Self::Neighbours(1) => "nearest neighbour".into(),
            Self::Neighbours(count) => format!("{count} nearest neighbours"),
            Self::Tree(depth) => format!("tree of depth {depth}"),
            Self::Perceptron(epochs) => format!("perceptron, {}", counted(epochs as usize, "epoch")),
            Self::Network(units, epochs) => {
                format!("network, {}, {}", counted(units, "unit"), counted(epochs as usize, "epoch"))
            }
            Self::Svm(c, gamma) => format!("SVM, C = {}, γ = {}", plain(c), plain(gamma)),
        }
    }

    /// Returns a score from 0 to 1 for each row of `asked`, or `None` if `train` has only one class. A margin is
    /// passed through the logistic function, so that every learner's own boundary lies at 0.5.
    pub fn scores(self, train: &[&[f64]], is_positive: &[bool], asked: &[&[f64]]) -> Option<Vec<f64>> {
        if !(is_positive.contains(&true) && is_positive.contains(&false)) || asked.is_empty() {
            return None;
        }
        let [x, asked] =
            standardised([train, asked].map(|rows| rows.iter().map(|row| row.to_vec()).collect()));
        let y: Vec<u8> = is_positive.iter().map(|&is| is.into()).collect();
        let margins = match self {
            Self::Neighbours(count) => return votes(&x, y, count, &asked),
            Self::Tree(depth) => return leaf_shares(&x, y, depth, &asked),
            Self::Logistic => log_odds([x, asked], y, 1.0)?,
            Self::Polynomial(degree, c) if x[0].len() == 2 => {
                log_odds(standardised([x, asked].map(|rows| monomials(rows, degree))), y, c)?
            }
            Self::Polynomial(_, c) => log_odds([x, asked], y, c)?,
            Self::Perceptron(epochs) => perceptron::distances(&x, is_positive, epochs, &asked),
            Self::Network(units, epochs) => network::log_odds(&x, is_positive, units, epochs, &asked),
            Self::Svm(c, gamma) => svm::margins(&x, is_positive, [c, gamma], &asked),
        };
        Some(margins.into_iter().map(expit).collect())
    }
}

/// Standardises each feature of both sets with its mean and standard deviation in the first, the training set.
fn standardised(mut sets: [Rows; 2]) -> [Rows; 2] {
    for at in 0..sets[0][0].len() {
        let mean = |value: &dyn Fn(f64) -> f64| {
            sets[0].iter().map(|row| value(row[at])).sum::<f64>() / sets[0].len() as f64
        };
        let centre = mean(&|value| value);
        let deviation = mean(&|value| (value - centre).powi(2)).sqrt();
        let unit = if deviation > 1e-14 * centre.abs() { deviation } else { 1.0 };
        sets.iter_mut().flatten().for_each(|row| row[at] = (row[at] - centre) / unit);
    }
    sets
}

fn monomials(rows: Rows, degree: i32) -> Rows {
    let powers = || (1..=degree).flat_map(|total| (0..=total).map(move |second| (total - second, second)));
    rows.iter().map(|row| powers().map(|(a, b)| row[0].powi(a) * row[1].powi(b)).collect()).collect()
}

fn matrix(rows: &[Vec<f64>]) -> Option<DenseMatrix<f64>> {
    DenseMatrix::new(rows.len(), rows[0].len(), rows.concat(), false).ok()
}

fn log_odds([x, asked]: [Rows; 2], y: Vec<u8>, c: f64) -> Option<Vec<f64>> {
    let how = LogisticRegressionParameters::default().with_alpha(1.0 / c);
    let model = LogisticRegression::fit(&matrix(&x)?, &y, how).ok()?;
    let weights = Vec::from_iter(model.coefficients().iterator(0).copied());
    Some(asked.iter().map(|row| model.intercept().get((0, 0)) + dot(&weights, row)).collect())
}

fn votes(x: &Rows, y: Vec<u8>, count: usize, asked: &Rows) -> Option<Vec<f64>> {
    let how = KNNClassifierParameters::default().with_algorithm(KNNAlgorithmName::LinearSearch);
    let model = KNNClassifier::fit(&matrix(x)?, &y, how.with_k(count.min(y.len()))).ok()?;
    Some(model.predict_proba(&matrix(asked)?).ok()?.into_iter().map(|shares| rounded(shares[1])).collect())
}

/// The smartcore classifier outputs only 0 or 1, so a regression tree is used. On 0/1 labels it makes the same
/// splits as Gini impurity, and a leaf's mean is its fraction of positives.
fn leaf_shares(x: &Rows, y: Vec<u8>, depth: u16, asked: &Rows) -> Option<Vec<f64>> {
    let y: Vec<f64> = y.into_iter().map(f64::from).collect();
    // The depth in smartcore includes the root, but scikit-learn counts only splits.
    let how = DecisionTreeRegressorParameters::default().with_max_depth(depth.saturating_add(1));
    let shares = DecisionTreeRegressor::fit(&matrix(x)?, &y, how).ok()?.predict(&matrix(asked)?).ok()?;
    Some(shares.into_iter().map(rounded).collect())
}

/// Rounding removes smartcore's floating-point errors, which would break ties between equal shares.
fn rounded(share: f64) -> f64 {
    (share * 1e12).round() / 1e12 + 0.0
}
