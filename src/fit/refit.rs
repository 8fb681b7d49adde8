//! Fits again from some of a table's cases, as cross-validation needs.

use super::count::cuts::Buckets;
use super::count::joins::{self, PatternCounts};
use super::count::naive::{self, from_numbers};
use super::count::survey::counts::{ONE, to_cases};
use super::count::survey::histogram_for;
use super::import::query_result;
use super::{Cases, Design, Spec, Summary, auto};
use crate::error::{Error, Result};
use crate::model::{Method, Model, Moments, Predictor, Statistics};
use crate::settings::{Dataset, Kind, Layout};

const MOST_CASES: usize = 100_000;

/// A table's cases in memory, with the types and levels that all of the table gives its columns.
pub struct Study {
    /// The names of the predictors in each of the design's own joins, which a naive fit keeps.
    pub joins: Vec<Vec<String>>,
    /// For each predictor of `naive`, how to fit it, unless its figures are typed.
    specs: Vec<Option<Spec>>,
    pub naive: Model,
    pub cases: Cases,
    pub summary: Summary,
    pub threads: Option<usize>,
}

impl Study {
    pub fn new(design: &Design, tables: &Dataset) -> Result<Self> {
        let no_cases = || {
            let message = "cross-validation needs cases, and this model has only their counts. Give a table of test cases after it";
            Error::at(&[], message)
        };
        if tables.data.is_empty() || design.layout.is_some_and(|layout| layout != Layout::Cases) {
            return Err(no_cases());
        }
        let table = tables.open()?;
        if query_result::has_its_columns(&table) {
            return Err(no_cases());
        }
        let mut summary = Summary::default();
        let mut naive = naive::fit(&Design { kind: None, ..design.clone() }, &table, None, &mut summary)?;
        naive.model.statistics.sources = super::counted_tables(&table)?;
        joins::groups(design.kind, &design.joins, &naive.model)?;
        summary.notes.splice(..0, table.notes());
        summary.describe(&naive.model);
        let cases = Cases::sample(&table, &naive, MOST_CASES)?;
        let mut specs: foldhash::HashMap<String, Spec> =
            naive.roles.candidates.into_iter().map(|(_, spec)| (spec.name.clone(), spec)).collect();
        let specs = naive.model.statistics.predictors.iter().map(|predictor| specs.remove(&predictor.field)).collect();
        Ok(Self { joins: design.joins.clone(), specs, naive: naive.model, cases, summary, threads: tables.run.threads })
    }

    /// A model whose counts, bins, structure and weights all come from these cases alone.
    pub fn fit(&self, kind: Kind, cases: &Cases) -> Result<Model> {
        let width = self.naive.outcomes().len();
        let mut totals = vec![0.0; width];
        cases.outcomes.iter().for_each(|&outcome| totals[outcome as usize] += 1.0);
        let mut statistics = Statistics { totals: Some(totals), ..self.naive.statistics.clone() };
        for ((predictor, spec), column) in statistics.predictors.iter_mut().zip(&self.specs).zip(&cases.batch.columns) {
            let Some(spec) = spec else { continue };
            *predictor = if predictor.is_numeric() {
                recount_numbers(spec, kind, &column.numbers, &cases.outcomes, width)
            } else {
                recount_levels(predictor, &column.slots, &cases.outcomes, width)
            };
        }
        let naive = Model::new(self.naive.authored.clone(), self.naive.schema.clone(), statistics, Method::NAIVE)?;
        let cases = cases.clone().rebinned(&naive.lower().inputs);
        if kind == Kind::Auto {
            return auto::learn(&naive, &cases);
        }
        let groups = joins::groups(Some(kind), if kind == Kind::Basic { &[] } else { &self.joins }, &naive)?;
        let mut counts: Vec<PatternCounts> = groups.iter().map(|parts| PatternCounts::new(&naive, parts)).collect();
        for join in &mut counts {
            join.add(
                &cases.batch,
                cases.outcomes.iter().enumerate().map(|(row, &outcome)| (row, outcome as usize, ONE)),
            )?;
        }
        let method = joins::method(Some(kind), &counts);
        Ok(Model { method, ..naive })
    }
}

fn recount_levels(predictor: &Predictor, slots: &[u32], outcomes: &[u32], width: usize) -> Predictor {
    let mut predictor = predictor.emptied(width);
    let rows = predictor.table_mut().map(|table| &mut table.rows[..]).unwrap_or_default();
    for (&slot, &outcome) in slots.iter().zip(outcomes) {
        if let Some(row) = rows.get_mut(slot as usize) {
            row[outcome as usize] += 1.0;
        }
    }
    predictor
}

fn recount_numbers(spec: &Spec, kind: Kind, numbers: &[f64], outcomes: &[u32], width: usize) -> Predictor {
    let (mut histogram, mut moments) = (histogram_for(spec, width), vec![Moments::default(); width]);
    let known = numbers.iter().zip(outcomes).filter(|(number, _)| !number.is_nan());
    histogram.add_all(known.clone().map(|(&number, &outcome)| (number, outcome as usize, ONE)));
    known.for_each(|(&number, &outcome)| moments[outcome as usize].add(number, 1.0));
    let buckets = Buckets::new(&histogram, |weights| weights.iter().map(|&weight| to_cases(weight)).collect());
    from_numbers(spec, Some(kind), &buckets, [histogram.least, histogram.most], &moments, 1.0).0
}
