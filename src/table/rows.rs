//! A chunk's records as rows of equal width.

use super::Part;
use super::split::{Record, Span, Split};
use crate::error::{Place, Result};
use crate::text::{count_of, trim};

/// A line of one of a table's files.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub part: u32,
    pub number: u64,
}

/// Consecutive rows of a table, each with a cell for every column.
pub struct Rows<'a> {
    /// What the spans point into. At least 16 bytes follow the start of any cell.
    pub text: &'a str,
    pub(super) split: &'a Split,
    pub(super) width: usize,
    pub(super) first_line: Line,
    /// Whether each record's raw text is just its cells, in order, with commas between.
    pub(super) is_plain_csv: bool,
}

impl<'a> Rows<'a> {
    pub fn len(&self) -> usize {
        self.split.records.len()
    }

    #[inline]
    pub fn span(&self, row: usize, column: usize) -> Span {
        self.split.cells[row * self.width + column]
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> &'a str {
        &self.text[self.span(row, column).range()]
    }

    /// One column's cells, from top to bottom.
    #[inline]
    pub fn column(&self, column: usize) -> impl Iterator<Item = Span> + use<'a> {
        self.split.cells.chunks_exact(self.width).map(move |row| row[column])
    }

    #[inline]
    pub fn spans(&self, row: usize) -> &'a [Span] {
        &self.split.cells[row * self.width..][..self.width]
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.text;
        self.spans(row).iter().map(move |span| &text[span.range()])
    }

    pub fn is_blank(&self, row: usize) -> bool {
        self.cells(row).all(|cell| trim(cell).is_empty())
    }

    /// The row as it stands in the file, where that is CSV with no quotes.
    #[inline]
    pub fn plain_csv(&self, row: usize) -> Option<&'a str> {
        let record = self.split.records[row];
        (self.is_plain_csv && !record.has_quote).then(|| &self.text[record.raw.range()])
    }

    pub fn line(&self, row: usize) -> Line {
        Line { number: self.first_line.number + u64::from(self.split.records[row].line), ..self.first_line }
    }
}

/// Gives every record the table's columns in the table's order, and drops the lines to skip.
/// Says whether that left everything as it was.
pub(super) fn conform(split: &mut Split, text: &str, part: &Part, first_line: u64, skipped: &[u64]) -> Result<bool> {
    let line = |record: &Record| first_line + u64::from(record.line);
    let width = part.head.columns.len();
    let is_in_order = part.order.iter().copied().eq(0..width);
    if is_in_order
        && split.records.iter().all(|record| record.cells.range().len() == width && !skipped.contains(&line(record)))
    {
        return Ok(true);
    }
    let ragged = std::mem::take(&mut split.cells);
    split.cells.reserve(ragged.len());
    let is_empty = |cells: &[Span]| cells.iter().all(|cell| trim(&text[cell.range()]).is_empty());
    let mut records = std::mem::take(&mut split.records);
    records.retain(|record| !skipped.contains(&line(record)));
    for record in &records {
        let cells = &ragged[record.cells.range()];
        let is_short = cells.len() < part.head.fewest_cells && !is_empty(cells);
        // A spare empty cell is a trailing separator only where other rows have it too. On one row it is a shifted value.
        if is_short
            || (cells.len() > part.head.most_cells && !is_empty(cells))
            || !is_empty(cells.get(width..).unwrap_or_default())
        {
            let remedy = if is_short {
                "Give every column a cell, even an empty one"
            } else {
                "Put quotes around a cell that holds the delimiter"
            };
            return Err(Place::line(&part.source.name, line(record)).error(format!(
                "this row has {}, but the table has {}. {remedy}, or leave the row out with `skip_lines={}`",
                count_of(cells.len() as f64, "cell"),
                count_of(width as f64, "column"),
                line(record)
            )));
        }
        split.cells.extend(part.order.iter().map(|&column| cells.get(column).copied().unwrap_or_default()));
    }
    split.records = records;
    Ok(false)
}
