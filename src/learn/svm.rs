//! This support vector machine is solved by sequential minimal optimisation, with the second-order choice of a pair
//! of Fan, Chen and Lin (2005). smartcore's solver stops before it converges, and then differs from scikit-learn.

/// The optimality conditions hold to within this, relative to the smaller of C and 1.
const TOLERANCE: f64 = 1e-5;
/// This stands in for the curvature between two equal rows, which is zero.
const LEAST_CURVATURE: f64 = 1e-12;
const STEPS_IN_ROUND: usize = 2000;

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

/// A row of the dual problem has a weight with the sign of its class, which lies between two limits.
#[derive(Clone, Copy)]
struct Row {
    at: usize,
    weight: f64,
    limits: [f64; 2],
    /// This is the label less the margin without the bias. At the optimum, that of every free row is the bias.
    residual: f64,
}

impl Row {
    fn can_rise(&self) -> bool {
        self.weight < self.limits[1]
    }

    fn can_fall(&self) -> bool {
        self.weight > self.limits[0]
    }
}

/// Returns the row that would gain most by rising, its residual, and the lowest residual of a row that can fall.
fn extremes(rows: &[Row]) -> (usize, f64, f64) {
    let (mut rising, mut highest, mut lowest) = (0, f64::NEG_INFINITY, f64::INFINITY);
    for (at, row) in rows.iter().enumerate() {
        if row.can_rise() && row.residual > highest {
            (rising, highest) = (at, row.residual);
        }
        if row.can_fall() && row.residual < lowest {
            lowest = row.residual;
        }
    }
    (rising, highest, lowest)
}

/// Returns each row's weight, and the bias.
fn solve(x: &[Vec<f64>], is_positive: &[bool], c: f64, gamma: f64) -> (Vec<f64>, f64) {
    let mut rows = Vec::from_iter(is_positive.iter().enumerate().map(|(at, &is)| {
        let (limits, residual) = if is { ([0.0, c], 1.0) } else { ([-c, 0.0], -1.0) };
        Row { at, weight: 0.0, limits, residual }
    }));
    // The kernel is kept in single precision, as in scikit-learn, and only for the rows that are ever chosen.
    let cache = vec![std::cell::OnceCell::<Vec<f32>>::new(); x.len()];
    let column = |at: usize| {
        &cache[at].get_or_init(|| x.iter().map(|row| kernel(row, &x[at], gamma) as f32).collect())[..]
    };
    let tolerance = TOLERANCE * c.min(1.0);
    loop {
        let (_, highest, lowest) = extremes(&rows);
        if highest - lowest < tolerance {
            return (rows.iter().map(|row| row.weight).collect(), (highest + lowest) / 2.0);
        }
        // Most rows soon rest at a limit. Each round leaves those out, which is called shrinking.
        let is_active = |row: &&Row| {
            row.can_rise() && row.residual >= lowest || row.can_fall() && row.residual <= highest
        };
        let mut active = Vec::from_iter(rows.iter().filter(is_active).copied());
        for _ in 0..STEPS_IN_ROUND {
            if !improve(&mut active, column, tolerance) {
                break;
            }
        }
        for Row { at, weight, .. } in active {
            let change = weight - std::mem::replace(&mut rows[at].weight, weight);
            if change != 0.0 {
                rows.iter_mut()
                    .zip(column(at))
                    .for_each(|(row, &kernel)| row.residual -= change * f64::from(kernel));
            }
        }
    }
}

/// Moves weight between the best pair of rows. Returns false if the rows are optimal already.
fn improve<'a>(rows: &mut [Row], column: impl Fn(usize) -> &'a [f32], tolerance: f64) -> bool {
    let (rising, highest, lowest) = extremes(rows);
    if highest - lowest < tolerance {
        return false;
    }
    let of_rising = column(rows[rising].at);
    let curvature = |row: &Row| (2.0 - 2.0 * f64::from(of_rising[row.at])).max(LEAST_CURVATURE);
    let (mut falling, mut best) = (0, -1.0);
    for (at, row) in rows.iter().enumerate().filter(|(_, row)| row.can_fall() && row.residual < highest) {
        let gain = (highest - row.residual).powi(2) / curvature(row);
        if gain > best {
            (falling, best) = (at, gain);
        }
    }
    let (up, down) = (rows[rising], rows[falling]);
    let (room_up, room_down) = (up.limits[1] - up.weight, down.weight - down.limits[0]);
    let step = ((highest - down.residual) / curvature(&down)).min(room_up).min(room_down);
    // A weight that reaches its limit is set to it exactly, so that it no longer counts as free.
    rows[rising].weight = if step == room_up { up.limits[1] } else { up.weight + step };
    rows[falling].weight = if step == room_down { down.limits[0] } else { down.weight - step };
    let of_falling = column(down.at);
    for row in rows {
        row.residual -= step * (f64::from(of_rising[row.at]) - f64::from(of_falling[row.at]));
    }
    true
}
