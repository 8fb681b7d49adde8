//! A sheet's cells in memory. Empty cells and rows take no room.

use std::ops::Range;

use calamine::Dimensions;
use foldhash::HashSet;

use super::Failure;
use super::looks::{Hidden, Looks, Position};
use crate::error::Place;
use crate::limits;
use crate::table::Dictionary;
use crate::table::block::Value;
use crate::table::header::Head;
use crate::text::{count_of, list, quoted};

#[derive(Clone, Copy)]
struct Cell {
    row: u32,
    column: u16,
    is_text: bool,
    /// The bits of its number, or the position of its text among the sheet's.
    content: u64,
}

#[derive(Default)]
pub struct Sheet {
    cells: Vec<Cell>,
    texts: Dictionary,
    text_bytes: u64,
    /// The cells of each row that has any.
    rows: Vec<Range<u32>>,
    width: usize,
    hidden: Hidden,
    uncalculated: Vec<Position>,
}

pub fn too_large() -> Failure {
    let (size, cells) = (limits::WORKBOOK_BYTES >> 20, limits::SHEET_CELLS);
    format!("it unpacks to more than the limit of {size} MiB, or of {cells} cells; save the sheet as CSV").into()
}

impl Sheet {
    /// Takes cells in any order.
    pub fn put(&mut self, (row, column): Position, value: Value) -> Result<(), Failure> {
        let (is_text, content) = match value {
            Value::Text("") => return Ok(()),
            Value::Text(text) => {
                (true, self.texts.find_text(text.as_bytes()).unwrap_or_else(|| self.texts.add(text)) as u64)
            }
            Value::Number(number) => (false, number.to_bits()),
        };
        self.push(Cell { row, column: u16::try_from(column).map_err(|_| too_large())?, is_text, content })
    }

    fn push(&mut self, cell: Cell) -> Result<(), Failure> {
        if cell.is_text {
            self.text_bytes += self.texts.text(cell.content as usize).len() as u64;
        }
        if self.cells.len() >= limits::SHEET_CELLS || self.text_bytes > limits::WORKBOOK_BYTES {
            return Err(too_large());
        }
        self.cells.push(cell);
        Ok(())
    }

    /// Puts the cells in order, once all are there.
    pub fn finish(&mut self, looks: Looks) -> Result<(), Failure> {
        (self.hidden, self.uncalculated) = (looks.hidden, looks.uncalculated);
        self.sort();
        self.fill(&looks.merged)?;
        self.sort();
        self.cells.shrink_to_fit();
        let mut start = 0;
        for row in self.cells.chunk_by(|a, b| a.row == b.row) {
            self.rows.push(start..start + row.len() as u32);
            self.width = self.width.max(usize::from(row[row.len() - 1].column) + 1);
            start += row.len() as u32;
        }
        if (self.len() * self.width) as u64 > limits::WORKBOOK_BYTES { Err(too_large()) } else { Ok(()) }
    }

    /// A cell that is merged down several rows stands in each. It stands in several columns only where they have
    /// cells of their own, and it is no title.
    fn fill(&mut self, merged: &[Dimensions]) -> Result<(), Failure> {
        let count = self.cells.len();
        let used: HashSet<u16> = self.cells.iter().map(|cell| cell.column).collect();
        for area in merged.iter().filter(|area| area.start.0 < area.end.0) {
            let Ok(index) = self.cells[..count].binary_search_by_key(&area.start, place) else { continue };
            let (first, near) = (self.cells[index], &self.cells[index.saturating_sub(1)..count.min(index + 2)]);
            let is_title = near.iter().filter(|cell| cell.row == first.row).count() == 1;
            let last_column = if is_title { first.column } else { u16::try_from(area.end.1).unwrap_or(u16::MAX) };
            for column in (first.column..=last_column).filter(|column| used.contains(column)) {
                for row in area.start.0..=area.end.0 {
                    self.push(Cell { row, column, ..first })?;
                }
            }
        }
        Ok(())
    }

    /// Stops at a formula in the table's body that has no value, and tells what is hidden there.
    pub fn review(&self, file: &str, head: &Head, skipped: &[u64]) -> crate::Result<Vec<String>> {
        let is_read = |line: u64| line >= head.body_line && !skipped.contains(&line);
        let is_in_table = |column: usize| column < head.columns.len() && !head.workings.contains(&column);
        let is_needed = |&&(row, column): &&Position| is_read(u64::from(row) + 1) && is_in_table(column as usize);
        if let Some(&(row, column)) = self.uncalculated.iter().find(is_needed) {
            return Err(Place::line(file, u64::from(row) + 1).column(&head.columns[column as usize]).error(format!(
                "this formula has no saved value ({} in all). Open the workbook in a spreadsheet and save it, which calculates them",
                count_of(self.uncalculated.len() as f64, "formula")
            )));
        }
        let mut notes = Vec::new();
        let is_hidden = |&line: &u64| {
            let next = self.hidden.rows.partition_point(|rows| u64::from(rows.end) < line);
            self.hidden.rows.get(next).is_some_and(|rows| u64::from(rows.start) < line)
        };
        let lines: Vec<u64> =
            (0..self.len()).map(|row| self.line(row)).filter(is_hidden).filter(|&line| is_read(line)).collect();
        if let Some(first) = lines.first() {
            notes.push(format!(
                "read {} like the rest, from line {first} on. To leave rows out, delete them or list them in `skip_lines=…`",
                count_of(lines.len() as f64, "hidden row")
            ));
        }
        let is_hidden = |column: usize| self.hidden.columns.iter().any(|columns| columns.contains(&(column as u32)));
        let names: Vec<&String> =
            (0..head.columns.len()).filter(|&column| is_hidden(column)).map(|column| &head.columns[column]).collect();
        if let Some(first) = names.first() {
            notes.push(format!(
                "read {} like the rest: {}. To fit without one, say `ignore={}`",
                count_of(names.len() as f64, "hidden column"),
                list(&names),
                quoted(first)
            ));
        }
        Ok(notes)
    }

    fn sort(&mut self) {
        if !self.cells.is_sorted_by_key(place) {
            self.cells.sort_by_key(place);
        }
        self.cells.dedup_by_key(|cell| place(cell));
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// A cover sheet has lines of text, but no rows with several cells.
    pub fn holds_a_table(&self) -> bool {
        self.rows.iter().filter(|row| row.len() > 1).nth(1).is_some()
    }

    pub fn line(&self, row: usize) -> u64 {
        u64::from(self.cells[self.rows[row].start as usize].row) + 1
    }

    pub fn value(&self, row: usize, column: usize) -> Value<'_> {
        let cells = &self.cells[self.rows[row].start as usize..self.rows[row].end as usize];
        match cells.binary_search_by_key(&column, |cell| cell.column.into()).map(|index| cells[index]) {
            Ok(cell) if cell.is_text => Value::Text(self.texts.text(cell.content as usize)),
            Ok(cell) => Value::Number(f64::from_bits(cell.content)),
            Err(_) => Value::Number(f64::NAN),
        }
    }
}

fn place(cell: &Cell) -> Position {
    (cell.row, cell.column.into())
}
