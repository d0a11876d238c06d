//! An answer carries its question, so it can never be taken for the answer to other settings.

use std::any::Any;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::analysis::{Analysis, decode, encode};
use super::{AnswerView, Question};
use crate::model::context::Context;
use crate::model::evaluation::Evaluation;
use crate::model::rows::RowEvaluation;
use crate::stats::{Undefined, Value};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Answer {
    pub question: Question,
    /// The output stays encoded, so that passing it to a chart on every slider move is only a copy.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "{ Ok: Uint8Array } | { Err: Undefined }"))]
    output: Result<ByteBuf, Undefined>,
}

impl Answer {
    /// Resamples on this thread, unless `replicates` brings the values from workers.
    pub fn new(question: Question, rows: &RowEvaluation, replicates: Option<&[f64]>) -> Self {
        Self { output: question.analysis().encoded_output(rows, replicates).map(ByteBuf::from), question }
    }

    /// Takes an output that was computed without the rows.
    pub fn with_output(question: Question, output: Value<impl Serialize>) -> Self {
        Self { output: output.map(|output| encode(&output).into()), question }
    }

    pub fn output(&self) -> Value<&[u8]> {
        self.output.as_ref().map(|bytes| bytes.as_slice()).map_err(|&reason| reason)
    }

    /// Leaves the output with the evaluation, in place of any earlier one.
    pub fn keep(&self, evaluation: &Evaluation) {
        evaluation.kept.take();
        evaluation
            .kept
            .replace(self.output().ok().map(|bytes| self.question.analysis().decoded_output(bytes)));
    }

    pub fn view(&self, context: Context) -> Option<AnswerView> {
        Some(self.question.view(self.output().ok()?, context))
    }
}

/// Returns the questions of one analysis that have an output, each with that output.
pub fn results_of<A: Analysis>(answers: &[Answer]) -> impl Iterator<Item = (&A, A::Output)> {
    // The viewer has no answers, and this test lets the compiler leave the analyses out of it.
    answers.iter().filter(|_| cfg!(feature = "full")).filter_map(|answer| {
        let analysis: &dyn Any = answer.question.analysis();
        Some((analysis.downcast_ref()?, decode(answer.output().ok()?)))
    })
}
