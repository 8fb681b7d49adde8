//! Finds a file's header, below any titles and comments.

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::ReadOptions;
use super::origin::Origin;
use super::start::{RARE_DELIMITERS, Start};
use super::top::{Row, Top};
use crate::error::{Place, Result};
use crate::limits;
use crate::text::{count_of, is_number, quoted, same_word_key, unguard};

pub struct Head {
    pub delimiter: u8,
    pub columns: Vec<String>,
    /// Columns whose header cell is blank.
    pub unnamed: Vec<usize>,
    /// The header's line and its cells as they stand.
    pub header: Option<(u64, Vec<String>)>,
    /// The first rows of the body that are not blank, trimmed, and the line of the first.
    pub sample: Vec<Vec<String>>,
    pub sample_line: u64,
    pub is_whole_file: bool,
    /// A row may lack the unnamed columns at the end, or have a trailing separator.
    pub fewest_cells: usize,
    pub most_cells: usize,
    /// The first byte of the body, or its first row in a frame.
    pub body_offset: usize,
    pub body_line: u64,
    pub notes: Vec<String>,
    by_name: HashMap<String, usize>,
    by_word: HashMap<String, Option<usize>>,
}

impl Head {
    pub fn read(origin: &Origin, file: &str, options: &ReadOptions) -> Result<Self> {
        let Top { mut rows, end, is_whole_file, delimiter, is_delimiter_guessed, names } = match origin {
            Origin::Text(source) => Top::of_text(source, &Start::read(source, options)?)?,
            Origin::Frame(frame) => Top::of_frame(frame),
        };
        rows.retain(|row| !options.skip_lines.contains(&row.line));
        let usual = Usual::of(&rows);
        let has_header = names.is_none() && options.header != Some(false);
        let is_title = |index: usize| {
            usual.is_title(&rows[index], has_header) || (has_header && is_set_apart(&rows[index], &rows[index + 1..]))
        };
        let first = (0..rows.len()).find(|&index| {
            rows[index].filled() > 0 && (options.keep_lines.contains(&rows[index].line) || !is_title(index))
        });
        let first = if names.is_some() { Some(0) } else { first };
        let first = first.ok_or_else(|| Place::file(file).error("there is no table in this file"))?;
        let titles = rows[..first].iter().filter(|row| row.filled() > 0);
        let mut notes: Vec<String> =
            titles.take(5).map(|row| format!("line {} is a title or comment, and was passed over", row.line)).collect();

        if let Some(other) = other_delimiter(&rows[first..]).filter(|_| is_delimiter_guessed) {
            return Err(Place::file(file).error(format!(
                "every row has as many {other}s as the next, so the delimiter is in doubt. Say `delimiter={other}`, or name another"
            )));
        }

        let body = &rows[first + usize::from(has_header)..];
        let mut names = if has_header {
            rows[first].cells.clone()
        } else {
            names.unwrap_or_else(|| vec![String::new(); usual.cells])
        };
        let sample: Vec<&Row> = body.iter().filter(|row| row.filled() > 0).collect();
        if has_header && has_row_names(&names, &sample) {
            names.insert(0, String::new());
        }
        if names.len() > limits::COLUMNS {
            let message = format!("there are {} columns, and the limit is {}", names.len(), limits::COLUMNS);
            return Err(Place::file(file).error(message));
        }
        let most_cells = if usual.ends_empty { names.len().max(usual.cells) } else { names.len() };
        let is_unused = |column: usize| sample.iter().all(|row| row.cells.get(column).is_none_or(String::is_empty));
        let mut fewest_cells = names.len();
        while fewest_cells > 1 && names[fewest_cells - 1].is_empty() && is_unused(fewest_cells - 1) {
            fewest_cells -= 1;
        }
        if is_whole_file {
            names.truncate(fewest_cells);
        }
        let columns = distinct_names(&names, &mut notes);
        let mut by_word = HashMap::default();
        for (column, name) in columns.iter().enumerate() {
            by_word.entry(name_key(name)).and_modify(|only| *only = None).or_insert(Some(column));
        }
        let (body_offset, body_line) = body.first().map_or(end, |row| (row.offset, row.line));
        Ok(Self {
            delimiter,
            unnamed: (0..names.len()).filter(|&column| has_header && names[column].is_empty()).collect(),
            sample_line: sample.first().map_or(body_line, |row| row.line),
            sample: sample
                .iter()
                .map(|row| (0..names.len()).map(|column| row.cells.get(column).cloned().unwrap_or_default()).collect())
                .collect(),
            header: has_header.then_some((rows[first].line, names)),
            by_name: columns.iter().cloned().zip(0..).collect(),
            by_word,
            columns,
            is_whole_file,
            fewest_cells,
            most_cells,
            body_offset,
            body_line,
            notes,
        })
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied().or_else(|| *self.by_word.get(&name_key(name))?)
    }
}

