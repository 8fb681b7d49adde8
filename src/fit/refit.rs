//! Fits again from some of a table's cases, as cross-validation needs.

use crate::error::{Error, Result};
use crate::fit::count::cuts::Buckets;
use crate::fit::count::joins::{self, PatternCounts};
use crate::fit::count::naive::{self, from_numbers};
use crate::fit::count::survey::counts::{ONE, to_cases};
use crate::fit::count::survey::histogram_for;
use crate::fit::import::query_result;
use crate::fit::{Cases, Spec, Summary, auto};
use crate::model::{Model, Moments, name_of};
use crate::recipe::{Kind, Layout, PredictorEntry, Recipe};
use crate::table::Table;

const MOST_CASES: usize = 100_000;

/// A table's cases in memory, with the types and levels that all of the table gives its columns.
pub struct Study {
    recipe: Recipe,
    /// For each predictor of `naive`, how to fit it, unless its figures are typed.
    specs: Vec<Option<Spec>>,
    pub naive: Model,
    pub cases: Cases,
    pub summary: Summary,
}

impl Study {
    pub fn new(recipe: &Recipe) -> Result<Self> {
        Self::read(recipe).map_err(|error| recipe.locate(error))
    }

    fn read(recipe: &Recipe) -> Result<Self> {
        let no_cases = || {
            Error::at(
                &[],
                "cross-validation needs cases, and this model has only their counts. Give a table of test cases after it",
            )
        };
        if recipe.data.is_empty() || recipe.layout.is_some_and(|layout| layout != Layout::Cases) {
            return Err(no_cases());
        }
        let table = Table::open(&recipe.data_paths(), recipe.read_options()?)?;
        if query_result::has_its_columns(&table) {
            return Err(no_cases());
        }
        let mut summary = Summary { notes: table.notes().collect(), ..Summary::default() };
        let naive = naive::fit(
            &Recipe { kind: None, name: Some(name_of(recipe)), ..recipe.clone() },
            &table,
            None,
            &mut summary,
        )?;
        joins::groups(recipe, &naive.model)?;
        summary.describe(&naive.model);
        let cases = Cases::sample(&table, &naive, MOST_CASES)?;
        let mut specs: foldhash::HashMap<String, Spec> =
            naive.roles.candidates.into_iter().map(|(_, spec)| (spec.name.clone(), spec)).collect();
        let specs = naive.model.predictors.iter().map(|predictor| specs.remove(&predictor.name)).collect();
        Ok(Self { recipe: recipe.clone(), specs, naive: naive.model, cases, summary })
    }

    /// Whether the recipe has joins of its own, which a naive fit keeps.
    pub fn has_joins(&self) -> bool {
        !self.recipe.joins.is_empty()
    }

    pub fn is_joined(&self, name: &str) -> bool {
        self.recipe.joins.iter().any(|join| join.predictors.iter().any(|part| part == name))
    }

    /// A model whose counts, bins, structure and weights all come from these cases alone.
    pub fn fit(&self, kind: Kind, cases: &Cases) -> Result<Model> {
        let mut recipe = self.naive.recipe.clone();
        let width = recipe.outcomes.len();
        recipe.totals = vec![0.0; width];
        cases.outcomes.iter().for_each(|&outcome| recipe.totals[outcome as usize] += 1.0);
        for ((entry, spec), column) in recipe.predictors.values_mut().zip(&self.specs).zip(&cases.batch.columns) {
            match spec {
                Some(spec) if !column.numbers.is_empty() => {
                    *entry = numeric_entry(spec, kind, &column.numbers, &cases.outcomes, width)
                }
                Some(_) => {
                    *entry = entry.emptied(width);
                    for (&slot, &outcome) in column.slots.iter().zip(&cases.outcomes) {
                        entry
                            .counts
                            .get_index_mut(slot as usize)
                            .into_iter()
                            .for_each(|(_, row)| row[outcome as usize] += 1.0);
                    }
                }
                None => {}
            }
        }
        let naive = Model::new(recipe)?;
        let cases = cases.clone().rebinned(&naive.lower().inputs);
        if kind == Kind::Auto {
            return auto::learn(&naive, &cases);
        }
        let joins = if kind == Kind::Basic { Vec::new() } else { self.recipe.joins.clone() };
        let groups = joins::groups(&Recipe { kind: Some(kind), joins, ..Recipe::default() }, &naive)?;
        let mut counts: Vec<PatternCounts> = groups.iter().map(|parts| PatternCounts::new(&naive, parts)).collect();
        for join in &mut counts {
            join.add(
                &cases.batch,
                cases.outcomes.iter().enumerate().map(|(row, &outcome)| (row, outcome as usize, ONE)),
            )?;
        }
        joins::with_joins(&naive, Some(kind), &counts)
    }
}

fn numeric_entry(spec: &Spec, kind: Kind, numbers: &[f64], outcomes: &[u32], width: usize) -> PredictorEntry {
    let (mut histogram, mut moments) = (histogram_for(spec, width), vec![Moments::default(); width]);
    let known = numbers.iter().zip(outcomes).filter(|(number, _)| !number.is_nan());
    histogram.add_all(known.clone().map(|(&number, &outcome)| (number, outcome as usize, ONE)));
    known.for_each(|(&number, &outcome)| moments[outcome as usize].add(number, 1.0));
    let buckets = Buckets::new(&histogram, |weights| weights.iter().map(|&weight| to_cases(weight)).collect());
    from_numbers(spec, Some(kind), &buckets, [histogram.least, histogram.most], &moments, 1.0).0
}
