//! A table's cases in memory, or a bounded sample of them, for learning and for cross-validation.

use std::sync::atomic::{AtomicU32, Ordering};

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::error::Result;
use crate::fit::count::naive::Naive;
use crate::fit::count::survey::Marker;
use crate::fit::count::survey::counts::{Weight, to_cases};
use crate::plan::{Answer, Batch, Column, Input};
use crate::table::Table;

/// Bounds a sample of a wide table.
const MOST_ANSWERS: usize = 6_000_000;
const HASH_BUCKETS: usize = 1 << 22;

/// Cases of equal weight, in an order that follows from their content alone.
#[derive(Clone)]
pub struct Cases {
    pub batch: Batch,
    pub outcomes: Vec<u32>,
    /// The share of the table's cases that these are.
    pub rate: f64,
    /// How many of them repeat another in every answer and the outcome.
    pub repeats: usize,
}

impl Cases {
    /// Each different row is kept its weight times the rate, rounded up or down by a hash of the row.
    pub(in crate::fit) fn sample(table: &Table, naive: &Naive, most: usize) -> Result<Self> {
        let plan = naive.model.lower();
        let all = naive.model.totals().unwrap_or_default().iter().sum::<f64>() * naive.scale;
        let rate = (most.min(MOST_ANSWERS / plan.inputs.len().max(1)) as f64 / all).min(1.0);
        let chance = |hash: u64| (hash >> 32) as f64 / 2f64.powi(32);
        // A row's weight is unknown until the table ends. Counting by hash first bounds it, so few rows need holding.
        let buckets: Vec<AtomicU32> =
            (0..if rate < 1.0 { HASH_BUCKETS } else { 0 }).map(|_| AtomicU32::new(0)).collect();
        let bucket = |hash: u64| buckets.get(hash as usize % HASH_BUCKETS);
        if rate < 1.0 {
            each_row(
                table,
                naive,
                &plan.inputs,
                || (),
                |(), hash, _, weight| {
                    let cases = (to_cases(weight) * naive.scale).ceil() as u32;
                    bucket(hash).map(|bucket| {
                        bucket.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |count| {
                            Some(count.saturating_add(cases))
                        })
                    });
                },
            )?;
        }
        let kept = each_row(
            table,
            naive,
            &plan.inputs,
            HashMap::<u64, (Box<[u8]>, Weight)>::default,
            |kept, hash, row, weight| {
                let bound = bucket(hash).map(|bucket| bucket.load(Ordering::Relaxed)).filter(|&bound| bound < u32::MAX);
                if bound.is_none_or(|bound| f64::from(bound) * rate + chance(hash) >= 1.0) {
                    kept.entry(hash).or_insert_with(|| (row.into(), 0)).1 += weight;
                }
            },
        )?;
        let mut rows: Vec<_> = kept.into_iter().flatten().collect();
        rows.sort_unstable_by_key(|&(hash, _)| hash);
        let (mut copies, mut distinct) = (Vec::new(), 0);
        for same in rows.chunk_by(|a, b| a.0 == b.0) {
            let (hash, (row, _)) = &same[0];
            let count = (to_cases(same.iter().map(|(_, (_, weight))| weight).sum()) * naive.scale * rate
                + chance(*hash)) as u64;
            distinct += usize::from(count > 0);
            copies.extend((0..count).map(|copy| (xxh3_64(&[hash.to_le_bytes(), copy.to_le_bytes()].concat()), row)));
        }
        copies.sort_unstable();
        let figure = |row: &[u8], index: usize| f64::from_le_bytes(row.as_chunks().0[index]);
        let column = |(index, input): (usize, &Input)| {
            let figures = copies.iter().map(|(_, row)| figure(row, index + 1));
            if input.is_numeric() {
                numeric_column(input, figures.collect())
            } else {
                Column { slots: figures.map(|slot| slot as u32).collect(), numbers: Vec::new() }
            }
        };
        let batch = Batch { len: copies.len(), columns: plan.inputs.iter().enumerate().map(column).collect() };
        Ok(Self {
            outcomes: copies.iter().map(|(_, row)| figure(row, 0) as u32).collect(),
            batch,
            rate,
            repeats: copies.len() - distinct,
        })
    }

    pub fn len(&self) -> usize {
        self.batch.len
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        let column = |column: &Column| Column {
            slots: rows.iter().map(|&row| column.slots[row]).collect(),
            numbers: rows.iter().filter_map(|&row| column.numbers.get(row).copied()).collect(),
        };
        let batch = Batch { len: rows.len(), columns: self.batch.columns.iter().map(column).collect() };
        Self { batch, outcomes: rows.iter().map(|&row| self.outcomes[row]).collect(), ..*self }
    }

    /// Puts the numbers into the bins of other inputs for the same predictors.
    pub fn rebinned(mut self, inputs: &[Input]) -> Self {
        for (column, input) in self.batch.columns.iter_mut().zip(inputs).filter(|(_, input)| input.is_numeric()) {
            *column = numeric_column(input, std::mem::take(&mut column.numbers));
        }
        self
    }

    /// Makes unknown about half of the answers of the cases from `first` on, the same ones each time.
    pub fn hide_half(&mut self, first: usize, inputs: &[Input], seed: u64) {
        for (index, (column, input)) in self.batch.columns.iter_mut().zip(inputs).enumerate() {
            for row in (first..self.outcomes.len()).filter(|&row| shuffle_key(seed + index as u64, row) & 1 == 0) {
                column.slots[row] = input.unknown();
                column.numbers.get_mut(row).into_iter().for_each(|number| *number = f64::NAN);
            }
        }
    }
}

/// A number that looks random, and follows from its arguments.
pub fn shuffle_key(seed: u64, index: usize) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&(index as u64).to_le_bytes(), seed)
}

fn numeric_column(input: &Input, numbers: Vec<f64>) -> Column {
    let slot = |&number: &f64| input.slot(if number.is_nan() { Answer::Unknown } else { Answer::Number(number) });
    Column { slots: numbers.iter().map(slot).collect(), numbers }
}

/// Visits each case as its hash, its bytes (the outcome, then each slot or number, as floats) and its weight.
fn each_row<State: Send>(
    table: &Table,
    naive: &Naive,
    inputs: &[Input],
    start: impl Fn() -> State + Sync,
    visit: impl Fn(&mut State, u64, &[u8], Weight) + Sync,
) -> Result<Vec<State>> {
    let binding = naive.bind(inputs);
    let workers = table.scan(
        || (Marker::default(), binding.encoder(), start()),
        |(marker, encoder, state), rows| {
            marker.read(&naive.outcome_column, rows)?;
            encoder.encode(rows);
            let mut words = vec![[0; 8]; inputs.len() + 1];
            for (case, outcome) in naive.cases(marker) {
                let row = case.row as usize;
                words[0] = (outcome as f64).to_le_bytes();
                for (word, column) in words[1..].iter_mut().zip(&encoder.batch.columns) {
                    *word = column
                        .numbers
                        .get(row)
                        .map_or_else(|| f64::from(column.slots[row]), |number| number + 0.0)
                        .to_le_bytes();
                }
                visit(state, xxh3_64(words.as_flattened()), words.as_flattened(), case.weight);
            }
            Ok(())
        },
        |_| Ok(()),
    )?;
    Ok(workers.into_iter().map(|(_, _, state)| state).collect())
}
