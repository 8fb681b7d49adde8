//! Reads tables: any supported file in, rows of text cells out, on every core.

mod chunk;
mod decode;
mod dictionary;
mod header;
mod rows;
mod scan;
#[cfg(feature = "workbooks")]
mod sheet;
mod source;
mod split;
mod start;
mod suspect;
#[cfg(test)]
mod tests;
#[cfg(feature = "workbooks")]
mod workbook;

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub use dictionary::Dictionary;
pub use rows::{Line, Rows};
pub use scan::lock;
pub use split::Span;
pub use suspect::not_a_case;

use crate::error::{Place, Result};
use crate::text::{Mark, Notation, list, same_word_key};
use header::Head;
use source::Source;

/// Hears how many bytes of how many have been read in the current pass over a table.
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
}

struct Part {
    source: Source,
    head: Head,
    /// For each of the table's columns, its position in this file.
    order: Vec<usize>,
}

impl Table {
    /// Opens files, where `-` is standard input, and reads their headers.
    pub fn open(paths: &[PathBuf], options: ReadOptions) -> Result<Self> {
        let sources = paths.iter().map(|path| Source::open(path, &options)).collect::<Result<_>>()?;
        let mut table = Self::of(sources, options)?;
        let mut seen = HashSet::new();
        for (part, path) in table.parts.iter_mut().zip(paths) {
            if std::fs::canonicalize(path).is_ok_and(|real| !seen.insert(real)) {
                part.source.notes.push("it is given twice, so its rows count twice".to_owned());
            }
        }
        Ok(table)
    }

    pub fn with_delimiter(self, delimiter: u8) -> Result<Self> {
        let sources = self.parts.into_iter().map(|part| part.source).collect();
        Self::of(sources, ReadOptions { delimiter: Some(delimiter), ..self.options })
    }

    fn of(sources: Vec<Source>, options: ReadOptions) -> Result<Self> {
        let mut parts: Vec<Part> = Vec::new();
        for source in sources {
            let head = Head::read(&source, &options)?;
            let order = column_order(parts.first().map_or(&head, |first| &first.head), &head).ok_or_else(|| {
                let first = &parts[0];
                Place::file(&source.name).error(format!(
                    "its columns ({}) are not those of {} ({}), so the files are not one table",
                    list(&head.columns),
                    first.source.name,
                    list(&first.head.columns)
                ))
            })?;
            parts.push(Part { source, head, order });
        }
        Ok(Self { parts, options, skipped: Mutex::default() })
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
        Place::file(&self.parts[0].source.name)
    }

    pub fn place_of(&self, line: Line) -> Place {
        Place::line(&self.parts[line.part as usize].source.name, line.number)
    }

    /// What was decided in reading that the user might not expect.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let on_opening = self.parts.iter().flat_map(|part| {
            let notes = part.source.notes.iter().chain(&part.head.notes);
            notes.map(|note| format!("{}: {note}", part.source.name))
        });
        // A number that was right for last month's file may be a case in this month's.
        let skipped = lock(&self.skipped).clone().into_iter();
        on_opening.chain(skipped.map(|(line, text)| format!("{}: skipped, as asked: {text}", self.place_of(line))))
    }

    /// Stops if a header looks like a case, or a first case like a row of units.
    pub fn check_first_rows(&self) -> Result<()> {
        self.parts.iter().try_for_each(|part| suspect::first_rows(&part.head, &part.source.name, &self.options))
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

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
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
