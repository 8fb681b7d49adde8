//! A sheet's cells in memory. Empty cells and rows take no room.

use std::ops::Range;

use calamine::Dimensions;

use super::Failure;
use crate::limits;
use crate::table::Dictionary;
use crate::table::block::Value;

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
}

pub fn too_large() -> Failure {
    let (size, cells) = (limits::WORKBOOK_BYTES >> 20, limits::SHEET_CELLS);
    format!("it unpacks to more than the limit of {size} MiB, or of {cells} cells; save the sheet as CSV").into()
}

impl Sheet {
    /// Takes cells in any order.
    pub fn put(&mut self, row: u32, column: u32, value: Value) -> Result<(), Failure> {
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

    /// Puts the cells in order. A merged cell's value stands in every place that it covers, unless it is a heading
    /// across one row.
    pub fn finish(&mut self, merged: &[Dimensions]) -> Result<(), Failure> {
        self.sort();
        let count = self.cells.len();
        for area in merged.iter().filter(|area| area.start.0 < area.end.0) {
            let Ok(first) = self.cells[..count].binary_search_by_key(&area.start, place) else { continue };
            for row in area.start.0..=area.end.0 {
                for column in area.start.1..=area.end.1.min(u16::MAX.into()) {
                    self.push(Cell { row, column: column as u16, ..self.cells[first] })?;
                }
            }
        }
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

fn place(cell: &Cell) -> (u32, u32) {
    (cell.row, cell.column.into())
}
