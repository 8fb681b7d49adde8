//! Scores every row of a table.

mod csv;
mod working;

use std::io::Write;

use crate::encode::{Binding, Encoder};
use crate::error::{Error, Result};
use crate::model::position;
use crate::plan::{CaseError, Plan, Takes, likeliest};
use crate::settings::Dataset;
use crate::table::{Rows, Table};
use crate::text::{count_of, list, quoted};

const FAILURES_NAMED: usize = 10;
const UNSEEN_VALUES_NAMED: usize = 5;

/// How to score a table.
#[derive(Debug, Clone, Default)]
pub struct Scoring {
    /// Predictors that are unknown for every case, and need no column.
    pub unknown: Vec<String>,
    /// Leave cells as they are, even where a spreadsheet would run them.
    pub raw: bool,
    /// Write each case's working in place of CSV.
    pub explain: bool,
}

/// What a run met, besides results.
#[derive(Debug, Clone, Default)]
pub struct Report {
    /// How many rows there were.
    pub rows: usize,
    /// What deserves a second look, such as values that the model never saw.
    pub notes: Vec<String>,
    /// How many rows have no result.
    pub failed_rows: usize,
    /// The place and cause of the first few.
    pub failures: Vec<String>,
    /// Those of them that have a faulty value. In the others, no outcome is possible.
    pub(crate) unreadable_rows: usize,
    blank_rows: usize,
    /// For each input, the number of unseen levels or unusual numbers, and the first few.
    unseen: Vec<(usize, Vec<String>)>,
}

impl Report {
    pub(crate) fn notes_on_values(&self, plan: &Plan) -> Vec<String> {
        let unseen = plan.inputs.iter().zip(&self.unseen).filter(|(_, (count, _))| *count > 0).map(
            |(input, (count, values))| {
                let what = match input.takes {
                    Takes::Level => format!("{} gave no evidence", count_of(*count as f64, "unseen value")),
                    Takes::Number { .. } => {
                        format!("{} lay far from those that were fitted", count_of(*count as f64, "number"))
                    }
                };
                format!("column {}: {what}, such as {}", quoted(&input.name), list(values))
            },
        );
        let blank = (self.blank_rows > 0).then(|| {
            format!(
                "{} had no answer at all, so the result there is the priors",
                count_of(self.blank_rows as f64, "row")
            )
        });
        unseen.chain(blank).collect()
    }

    fn add_unseen(&mut self, input: usize, count: usize, value: &str) {
        self.unseen.resize(self.unseen.len().max(input + 1), Default::default());
        let (total, values) = &mut self.unseen[input];
        *total += count;
        if values.len() < UNSEEN_VALUES_NAMED && !values.iter().any(|known| known == value) {
            values.push(value.to_owned());
        }
    }

    fn merge(&mut self, other: Self) {
        self.rows += other.rows;
        self.failed_rows += other.failed_rows;
        self.unreadable_rows += other.unreadable_rows;
        self.blank_rows += other.blank_rows;
        self.failures.extend(other.failures.into_iter().take(FAILURES_NAMED - self.failures.len()));
        for (input, (mut count, values)) in other.unseen.into_iter().enumerate() {
            values.iter().for_each(|value| self.add_unseen(input, std::mem::take(&mut count), value));
        }
    }
}

/// One thread's scores for its latest chunk.
pub struct Scorer<'a> {
    plan: &'a Plan,
    pub encoder: Encoder<'a>,
    scores: Vec<f64>,
}

impl<'a> Scorer<'a> {
    pub fn new(plan: &'a Plan, binding: &'a Binding) -> Self {
        Self { plan, encoder: binding.encoder(), scores: Vec::new() }
    }

    pub fn score(&mut self, rows: &Rows) {
        self.encoder.encode(rows);
        self.plan.score(&self.encoder.batch, &mut self.scores);
        for &(row, _) in &self.encoder.failures {
            self.scores[row * self.plan.outcomes.len()] = f64::NAN;
        }
    }

    /// A row's posteriors. The first is NaN if it has none.
    #[inline]
    pub fn scores_of(&self, row: usize) -> &[f64] {
        &self.scores[row * self.plan.outcomes.len()..][..self.plan.outcomes.len()]
    }

    pub fn is_unreadable(&self, row: usize) -> bool {
        self.encoder.failures.binary_search_by_key(&row, |&(row, _)| row).is_ok()
    }

    /// A row's posteriors, or why it has none.
    #[inline]
    pub fn posteriors(&self, row: usize) -> Result<&[f64], String> {
        let posteriors = self.scores_of(row);
        if !posteriors[0].is_nan() {
            return Ok(posteriors);
        }
        let failures = &self.encoder.failures;
        Err(failures
            .binary_search_by_key(&row, |&(row, _)| row)
            .map_or_else(|_| CaseError::Impossible.to_string(), |index| failures[index].1.clone()))
    }

