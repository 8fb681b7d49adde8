//! Scores every row of a table.

mod csv;
mod working;

use std::io::Write;

use crate::encode::{Binding, Encoder};
use crate::error::{Error, Result};
use crate::model::position;
use crate::plan::{CaseError, Plan};
use crate::table::{Rows, Table};
use crate::text::{count_of, list, quoted};

const FAILURES_NAMED: usize = 10;
const UNSEEN_VALUES_NAMED: usize = 5;

#[derive(Default)]
pub struct Options {
    /// Predictors that are unknown for every case, and need no column.
    pub unknown: Vec<String>,
    /// Leave cells as they are, even where a spreadsheet would run them.
    pub raw: bool,
    /// Write each case's working in place of CSV.
    pub explain: bool,
}

/// What a run met, besides results.
#[derive(Default)]
pub struct Report {
    pub rows: usize,
    pub failed_rows: usize,
    /// The place and cause of the first few.
    pub failures: Vec<String>,
    blank_rows: usize,
    /// For each input, the number of unseen levels or unusual numbers, and the first few.
    unseen: Vec<(usize, Vec<String>)>,
}

impl Report {
    pub fn notes(&self, plan: &Plan) -> Vec<String> {
        let unseen = plan.inputs.iter().zip(&self.unseen).filter(|(_, (count, _))| *count > 0).map(
            |(input, (count, values))| {
                let what = match input.cuts {
                    None => format!("{} gave no evidence", count_of(*count as f64, "unseen value")),
                    Some(_) => format!("{} lay far from those that were fitted", count_of(*count as f64, "number")),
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

    /// A row's posteriors, or why it has none.
    #[inline]
    pub fn posteriors(&self, row: usize) -> Result<&[f64], String> {
        let posteriors = &self.scores[row * self.plan.outcomes.len()..][..self.plan.outcomes.len()];
        if !posteriors[0].is_nan() {
            return Ok(posteriors);
        }
        let failures = &self.encoder.failures;
        Err(failures
            .binary_search_by_key(&row, |&(row, _)| row)
            .map_or_else(|_| CaseError::Impossible.to_string(), |index| failures[index].1.clone()))
    }

    fn report(&self, table: &Table, binding: &Binding, rows: &Rows) -> Report {
        let mut report = Report { rows: rows.len(), ..Report::default() };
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

/// Writes every row with its result. A row that cannot be scored has empty results, and is in the report.
pub fn predict(
    plan: &Plan,
    table: &Table,
    options: &Options,
    out: &mut (dyn Write + Send),
    out_name: &str,
) -> Result<Report> {
    let names: Vec<String> = plan.inputs.iter().map(|input| input.name.clone()).collect();
    let unknown = options
        .unknown
        .iter()
        .map(|name| Ok(names[position("predictor", name, &names, &[])?].clone()))
        .collect::<Result<Vec<_>>>()?;
    let binding = Binding::new(&plan.inputs, table, &unknown)?;
    let writer = csv::Writer::new(plan, options.raw);
    let mut header = if options.explain { Vec::new() } else { writer.header(table) };
    let mut total = Report::default();
    table.scan(
        || (Scorer::new(plan, &binding), Vec::new(), Report::default()),
        |(scorer, text, report), rows| {
            scorer.score(rows);
            *report = scorer.report(table, &binding, rows);
            text.clear();
            if options.explain {
                working::write(text, scorer, table, rows)
            } else {
                writer.write(text, scorer, rows)
            }
            Ok(())
        },
        |(_, text, report)| {
            total.merge(std::mem::take(report));
            out.write_all(&std::mem::take(&mut header)).and_then(|()| out.write_all(text)).map_err(Error::io(out_name))
        },
    )?;
    Ok(total)
}
