//! The model file: what a person states about a model, and what `fit` writes.
//!
//! The doc comments here are also the descriptions in the JSON Schema.

mod about;
mod locate;
mod predictor;
mod read;
mod schema;
mod shapes;
mod write;

use std::path::PathBuf;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use about::{About, ActionBand, Example};
pub use predictor::{GaussianEntry, HeldOut, JoinEntry, Learnt, LearntTerm, LetterCase, Pattern, PredictorEntry, Type};
pub use read::is_model_file;
pub use schema::json_schema;
pub use shapes::{Entries, List, Priors, Smoothing, Targets};
pub use write::scalar as yaml_scalar;

use crate::error::{Error, Result};
use crate::table::{Progress, ReadOptions};
use crate::text::{DEFAULT_MISSING, Mark, fold, quoted};

/// The newest format of model file that this version reads, and the one it writes.
pub const FORMAT: u32 = 1;

/// A Bayes classifier, or the way to fit one from a table.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "keys such as `outcomes:` and `predictors:`")]
#[schemars(title = "bayesc model file")]
pub struct Recipe {
    /// The version of this file format. A file without it is format 1.
    pub(crate) format: Option<u32>,
    /// Names the generated files. The default is this file's name.
    pub(crate) name: Option<String>,
    /// What the page says about the model.
    pub(crate) about: About,

    /// The table to fit from, or a list of them, relative to this file.
    pub(crate) data: List,
    /// What the table holds.
    pub(crate) layout: Option<Layout>,
    /// The workbook's sheet, by name or number.
    pub(crate) sheet: Option<String>,
    /// What parts the cells: one character, or comma, semicolon, tab, pipe or space.
    pub(crate) delimiter: Option<String>,
    /// The table's encoding, such as utf-8, utf-16le or windows-1252.
    pub(crate) encoding: Option<String>,
    /// Whether the table's first row names its columns.
    pub(crate) header: Option<bool>,
    /// The decimal mark, for numbers such as 1,234.
    pub(crate) decimal: Option<Mark>,
    /// Lines of the table to leave out.
    pub(crate) skip_lines: Vec<u64>,
    /// Lines that are cases, though they look like totals, units or titles.
    pub(crate) keep_lines: Vec<u64>,

    /// The column to predict.
    pub(crate) outcome: Option<String>,
    /// The column that says how many cases each row stands for.
    pub(crate) weight: Option<String>,
    /// Of two outcomes, the one that results, plots and the page speak of.
    pub(crate) event: Option<String>,
    /// The outcomes, in the order that every list of figures follows.
    pub(crate) outcomes: List,
    /// Other spellings of each outcome.
    pub(crate) outcome_spellings: Entries<List>,
    /// The number of cases of each outcome.
    pub(crate) totals: Vec<f64>,
    /// Which predictors are joined.
    pub(crate) kind: Option<Kind>,
    /// balanced, classes, floor, or a number to add to every count.
    pub(crate) smoothing: Option<Smoothing>,
    /// data, equal, the name of a prior setting, or a figure for each outcome on any positive scale.
    pub(crate) priors: Option<Priors>,
    /// Named priors, such as one for each place of work.
    pub(crate) prior_settings: Entries<Entries<f64>>,
    /// How numeric columns are modelled.
    pub(crate) numeric_model: Option<NumericModel>,
    /// Cut numeric columns into this many bins of equal size, in place of supervised bins.
    pub(crate) bins: Option<usize>,
    /// Columns that are not predictors.
    pub(crate) ignore: List,
    /// Columns to read as levels.
    pub(crate) categorical: List,
    /// Columns to read as numbers.
    pub(crate) numeric: List,
    /// More spellings that mean "unknown", in every column.
    pub(crate) missing: List,
    /// Whether short codes that differ only in letter case, such as Aa and AA, are different levels.
    pub(crate) letter_case: Option<LetterCase>,

    /// The cost of missing each outcome. The action is the outcome with the greatest probability times cost.
    pub(crate) costs: Entries<f64>,
    /// Action bands. The first that applies is the action.
    pub(crate) actions: Vec<ActionBand>,
    /// Cases with the results they must give. `build` checks them.
    pub(crate) examples: Vec<Example>,

    /// What `build` writes: a list of targets, or a folder for each, relative to this file.
    pub(crate) targets: Targets,
    /// Also write a test file for each language.
    pub(crate) with_tests: Option<bool>,
    /// A folder of templates that replace or add to those built in.
    pub(crate) templates: Option<String>,
    /// The dialect of SQL.
    pub(crate) dialect: Option<Dialect>,
    /// The table that SQL reads.
    pub(crate) from: Option<String>,
    /// Generate code from a join even if most of its patterns hold one case, which discloses those cases.
    pub(crate) allow_single_cases: Option<bool>,

    /// The predictors. With `data`, entries refine its columns or add to them.
    pub(crate) predictors: Entries<PredictorEntry>,
    /// Columns that had one value, kept so that `merge` can count them.
    pub(crate) constants: Entries<PredictorEntry>,
    /// Groups of predictors that are counted together.
    pub(crate) joins: Vec<JoinEntry>,
    /// What `kind: auto` learnt.
    pub(crate) learnt: Option<Learnt>,
    /// The terms of a default model.
    pub(crate) evidence: Option<Vec<predictor::EvidenceEntry>>,
    /// How a fitted model did on cases that it was not fitted from.
    pub(crate) held_out: Option<predictor::HeldOut>,

