//! Scores one chunk of a table.

use super::report::{FAILURES_NAMED, Report};
use crate::encode::{Binding, Encoder};
use crate::plan::{CaseError, Plan};
use crate::table::{Rows, Table};

/// One thread's scores for its latest chunk.
pub struct Scorer<'a> {
    pub(super) plan: &'a Plan,
    pub encoder: Encoder<'a>,
    pub(super) scores: Vec<f64>,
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

    pub(super) fn report(&self, table: &Table, binding: &Binding, rows: &Rows) -> Report {
        let mut report = Report::default();
        (report.rows, report.unreadable_rows) = (rows.len(), self.encoder.failures.len());
        for &(row, input) in &self.encoder.unseen {
            if let Some(column) = binding.column(input) {
                report.add_unseen(input, 1, rows.cell(row, column));
            }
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
