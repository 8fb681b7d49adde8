//! Reads tables: any supported source in, batches of typed columns out, on every core.

mod block;
mod chunk;
mod data;
mod decode;
mod dictionary;
mod fingerprint;
mod frame;
mod header;
mod origin;
mod rows;
mod scan;
mod source;
mod split;
mod start;
mod store;
mod suspect;
#[cfg(test)]
mod tests;
mod top;
#[cfg(feature = "workbooks")]
mod workbook;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

pub use data::{Data, Values, is_standard_input};
pub use dictionary::Dictionary;
pub use rows::{Cells, Line, Rows};
pub use scan::lock;
pub use split::Span;
pub use suspect::not_a_case;

use crate::error::{Error, Place, Result};
use crate::text::{Mark, Notation, list, same_word_key};
use fingerprint::Fingerprint;
use header::Head;
use origin::Origin;

/// Hears how many bytes of how many, or rows of a table in memory, have been read in the current pass over a table.
pub type Progress = Arc<dyn Fn(u64, u64) + Send + Sync>;

/// How to read a table. What is left open is found from the file.
#[derive(Clone, Default)]
pub struct ReadOptions {
    pub sheet: Option<String>,
    pub delimiter: Option<u8>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
    pub header: Option<bool>,
    pub decimal: Option<Mark>,
    pub skip_lines: Vec<u64>,
    pub keep_lines: Vec<u64>,
    pub threads: Option<usize>,
    pub progress: Option<Progress>,
    /// Bytes per unit of work. Only tests set it.
    pub chunk_bytes: Option<usize>,
}

/// One or more files with the same columns, which can be read any number of times.
pub struct Table {
    parts: Vec<Part>,
    options: ReadOptions,
    /// The start of each line that a pass has left out by its number.
    skipped: Mutex<BTreeMap<Line, String>>,
    /// For each file, from the first whole pass.
    fingerprints: OnceLock<Vec<Fingerprint>>,
}

struct Part {
    name: String,
    origin: Origin,
    notes: Vec<String>,
    head: Head,
    /// For each of the table's columns, its position in this file.
    order: Vec<usize>,
}

impl Table {
    /// Opens each source, and reads its header.
    pub fn open(sources: &[impl Clone + Into<Data>], options: ReadOptions) -> Result<Self> {
        let mut table = Self::empty(options);
        for source in sources {
            let (data, mut notes) = (source.clone().into(), Vec::new());
            let origin = Origin::open(&data, &table.options, &mut notes)?;
            table.push(data.name().to_owned(), origin, notes)?;
        }
        if table.parts.is_empty() { Err(Error::at(&["data"], "there is no table to read")) } else { Ok(table) }
    }

    pub fn with_delimiter(self, delimiter: u8) -> Result<Self> {
        let mut table = Self::empty(ReadOptions { delimiter: Some(delimiter), ..self.options });
        for part in self.parts {
            table.push(part.name, part.origin, part.notes)?;
        }
        Ok(table)
    }

    fn empty(options: ReadOptions) -> Self {
        Self { parts: Vec::new(), options, skipped: Mutex::default(), fingerprints: OnceLock::new() }
    }

    fn push(&mut self, name: String, origin: Origin, notes: Vec<String>) -> Result<()> {
        let head = Head::read(&origin, &name, &self.options)?;
        let order = column_order(self.parts.first().map_or(&head, |first| &first.head), &head).ok_or_else(|| {
            let first = &self.parts[0];
            Place::file(&name).error(format!(
                "its columns ({}) are not those of {} ({}), so the files are not one table",
                list(&head.columns),
                first.name,
                list(&first.head.columns)
            ))
        })?;
        self.parts.push(Part { name, origin, notes, head, order });
        Ok(())
    }

    /// Each file's name, a hash of its rows, and their number. There are none until a whole pass has been made.
    pub fn fingerprints(&self) -> Vec<(String, u64, u64)> {
        let files = self.parts.iter().zip(self.fingerprints.get().into_iter().flatten());
        files.map(|(part, fingerprint)| (part.name.clone(), fingerprint.hash(), fingerprint.rows())).collect()
    }

    pub fn columns(&self) -> &[String] {
        &self.parts[0].head.columns
    }

    /// The names as the file has them, blank or repeated as they may be.
    pub fn header(&self) -> &[String] {
        self.parts[0].head.header.as_ref().map_or(self.columns(), |(_, cells)| cells)
    }

    /// Whether the header's cell was blank, so that the name is ours.
    pub fn is_unnamed(&self, column: usize) -> bool {
        self.parts[0].head.unnamed.contains(&column)
    }

    /// The first rows, for checks that need no more.
    pub fn sample(&self) -> &[Vec<String>] {
        &self.parts[0].head.sample
    }

    pub fn options(&self) -> &ReadOptions {
        &self.options
    }

    /// Finds a column by its exact name or, failing that, in any letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.parts[0].head.find(name)
    }

    /// The table as a whole, for a message.
    pub fn place(&self) -> Place {
        Place::file(&self.parts[0].name)
    }

    pub fn place_of(&self, line: Line) -> Place {
        Place::line(&self.parts[line.part as usize].name, line.number)
    }

    /// What was decided in reading that the user might not expect.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let on_opening = self.parts.iter().flat_map(|part| {
            let notes = part.notes.iter().chain(&part.head.notes);
            notes.map(|note| format!("{}: {note}", part.name))
        });
        // A number that was right for last month's file may be a case in this month's.
        let skipped = lock(&self.skipped).clone().into_iter();
        on_opening.chain(skipped.map(|(line, text)| format!("{}: skipped, as asked: {text}", self.place_of(line))))
    }

    /// Stops if a header looks like a case, or a first case like a row of units.
    pub fn check_first_rows(&self) -> Result<()> {
        self.parts.iter().try_for_each(|part| suspect::first_rows(&part.head, &part.name, &self.options))
    }

    /// The decimal mark of a column, if the options, its own numbers or the whole table's decide it.
    pub fn decimal_mark(&self, column: &Notation, all: &Notation) -> Option<Mark> {
        self.options.decimal.or_else(|| column.decide(all))
    }

    /// Semicolons between cells are the sign of a place where `1.234` may be over a thousand.
    pub fn has_semicolons(&self) -> bool {
        self.parts.iter().any(|part| part.head.delimiter == b';')
    }
}

/// Why a number such as `1,234` cannot be read.
pub fn doubtful_number(cell: &str) -> String {
    format!(
        "\"{cell}\" may have a decimal mark or a thousands mark. Say which is the decimal mark, with `decimal=point` or `decimal=comma`"
    )
}

fn column_order(first: &Head, head: &Head) -> Option<Vec<usize>> {
    let keys = |head: &Head| head.columns.iter().map(|name| same_word_key(name)).collect::<Vec<_>>();
    if keys(first) == keys(head) {
        return Some((0..head.columns.len()).collect());
    }
    let named = |head: &Head| head.columns.len() - head.unnamed.len();
    let order = first.columns.iter().map(|name| head.find(name));
    if named(first) == named(head) { order.collect() } else { None }
}
