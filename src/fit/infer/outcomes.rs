//! The outcomes of a table, from the spellings in its outcome column.

use crate::error::Result;
use crate::fit::Design;
use crate::fit::Summary;
use crate::fit::count::cuts::Buckets;
use crate::fit::count::survey::counts::{ONE, Weight, table_of_cases, to_cases};
use crate::fit::count::survey::{Histogram, Survey, missing_outcomes};
use crate::fit::infer::levels::{Levels, Stated};
use crate::model::Moments;
use crate::settings::{Entries, List};
use crate::table::{Line, Oddity, Table};
use crate::text::{did_you_mean, parse_plain, quoted, trim};

pub struct Outcomes {
    pub labels: Vec<String>,
    /// For each spelling, its outcome.
    pub of_spelling: Vec<Option<usize>>,
    /// The spellings in an order that does not depend on which thread met them first.
    sorted_spellings: Vec<usize>,
    pub spellings: Entries<List>,
    pub totals: Vec<f64>,
}

impl Outcomes {
    /// A shard may have a single outcome, or one that the design does not list.
    pub fn new(
        design: &Design,
        table: &Table,
        column: &str,
        spellings: &[(String, Line)],
        weights: &[Weight],
        is_shard: bool,
        summary: &mut Summary,
    ) -> Result<Self> {
        let cells: Vec<(&str, Weight)> =
            spellings.iter().map(|(text, _)| text.as_str()).zip(weights.iter().copied()).collect();
        let missing = missing_outcomes(design);
        let declared = Stated {
            levels: &design.schema.outcomes,
            spellings: &design.schema.outcome_spellings,
            missing: &missing,
            letter_case: design.schema.columns.letter_case,
        };
        let at_cell = |cell: usize| table.place_of(spellings[cell].1).column(column);
        let levels = Levels::new(&cells, &declared).map_err(|(cell, message)| at_cell(cell).error(message))?;
        let undeclared = (0..cells.len())
            .filter(|&cell| levels.of_cell[cell].is_some_and(|level| level >= design.schema.outcomes.len()));
        if let Some(cell) =
            undeclared.min_by_key(|&cell| spellings[cell].1).filter(|_| !design.schema.outcomes.is_empty() && !is_shard)
        {
            let outcome = trim(cells[cell].0);
            return Err(at_cell(cell).error(format!(
                "{} is not listed under `outcomes:`; {}",
                quoted(outcome),
                did_you_mean(outcome, design.schema.outcomes.iter())
            )));
        }
        let totals = levels.table(1, cells.iter().enumerate().map(|(cell, &(_, weight))| (cell, 0, weight))).concat();
        let (cases, labels) = (totals.iter().sum::<f64>(), &levels.labels);
        let are_measurements =
            labels.iter().all(|label| parse_plain(label).is_some()) && labels.iter().any(|label| label.contains('.'));
        let problem = match labels.len() {
            _ if cases == 0.0 => Some("no row has an outcome, so there is nothing to fit".to_owned()),
            1 => Some(format!(
                "every case has the outcome {}, and a classifier needs two or more. If this is one shard of a larger table, fit it with `like=MODEL.yaml`",
                quoted(&labels[0])
            )),
            many @ 21..
                if design.schema.outcomes.is_empty()
                    && (are_measurements || (design.schema.columns.weight.is_none() && many as f64 > 0.9 * cases)) =>
            {
                Some(format!(
                    "its {many} different values look like measurements or identifiers, and an outcome is a category. Choose another column or, if they are the outcomes, list them under `outcomes:`"
                ))
            }
            _ => None,
        };
        if let Some(message) = problem {
            return Err(table.place().column(column).error(message));
        }
        summary.note_levels(column, &levels);
        let mut sorted_spellings: Vec<usize> = (0..cells.len()).collect();
        sorted_spellings.sort_by_key(|&spelling| cells[spelling].0);
        Ok(Self {
            labels: levels.labels,
            of_spelling: levels.of_cell,
            sorted_spellings,
            spellings: levels.spellings,
            totals,
        })
    }

    /// Stops if the last row's outcome is the sum of all the others: a row of totals with no label.
    pub fn check_last_row(&self, table: &Table, spellings: &[(String, Line)], survey: &Survey) -> Result<()> {
        let Some((line, last)) = survey.last.filter(|&(line, last)| {
            survey.totals[last as usize] == ONE && !table.options().keep_lines.contains(&line.number)
        }) else {
            return Ok(());
        };
        let sums: Option<Vec<f64>> = spellings
            .iter()
            .zip(&survey.totals)
            .map(|((text, _), &weight)| Some(parse_plain(trim(text))? * to_cases(weight)))
            .collect();
        match sums {
            Some(sums)
                if sums[last as usize] > 2.0
                    && sums.iter().sum::<f64>() == 2.0 * sums[last as usize]
                    && survey.rows > 5 =>
            {
                table.add_odd_line(
                    line,
                    Oddity::looks_like("a row of totals, since its outcome is the sum of all the others"),
                );
                table.check_lines()
            }
            _ => Ok(()),
        }
    }

    /// Turns weights, each with its row and its spelling of an outcome, into those with their row and outcome.
    pub fn merged(
        &self,
        weights: impl Iterator<Item = (usize, usize, Weight)>,
    ) -> impl Iterator<Item = (usize, usize, Weight)> {
        weights.filter_map(|(row, spelling, weight)| Some((row, self.of_spelling[spelling]?, weight)))
    }

    pub fn cases(&self, by_spelling: &[Weight]) -> Vec<f64> {
        let weights = by_spelling.iter().enumerate().map(|(spelling, &weight)| (0, spelling, weight));
        table_of_cases(1, self.labels.len(), self.merged(weights)).concat()
    }

    pub fn buckets(&self, histogram: &Histogram) -> Buckets {
        let (edges, weights) = histogram.buckets();
        let counts = table_of_cases(edges.len(), self.labels.len(), self.merged(weights));
        Buckets { edges, counts, is_exact: histogram.is_exact() }
    }

    pub fn moments(&self, by_spelling: &[Moments]) -> Vec<Moments> {
        let mut merged = vec![Moments::default(); self.labels.len()];
        for &spelling in &self.sorted_spellings {
            if let (Some(outcome), Some(&moments)) = (self.of_spelling[spelling], by_spelling.get(spelling)) {
                merged[outcome].merge(moments);
            }
        }
        merged
    }
}
