//! Lines that are probably no cases. A pass goes on without them, so that one stop can name them all.

use std::collections::BTreeMap;

use super::{Line, Table, lock};
use crate::error::{Error, Result};

/// Past this many, the file is of another shape than it seemed, and reading on tells nothing more.
const MOST_ODD_LINES: usize = 200;
const MOST_DESCRIBED: usize = 12;

pub type OddLines = BTreeMap<Line, Oddity>;

#[derive(Clone)]
pub struct Oddity {
    what: String,
    /// Whether `keep_lines` would make a case of it.
    may_be_a_case: bool,
}

impl Oddity {
    pub fn looks_like(likeness: &str) -> Self {
        Self { what: format!("this looks like {likeness}"), may_be_a_case: true }
    }

    pub fn malformed(what: String) -> Self {
        Self { what, may_be_a_case: false }
    }
}

impl Table {
    /// Notes a line for [`Table::check_lines`].
    pub fn add_odd_line(&self, line: Line, oddity: Oddity) {
        lock(&self.odd_lines).entry(line).or_insert(oddity);
    }

    pub(super) fn has_many_odd_lines(&self, up_to: Line) -> bool {
        lock(&self.odd_lines).range(..=up_to).nth(MOST_ODD_LINES).is_some()
    }

    /// Stops if any odd line has been met.
    pub fn check_lines(&self) -> Result<()> {
        let all = lock(&self.odd_lines);
        let odd: Vec<_> = all.iter().take(MOST_ODD_LINES).collect();
        let numbers = |only_cases: bool| {
            let lines = odd.iter().filter(|(_, oddity)| oddity.may_be_a_case || !only_cases);
            lines.map(|(line, _)| line.number.to_string()).collect::<Vec<_>>().join(",")
        };
        let (skip, keep) = (numbers(false), numbers(true));
        let remedy = match odd.len() {
            0 => return Ok(()),
            1 if keep.is_empty() => format!(", or leave the row out with `skip_lines={skip}`"),
            1 => format!(". Leave it out with `skip_lines={skip}` or, if it is a case, say `keep_lines={keep}`"),
            _ if all.len() > MOST_ODD_LINES => {
                format!("\nMore than {MOST_ODD_LINES} lines do not fit the table. Is `delimiter=…` needed?")
            }
            count if keep.is_empty() => {
                format!("\nMend these {count} lines, or leave them out with `skip_lines={skip}`")
            }
            count => format!(
                "\nLeave these {count} lines out with `skip_lines={skip}`. For any that is a case, say `keep_lines={keep}`"
            ),
        };
        let described = odd.iter().take(MOST_DESCRIBED).map(|(line, oddity)| self.place_of(**line).error(&oddity.what));
        all_of(described).map_err(|error| with_more(error, &remedy))
    }
}

/// Fails with one error that tells of them all, if there are any.
pub fn all_of(errors: impl IntoIterator<Item = Error>) -> Result<()> {
    errors.into_iter().reduce(|first, other| with_more(first, &format!("\n{other}"))).map_or(Ok(()), Err)
}

fn with_more(mut error: Error, more: &str) -> Error {
    if let Error::Table { message, .. } = &mut error {
        message.push_str(more);
    }
    error
}
