//! Cuts a source into chunks of whole records. Where they end depends on the text alone, never on timing.

use std::io::Read;

use super::source::Source;
use super::split::{Split, UnclosedQuote, count_lines, whole_records};
use crate::error::{Error, Place, Result};
use crate::limits;

/// Small enough that a chunk and its cells stay in a core's own cache.
pub const CHUNK_BYTES: usize = 256 << 10;
/// Zeros after a chunk's text, so that any cell can be loaded as one 16-byte word.
pub const PADDING: usize = 16;
pub const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A chunk is worked on a column at a time, so a wide table needs a larger one to have many rows in it.
pub fn chunk_bytes(columns: usize) -> usize {
    (columns << 11).clamp(CHUNK_BYTES, 4 << 20)
}

/// Whole records, and then their cells.
#[derive(Default)]
pub struct Chunk {
    bytes: Vec<u8>,
    pub split: Split,
    pub first_line: u64,
    pub is_last: bool,
}

impl Chunk {
    /// Finds the cells, and gives the text that they point into.
    pub fn split(&mut self, source: &Source, delimiter: u8) -> Result<(&str, &mut Split)> {
        let line_of = |lines_before: u32| self.first_line + u64::from(lines_before);
        self.split.read(&self.bytes, delimiter).map_err(|UnclosedQuote(line)| unclosed_quote(source, line_of(line)))?;
        self.bytes.extend(&self.split.unescaped);
        self.bytes.extend([0; PADDING]);
        let text = simdutf8::compat::from_utf8(&self.bytes)
            .map_err(|error| source.undecodable(&self.bytes, error.valid_up_to(), self.first_line))?;
        let long_records = self.split.records.iter().filter(|record| record.raw.range().len() > limits::CELL_BYTES);
        for record in long_records {
            if record.raw.range().len() > limits::ROW_BYTES {
                return Err(long_row(source, line_of(record.line)));
            }
            if self.split.cells[record.cells.range()].iter().any(|cell| cell.range().len() > limits::CELL_BYTES) {
                let message = format!(
                    "a cell is longer than the limit of {} MiB. Is a quote left open?",
                    limits::CELL_BYTES >> 20
                );
                return Err(Place::line(&source.name, line_of(record.line)).error(message));
            }
        }
        Ok((text, &mut self.split))
    }
}

fn long_row(source: &Source, line: u64) -> Error {
    let message =
        format!("this row is longer than the limit of {} MiB. Is a quote left open?", limits::ROW_BYTES >> 20);
    Place::line(&source.name, line).error(message)
}

fn unclosed_quote(source: &Source, line: u64) -> Error {
    Place::line(&source.name, line).error("a quote opens a cell here and is not closed at the cell's end. Close it, and write any quote inside the cell twice")
}

pub struct Chunks<'a> {
    source: &'a Source,
    text: Box<dyn Read + Send>,
    delimiter: u8,
    size: usize,
    /// The start of a record that the last chunk left over.
    rest: Vec<u8>,
    next_line: u64,
    is_done: bool,
}

impl<'a> Chunks<'a> {
    /// Starts after the first `skipped_bytes` of the text, on line `first_line`.
    pub fn new(source: &'a Source, delimiter: u8, skipped_bytes: usize, first_line: u64, size: usize) -> Result<Self> {
        let mut text = source.text()?;
        text.read_exact(&mut vec![0; skipped_bytes]).map_err(Error::io(&source.name))?;
        Ok(Self { source, text, delimiter, size, rest: Vec::new(), next_line: first_line, is_done: false })
    }

    /// Fills the chunk. There is no next after the last.
    pub fn next(&mut self, chunk: &mut Chunk) -> Result<()> {
        let bytes = &mut chunk.bytes;
        let mut filled = self.rest.len();
        bytes.resize(filled + self.size, 0);
        bytes[..filled].copy_from_slice(&self.rest);
        let end = loop {
            filled += self.fill(&mut bytes[filled..])?;
            if self.is_done {
                bytes.truncate(filled);
                // Old DOS programs end a file with Ctrl-Z.
                bytes.pop_if(|&mut last| last == 0x1a);
                bytes.push(b'\n');
                break bytes.len();
            }
            match whole_records(bytes, self.delimiter) {
                Some(end) => break end,
                None if filled < limits::ROW_BYTES => bytes.resize(2 * filled, 0),
                None => return Err(long_row(self.source, self.next_line)),
            }
        };
        self.rest.clear();
        self.rest.extend(bytes.drain(end..));
        (chunk.first_line, chunk.is_last) = (self.next_line, self.is_done);
        self.next_line += count_lines(bytes);
        Ok(())
    }

    fn fill(&mut self, space: &mut [u8]) -> Result<usize> {
        let mut filled = 0;
        while filled < space.len() && !self.is_done {
            let read = self.text.read(&mut space[filled..]).map_err(Error::io(&self.source.name))?;
            filled += read;
            self.is_done = read == 0;
        }
        Ok(filled)
    }
}