    fn report(&self, table: &Table, binding: &Binding, rows: &Rows) -> Report {
        let mut report = Report { rows: rows.len(), unreadable_rows: self.encoder.failures.len(), ..Report::default() };
        for &(row, input) in &self.encoder.unseen {
            binding.column(input).into_iter().for_each(|column| report.add_unseen(input, 1, rows.cell(row, column)));
        }
        let columns = || self.encoder.batch.columns.iter().zip(&self.plan.inputs);
        for row in 0..rows.len() {
            match self.posteriors(row) {
                Ok(_) => {
                    report.blank_rows +=
                        usize::from(columns().all(|(column, input)| column.slots[row] == input.unknown()))
                }
                Err(cause) => {
                    report.failed_rows += 1;
                    report.failures.extend(
                        (report.failed_rows <= FAILURES_NAMED)
                            .then(|| format!("{}: {cause}", table.place_of(rows.line(row)))),
                    );
                }
            }
        }
        report
    }
}

/// The results for a table of cases.
#[derive(Debug, Clone)]
pub struct Scores {
    outcomes: usize,
    posteriors: Vec<f64>,
    /// What the run met, besides results.
    pub report: Report,
}

impl Scores {
    /// Each case's posteriors, in the order of the outcomes. A case that cannot be scored has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = Option<&[f64]>> {
        self.posteriors.chunks(self.outcomes).map(|row| (!row[0].is_nan()).then_some(row))
    }
}

impl Plan {
    /// Scores every row of a table. The predictors in `unknown` need no column.
    ///
    /// # Errors
    /// If the table is malformed or ambiguous, or lacks a column. A row that cannot be scored is no error.
    pub fn score_table(&self, cases: &Dataset, unknown: &[String]) -> Result<Scores> {
        let mut posteriors = Vec::new();
        let copy = |latest: &mut Vec<f64>, scorer: &Scorer, _: &Rows| {
            latest.clone_from(&scorer.scores);
            Ok(())
        };
        let report = self.scan(&cases.open()?, unknown, copy, |latest| {
            posteriors.extend_from_slice(latest);
            Ok(())
        })?;
        Ok(Scores { outcomes: self.outcomes.len(), posteriors, report })
    }

    /// Writes every row with its result, as CSV. A row that cannot be scored has empty results, and is in the report.
    ///
    /// # Errors
    /// As for [`score_table`](Self::score_table), or if `out` fails. `out_name` names it in that error.
    pub fn write_results(
        &self,
        cases: &Dataset,
        scoring: &Scoring,
        out: &mut (dyn Write + Send),
        out_name: &str,
    ) -> Result<Report> {
        let (table, writer) = (cases.open()?, csv::Writer::new(self, scoring.raw));
        let mut header = if scoring.explain { Vec::new() } else { writer.header(&table) };
        let print = |text: &mut Vec<u8>, scorer: &Scorer, rows: &Rows| {
            text.clear();
            if scoring.explain {
                working::write(text, scorer, &table, rows)
            } else {
                writer.write(text, scorer, rows)
            }
            Ok(())
        };
        self.scan(&table, &scoring.unknown, print, |text| {
            out.write_all(&std::mem::take(&mut header)).and_then(|()| out.write_all(text)).map_err(Error::io(out_name))
        })
    }

    /// The likeliest outcome, given a row of posteriors. A tie goes to the earlier.
    #[must_use]
    pub fn likeliest(&self, posteriors: &[f64]) -> &str {
        &self.outcomes[likeliest(posteriors)]
    }

    /// Scores each chunk and has `work` make something of it, which `gather` then takes in the order of the table.
    pub(crate) fn scan<Out: Default + Send>(
        &self,
        table: &Table,
        unknown: &[String],
        work: impl Fn(&mut Out, &Scorer, &Rows) -> Result<()> + Sync,
        mut gather: impl FnMut(&Out) -> Result<()> + Send,
    ) -> Result<Report> {
        let names: Vec<String> = self.inputs.iter().map(|input| input.name.clone()).collect();
        let unknown = unknown.iter().map(|name| Ok(names[position("predictor", name, &names, &[])?].clone()));
        let binding = Binding::new(&self.inputs, table, &unknown.collect::<Result<Vec<_>>>()?)?;
        let mut total = Report::default();
        table.scan(
            || (Scorer::new(self, &binding), Out::default(), Report::default()),
            |(scorer, out, report), rows| {
                scorer.score(rows);
                *report = scorer.report(table, &binding, rows);
                work(out, scorer, rows)
            },
            |(_, out, report)| {
                total.merge(std::mem::take(report));
                gather(out)
            },
        )?;
        total.notes = table.notes().chain(total.notes_on_values(self)).collect();
        Ok(total)
    }
}
