//! The query that counts a model's statistics where the data lives.

use serde::Serialize;

use super::Templates;
use super::view::Options;
use crate::error::{Error, Result};
use crate::fit::{Spec, specs_of};
use crate::model::{bin_labels, name_of, position};
use crate::recipe::{Kind, Recipe};

/// What `sql/count.sql.jinja` sees.
#[derive(Serialize)]
struct Query<'a> {
    name: String,
    size: usize,
    outcome: &'a str,
    weight: Option<&'a str>,
    columns: Vec<Column<'a>>,
    /// Positions among the columns.
    joins: Vec<Vec<usize>>,
    /// How many `level` columns the result has.
    widest_join: usize,
    options: Options<'a>,
}

#[derive(Serialize)]
struct Column<'a> {
    index: usize,
    name: &'a str,
    /// `level`, `bin` or `gaussian`.
    statistic: &'static str,
    cuts: &'a [f64],
    bins: Vec<String>,
    range: Option<[f64; 2]>,
    missing: &'a [String],
    missing_numbers: &'a [f64],
}

impl<'a> Column<'a> {
    fn new(index: usize, spec: &'a Spec) -> Self {
        let statistic = spec.statistic();
        let cuts = spec.entry.cuts.as_deref().unwrap_or_default();
        Self {
            index,
            name: &spec.name,
            statistic,
            cuts,
            bins: bin_labels(cuts),
            range: spec.entry.range,
            missing: &spec.missing,
            missing_numbers: &spec.missing_numbers,
        }
    }
}

impl Templates {
    /// Takes a recipe that names its columns and has no counted figures.
    pub(crate) fn counting_query(&self, recipe: &Recipe) -> Result<String> {
        if recipe.kind == Some(Kind::Auto) {
            return Err(Error::at(
                &["kind"],
                "`auto` learns from cases, not from their counts. Fit it on a sample, or say --kind naive",
            ));
        }
        let specs = specs_of(recipe)?;
        let columns: Vec<Column> = specs.iter().enumerate().map(|(index, spec)| Column::new(index, spec)).collect();
        let names: Vec<String> = specs.iter().map(|spec| spec.name.clone()).collect();
        let parts = recipe
            .joins
            .iter()
            .map(|join| join.predictors.iter().map(|name| position("predictor", name, &names, &["joins"])).collect());
        let mut joins: Vec<Vec<usize>> = parts.collect::<Result<_, _>>()?;
        if recipe.kind == Some(Kind::Basic) && joins.is_empty() {
            joins.push(
                columns.iter().filter(|column| column.statistic != "gaussian").map(|column| column.index).collect(),
            );
            joins.retain(|parts| parts.len() > 1);
        }
        let query = Query {
            name: name_of(recipe),
            size: columns.iter().map(|column| 100 + column.cuts.len()).sum(),
            outcome: recipe.outcome.as_deref().unwrap_or_default(),
            weight: recipe.weight.as_deref(),
            widest_join: joins.iter().map(Vec::len).max().unwrap_or(1),
            options: Options::new(recipe)?,
            columns,
            joins,
        };
        self.render_one("sql", "count.sql.jinja", query)
    }
}
