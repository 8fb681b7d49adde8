//! Reads the small result of the query that `fit --query` writes.
//!
//! The engine only groups and sums. Which spellings are one level, and which mean unknown, is decided here
//! by the same code as in any other fit.

use indexmap::IndexMap;

use super::cuts::Buckets;
use super::joins::{self, PatternCounts};
use super::levels::Levels;
use super::naive::{declared, from_levels, from_numbers};
use super::outcomes::Outcomes;
use super::survey::counts::{Weight, to_weight};
use super::{Like, Spec, Summary, smoothing_for_cases, specs_of};
use crate::error::{Error, Result};
use crate::model::{Model, Moments, bin_labels};
use crate::plan::Answer;
use crate::recipe::{Kind, PredictorEntry, Recipe};
use crate::table::{Line, Table};
use crate::text::{parse_plain, quoted, trim};

/// The result's first columns. One `level` column follows for each part of the widest join.
const COLUMNS: [&str; 9] =
    ["statistic", "predictor", "outcome", "cases", "mean", "squares", "least", "most", "level_1"];
const FIRST_LEVEL: usize = COLUMNS.len() - 1;

pub fn has_its_columns(table: &Table) -> bool {
    table.columns().iter().map(|name| name.to_lowercase()).take(COLUMNS.len()).eq(COLUMNS)
}

struct Row {
    line: Line,
    /// The number of its outcome's spelling.
    outcome: usize,
    weight: Weight,
    moments: Moments,
    bounds: [f64; 2],
    levels: Vec<String>,
}

/// The rows for each statistic and predictor.
struct Statistics<'a> {
    table: &'a Table,
    groups: IndexMap<(String, String), Vec<Row>>,
    spellings: IndexMap<String, Line>,
}

pub fn read(recipe: &Recipe, table: &Table, like: Option<&Like>, summary: &mut Summary) -> Result<Model> {
    if !has_its_columns(table)
        || recipe.predictors.is_empty() && recipe.categorical.is_empty() && recipe.numeric.is_empty()
    {
        return Err(table.place().error("the result of a query needs all its columns, and the model file that the query was made from: give that with --like MODEL.yaml"));
    }
    if recipe.kind == Some(Kind::Auto) {
        return Err(Error::at(&["kind"], "`auto` learns from cases, not from their counts. Fit it on a sample"));
    }
    let (specs, mut statistics) = (specs_of(recipe)?, Statistics::read(table)?);
    if let Some(((_, name), rows)) = statistics.groups.iter().find(|((statistic, _), _)| statistic == "invalid") {
        let message = format!(
            "column {} holds values that are no numbers or are out of range, such as {}. Mend them, or list them under `missing:`",
            quoted(name),
            quoted(&rows[0].levels[0])
        );
        return Err(table.place_of(rows[0].line).error(message));
    }
    let (column, spellings) =
        (recipe.outcome.as_deref().unwrap_or_default(), Vec::from_iter(statistics.spellings.clone()));
    let totals = by_spelling(&statistics.take("total", ""), spellings.len());
    let outcomes = Outcomes::new(
        recipe,
        table,
        column,
        &spellings,
        &totals,
        like.is_some() && !recipe.outcomes.is_empty(),
        summary,
    )?;
    let mut fitted = outcomes.start(recipe, column)?;
    for spec in &specs {
        fitted.predictors.insert(spec.name.clone(), statistics.entry(spec, recipe, &outcomes, summary)?);
    }
    fitted.predictors.extend(
        recipe
            .predictors
            .iter()
            .filter(|(_, entry)| entry.has_figures())
            .map(|(name, entry)| (name.clone(), entry.clone())),
    );
    smoothing_for_cases(&mut fitted, recipe)?;
    let naive = Model::new(fitted)?;
    let groups = joins::groups(recipe, &naive)?;
    let joins: Vec<PatternCounts> = groups
        .iter()
        .zip(1..)
        .map(|(parts, number)| statistics.patterns(number, &naive, parts, &outcomes))
        .collect::<Result<_>>()?;
    match statistics.groups.first() {
        Some(((_, name), rows)) => Err(statistics.mismatch(rows[0].line, name)),
        None => joins::with_joins(&naive, recipe.kind, &joins),
    }
}

fn by_spelling<'a>(rows: impl IntoIterator<Item = &'a Row>, spellings: usize) -> Vec<Weight> {
    let mut weights = vec![0; spellings];
    rows.into_iter().for_each(|row| weights[row.outcome] += row.weight);
    weights
}

