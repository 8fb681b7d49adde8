//! One pass over a table of cases, which gathers all that a naive model needs in bounded memory.

pub mod counts;
mod histogram;
mod marks;
mod tally;

pub use histogram::{Histogram, round_up};
pub use marks::{Case, Marker, OutcomeColumn, missing_outcomes};
pub use tally::{MANY_NUMBERS, Tally, histogram_for, is_zero_padded};

use crate::error::Result;
use crate::fit::infer::roles::Roles;
use crate::model::Moments;
use crate::table::{Line, Table};
use counts::Weight;

pub struct Survey {
    /// For each candidate: its cells, and its moments for each spelling of an outcome.
    pub columns: Vec<(Tally, Vec<Moments>)>,
    /// For each spelling of an outcome.
    pub totals: Vec<Weight>,
    pub rows: usize,
    pub unlabelled: (usize, Option<Line>),
    /// The last row that counts, and its outcome's spelling.
    pub last: Option<(Line, u32)>,
}

struct Worker {
    marker: Marker,
    tallies: Vec<Tally>,
    totals: Vec<Weight>,
    last: Option<(Line, u32)>,
}

impl Survey {
    pub fn take(table: &Table, roles: &Roles, outcome: &OutcomeColumn) -> Result<Self> {
        let start = || {
            let tallies = roles.candidates.iter().map(|(_, spec)| Tally::new(spec)).collect();
            Worker { marker: Marker::default(), tallies, totals: Vec::new(), last: None }
        };
        let (mut moments, mut rows, mut last) = (vec![Vec::<Moments>::new(); roles.candidates.len()], 0, None);
        let workers = table.scan(
            start,
            |Worker { marker, tallies, totals, last }, rows| {
                marker.read(outcome, rows)?;
                totals.resize(marker.outcomes, 0);
                marker.cases.iter().for_each(|case| totals[case.outcome as usize] += case.weight);
                *last = marker.cases.last().map(|case| (rows.line(case.row as usize), case.outcome));
                for (tally, (column, spec)) in tallies.iter_mut().zip(&roles.candidates) {
                    tally.add(spec, rows, *column, &marker.cases, marker.outcomes);
                }
                Ok(())
            },
            // Sums of floats depend on their order, so these are merged in the order of the file.
            |worker| {
                rows += worker.marker.cases.len();
                last = worker.last.or(last);
                for (merged, tally) in moments.iter_mut().zip(&worker.tallies) {
                    for (outcome, latest) in tally.latest_moments().enumerate() {
                        merged.resize(merged.len().max(outcome + 1), Moments::default());
                        merged[outcome].merge(latest);
                    }
                }
                Ok(())
            },
        )?;
        let mut all = workers.into_iter().reduce(|all, other| all.merged_with(other, roles)).unwrap_or_else(start);
        all.tallies.iter_mut().for_each(|tally| tally.counts.widen(all.totals.len()));
        Ok(Self {
            columns: all.tallies.into_iter().zip(moments).collect(),
            totals: all.totals,
            rows,
            unlabelled: all.marker.unlabelled,
            last,
        })
    }
}

impl Worker {
    fn merged_with(mut self, other: Self, roles: &Roles) -> Self {
        self.totals.resize(self.totals.len().max(other.totals.len()), 0);
        self.totals.iter_mut().zip(&other.totals).for_each(|(total, more)| *total += more);
        let (own, more) = (self.marker.unlabelled, other.marker.unlabelled);
        self.marker.unlabelled = (own.0 + more.0, own.1.into_iter().chain(more.1).min());
        for ((tally, more), (_, spec)) in self.tallies.iter_mut().zip(other.tallies).zip(&roles.candidates) {
            tally.merge(spec, &more);
        }
        self
    }
}