    #[serde(skip)]
    pub(crate) context: Context,
}

/// What a recipe needs from its surroundings, and a file never holds.
#[derive(Clone, Default)]
pub struct Context {
    /// The model file that the recipe was read from.
    pub file: Option<Arc<locate::ModelFile>>,
    /// Keys that options have replaced, so that their faults are not the file's.
    pub replaced_keys: Vec<&'static str>,
    pub threads: Option<usize>,
    pub progress: Option<Progress>,
}

/// What a table holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Layout {
    /// One case in each row
    Cases,
    /// A row for each level, and a column of counts for each outcome
    Counts,
    /// A row for each level, and a column of P(level | outcome) for each outcome
    Coefficients,
    /// The result of the query that `fit --query` writes
    Statistics,
}

/// Which predictors are joined.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// Each predictor counts by itself
    Naive,
    /// All predictors are joined into one
    Basic,
    /// Dependence and weights are learnt from the data
    Auto,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Naive => "naive",
            Self::Basic => "basic",
            Self::Auto => "auto",
        }
    }
}

/// How numbers are modelled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum NumericModel {
    /// Counts in ranges with round edges
    Bins,
    /// A normal curve for each outcome
    Gaussian,
}

/// A dialect of SQL.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Dialect {
    /// DuckDB
    #[default]
    Duckdb,
    /// PostgreSQL
    #[serde(alias = "postgresql")]
    #[cfg_attr(feature = "cli", value(alias = "postgresql"))]
    Postgres,
    /// SQLite
    Sqlite,
    /// Spark SQL
    Spark,
}

impl Recipe {
    /// Drops what says how to build, which is no part of what the model is.
    pub(crate) fn without_build_settings(self) -> Self {
        Self {
            targets: Targets::default(),
            with_tests: None,
            templates: None,
            dialect: None,
            from: None,
            allow_single_cases: None,
            ..self
        }
    }

    /// A path in the model file, as seen from the current folder.
    pub(crate) fn resolve(&self, path: &str) -> PathBuf {
        match self.context.file.as_ref().and_then(|file| file.path.parent()) {
            Some(folder) if path != "-" => folder.join(path),
            _ => path.into(),
        }
    }

    pub(crate) fn data_paths(&self) -> Vec<PathBuf> {
        self.data.iter().map(|path| self.resolve(path)).collect()
    }

    pub(crate) fn read_options(&self) -> Result<ReadOptions> {
        let delimiter = self.delimiter.as_deref().map(|text| match (text, text.as_bytes()) {
            ("comma", _) => Ok(b','),
            ("semicolon", _) => Ok(b';'),
            ("tab" | "\\t", _) => Ok(b'\t'),
            ("pipe", _) => Ok(b'|'),
            ("space", _) => Ok(b' '),
            (_, &[byte]) if !b"\"\r\n\0".contains(&byte) => Ok(byte),
            _ => Err(Error::at(
                &["delimiter"],
                format!(
                    "{} is no delimiter. Give one character, or comma, semicolon, tab, pipe or space",
                    quoted(text)
                ),
            )),
        });
        let encoding = self.encoding.as_deref().map(|label| {
            encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
                Error::at(
                    &["encoding"],
                    format!(
                        "there is no encoding {}. Some are utf-8, utf-16le, windows-1252, macintosh and shift_jis",
                        quoted(label)
                    ),
                )
            })
        });
        Ok(ReadOptions {
            sheet: self.sheet.clone(),
            delimiter: delimiter.transpose()?,
            encoding: encoding.transpose()?,
            header: self.header,
            decimal: self.decimal,
            skip_lines: self.skip_lines.clone(),
            keep_lines: self.keep_lines.clone(),
            threads: self.context.threads,
            progress: self.context.progress.clone(),
            chunk_bytes: None,
        })
    }

    /// The folded spellings that mean unknown in a column.
    pub(crate) fn missing_spellings(&self, entry: Option<&PredictorEntry>) -> Vec<String> {
        let usual = || DEFAULT_MISSING.into_iter().chain(self.missing.iter().map(String::as_str)).collect();
        let own = entry.and_then(|entry| entry.missing.as_ref());
        let spellings: Vec<&str> =
            own.map_or_else(usual, |own| [""].into_iter().chain(own.iter().map(String::as_str)).collect());
        spellings
            .into_iter()
            .map(|spelling| fold(spelling).into_owned())
            .collect::<indexmap::IndexSet<_>>()
            .into_iter()
            .collect()
    }

    /// Drops the table and all that says how to read it, so that a fitted model stands alone.
    pub(crate) fn without_table(self) -> Self {
        Self {
            data: List::default(),
            layout: None,
            sheet: None,
            delimiter: None,
            encoding: None,
            header: None,
            decimal: None,
            skip_lines: Vec::new(),
            keep_lines: Vec::new(),
            numeric_model: None,
            bins: None,
            categorical: List::default(),
            numeric: List::default(),
            ..self
        }
    }
}
