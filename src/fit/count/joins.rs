//! Counts the patterns of joined predictors.

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::fit::Design;
use crate::fit::count::naive::Naive;
use crate::fit::count::survey::Marker;
use crate::fit::count::survey::counts::{Counts, Weight, table_of_cases};
use crate::limits;
use crate::model::{Join, Method, Model, position};
use crate::plan::Batch;
use crate::settings::Kind;
use crate::table::Table;
use crate::text::{list, quoted};

/// The groups of a naive model's predictors that a kind of model, or the named `joins`, put together.
pub fn groups(kind: Option<Kind>, joins: &[Vec<String>], naive: &Model) -> Result<Vec<Vec<usize>>> {
    let predictors = &naive.statistics.predictors;
    let is_joinable = |index: usize| predictors[index].counts().is_some() && predictors[index].is_counted();
    if kind == Some(Kind::Basic) && joins.is_empty() {
        let all: Vec<usize> = (0..predictors.len()).filter(|&index| is_joinable(index)).collect();
        return Ok(Vec::from_iter((all.len() > 1).then_some(all)));
    }
    let (names, mut is_joined) = (naive.statistics.names(), vec![false; predictors.len()]);
    let group = |(index, join): (usize, &Vec<String>)| {
        let keys = ["joins", &index.to_string()];
        let part = |name: &String| match position("predictor", name, &names, &keys)? {
            part if is_joinable(part) => Ok(part),
            _ => Err(Error::at(
                &keys,
                format!(
                    "{} is not counted from the table, so it cannot be joined. A number in a join needs bins",
                    quoted(name)
                ),
            )),
        };
        let parts = join.iter().map(part).collect::<Result<Vec<usize>>>()?;
        Join::check_parts(&parts, predictors, &mut is_joined).map_err(|message| Error::at(&keys, message))?;
        Ok(parts)
    };
    joins.iter().enumerate().map(group).collect()
}

/// The counts of each pattern of one group of predictors.
#[derive(Clone)]
pub struct PatternCounts<'a> {
    model: &'a Model,
    parts: &'a [usize],
    rows: HashMap<Box<[u32]>, u32>,
    counts: Counts,
}

impl<'a> PatternCounts<'a> {
    pub fn new(model: &'a Model, parts: &'a [usize]) -> Self {
        let mut counts = Counts::default();
        counts.widen(model.outcomes().len());
        Self { model, parts, rows: HashMap::default(), counts }
    }

    /// Counts cases, each a row of the batch with its outcome and weight. A case with an unknown part is passed over.
    pub fn add(&mut self, batch: &Batch, cases: impl Iterator<Item = (usize, usize, Weight)>) -> Result<()> {
        let columns: Vec<(&[u32], u32)> = self
            .parts
            .iter()
            .map(|&part| (&batch.columns[part].slots[..], self.model.statistics.predictors[part].levels().len() as u32))
            .collect();
        let mut slots = vec![0; columns.len()];
        for (row, outcome, weight) in cases {
            let mut is_complete = true;
            for (slot, (column, unknown)) in slots.iter_mut().zip(&columns) {
                *slot = column[row];
                is_complete &= slot != unknown;
            }
            if is_complete {
                self.add_pattern(&slots, outcome, weight)?;
            }
        }
        Ok(())
    }

    #[inline]
    pub fn add_pattern(&mut self, slots: &[u32], outcome: usize, weight: Weight) -> Result<()> {
        let row = match self.rows.get(slots) {
            Some(&row) => row as usize,
            None => self.new_row(slots)?,
        };
        self.counts.add_all(std::iter::once((row, outcome, weight)));
        Ok(())
    }

    fn new_row(&mut self, slots: &[u32]) -> Result<usize> {
        let row = self.rows.len();
        if row >= limits::JOIN_PATTERNS || row * (self.counts.width() + slots.len()) >= 2 * limits::TABLE_CELLS {
            return Err(Error::at(
                &["joins"],
                format!(
                    "the join of {} is past the limit of {} patterns, or {} figures. Join fewer predictors, or use `kind=auto`",
                    list(self.model.names_of(self.parts)),
                    limits::JOIN_PATTERNS,
                    2 * limits::TABLE_CELLS
                ),
            ));
        }
        self.rows.insert(slots.into(), row as u32);
        self.counts.push_row();
        Ok(row)
    }

    fn merge(&mut self, other: &Self) -> Result<()> {
        let mut patterns = vec![&[][..]; other.rows.len()];
        for (slots, &row) in &other.rows {
            patterns[row as usize] = slots;
        }
        for (row, outcome, weight) in other.counts.entries() {
            self.add_pattern(patterns[row], outcome, weight)?;
        }
        Ok(())
    }

    fn join(&self) -> Join {
        let mut table = table_of_cases(self.rows.len(), self.counts.width(), self.counts.entries());
        let mut counts = |row: u32| std::mem::take(&mut table[row as usize]);
        let mut patterns: Vec<_> = self.rows.iter().map(|(slots, &row)| (slots.to_vec(), counts(row))).collect();
        patterns.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Join { parts: self.parts.to_vec(), patterns }
    }
}

/// The method of a naive model with joins added.
pub fn method(kind: Option<Kind>, joins: &[PatternCounts]) -> Method {
    if joins.is_empty() {
        Method::NAIVE
    } else {
        Method::Textbook { kind, joins: joins.iter().map(PatternCounts::join).collect() }
    }
}

/// Reads the table again, if the design has joins: a pattern's bins are not known until the first pass ends.
pub fn count_in_table(design: &Design, table: &Table, naive: Naive) -> Result<Model> {
    let groups = groups(design.kind, &design.joins, &naive.model)?;
    if groups.is_empty() {
        return Ok(naive.model);
    }
    let plan = naive.model.lower();
    let binding = naive.bind(&plan.inputs);
    let empty: Vec<PatternCounts> = groups.iter().map(|parts| PatternCounts::new(&naive.model, parts)).collect();
    let workers = table.scan(
        || (Marker::default(), binding.encoder(), empty.clone()),
        |(marker, encoder, joins), rows| {
            marker.read(&naive.outcome_column, rows)?;
            encoder.encode(rows);
            joins.iter_mut().try_for_each(|join| {
                join.add(
                    &encoder.batch,
                    naive.cases(marker).map(|(case, outcome)| (case.row as usize, outcome, case.weight)),
                )
            })
        },
        |_| Ok(()),
    )?;
    let mut workers = workers.into_iter().map(|(_, _, joins)| joins);
    let mut joins = workers.next().unwrap_or_default();
    for more in workers {
        joins.iter_mut().zip(&more).try_for_each(|(join, more)| join.merge(more))?;
    }
    let method = method(design.kind, &joins);
    Ok(Model { method, ..naive.model })
}
