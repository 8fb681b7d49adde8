//! `bayesc fit`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{Fitting, Sql, fit};
use super::output::{Guard, as_seen_from};
use super::terminal;
use crate::file::is_model_file;
use crate::{Error, Model, Result};

/// Write the fitted model file, which stands alone
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc fit penguins.csv --outcome species -o penguins.yaml
  bayesc fit march.csv --like model.yaml -o march.yaml      A shard that `merge` can add
  bayesc fit model.yaml --query --dialect spark             The SQL that counts the cases
  bayesc fit result.csv --like model.yaml -o fitted.yaml    A fit from that query's result")]
pub struct Arguments {
    /// A model file, or one or more tables
    #[arg(required = true, value_name = "SOURCE")]
    sources: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Take the columns, types, spellings, cuts, settings and words from this model file
    #[arg(long, value_name = "MODEL")]
    like: Option<PathBuf>,
    /// Fit nothing, and write the SQL that counts the model's statistics where the data lives
    #[arg(long, conflicts_with = "like")]
    query: bool,
    /// Replace a file that was written or edited by someone else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    fitting: Fitting,
    #[command(flatten)]
    sql: Sql,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (fitting, output) = (&arguments.fitting, arguments.output.as_deref());
    let mut guard = Guard { inputs: arguments.sources.clone(), force: arguments.force };
    let sources = arguments.like.as_ref().map_or(&arguments.sources[..], std::slice::from_ref);
    let recipe = fitting.recipe(sources)?.with(arguments.sql.options());
    guard.inputs.extend(recipe.files());
    if arguments.query {
        return guard.write_or_print(output, recipe.counting_query()?);
    }
    let model = if arguments.like.is_some() {
        if let Some(path) = arguments.sources.iter().find(|path| is_model_file(path)) {
            return Err(Error::at(&[], format!("--like fits a table, and {} is a model file", path.display())));
        }
        let fitted = recipe.fit_like(&fitting.tables.dataset(&arguments.sources))?;
        terminal::say(fitted.summary);
        fitted.model
    } else {
        fit(&recipe)?
    };
    guard.write_or_print(output, stored(model, output))
}

/// The model file's text, with its folders still leading to the same places from `output`.
pub fn stored(mut model: Model, output: Option<&Path>) -> String {
    let build = &mut model.authored.build;
    if output.is_some() {
        for folder in build.targets.0.iter_mut().filter_map(|(_, folder)| folder.as_mut()).chain(&mut build.templates) {
            *folder = as_seen_from(output, &build.base.join(&folder));
        }
    }
    model.to_yaml()
}
