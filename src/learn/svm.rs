//! This support vector machine is solved by sequential minimal optimisation, with the second-order choice of a pair
//! of Fan, Chen and Lin (2005). smartcore's solver stops before it converges, and then differs from scikit-learn.

/// The optimality conditions hold to within this, relative to the smaller of C and 1.
const TOLERANCE: f64 = 1e-5;
/// This stands in for the curvature between two equal rows, which is zero.
const LEAST_CURVATURE: f64 = 1e-12;

fn kernel(a: &[f64], b: &[f64], gamma: f64) -> f64 {
    libm::exp(-gamma * a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum::<f64>())
}

/// Returns the decision function at each row of `asked`, for the penalty C and a Gaussian kernel.
pub fn margins(x: &[Vec<f64>], is_positive: &[bool], [c, gamma]: [f64; 2], asked: &[Vec<f64>]) -> Vec<f64> {
    let (weights, bias) = solve(x, is_positive, c, gamma);
    let support = Vec::from_iter(x.iter().zip(weights).filter(|&(_, weight)| weight != 0.0));
    let margin =
        |row: &Vec<f64>| support.iter().map(|(own, weight)| weight * kernel(own, row, gamma)).sum::<f64>();
    asked.iter().map(|row| margin(row) + bias).collect()
}

/// Returns each row's dual coefficient with the sign of its class, and the bias.
fn solve(x: &[Vec<f64>], is_positive: &[bool], c: f64, gamma: f64) -> (Vec<f64>, f64) {
    let limits = Vec::from_iter(is_positive.iter().map(|&is| if is { [0.0, c] } else { [-c, 0.0] }));
    // A row's residual is its label less its margin without the bias. At the optimum, those of all free rows are the bias.
    let mut residuals = Vec::from_iter(is_positive.iter().map(|&is| if is { 1.0 } else { -1.0 }));
    let mut weights = vec![0.0; x.len()];
    // The kernel is kept in single precision, as in scikit-learn, and only for the rows that are ever chosen.
    let cache = vec![std::cell::OnceCell::<Vec<f32>>::new(); x.len()];
    let column =
        |at: usize| cache[at].get_or_init(|| x.iter().map(|row| kernel(row, &x[at], gamma) as f32).collect());
    loop {
        let (mut rising, mut highest, mut lowest) = (0, f64::NEG_INFINITY, f64::INFINITY);
        for (row, ((&weight, &residual), &[least, most])) in
            weights.iter().zip(&residuals).zip(&limits).enumerate()
        {
            if weight < most && residual > highest {
                (rising, highest) = (row, residual);
            }
            if weight > least && residual < lowest {
                lowest = residual;
            }
        }
        if highest - lowest < TOLERANCE * c.min(1.0) {
            return (weights, (highest + lowest) / 2.0);
        }
        let of_rising = column(rising);
        let curvature = |row: usize| (2.0 - 2.0 * f64::from(of_rising[row])).max(LEAST_CURVATURE);
        let (mut falling, mut best) = (0, -1.0);
        for row in (0..x.len()).filter(|&row| weights[row] > limits[row][0] && residuals[row] < highest) {
            let gain = (highest - residuals[row]).powi(2) / curvature(row);
            if gain > best {
                (falling, best) = (row, gain);
            }
        }
        let (up, down) = (limits[rising][1] - weights[rising], weights[falling] - limits[falling][0]);
        let step = ((highest - residuals[falling]) / curvature(falling)).min(up).min(down);
        // A weight that reaches its limit is set to it exactly, so that it no longer counts as free.
        weights[rising] = if step == up { limits[rising][1] } else { weights[rising] + step };
        weights[falling] = if step == down { limits[falling][0] } else { weights[falling] - step };
        for ((residual, &a), &b) in residuals.iter_mut().zip(of_rising).zip(column(falling)) {
            *residual -= step * (f64::from(a) - f64::from(b));
        }
    }
}