impl<'a> Statistics<'a> {
    fn read(table: &'a Table) -> Result<Self> {
        let mut all = Self { table, groups: IndexMap::new(), spellings: IndexMap::new() };
        for (line, cells) in table.all_rows()? {
            let figure = |column: usize, default: f64| match trim(&cells[column]) {
                "" => Ok(default),
                cell => {
                    parse_plain(cell).filter(|&figure| column != 3 || (0.0..1e18).contains(&figure)).ok_or_else(|| {
                        table
                            .place_of(line)
                            .column(COLUMNS[column])
                            .error(format!("{} is not a valid figure", quoted(cell)))
                    })
                }
            };
            let spelling = all.spellings.entry(cells[2].clone());
            let outcome = spelling.index();
            spelling.or_insert(line);
            let moments = Moments { cases: figure(3, 0.0)?, mean: figure(4, 0.0)?, squares: figure(5, 0.0)?.max(0.0) };
            let row = Row {
                line,
                outcome,
                weight: to_weight(moments.cases),
                moments,
                bounds: [figure(6, f64::INFINITY)?, figure(7, f64::NEG_INFINITY)?],
                levels: cells[FIRST_LEVEL..].to_vec(),
            };
            all.groups.entry((cells[0].clone(), cells[1].clone())).or_default().push(row);
        }
        Ok(all)
    }

    fn take(&mut self, statistic: &str, predictor: &str) -> Vec<Row> {
        self.groups.swap_remove(&(statistic.to_owned(), predictor.to_owned())).unwrap_or_default()
    }

    fn mismatch(&self, line: Line, name: &str) -> Error {
        self.table.place_of(line).error(format!(
            "the figures for {} do not fit this model file. Run the query that `bayesc fit --query` makes from it",
            quoted(name)
        ))
    }

    fn entry(
        &mut self,
        spec: &Spec,
        recipe: &Recipe,
        outcomes: &Outcomes,
        summary: &mut Summary,
    ) -> Result<PredictorEntry> {
        let statistic = spec.statistic();
        let (mut rows, spellings) = (self.take(statistic, &spec.name), self.spellings.len());
        rows.retain(|row| outcomes.of_spelling[row.outcome].is_some());
        if statistic == "level" {
            let cells: Vec<(&str, Weight)> = rows.iter().map(|row| (row.levels[0].as_str(), row.weight)).collect();
            let levels = Levels::new(&cells, &declared(spec, recipe))
                .map_err(|(cell, message)| self.table.place_of(rows[cell].line).column(&spec.name).error(message))?;
            let counts = levels
                .table(outcomes.labels.len(), |cell, sums| outcomes.add(sums, &by_spelling([&rows[cell]], spellings)));
            return Ok(from_levels(spec, levels, counts, summary));
        }
        let cuts = spec.entry.cuts.clone().unwrap_or_default();
        let labels = bin_labels(&cuts);
        if let Some(row) = rows.iter().find(|row| statistic == "bin" && !labels.contains(&row.levels[0])) {
            return Err(self.mismatch(row.line, &spec.name));
        }
        let counts = labels
            .iter()
            .map(|label| outcomes.cases(&by_spelling(rows.iter().filter(|row| row.levels[0] == *label), spellings)))
            .collect();
        let buckets = Buckets { edges: cuts.into_iter().chain([f64::INFINITY]).collect(), counts, is_exact: false };
        let bounds = rows.iter().fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], row| {
            [least.min(row.bounds[0]), most.max(row.bounds[1])]
        });
        let mut moments = vec![Moments::default(); spellings];
        rows.iter().for_each(|row| moments[row.outcome].merge(row.moments));
        Ok(from_numbers(spec, None, &buckets, bounds, &outcomes.moments(&moments), 1.0).0)
    }

    fn patterns<'m>(
        &mut self,
        number: usize,
        naive: &'m Model,
        parts: &'m [usize],
        outcomes: &Outcomes,
    ) -> Result<PatternCounts<'m>> {
        let (name, plan, mut counts) = (format!("join {number}"), naive.lower(), PatternCounts::new(naive, parts));
        for row in self.take("pattern", &name) {
            if row.levels.len() < parts.len() {
                return Err(self.mismatch(row.line, &name));
            }
            let slot = |(&part, level): (&usize, &String)| match (
                &naive.predictors[part].cuts(),
                plan.inputs[part].read(level),
            ) {
                (Some(cuts), _) => bin_labels(cuts).iter().position(|label| label == level).map(|slot| slot as u32),
                (None, Ok(Answer::Level(slot))) => Some(slot),
                _ => None,
            };
            let slots: Option<Vec<u32>> = parts.iter().zip(&row.levels).map(slot).collect();
            if let (Some(slots), Some(outcome)) = (slots, outcomes.of_spelling[row.outcome]) {
                counts.add_pattern(&slots, outcome, row.weight)?;
            }
        }
        Ok(counts)
    }
}
