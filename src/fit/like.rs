//! Pins a fit to the columns, types, spellings and cuts of another model, so that the two can be merged.

use crate::error::{Error, Result};
use crate::fit::{Binning, Spec};
use crate::recipe::{JoinEntry, NumericModel, PredictorEntry, Recipe, Type};
use crate::text::quoted;

pub struct Like {
    model: Recipe,
    /// New columns to fit as well. With any, the model's own columns may be absent.
    pub added: Vec<String>,
    pub constants: Vec<String>,
}

impl Like {
    /// Takes a fitted model's recipe, or one that only names its columns.
    pub fn new(model: Recipe, added: Vec<String>) -> Self {
        Self { constants: model.constants.keys().cloned().collect(), model, added }
    }

    pub fn entry(&self, name: &str) -> Option<&PredictorEntry> {
        self.model.predictors.get(name).or_else(|| self.model.constants.get(name))
    }

    /// The model's recipe with instructions in place of its counted figures, and with no table.
    pub fn recipe(&self) -> Recipe {
        let model = self.model.clone();
        let entries = model.predictors.iter().chain(model.constants.iter());
        let predictors = entries
            .map(|(name, entry)| (name.clone(), if entry.is_counted() { instructions(entry) } else { entry.clone() }))
            .collect();
        let joins =
            model.joins.iter().map(|join| JoinEntry { predictors: join.predictors.clone(), patterns: None }).collect();
        let (numeric_model, categorical, numeric) =
            (model.numeric_model, model.categorical.clone(), model.numeric.clone());
        Recipe {
            predictors,
            joins,
            constants: Default::default(),
            totals: Vec::new(),
            learnt: None,
            numeric_model,
            categorical,
            numeric,
            ..model.without_table()
        }
    }
}

fn instructions(entry: &PredictorEntry) -> PredictorEntry {
    PredictorEntry {
        levels: entry.counts.keys().cloned().collect(),
        numeric_model: entry.gaussian.as_ref().map(|_| NumericModel::Gaussian),
        counts: Default::default(),
        gaussian: None,
        seen: None,
        ..entry.clone()
    }
}

/// How to count each predictor that a recipe names, where no table is at hand to infer anything from.
pub fn specs_of(recipe: &Recipe) -> Result<Vec<Spec>> {
    let names = recipe.predictors.iter().filter(|(_, entry)| !entry.has_figures()).map(|(name, _)| name);
    let names: indexmap::IndexSet<&String> = names
        .chain(recipe.categorical.iter())
        .chain(recipe.numeric.iter())
        .chain(recipe.joins.iter().flat_map(|join| join.predictors.iter()))
        .collect();
    if names.is_empty() || recipe.outcome.is_none() {
        return Err(Error::at(
            &[],
            "counting in SQL needs a model file that has `outcome:` and names its columns under `predictors:`. The short way is to fit a sample first",
        ));
    }
    let spec = |name: &String| {
        let mut spec = Spec::new(name, recipe, recipe.numeric.contains(name).then_some(Type::Numeric))?;
        match (*spec.stated_type.get_or_insert(Type::Categorical), &spec.binning) {
            (Type::Categorical, _) | (_, Binning::Given(_) | Binning::Gaussian) => Ok(spec),
            _ => Err(Error::at(
                &["predictors", name],
                format!(
                    "a query cannot choose bins. Give {} its `cuts:` or `numeric_model: gaussian`, or fit a sample first",
                    quoted(name)
                ),
            )),
        }
    };
    names.into_iter().map(spec).collect()
}
