//! `bayesc show`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use clap::Args;

use super::options::{Fitting, fit};
use super::terminal;
use crate::{Error, Result};

const PATTERNS_BY_DEFAULT: usize = 100;

/// Print the counts, coefficients, priors and each pattern's posteriors
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc show model.yaml --priors equal
  bayesc show counts.txt --layout counts --priors French=3,German=2,Italian=1
  bayesc show cases.txt --no-header --kind basic --smoothing 0 --all")]
pub struct Arguments {
    /// A model file, or one or more tables
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// List every pattern, not just the first 100
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    fitting: Fitting,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let model = fit(&arguments.fitting.recipe(&arguments.sources)?)?;
    let mut out = BufWriter::with_capacity(1 << 16, std::io::stdout().lock());
    let most = if arguments.all { usize::MAX } else { PATTERNS_BY_DEFAULT };
    model.show(most, &mut out).and_then(|()| out.flush()).map_err(Error::io(terminal::STANDARD_OUTPUT))
}
