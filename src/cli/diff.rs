//! `bayesc diff`

use std::path::PathBuf;

use clap::Args;

use super::options::{Fitting, Unknown};
use super::terminal;
use crate::Result;

/// Say what changed between two models, and how many cases that affects
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc diff march.yaml april.yaml
  bayesc diff march.yaml april.yaml recent.csv")]
pub struct Arguments {
    /// The earlier model file, or a table to fit
    old: PathBuf,
    /// The later one
    new: PathBuf,
    /// Tables of cases to score with both
    cases: Vec<PathBuf>,
    #[command(flatten)]
    unknown: Unknown,
    #[command(flatten)]
    fitting: Fitting,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let fit = |source: &PathBuf| Ok::<_, crate::Error>(arguments.fitting.recipe(&[source])?.fit()?.model);
    let (old, new) = (fit(&arguments.old)?, fit(&arguments.new)?);
    let lines = old.changes(&new);
    let mut text = if lines.is_empty() { "The models are the same.\n".to_owned() } else { lines.join("\n") + "\n" };
    if !arguments.cases.is_empty() {
        let cases = arguments.fitting.tables.dataset(&arguments.cases);
        text = format!("{text}\n{}", old.effect_on_cases(&new, &cases, &arguments.unknown.names)?);
    }
    terminal::print(text)
}
