//! Tells titles and comments from the header below them.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::top::Row;
use crate::text::is_number;

/// What most of the first rows are like.
pub struct Usual {
    pub cells: usize,
    /// The most cells that any such row fills.
    filled: usize,
    pub ends_empty: bool,
    /// The columns before the first empty one that has cells on both sides.
    first_block: Range<usize>,
}

impl Usual {
    pub fn of(rows: &[Row]) -> Self {
        let is_comment = |row: &Row| row.cells.first().is_some_and(|cell| cell.starts_with('#'));
        let mut votes: HashMap<usize, usize> = HashMap::default();
        for row in rows.iter().filter(|row| row.filled() > 0) {
            *votes.entry(row.cells.len()).or_default() += if is_comment(row) || row.cells.len() == 1 { 1 } else { 10 };
        }
        // In a tie the earlier width wins, which is the header's.
        let cells = rows.iter().rev().map(|row| row.cells.len()).max_by_key(|cells| votes.get(cells)).unwrap_or(1);
        let usual = || rows.iter().filter(|row| row.cells.len() == cells);
        let ends_empty =
            usual().filter(|row| row.cells.last().is_some_and(String::is_empty)).count() * 2 >= usual().count();
        let is_used = |column: &usize| usual().any(|row| row.fills(*column..column + 1));
        let start = (0..cells).find(is_used).unwrap_or(0);
        let first_block = start..(start..cells).find(|column| !is_used(column)).unwrap_or(cells);
        Self { cells, filled: usual().map(Row::filled).max().unwrap_or(0), ends_empty, first_block }
    }

    /// A title fills far fewer cells than a row of the table. A comment starts with `#` and does not fit the table.
    pub fn is_title(&self, row: &Row, has_header: bool) -> bool {
        let (filled, fits) = (row.filled(), row.cells.len() == self.cells);
        let is_comment =
            row.cells[0].starts_with('#') && (!fits || (row.cells[0].starts_with("# ") && filled < self.filled));
        // Workings beside the table make its rows fuller than its header.
        let fills_block =
            self.first_block.len() > 1 && self.first_block.clone().all(|column| row.fills(column..column + 1));
        let is_sparse = !fills_block && ((filled == 1 && self.filled > 1) || (has_header && 2 * filled < self.filled));
        let is_sentence = has_header && row.cells.len().abs_diff(self.cells) > 1 && filled < self.filled;
        // Without a header a sparse row that fits may be a case, and a case is never passed over.
        is_comment || is_sentence || (is_sparse && (has_header || !fits))
    }
}

/// A title or comment can fit a narrow table by chance. Then the real header is below it: words that no case has.
pub fn is_set_apart(row: &Row, below: &[Row]) -> bool {
    let [next, cases @ ..] = below else { return false };
    let is_name = |(column, cell): (usize, &String)| {
        !is_number(cell) && !cell.is_empty() && cases.iter().all(|case| case.cells.get(column) != Some(cell))
    };
    let mut last_cells = HashSet::default();
    let has_repeats = !cases.iter().all(|case| last_cells.insert(case.cells.last()));
    let is_marked = row.cells[0].starts_with("# ")
        || cases.first().is_some_and(|case| next.line > row.line + case.line - next.line);
    is_marked && has_repeats && row.is_prose && !next.is_prose && next.cells.iter().enumerate().all(is_name)
}
