//! A sheet's cells as a temporary CSV file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use calamine::{Data, Dimensions};

use crate::limits;
use crate::text::format_number;

pub type Failure = Box<dyn std::error::Error>;

pub fn too_large() -> Failure {
    format!("it unpacks to more than the limit of {} MiB; save the sheet as CSV", limits::WORKBOOK_BYTES >> 20).into()
}

/// Takes cells in reading order. Rows end at their last value, and are padded once the width is known.
pub struct CsvCopy {
    /// Each row's number of cells and of bytes.
    rows: Vec<(usize, usize)>,
    ragged: BufWriter<File>,
    bytes: u64,
    pub width: usize,
    cells_in_row: usize,
    pub rows_with_several_cells: usize,
    /// For cells that are merged down one column: the next row and column to fill, then the last row and the text.
    merged: BTreeMap<(usize, usize), (usize, Option<String>)>,
}

impl CsvCopy {
    pub fn new(merged: &[Dimensions]) -> io::Result<Self> {
        let downwards = merged.iter().filter(|cells| cells.start.1 == cells.end.1);
        let merged = downwards
            .map(|cells| ((cells.start.0 as usize, cells.start.1 as usize), (cells.end.0 as usize, None)))
            .collect();
        let ragged = BufWriter::new(tempfile::tempfile()?);
        Ok(Self { rows: Vec::new(), ragged, bytes: 0, width: 0, cells_in_row: 0, rows_with_several_cells: 0, merged })
    }

    pub fn put(&mut self, row: usize, column: usize, value: &Data) -> Result<(), Failure> {
        let Some(text) = cell_text(value) else { return Ok(()) };
        self.fill_before((row, column))?;
        match self.merged.get_mut(&(row, column)) {
            Some((_, merged)) => *merged = Some(text),
            None => self.write(row, column, &text)?,
        }
        Ok(())
    }

    /// A merged cell's value stands in every row that it covers.
    fn fill_before(&mut self, position: (usize, usize)) -> Result<(), Failure> {
        while let Some(next) = self.merged.first_entry().filter(|next| *next.key() < position) {
            if let ((row, column), (last, Some(text))) = next.remove_entry() {
                self.write(row, column, &text)?;
                self.merged.extend((row < last).then_some(((row + 1, column), (last, Some(text)))));
            }
        }
        Ok(())
    }

    fn write(&mut self, row: usize, column: usize, text: &str) -> Result<(), Failure> {
        if row >= 1 << 24 || column >= limits::COLUMNS {
            return Err(too_large());
        }
        if row >= self.rows.len() {
            self.rows.resize(row + 1, (1, 0));
            self.cells_in_row = 0;
        }
        let is_in_order = row + 1 == self.rows.len();
        let (cells, bytes) = &mut self.rows[row];
        let gap = (column + 1)
            .checked_sub(*cells)
            .filter(|&gap| is_in_order && (gap > 0 || *bytes == 0))
            .ok_or("its cells are out of order")?;
        (0..gap).try_for_each(|_| self.ragged.write_all(b","))?;
        self.ragged.write_all(text.as_bytes())?;
        (*cells, *bytes) = (column + 1, *bytes + gap + text.len());
        self.bytes += (gap + text.len()) as u64;
        self.width = self.width.max(column + 1);
        self.cells_in_row += 1;
        self.rows_with_several_cells += usize::from(self.cells_in_row == 2);
        if self.bytes > limits::WORKBOOK_BYTES { Err(too_large()) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<File, Failure> {
        self.fill_before((usize::MAX, 0))?;
        let mut ragged = self.ragged.into_inner()?;
        ragged.rewind()?;
        let (mut ragged, mut csv) = (BufReader::new(ragged), BufWriter::new(tempfile::tempfile()?));
        let (mut row, mut size) = (Vec::new(), 0);
        for (cells, bytes) in self.rows {
            row.resize(bytes, 0);
            ragged.read_exact(&mut row)?;
            row.resize(if bytes == 0 { 0 } else { bytes + self.width - cells }, b',');
            row.push(b'\n');
            size += row.len() as u64;
            if size > limits::WORKBOOK_BYTES {
                return Err(too_large());
            }
            csv.write_all(&row)?;
        }
        Ok(csv.into_inner()?)
    }
}

fn cell_text(value: &Data) -> Option<String> {
    Some(match value {
        Data::Empty => return None,
        Data::String(text) if text.is_empty() => return None,
        Data::String(text) => format!("\"{}\"", text.replace('"', "\"\"")),
        Data::Float(number) => format_number(*number),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        other => other.to_string(),
    })
}
