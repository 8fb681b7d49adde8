//! `bayesc fit`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{Fitting, Sql, inputs_of};
use super::output::{Guard, as_seen_from};
use super::terminal;
use crate::error::{Error, Result};
use crate::fit::Like;
use crate::model::{Model, name_of};
use crate::recipe::{Recipe, is_model_file};
use crate::render::Templates;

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
    let mut recipe = arguments.fitting.recipe(&arguments.sources)?;
    arguments.sql.apply(&mut recipe);
    let mut guard = Guard { inputs: inputs_of(&recipe), force: arguments.force };
    let output = arguments.output.as_deref();
    let text = if arguments.query {
        let pinned = pinned(recipe, Vec::new())?.recipe();
        Templates::of(&pinned)?.counting_query(&pinned).map_err(|error| pinned.locate(error))?
    } else if let Some(path) = &arguments.like {
        let like = arguments.fitting.recipe(std::slice::from_ref(path))?;
        guard.inputs.extend(inputs_of(&like));
        stored(&fit_like(&pinned(like, Vec::new())?, &arguments.sources, &arguments.fitting)?, output)
    } else {
        stored(&Fitting::fit(&recipe)?, output)
    };
    guard.write_or_print(output, text)
}

/// A recipe with a table is fitted first, since that is what settles its types and cuts.
fn pinned(recipe: Recipe, added: Vec<String>) -> Result<Like> {
    let recipe = if recipe.data.is_empty() {
        Recipe { name: Some(name_of(&recipe)), ..recipe }
    } else {
        recipe.fit()?.model.recipe
    };
    Ok(Like::new(recipe, added))
}

/// Fits tables as the model was fitted, and prints the summary.
pub fn fit_like(like: &Like, tables: &[PathBuf], fitting: &Fitting) -> Result<Model> {
    if let Some(path) = tables.iter().find(|path| is_model_file(path)) {
        return Err(Error::at(&[], format!("--like fits a table, and {} is a model file", path.display())));
    }
    let mut recipe = like.recipe();
    // The tables are named from the current folder, not from the model file's.
    let named = |path: &PathBuf| {
        if recipe.resolve("x") == Path::new("x") || path == Path::new("-") {
            Ok(path.clone())
        } else {
            std::path::absolute(path)
        }
    };
    recipe.data = tables
        .iter()
        .map(|path| Ok(named(path).map_err(Error::io(path.display()))?.display().to_string()))
        .collect::<Result<_>>()?;
    fitting.reading.apply(&mut recipe);
    let fitted = recipe.fit_like(Some(like))?;
    terminal::say(fitted.summary);
    Ok(fitted.model)
}

/// The model file's text, with its folders still leading to the same places from `output`.
pub fn stored(model: &Model, output: Option<&Path>) -> String {
    let mut recipe = model.recipe.clone();
    let folders =
        recipe.targets.0.iter_mut().filter_map(|(_, folder)| folder.as_mut()).chain(recipe.templates.as_mut());
    folders
        .filter(|_| output.is_some())
        .for_each(|folder| *folder = as_seen_from(output, &model.recipe.resolve(folder)));
    recipe.to_yaml()
}
