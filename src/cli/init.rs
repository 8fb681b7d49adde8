//! `bayesc init`

use std::path::PathBuf;

use clap::Args;

use super::flags::with_flags;
use super::options::Fitting;
use super::output::{Guard, as_seen_from};
use super::terminal;
use crate::Result;

/// Write a commented model file with what was inferred from a table, ready to edit
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc init visits.xlsx --outcome sepsis -o model.yaml
  bayesc build model.yaml")]
pub struct Arguments {
    /// One or more tables of cases
    #[arg(required = true, value_name = "TABLE")]
    tables: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    fitting: Fitting,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (recipe, output) = (arguments.fitting.recipe(&arguments.tables)?, arguments.output.as_deref());
    let (text, summary) = recipe.starter(|table| as_seen_from(output, table))?;
    terminal::say(summary);
    let line = |line: &str| if line.starts_with('#') { with_flags(line) } else { line.to_owned() };
    let text = text.split_inclusive('\n').map(line).collect();
    Guard { inputs: recipe.files(), force: arguments.force }.write_or_print(output, text)
}
