//! One pass over a table of cases, which gathers all that a naive model needs in bounded memory.

pub mod counts;
mod histogram;
mod marks;
mod sums;
mod tally;

pub use histogram::{Histogram, round_up};
pub use marks::{Case, Marker, OutcomeColumn, missing_outcomes};
pub use tally::{Tally, histogram_for};

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::error::Result;
use crate::fit::infer::roles::Roles;
use crate::limits;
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
    /// The memory that its tallies held after the last chunk.
    bytes: usize,
}

impl Survey {
    /// The table's odd lines are left for the caller to check.
    pub fn take(table: &Table, roles: &Roles, outcome: &OutcomeColumn) -> Result<Self> {
        let held = AtomicUsize::new(0);
        match Self::on_threads(table.threads(), table, roles, outcome, &held) {
            // Each thread has tallies of its own, so one alone may have room.
            Err(_) if held.load(Relaxed) > limits::TALLY_BYTES && table.threads() > 1 => {
                Self::on_threads(1, table, roles, outcome, &AtomicUsize::new(0))
            }
            survey => survey,
        }
    }

    fn on_threads(
        threads: usize,
        table: &Table,
        roles: &Roles,
        outcome: &OutcomeColumn,
        held: &AtomicUsize,
    ) -> Result<Self> {
        let start = || {
            let tally = |(_, spec): &(usize, _)| Tally::new(spec, roles.candidates.len(), roles.weight.is_some());
            let tallies = roles.candidates.iter().map(tally).collect();
            Worker { marker: Marker::default(), tallies, totals: Vec::new(), last: None, bytes: 0 }
        };
        let (mut moments, mut rows, mut last) = (vec![Vec::<Moments>::new(); roles.candidates.len()], 0, None);
        let workers = table.scan_past_odd_lines(threads,
            start,
            |Worker { marker, tallies, totals, last, bytes }, rows| {
                marker.read(outcome, rows)?;
                totals.resize(marker.outcomes, 0);
                marker.cases.iter().for_each(|case| totals[case.outcome as usize] += case.weight);
                *last = marker.cases.last().map(|case| (rows.line(case.row as usize), case.outcome));
                for (tally, (column, spec)) in tallies.iter_mut().zip(&roles.candidates) {
                    tally.add(spec, rows, *column, &marker.cases, marker.outcomes);
                }
                let before = std::mem::replace(bytes, tallies.iter().map(Tally::bytes).sum());
                let change = bytes.wrapping_sub(before);
                if held.fetch_add(change, Relaxed).wrapping_add(change) > limits::TALLY_BYTES {
                    return Err(table.place().error(format!(
                        "counting these columns takes more than the limit of {} MiB. Fit fewer at a time, with `ignore=…`, or give their `cuts`",
                        limits::TALLY_BYTES >> 20
                    )));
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
            tally.merge(spec, more);
        }
        self
    }
}
