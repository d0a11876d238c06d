//! Every analysis implements one trait, through which the page, the command and the tests all run it.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::model::call::{Call, OptionName};
use crate::model::context::Context;
use crate::model::rows::RowEvaluation;
use crate::report::parts::ReportParts;
use crate::resample::job::ResampleJob;
use crate::stats::{Value, threads};

/// The implementing type holds the settings that the analysis reads. `compute` sees no others, so a result
/// stays valid for exactly as long as this value stays equal. Names arrive later, in `view` and `write`.
pub trait Analysis: Sized + 'static {
    /// The output holds numbers, and no names.
    type Output: Serialize + DeserializeOwned;
    type View;
    type Job: ResampleJob + Serialize + DeserializeOwned;

    /// An analysis that resamples is part of a report only when this option is given.
    const RESAMPLED_BY: Option<OptionName> = None;

    /// Most analyses need a positive class. One that also serves a file of more classes sets this.
    const TAKES_MANY_CLASSES: bool = false;

    /// Returns the questions that the settings pose. Without any, a panel must pose its own.
    fn questions(_: Context, _: Scope) -> Vec<Self> {
        Vec::new()
    }

    fn job(&self, _: &RowEvaluation) -> Value<Option<Self::Job>> {
        Ok(None)
    }

    /// `replicates` holds the values of all the job's replicates, in order.
    fn compute(&self, rows: &RowEvaluation, replicates: &[f64]) -> Value<Self::Output>;

    fn view(&self, output: &Self::Output, context: Context) -> Self::View;

    /// Returns the view for the selected model, if the sweeps are enough for it. Such a view can follow the slider.
    fn live_view(_: Context) -> Option<Self::View> {
        None
    }

    /// Adds the result to the JSON, the text and the paragraph of a report.
    fn write(&self, _: Value<Self::Output>, _: Context, _: &mut ReportParts) {}
}

/// The screen looks at the selected model. A report looks at all visible models.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    Screen,
    Report(&'a Call),
}

impl Scope<'_> {
    pub fn models(self, context: Context) -> Vec<usize> {
        if let Self::Screen = self { vec![context.settings.selected] } else { context.visible_indices() }
    }

    /// Some analyses only write a report, since the page shows them from its own sweeps.
    pub fn reported(self, context: Context) -> impl Iterator<Item = usize> {
        context.visible_indices().into_iter().filter(move |_| matches!(self, Self::Report(_)))
    }
}

/// Returns an analysis's questions, if it serves this kind of file.
pub fn questions_of<A: Analysis>(context: Context, scope: Scope) -> Vec<A> {
    let summary = &context.evaluation.summary;
    let applies = summary.has_positive || A::TAKES_MANY_CLASSES && !summary.class_reports.is_empty();
    if applies { A::questions(context, scope) } else { Vec::new() }
}

/// This is [`Analysis`] without its types. Jobs and outputs are bytes here, as they are between workers.
pub trait AnyAnalysis: Any {
    fn resampled_by(&self) -> Option<OptionName>;
    fn encoded_job(&self, rows: &RowEvaluation) -> Value<Option<EncodedJob>>;
    fn decoded_job(&self, bytes: &[u8]) -> Box<dyn ResampleJob>;
    /// Runs the job too, unless its replicates are given.
    fn encoded_output(&self, rows: &RowEvaluation, replicates: Option<&[f64]>) -> Value<Vec<u8>>;
    fn decoded_output(&self, bytes: &[u8]) -> Box<dyn Any>;
}

#[derive(Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct EncodedJob {
    #[serde(with = "serde_bytes")]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Uint8Array<ArrayBuffer>"))]
    pub bytes: Vec<u8>,
    pub replicates: u32,
    pub effort: usize,
}

impl<A: Analysis> AnyAnalysis for A {
    fn resampled_by(&self) -> Option<OptionName> {
        A::RESAMPLED_BY
    }

    fn encoded_job(&self, rows: &RowEvaluation) -> Value<Option<EncodedJob>> {
        let Some(job) = self.job(rows)? else { return Ok(None) };
        Ok(Some(EncodedJob { bytes: encode(&job), replicates: job.replicates(), effort: job.effort() }))
    }

    fn decoded_job(&self, bytes: &[u8]) -> Box<dyn ResampleJob> {
        Box::new(decode::<A::Job>(bytes))
    }

    fn decoded_output(&self, bytes: &[u8]) -> Box<dyn Any> {
        Box::new(decode::<A::Output>(bytes))
    }

    fn encoded_output(&self, rows: &RowEvaluation, replicates: Option<&[f64]>) -> Value<Vec<u8>> {
        let job = if replicates.is_some() { None } else { self.job(rows)? };
        let own = job.map_or(Vec::new(), all_replicates);
        Ok(encode(&self.compute(rows, replicates.unwrap_or(&own))?))
    }
}

/// Each thread gets a copy of the job, as each of the page's workers does.
fn all_replicates<J: ResampleJob + Serialize + DeserializeOwned>(job: J) -> Vec<f64> {
    /// All the copies may take this many bytes together.
    const MOST_BYTES: usize = 1_000_000_000;
    let replicates = job.replicates() as usize;
    let rows = job.effort().saturating_mul(replicates);
    let wanted = threads::for_rows(rows).min(replicates);
    let bytes = if wanted > 1 { encode(&job) } else { Vec::new() };
    let parts = wanted.min(MOST_BYTES / (2 * bytes.len() + 1));
    if parts < 2 {
        return job.run(0..job.replicates());
    }
    drop(job);
    let start = |part: usize| (part * replicates / parts) as u32;
    threads::map(rows, Vec::from_iter(0..parts), |part| decode::<J>(&bytes).run(start(part)..start(part + 1)))
        .concat()
}

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect("plain data can be encoded")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("the same analysis encoded these bytes")
}
