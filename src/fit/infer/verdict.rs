//! Decides what a column holds, from all of its cells.

use foldhash::HashSet;

use crate::error::Result;
use crate::fit::Spec;
use crate::fit::count::survey::counts::{Weight, to_cases};
use crate::fit::count::survey::{Histogram, MANY_NUMBERS, Tally, is_zero_padded};
use crate::limits;
use crate::settings::Type;
use crate::table::Table;
use crate::text::{count_of, fold, is_number, quoted, same_word_key, snake_name, trim};

const MOST_WHOLE_NUMBER_LEVELS: usize = 10;
const FEWEST_CASES_PER_NUMBER_LEVEL: f64 = 5.0;

pub enum Verdict {
    Levels,
    Numbers(Box<Histogram>),
    LeftOut(String),
}

/// A column's cells that are known, as words and numbers.
pub struct Column<'a> {
    table: &'a Table,
    index: usize,
    spec: &'a Spec,
    tally: &'a Tally,
    /// The number of each cell that is neither a number nor a missing spelling, with its cases.
    words: Vec<(usize, f64)>,
    histogram: Histogram,
    number_cases: f64,
    /// Past `MANY_NUMBERS` they are not counted.
    distinct_numbers: Option<usize>,
}

impl<'a> Column<'a> {
    /// `scale` turns weights into a number of cases that says how much is known.
    pub fn new(table: &'a Table, index: usize, spec: &'a Spec, tally: &'a Tally, scale: f64) -> Self {
        let cases = |weights: &[Weight]| to_cases(weights.iter().sum()) * scale;
        let is_missing = |cell: &str| {
            spec.missing.iter().any(|spelling| *spelling == fold(cell))
                || crate::text::Notation::default()
                    .read(cell)
                    .is_some_and(|value| spec.missing_numbers.contains(&value))
        };
        let words =
            (0..tally.cells.len()).filter(|&id| tally.details[id].1.is_nan() && !is_missing(tally.cells.text(id)));
        let histogram = tally.histogram(spec);
        let distinct = || {
            tally
                .details
                .iter()
                .filter(|(_, value)| !value.is_nan())
                .map(|(_, value)| (value + 0.0).to_bits())
                .collect::<HashSet<_>>()
                .len()
        };
        Self {
            words: words.map(|id| (id, cases(tally.counts.row(id)))).collect(),
            number_cases: histogram.buckets().iter().map(|(_, weights)| cases(weights)).sum(),
            distinct_numbers: (tally.numeric_cells <= MANY_NUMBERS).then(distinct),
            table,
            index,
            spec,
            tally,
            histogram,
        }
    }

    pub fn verdict(self) -> Result<Verdict> {
        let left_out = |reason: &str| Ok(Verdict::LeftOut(reason.to_owned()));
        if self.tally.has_too_many_cells {
            let message = format!(
                "it has more different values than the limit of {} levels, or {} levels times outcomes",
                limits::LEVELS,
                limits::TABLE_CELLS
            );
            return if self.spec.stated_type.is_some() || self.spec.is_named {
                Err(self.table.place().column(&self.spec.name).error(message))
            } else {
                left_out(&message)
            };
        }
        let is_empty = self.words.is_empty() && self.number_cases == 0.0;
        let is_numeric = match self.spec.stated_type {
            Some(Type::Categorical) if !is_empty || !self.spec.stated.levels.is_empty() => return Ok(Verdict::Levels),
            _ if is_empty && self.spec.stated.cuts.is_none() && self.spec.stated.numeric_model.is_none() => {
                return left_out("no values");
            }
            Some(_) => true,
            None => self.holds_measurements(),
        };
        if self.spec.stated_type.is_none() && !self.spec.is_named {
            let reason = if is_numeric || self.words.is_empty() {
                self.why_numbers_are_no_predictor()
            } else {
                self.why_words_are_no_predictor()
            };
            if let Some(reason) = reason {
                return left_out(&reason);
            }
        }
        match is_numeric {
            true if self.words.is_empty() => Ok(Verdict::Numbers(Box::new(self.histogram))),
            true => Err(self.stray_words()),
            false => Ok(Verdict::Levels),
        }
    }

    fn word(&self, &(id, _): &(usize, f64)) -> &str {
        trim(self.tally.cells.text(id))
    }

    fn word_cases(&self) -> f64 {
        self.words.iter().map(|(_, cases)| cases).sum()
    }

