//! Each format's reader gives its objects in this form, before they are arranged in tables.

use super::column::Column;
use crate::output::Warning;

/// This is the core's limit on the classes, and so on the scores in one row of a matrix.
const MOST_ENTRIES: u64 = 1000;

#[derive(Clone)]
pub struct Array {
    pub name: String,
    pub shape: Shape,
    /// There is at least one column, and all have one length.
    pub columns: Vec<Column>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shape {
    Vector,
    /// The columns are numbered, as `name[0]` and `name[1]`.
    Matrix,
    /// The columns have names of their own.
    Frame,
}

impl Array {
    /// Makes a vector or a matrix.
    pub fn numbered(name: &str, columns: Vec<Column>) -> Self {
        let shape = if columns.len() == 1 { Shape::Vector } else { Shape::Matrix };
        let named = |(column, index): (Column, usize)| match shape {
            Shape::Vector => column.named(name),
            _ => column.named(format!("{name}[{index}]")),
        };
        Self { name: name.into(), shape, columns: columns.into_iter().zip(0..).map(named).collect() }
    }

    pub fn frame(name: &str, columns: Vec<Column>) -> Option<Self> {
        (!columns.is_empty()).then(|| Self { name: name.into(), shape: Shape::Frame, columns })
    }

    pub fn rows(&self) -> usize {
        self.columns[0].values.len()
    }
}

#[derive(Default)]
pub struct Found {
    /// The format is described for the user.
    pub format: &'static str,
    pub arrays: Vec<Array>,
    /// Each entry names an object that cannot be a column, and says what it is.
    pub left_out: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Found {
    pub fn leave_out(&mut self, name: &str, what: &str) {
        self.left_out.push(format!("\"{name}\" ({what})"));
    }

    /// Returns the rows and the columns of an array that has these dimensions, or else leaves it out.
    /// A lone value, such as a threshold or a seed, is skipped without a warning.
    pub fn admit(&mut self, name: &str, dimensions: &[u64]) -> Option<(u64, u64)> {
        let sizes = Vec::from_iter(dimensions.iter().copied().filter(|&size| size != 1));
        let what = match sizes[..] {
            [] => return None,
            _ if sizes.contains(&0) => "empty".into(),
            [rows] => return Some((rows, 1)),
            [_, _] if is_features(name) => "features".into(),
            [rows, width] if width <= MOST_ENTRIES || is_transposed(rows, width) => {
                return Some((rows, width));
            }
            [_, _] => "more than 1,000 columns".into(),
            _ => format!("{} dimensions", sizes.len()),
        };
        self.leave_out(name, &what);
        None
    }
}

/// A few long rows are columns, as in `np.array([labels, scores])`.
pub fn is_transposed(rows: u64, width: u64) -> bool {
    rows <= 5 && width > 2 * rows
}

fn words(name: &str) -> Vec<String> {
    name.split(|letter: char| !letter.is_alphabetic()).map(str::to_lowercase).collect()
}

pub fn is_output(name: &str) -> bool {
    let starts = ["prob", "logit", "score", "pred", "out", "decision"];
    words(name).iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
}

fn is_features(name: &str) -> bool {
    let starts = ["feat", "embed", "input", "image", "xtrain", "xtest", "xval"];
    let says_so = |word: &String| word == "x" || starts.iter().any(|start| word.starts_with(start));
    words(name).iter().any(says_so) && !is_output(name)
}
