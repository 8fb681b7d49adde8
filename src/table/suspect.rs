//! Rows that may not be what their place says: a header that is a case, and cases that are units, totals or notes.

use super::header::Head;
use super::odd::Oddity;
use super::{ReadOptions, Rows};
use crate::error::{Place, Result};
use crate::text::{
    Quantity, is_default_missing, is_known_unit, is_number, is_sheet_error, list, quoted, same_word_key, trim,
};

const TOTAL_WORDS: [&str; 16] = [
    "total",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "mean",
    "average",
    "avg",
    "median",
    "sd",
    "summe",
    "gesamt",
    "totaal",
    "totale",
    "somme",
    "suma",
];
const LAST_ROWS_CHECKED: usize = 8;
const MOST_EXTRA_HEADERS: usize = 3;
/// What SurveyMonkey writes under a question.
const ANSWER_HEADINGS: [&str; 2] = ["Response", "Open-Ended Response"];

pub fn check_header(head: &Head, file: &str, options: &ReadOptions) -> Result<()> {
    if let (Some((line, cells)), None) = (&head.header, options.header)
        && is_a_case(cells, &head.sample)
    {
        return Err(Place::line(file, *line).error(format!(
            "the first row ({}) looks like a case, not like column names. If the file has no header, say `header=false`; if these are the names, say `header=true`",
            list(cells.iter().take(4))
        )));
    }
    Ok(())
}

/// The lines under the header that hold units or descriptions.
pub fn extra_headers(head: &Head, options: &ReadOptions) -> Vec<(u64, Oddity)> {
    let sample: Vec<Vec<String>> = head.sample.iter().map(|cells| cells[..head.own_columns()].to_vec()).collect();
    let are_headers =
        |&count: &usize| count < sample.len() && sample[..count].iter().all(|row| is_units(row, &sample[count..]));
    let count = (1..=MOST_EXTRA_HEADERS).rfind(are_headers).unwrap_or(0);
    let rows = sample.iter().zip(&head.sample_lines).take(count).filter(|(_, line)| !options.keep_lines.contains(line));
    let oddity = |cells: &[String]| {
        let shown = list(cells.iter().filter(|cell| !cell.is_empty()).take(4));
        Oddity::looks_like(&format!("a row of units or descriptions ({shown})"))
    };
    rows.map(|(cells, &line)| (line, oddity(cells))).collect()
}

fn known(rows: &[Vec<String>], column: usize) -> impl Iterator<Item = &str> {
    rows.iter().map(move |row| row[column].as_str()).filter(|cell| !is_default_missing(cell))
}

fn is_figure(cell: &str) -> bool {
    let is_measured = |read: Quantity| read.unit.is_empty() || is_known_unit(read.unit);
    is_number(cell) || Quantity::of(cell).is_some_and(is_measured) || is_sheet_error(cell)
}

fn holds_numbers(rows: &[Vec<String>], column: usize) -> bool {
    let numbers = known(rows, column).filter(|cell| is_figure(cell)).count();
    numbers > 0 && 10 * numbers >= 9 * known(rows, column).count()
}

/// Whether most cells recur in their own columns or are numbers above numbers, and none is a word above numbers.
fn is_a_case(cells: &[String], below: &[Vec<String>]) -> bool {
    let (mut alike, mut unlike) = (0, 0);
    for (column, cell) in cells.iter().enumerate().filter(|(_, cell)| !is_default_missing(cell)) {
        if holds_numbers(below, column) {
            if !is_figure(cell) {
                return false;
            }
            alike += 1;
        } else if known(below, column).any(|other| other == cell) {
            alike += 1;
        } else {
            unlike += 1;
        }
    }
    // A header that recurs whole is two files pasted together, which has its own message.
    alike > unlike
        && !below.iter().any(|row| row == cells && !cells.iter().any(|cell| is_number(cell)) && is_alone(row, below))
}

/// Whether the row's cells occur only in copies of itself.
fn is_alone(row: &[String], rows: &[Vec<String>]) -> bool {
    let copies = rows.iter().filter(|other| *other == row).count();
    4 * copies < rows.len() && rows.iter().all(|other| other == row || other.iter().zip(row).all(|(a, b)| a != b))
}

/// Whether the row has words above numbers and no number itself, or nothing but bracketed remarks.
fn is_units(cells: &[String], below: &[Vec<String>]) -> bool {
    let filled = || cells.iter().enumerate().filter(|(_, cell)| !is_default_missing(cell));
    let is_new =
        |(column, cell): (usize, &String)| !is_figure(cell) && !known(below, column).any(|other| other == cell);
    let is_bracketed = |cell: &str| {
        cell.starts_with(['(', '[']) && cell.ends_with([')', ']']) && !cell.contains(|c: char| c.is_ascii_digit())
    };
    let has_word_above_numbers = filled().any(|(column, _)| holds_numbers(below, column));
    below.len() >= 2
        && filled().count() > 0
        && filled().all(is_new)
        && (has_word_above_numbers
            || cells.iter().any(|cell| ANSWER_HEADINGS.contains(&cell.as_str()))
            || filled().all(|(_, cell)| is_bracketed(cell)))
}

/// The lines among a file's last that hold totals, or a lone note under the table.
pub fn last_rows(rows: &Rows, head: &Head, options: &ReadOptions) -> Vec<(u64, Oddity)> {
    let last = (0..rows.len()).rev().filter(|&row| !rows.is_blank(row)).take(LAST_ROWS_CHECKED);
    let mut odd = Vec::new();
    for row in last.filter(|&row| !options.keep_lines.contains(&rows.line(row).number)) {
        let cells = || rows.cells(row).take(head.own_columns()).map(trim);
        let mut filled = cells().enumerate().filter(|(_, cell)| !cell.is_empty());
        let Some((column, label)) = filled.find(|(_, cell)| !is_figure(cell)) else { continue };
        let key = same_word_key(label.trim_end_matches(':'));
        let others: Vec<&str> = cells().filter(|cell| !cell.is_empty() && *cell != label).collect();
        // "Average" may be a rating, so it needs a row with nothing but numbers beside it.
        let is_total =
            TOTAL_WORDS.contains(&key.as_str()) && (key.contains("total") || others.iter().all(|cell| is_figure(cell)));
        let is_note = others.is_empty() && rows.width() > 2 && column == 0 && label.split_whitespace().count() >= 3;
        let in_chunk = || (0..rows.len()).filter(|&other| trim(rows.cell(other, column)) == label).count();
        let in_sample =
            || head.sample.iter().filter(|cells| cells.get(column).is_some_and(|cell| cell == label)).count();
        if (is_total || is_note) && in_chunk().max(in_sample()) == 1 {
            let likeness = if is_total { "a row of totals" } else { "a note under the table" };
            odd.push((rows.line(row).number, Oddity::looks_like(&format!("{likeness} ({})", quoted(label)))));
        }
    }
    odd
}