    /// Whether the column is meant to be numbers, whatever stray words it has.
    fn holds_measurements(&self) -> bool {
        let (words, word_share) = (self.words.len(), self.word_cases() / (self.word_cases() + self.number_cases));
        let numbers = self.distinct_numbers.unwrap_or(usize::MAX);
        let is_few = numbers <= MOST_WHOLE_NUMBER_LEVELS;
        if words > MOST_WHOLE_NUMBER_LEVELS && self.are_numbers_with_units() {
            return true;
        }
        let are_levels = numbers <= 1
            || (is_few
                && self.histogram.is_whole
                && self.number_cases >= FEWEST_CASES_PER_NUMBER_LEVEL * numbers as f64);
        let are_codes = (is_few || (words > 1 && word_share >= 0.005))
            && words > 0
            && self.words.iter().all(|word| is_zero_padded(self.word(word)));
        let is_mostly_text = words > numbers || (words > 20 && word_share > 0.1) || (is_few && word_share >= 0.25);
        !(are_levels || are_codes || is_mostly_text)
    }

    /// Whether nearly every word is a number with the same sign or unit, like `12 kg` or `$5`.
    fn are_numbers_with_units(&self) -> bool {
        let unit = |word: &str| {
            let number = word
                .trim_start_matches(['$', '€', '£', '¥', '<', '>', ' '])
                .trim_end_matches(|c: char| !c.is_ascii_digit());
            let (before, after) = word.split_once(number)?;
            let is_unit = !before.is_empty()
                || after.starts_with([' ', '%', '°', '\u{a0}'])
                || ["kg", "g", "mg", "cm", "mm", "m", "ml", "lb", "€"].contains(&after);
            (is_number(number) && is_unit).then(|| format!("{before}{after}"))
        };
        let units: Vec<String> = self.words.iter().take(1000).filter_map(|word| unit(self.word(word))).collect();
        10 * units.len() >= 9 * self.words.len().min(1000) && units.iter().collect::<HashSet<_>>().len() <= 3
    }

    fn stray_words(&self) -> crate::Error {
        let mut words = self.words.clone();
        words.sort_by_key(|&(id, _)| self.tally.details[id].0);
        let line = |&(id, _): &(usize, f64)| self.tally.details[id].0;
        let others: Vec<String> = words
            .iter()
            .skip(1)
            .take(4)
            .map(|word| format!("{} on line {}", quoted(self.word(word)), line(word).number))
            .collect();
        let more = if words.len() > 5 { format!(" and {} more", words.len() - 5) } else { String::new() };
        let others = if others.is_empty() { String::new() } else { format!(" Nor is {}{more}.", others.join(", ")) };
        let (first, name) = (quoted(self.word(&words[0])), quoted(&self.spec.name));
        let place = self.table.place_of(line(&words[0])).column(&self.spec.name);
        if is_zero_padded(self.word(&words[0])) {
            return place.error(format!(
                "{first} looks like a code, in a column of numbers. Say `numeric={name}` or `categorical={name}`"
            ));
        }
        place.error(format!(
            "{first} is not a number, in a column of numbers.{others} Write a plain number (for a limit such as <5, one just past it), read it as unknown with `missing={first}`, or read the column as levels with `categorical={name}`"
        ))
    }

    fn name_words(&self) -> Vec<String> {
        snake_name(&self.spec.name).split('_').map(str::to_owned).collect()
    }

    /// Whether the name is `id`, `patient_id` or the like.
    fn is_named_as_identifier(&self) -> bool {
        const WHOLE: [&str; 14] = [
            "no",
            "nr",
            "row",
            "rowname",
            "rownames",
            "row_names",
            "index",
            "idx",
            "case",
            "patient",
            "subject",
            "record",
            "unnamed_0",
            "name",
        ];
        let words = self.name_words();
        let ends_as_id = ["id", "uuid", "mrn", "identifier", "rowid", "userid", "patientid", "customerid"]
            .contains(&words[words.len() - 1].as_str());
        self.table.is_unnamed(self.index) && self.index == 0
            || self.spec.name == "#"
            || ends_as_id
            || words[0] == "id"
            || WHOLE.contains(&words.join("_").as_str())
    }

