//! Fits a model: from a recipe and its table to the same recipe with its figures filled in.

mod auto;
mod count;
mod import;
mod infer;
mod like;
mod refit;
mod summary;

pub use count::cases::{Cases, shuffle_key};
use count::{joins, naive};
pub use import::query_result::joins_of;
use import::{query_result, statstodo};
pub use infer::spec::{Binning, Spec};
pub use like::{Like, specs_of};
pub use refit::Study;
pub use summary::Summary;

use crate::error::{Error, Result};
use crate::model::{Model, name_of};
use crate::recipe::{Kind, Layout, Recipe, Smoothing};
use crate::table::Table;

/// A model, and an account of how it came about.
#[non_exhaustive]
pub struct Fitted {
    /// The model.
    pub model: Model,
    /// What was read, what was left out and why. Show it to the user.
    pub summary: Summary,
}

impl Recipe {
    /// Reads the recipe's table if it has one, and checks the model.
    ///
    /// # Errors
    /// If the table is malformed or ambiguous, or the recipe states something that cannot be right.
    pub fn fit(&self) -> Result<Fitted> {
        self.fit_like(None)
    }

    pub(crate) fn fit_like(&self, like: Option<&Like>) -> Result<Fitted> {
        fit(self, like).map_err(|error| self.locate(error))
    }
}

fn fit(recipe: &Recipe, like: Option<&Like>) -> Result<Fitted> {
    let mut summary = Summary::default();
    let model = if recipe.data.is_empty() { without_table(recipe)? } else { from_table(recipe, like, &mut summary)? };
    summary.describe(&model);
    if recipe.name.as_ref().is_some_and(|name| *name != model.name) {
        summary.notes.push(format!("the model is named {}, so that every target can import it", model.name));
    }
    Ok(Fitted { model, summary })
}

fn from_table(recipe: &Recipe, like: Option<&Like>, summary: &mut Summary) -> Result<Model> {
    let table = match recipe.layout {
        Some(Layout::Counts | Layout::Coefficients) => statstodo::open(recipe)?,
        _ => Table::open(&recipe.data_paths(), recipe.read_options()?)?,
    };
    let model = from_rows(&Recipe { name: Some(name_of(recipe)), ..recipe.clone() }, &table, like, summary)?;
    summary.notes.splice(..0, table.notes());
    Ok(model)
}

fn from_rows(recipe: &Recipe, table: &Table, like: Option<&Like>, summary: &mut Summary) -> Result<Model> {
    match recipe.layout {
        Some(layout @ (Layout::Counts | Layout::Coefficients)) => statstodo::read(recipe, table, layout, summary),
        Some(Layout::Statistics) => query_result::read(recipe, table, like, summary),
        None if query_result::has_its_columns(table) => query_result::read(recipe, table, like, summary),
        Some(Layout::Cases) | None => {
            let naive = naive::fit(recipe, table, like, summary)?;
            match recipe.kind {
                Some(Kind::Auto) => auto::learn(&naive.model, &Cases::sample(table, &naive, auto::MOST_CASES)?),
                _ => joins::count_in_table(recipe, table, naive),
            }
        }
    }
}

fn without_table(recipe: &Recipe) -> Result<Model> {
    let needs_table = [
        ("layout", recipe.layout.is_some()),
        ("numeric_model", recipe.numeric_model.is_some()),
        ("bins", recipe.bins.is_some()),
        ("categorical", !recipe.categorical.is_empty()),
        ("numeric", !recipe.numeric.is_empty()),
        ("ignore", recipe.ignore.iter().any(|name| recipe.predictors.contains_key(name))),
    ];
    let replaced = recipe
        .context
        .replaced_keys
        .iter()
        .filter(|key| ["outcome", "weight", "cuts", "ignore", "joins"].contains(key));
    match needs_table.iter().filter(|(_, is_stated)| *is_stated).map(|(key, _)| key).chain(replaced).next() {
        Some(key) => Err(Error::at(
            &[key],
            format!("`{key}` needs a refit, and this model has no `data:`. Fit it again from its table"),
        )),
        None => Model::new(recipe.clone()),
    }
}

/// Gives a recipe whose cases have been counted its smoothing. Typed figures beside them stay as they were typed.
fn smoothing_for_cases(fitted: &mut Recipe, typed: &Recipe) -> Result<()> {
    for (name, entry) in fitted
        .predictors
        .iter_mut()
        .filter(|(name, _)| typed.predictors.get(*name).is_some_and(|entry| entry.is_counted()))
    {
        entry.fixed = Some(true);
        if typed.smoothing.is_none() && entry.smoothing.is_none() && !entry.counts.is_empty() {
            crate::model::check_no_zero_count(name, &entry.counts)?;
            entry.smoothing = Some(Smoothing::Constant(0.0));
        }
    }
    fitted.smoothing.get_or_insert(Smoothing::Balanced);
    Ok(())
}