/// `Body mass` and `body_mass` are one name.
pub fn name_key(name: &str) -> String {
    same_word_key(&name.replace('_', " "))
}

/// What most of the first rows are like.
struct Usual {
    cells: usize,
    /// The most cells that any such row fills.
    filled: usize,
    ends_empty: bool,
}

impl Usual {
    fn of(rows: &[Row]) -> Self {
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
        Self { cells, filled: usual().map(Row::filled).max().unwrap_or(0), ends_empty }
    }

    /// A title fills far fewer cells than a row of the table. A comment starts with `#` and does not fit the table.
    fn is_title(&self, row: &Row, has_header: bool) -> bool {
        let (filled, fits) = (row.filled(), row.cells.len() == self.cells);
        let is_comment =
            row.cells[0].starts_with('#') && (!fits || (row.cells[0].starts_with("# ") && filled < self.filled));
        let is_sparse = (filled == 1 && self.filled > 1) || (has_header && 2 * filled < self.filled);
        let is_sentence = has_header && row.cells.len().abs_diff(self.cells) > 1 && filled < self.filled;
        // Without a header a sparse row that fits may be a case, and a case is never passed over.
        is_comment || is_sentence || (is_sparse && (has_header || !fits))
    }
}

/// A title or comment can fit a narrow table by chance. Then the real header is below it: words that no case has.
fn is_set_apart(row: &Row, below: &[Row]) -> bool {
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

/// A delimiter that fits the header and every row, though they were split at another.
fn other_delimiter(rows: &[Row]) -> Option<&'static str> {
    let fits = |&&(sign, _): &&(u8, &str)| {
        let count = |row: &Row| row.cells.iter().map(|cell| cell.matches(char::from(sign)).count()).sum::<usize>();
        rows.len() > 1
            && count(&rows[0]) > 0
            && rows.iter().all(|row| row.filled() == 0 || count(row) == count(&rows[0]))
    };
    RARE_DELIMITERS.iter().find(fits).map(|&(_, name)| name)
}

/// R's `write.table` starts each row with its name, and gives that column no header.
fn has_row_names(names: &[String], body: &[&Row]) -> bool {
    let mut seen = HashSet::default();
    let is_longer = |row: &&Row| row.cells.len() == names.len() + 1 && seen.insert(row.cells[0].clone());
    body.len() > 1 && body.iter().all(is_longer) && body.iter().any(|row| !row.cells[names.len()].is_empty())
}

/// Names blank columns `Col1` and so on, and gives a repeated name a number.
fn distinct_names(names: &[String], notes: &mut Vec<String>) -> Vec<String> {
    let names: Vec<String> = names.iter().map(|name| unguard(name).nfc().collect()).collect();
    let mut taken: HashSet<String> = names.iter().cloned().collect();
    let mut uses: HashMap<&str, usize> = HashMap::default();
    let mut distinct = Vec::new();
    for (column, name) in names.iter().enumerate() {
        let uses = uses.entry(name).or_default();
        *uses += 1;
        if *uses == 1 && !name.is_empty() {
            distinct.push(name.clone());
            continue;
        }
        let mut unique = if name.is_empty() { format!("Col{}", column + 1) } else { format!("{name}_{uses}") };
        while !taken.insert(unique.clone()) {
            unique.push('_');
        }
        if !name.is_empty() {
            notes.push(format!(
                "{} names {}; column {} is read as {}",
                quoted(name),
                count_of(*uses as f64, "column"),
                column + 1,
                quoted(&unique)
            ));
        }
        distinct.push(unique);
    }
    distinct
}