    fn why_numbers_are_no_predictor(&self) -> Option<String> {
        let (histogram, words) = (&self.histogram, self.name_words());
        let distinct = self.distinct_numbers.map_or(self.number_cases, |distinct| distinct as f64);
        let is_run = histogram.most - histogram.least + 1.0 == self.number_cases && distinct == self.number_cases;
        let is_varied = distinct > MOST_WHOLE_NUMBER_LEVELS as f64;
        let is_numbering = words.len() > 1
            && ["number", "no", "nr", "code"].contains(&words[words.len() - 1].as_str())
            && is_varied
            && distinct > 0.3 * self.number_cases;
        let is_day = |number: f64| (19_000_101.0..=21_001_231.0).contains(&number);
        let is_named_as_date = words.iter().any(|word| ["date", "dob", "timestamp"].contains(&word.as_str()));
        if !histogram.is_whole || distinct < 2.0 {
            None
        } else if (self.is_named_as_identifier() && (is_varied || distinct == self.number_cases)) || is_numbering {
            Some("an identifier, by its name and values".to_owned())
        } else if self.index == 0
            && is_run
            && histogram.least <= 1.0
            && self.number_cases >= 20.0
            && self
                .table
                .sample()
                .iter()
                .zip(0..)
                .all(|(row, number)| row[0] == (histogram.least + f64::from(number)).to_string())
        {
            Some("row numbers".to_owned())
        } else {
            (is_named_as_date
                && (is_day(histogram.least) && is_day(histogram.most) || is_varied && histogram.least > 20_000.0))
                .then(|| "dates".to_owned())
        }
    }

    fn why_words_are_no_predictor(&self) -> Option<String> {
        let cases = self.word_cases() + self.number_cases;
        let distinct_words = self.words.iter().map(|word| same_word_key(self.word(word))).collect::<HashSet<_>>().len();
        let distinct = distinct_words as f64
            + self.distinct_numbers.map_or(self.histogram.buckets().len().max(MANY_NUMBERS), |distinct| distinct)
                as f64;
        let share_of = |test: &dyn Fn(&str) -> bool| {
            self.words.iter().filter(|word| test(self.word(word))).map(|(_, cases)| cases).sum::<f64>() / cases
        };
        let is_named_as_text = self
            .name_words()
            .iter()
            .any(|word| ["comment", "comments", "note", "notes", "remarks", "description"].contains(&word.as_str()));
        let is_prose = distinct > 1.0 && share_of(&|word| word.split_whitespace().nth(3).is_some()) > 0.5;
        let values = format!("{} in {}", count_of(distinct, "value"), count_of(cases.round(), "case"));
        if share_of(&is_date) > 0.8 {
            Some("dates or times".to_owned())
        } else if is_prose && (is_named_as_text || (distinct >= 8.0 && distinct > 0.25 * cases)) {
            Some(format!("free text: {values}"))
        } else {
            let is_all_distinct =
                distinct >= cases && (cases >= 8.0 || (cases >= 2.0 && self.is_named_as_identifier()));
            (is_all_distinct || (distinct > 15.0 && distinct > 0.5 * cases))
                .then(|| format!("an identifier or free text: {values}"))
        }
    }
}

/// Days such as `2007-11-11`, `11/11/07` and `11 Nov 2007`, with or without a time, and times alone.
fn is_date(text: &str) -> bool {
    const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    if text.len() < 5 || !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let digits =
        |part: &str, lengths: &[usize]| lengths.contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_digit());
    let is_month = |part: &str| {
        digits(part, &[1, 2]) || MONTHS.iter().any(|month| part.len() <= 9 && part.to_lowercase().starts_with(month))
    };
    let parts: Vec<&str> = text.split(['-', '/', '.', ' ', ',', 'T']).filter(|part| !part.is_empty()).collect();
    let is_time = |part: &str| {
        part.split_once(':')
            .is_some_and(|(hour, rest)| digits(hour, &[1, 2]) && rest.split(':').all(|part| digits(part, &[2])))
    };
    match parts[..] {
        [a, b, c, ..] if digits(a, &[4]) => is_month(b) && digits(c, &[1, 2]),
        [a, b, c, ..] if digits(c, &[2, 4]) => is_month(a) && is_month(b) && (digits(a, &[1, 2]) || digits(b, &[1, 2])),
        [time] => is_time(time) && (text.len() > 5 || text.starts_with(['0', '1', '2'])),
        _ => false,
    }
}
