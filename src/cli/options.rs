//! The options that several commands share. Each is also a key of the model file, which it replaces.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal;
use crate::file::is_model_file;
use crate::table::is_standard_input;
use crate::{Data, Dataset, Dialect, Error, Model, Options, Reading, Recipe, Result, Run};

#[derive(Args, Default, Clone)]
#[command(next_help_heading = "Fitting")]
pub struct Fitting {
    #[command(flatten)]
    pub options: Options,
    #[command(flatten)]
    pub tables: TableFlags,
}

#[derive(Args, Default, Clone)]
#[command(next_help_heading = "Reading tables")]
pub struct TableFlags {
    /// The first row is a case. Columns are named Col1, Col2 and so on, and the last is the outcome
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// The first row names the columns, though it looks like a case
    #[arg(long)]
    header: bool,
    #[command(flatten)]
    reading: Reading,
    /// How many cores to use. Results never depend on it [default: all, up to 16]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(next_help_heading = "SQL")]
pub struct Sql {
    /// The dialect of SQL [default: duckdb]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// The table that SQL reads [default: cases]
    #[arg(long, value_name = "TABLE")]
    from: Option<String>,
}

/// Predictors that a table of cases to score need not have.
#[derive(Args)]
pub struct Unknown {
    /// Predictors that are unknown for every case, and so need no column
    #[arg(long = "unknown", value_name = "PREDICTORS", value_delimiter = ',')]
    pub names: Vec<String>,
}

impl Fitting {
    /// The recipe for one model file, or for one or more tables, with these options laid over it.
    pub fn recipe(&self, sources: &[impl AsRef<Path>]) -> Result<Recipe> {
        let recipe = match sources {
            [only] => Recipe::open(only)?,
            several if several.iter().any(|path| is_model_file(path.as_ref())) => {
                let message = "give one model file, or any number of tables. `bayesc merge` combines models";
                return Err(Error::at(&[], message));
            }
            tables => Recipe::new(Dataset { data: tables.iter().map(Data::file).collect(), ..Dataset::default() }),
        };
        Ok(recipe.with(Options { reading: self.tables.reading(), ..self.options.clone() }).with_run(self.tables.run()))
    }

    /// For a command with a source and cases. Reading options are about the tables that the command line names,
    /// and line numbers are about just one: the source if that is a table.
    pub fn recipe_and_cases(&self, source: &Path, cases: &[PathBuf]) -> Result<(Recipe, Dataset)> {
        if cases.iter().map(PathBuf::as_path).chain([source]).filter(|path| is_standard_input(path)).count() > 1 {
            return Err(Error::at(&[], "standard input can be read only once; give the other table as a file"));
        }
        let (mut for_source, mut cases) = (self.clone(), self.tables.dataset(cases));
        if is_model_file(source) {
            for_source.tables = TableFlags { threads: self.tables.threads, ..TableFlags::default() };
        } else {
            cases.reading.skip_lines.clear();
            cases.reading.keep_lines.clear();
        }
        Ok((for_source.recipe(&[source])?, cases))
    }
}

/// Fits, and prints the summary.
pub fn fit(recipe: &Recipe) -> Result<Model> {
    let fitted = recipe.fit()?;
    terminal::say(fitted.summary);
    Ok(fitted.model)
}

impl TableFlags {
    pub fn dataset(&self, paths: &[impl AsRef<Path>]) -> Dataset {
        Dataset { data: paths.iter().map(Data::file).collect(), reading: self.reading(), run: self.run() }
    }

    fn reading(&self) -> Reading {
        Reading { header: (self.header || self.no_header).then_some(self.header), ..self.reading.clone() }
    }

    fn run(&self) -> Run {
        Run { threads: self.threads.map(NonZeroUsize::get), progress: terminal::progress() }
    }
}

impl Sql {
    pub fn options(&self) -> Options {
        Options { dialect: self.dialect, from: self.from.clone(), ..Options::default() }
    }
}
