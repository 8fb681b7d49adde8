//! `bayesc evaluate`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::flags::with_flags;
use super::options::{Fitting, Unknown};
use super::output::Guard;
use super::terminal;
use crate::file::is_model_file;
use crate::{Result, Trial};

/// Measure naive, basic and auto models, by cross-validation or on test cases
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc evaluate penguins.csv --outcome species
  bayesc evaluate model.yaml --by sex --report report.html
  bayesc evaluate fitted.yaml test.csv --format json")]
pub struct Arguments {
    /// A table of cases, or a model file
    source: PathBuf,
    /// Test cases with their true outcomes [default: cross-validate the source]
    cases: Vec<PathBuf>,
    /// Also give the figures for each value of this column
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,
    /// The number of folds
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(2..=1000))]
    folds: u16,
    /// Decides which cases fall in which fold
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also write an offline page with plots
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    unknown: Unknown,
    /// Replace a report that was edited
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    fitting: Fitting,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let mut trial = Trial {
        unknown: arguments.unknown.names.clone(),
        by: arguments.by.clone(),
        folds: arguments.folds.into(),
        seed: arguments.seed.into(),
        ..Trial::default()
    };
    let recipe = if arguments.cases.is_empty() {
        arguments.fitting.recipe(&[&arguments.source])?
    } else {
        let mut fitting = arguments.fitting.clone();
        // With a model file, --outcome is about the test cases.
        trial.outcome = fitting.options.outcome.take_if(|_| is_model_file(&arguments.source));
        let (recipe, cases) = fitting.recipe_and_cases(&arguments.source, &arguments.cases)?;
        trial.test = Some(cases);
        recipe
    };
    let mut evaluation = recipe.evaluate(&trial)?;
    terminal::say(&evaluation.summary);
    for warning in evaluation.warnings_mut() {
        *warning = with_flags(warning);
    }
    if let Some(path) = &arguments.report {
        let guard = Guard { inputs: [recipe.files(), arguments.cases.clone()].concat(), force: arguments.force };
        guard.write_or_print(Some(path), evaluation.report(&recipe.templates()?)?)?;
    }
    match arguments.format {
        Format::Text => terminal::print(evaluation),
        Format::Json => terminal::print(format_args!("{:#}\n", evaluation.to_json())),
    }
}
