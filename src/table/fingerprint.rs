//! Tells whether two files hold the same table, so that no case is counted twice.
//!
//! A fingerprint is a sum of the hashes of rows, so their order is of no account. Models store it: changing how it
//! is worked out makes them forget their tables.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::header::{Head, name_key};
use super::rows::{Cells, Rows};
use crate::text::{Notation, is_default_missing, same_word_key, with_line_feeds};

/// A table of up to this many cells is hashed by what its cells mean, which is ten times as slow as by their bytes.
const MOST_CELLS_BY_MEANING: u64 = 100_000;

/// The sums for one file, which every thread adds to.
#[derive(Default)]
pub struct Fingerprint {
    rows: AtomicU64,
    cells: AtomicU64,
    by_bytes: AtomicU64,
    by_meaning: AtomicU64,
}

impl Fingerprint {
    /// `head` names the columns of `rows`.
    pub fn add(&self, rows: &Rows, head: &Head) {
        let (count, by_bytes) = sum_by_bytes(rows);
        self.rows.fetch_add(count, Relaxed);
        self.by_bytes.fetch_add(by_bytes, Relaxed);
        let cells = count * (head.columns.len() - head.unnamed.len()) as u64;
        if self.cells.fetch_add(cells, Relaxed) + cells <= MOST_CELLS_BY_MEANING {
            self.by_meaning.fetch_add(sum_by_meaning(rows, head), Relaxed);
        }
    }

    pub fn hash(&self) -> u64 {
        let is_small = self.cells.load(Relaxed) <= MOST_CELLS_BY_MEANING;
        if is_small { self.by_meaning.load(Relaxed) } else { self.by_bytes.load(Relaxed) }
    }

    pub fn rows(&self) -> u64 {
        self.rows.load(Relaxed)
    }
}

/// The number of rows that are not blank, and the sum of their hashes.
fn sum_by_bytes(rows: &Rows) -> (u64, u64) {
    let (mut count, mut sum) = (0, 0u64);
    if let Some((text, records)) = rows.records() {
        for (row, record) in records.iter().enumerate() {
            let line = &text.as_bytes()[record.raw.range()];
            if line.first().is_some_and(u8::is_ascii_alphanumeric) || !rows.is_blank(row) {
                let has_return = record.has_quote && memchr::memchr(b'\r', line).is_some();
                let hash = if has_return {
                    xxh3_64(with_line_feeds(&text[record.raw.range()]).as_bytes())
                } else {
                    xxh3_64(line)
                };
                (count, sum) = (count + 1, sum.wrapping_add(hash));
            }
        }
        return (count, sum);
    }
    let mut hashes = vec![0; rows.len()];
    for column in 0..rows.width() {
        let cells = rows.column(column);
        for (row, hash) in hashes.iter_mut().enumerate() {
            *hash = match cells {
                Cells::Text(texts) => xxh3_64_with_seed(texts.cell(row).as_bytes(), *hash),
                Cells::Numbers(numbers) => xxh3_64_with_seed(&numbers[row].to_le_bytes(), *hash),
            };
        }
    }
    for row in (0..rows.len()).filter(|&row| !rows.is_blank(row)) {
        (count, sum) = (count + 1, sum.wrapping_add(hashes[row]));
    }
    (count, sum)
}

/// The same for any order of columns and any spelling of a cell. Row names, which have no header, are left out.
fn sum_by_meaning(rows: &Rows, head: &Head) -> u64 {
    let mut hashes = vec![0u64; rows.len()];
    for column in (0..rows.width()).filter(|column| head.unnamed.binary_search(column).is_err()) {
        let seed = xxh3_64(name_key(&head.columns[column]).as_bytes());
        let (texts, mut notation) = (rows.texts(column), Notation::default());
        for (row, hash) in hashes.iter_mut().enumerate() {
            let cell = texts.cell(row);
            *hash = hash.wrapping_add(match notation.read(cell) {
                Some(number) => xxh3_64_with_seed(&(number + 0.0).to_le_bytes(), !seed),
                None if is_default_missing(cell) => 0,
                None => xxh3_64_with_seed(same_word_key(cell).as_bytes(), seed),
            });
        }
    }
    let filled = (0..rows.len()).filter(|&row| !rows.is_blank(row));
    filled.map(|row| xxh3_64(&hashes[row].to_le_bytes())).fold(0, u64::wrapping_add)
}
