//! A session holds some files, and the evaluation that was last made of them.

use std::fmt;
use std::rc::Rc;

use crate::analyses::Question;
use crate::analyses::analysis::{EncodedJob, decode};
use crate::input::choices::Choices;
use crate::input::error::InputError;
use crate::input::gather::gather;
use crate::input::infer::{self, Checks, Outcome};
use crate::input::parse::TextReader;
use crate::input::reading::Reading;
use crate::input::table::{Table, Usage};
use crate::model::context::Context;
use crate::model::evaluation::{Evaluation, Summary};
use crate::model::last::Last;
use crate::model::rows::RowEvaluation;
use crate::model::settings::Settings;
use crate::stats::sweep::Sweep;

/// A session holds the rows of some files, and reports on them.
#[derive(Default)]
pub struct Session {
    pub(crate) tables: Rc<[Table]>,
    /// This is the last reading, even if it was refused, with the tables that it is for.
    pub(crate) reading: (Rc<[Table]>, Reading),
    pub(crate) data: Data,
    /// A report calls this with the number of analyses that are done, and the number of all.
    pub(crate) on_progress: Option<Box<dyn Fn(usize, usize)>>,
    /// A report gives its jobs to this, if the host can share their replicates among workers.
    pub(crate) replicate: Option<Box<Replicate>>,
}

type Replicate = dyn Fn(&Question, EncodedJob) -> Vec<f64>;

#[derive(Default)]
pub(crate) enum Data {
    #[default]
    None,
    /// The page holds only the sweeps, so that a move of the slider is a lookup.
    Sweeps(Box<Evaluation>),
    Rows(Box<RowEvaluation>),
}

/// A file or an option could not be used. The message gives the place, the cause and what to do.
#[derive(Debug)]
pub struct Error(pub(crate) InputError);

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)?;
        for answer in self.0.question.iter().flat_map(|question| &question.answers) {
            let options = answer.flags.iter().map(|(name, value)| (name, value.as_deref().unwrap_or("")));
            let options = Vec::from_iter(options.map(|option| format!("{option:?}")));
            write!(formatter, "\n  {}: {}", answer.text, options.join(", "))?;
        }
        Ok(())
    }
}

impl std::error::Error for Error {}

impl Session {
    /// Parses text files, each given by its name and its bytes. They may be delimited text or JSON.
    ///
    /// # Errors
    ///
    /// Fails if a file is not such text, or is past a limit.
    pub fn open(files: &[(&str, &[u8])]) -> Result<Self, Error> {
        let mut tables = Vec::new();
        for (name, bytes) in files {
            let mut reader = TextReader::new(name, tables.iter().fold(Usage::default(), Usage::plus));
            bytes.chunks(1 << 18).try_for_each(|chunk| reader.push(chunk)).map_err(Error)?;
            tables.push(reader.finish().map_err(Error)?);
        }
        Ok(Self::of_tables(tables))
    }

    pub(crate) fn of_tables(tables: Vec<Table>) -> Self {
        Self { tables: gather(tables).into(), ..Self::default() }
    }

    /// Keeps the previous evaluation if these choices give no dataset.
    pub(crate) fn evaluate(&mut self, choices: &Choices, checks: Checks) -> Result<Summary, InputError> {
        let Outcome { tables, reading, dataset } = infer::read(&self.tables, choices, checks);
        self.reading = (Rc::clone(&tables), reading);
        let dataset = dataset?;
        // The old sweeps go first, so that the new ones can use their memory.
        self.data = Data::None;
        self.data = Data::Rows(RowEvaluation::new(tables, dataset).into());
        Ok(self.evaluation()?.summary.clone())
    }

    /// Takes an evaluation of scores that come from no file.
    pub(crate) fn hold(&mut self, evaluation: Evaluation) -> Summary {
        let summary = evaluation.summary.clone();
        self.data = Data::Sweeps(evaluation.into());
        summary
    }

    /// Makes room for the sweeps of an evaluation that a worker holds. They are empty until they are filled.
    pub(crate) fn receive(&mut self, summary: Summary) {
        let breakdowns = summary.models.iter().map(|_| Default::default()).collect();
        let sweeps = summary
            .models
            .iter()
            .map(|model| Sweep::with_capacity(model.lower, model.has_plain_rows, model.steps));
        self.data = Data::Sweeps(
            Evaluation {
                sweeps: sweeps.collect(),
                breakdowns,
                summary,
                bin_edges: Last::default(),
                kept: Default::default(),
            }
            .into(),
        );
    }

    pub(crate) fn receive_breakdown(&mut self, model: usize, bytes: &[u8]) {
        if let Data::Sweeps(evaluation) = &mut self.data {
            evaluation.breakdowns[model] = decode(bytes);
        }
    }

    pub(crate) fn rows(&self) -> Result<&RowEvaluation, InputError> {
        let Data::Rows(rows) = &self.data else { return Err(InputError::new("No file has been read.")) };
        Ok(rows)
    }

    pub(crate) fn evaluation(&self) -> Result<&Evaluation, InputError> {
        if let Data::Sweeps(evaluation) = &self.data { Ok(evaluation) } else { Ok(&self.rows()?.evaluation) }
    }

    pub(crate) fn context<'a>(&'a self, settings: &'a Settings) -> Result<Context<'a>, InputError> {
        Ok(Context { evaluation: self.evaluation()?, settings })
    }
}
