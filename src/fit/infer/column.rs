//! What the rules know of one column.

use foldhash::{HashMap, HashSet};

use super::rules::names::Name;
use crate::error::Place;
use crate::fit::Spec;
use crate::fit::count::survey::counts::to_cases;
use crate::fit::count::survey::{Histogram, Tally};
use crate::table::{Line, Table};
use crate::text::{same_word_key, trim};

/// One of a column's different cells.
#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub text: &'a str,
    /// Where it first stands.
    pub line: Line,
    /// How many rows hold it, whatever their weights.
    pub rows: f64,
}

/// How often a column's values recur, by rows.
#[derive(Clone, Copy)]
pub struct Spread {
    pub rows: f64,
    pub distinct: f64,
    /// The rows of the commonest value.
    pub commonest: f64,
    /// Whether `distinct` and `commonest` are judged from the first rows, since there were too many to count.
    pub is_estimate: bool,
}

impl Spread {
    fn of(rows_by_value: impl IntoIterator<Item = f64>) -> Self {
        let mut spread = Self { rows: 0.0, distinct: 0.0, commonest: 0.0, is_estimate: false };
        for rows in rows_by_value {
            spread.rows += rows;
            spread.distinct += 1.0;
            spread.commonest = spread.commonest.max(rows);
        }
        spread
    }

    pub fn rows_per_value(&self) -> f64 {
        self.rows / self.distinct
    }

    pub fn is_all_distinct(&self) -> bool {
        self.distinct >= self.rows
    }
}

pub struct Column<'a> {
    pub table: &'a Table,
    pub index: usize,
    pub spec: &'a Spec,
    pub tally: &'a Tally,
    pub name: Name,
    /// The cells that are neither numbers nor unknown, in the order of the file.
    pub words: Vec<Cell<'a>>,
    pub blank_rows: f64,
    pub histogram: Histogram,
    pub numbers: Spread,
    /// The different numbers in rising order. Where there are very many they are rounded up, or not kept.
    pub values: Vec<f64>,
    /// The weight of the numbers, as a number of cases that says how much is known.
    pub number_cases: f64,
}

impl<'a> Column<'a> {
    /// `scale` turns weights into a number of cases that says how much is known.
    pub fn new(table: &'a Table, index: usize, spec: &'a Spec, tally: &'a Tally, scale: f64) -> Self {
        let (mut words, mut blank_rows, mut by_number) = (Vec::new(), 0.0, HashMap::<u64, f64>::default());
        for (id, (detail, weight)) in tally.details.iter().zip(tally.counts.totals()).enumerate() {
            let text = trim(tally.cells.text(id));
            let rows = if tally.is_weighted { f64::from(detail.rows) } else { to_cases(weight) };
            if !detail.value.is_nan() {
                *by_number.entry((detail.value + 0.0).to_bits()).or_default() += rows;
            } else if text.is_empty() {
                blank_rows += rows;
            } else if !spec.is_missing(text) {
                words.push(Cell { text, line: detail.line, rows });
            }
        }
        words.sort_by_key(|word| word.line);
        let histogram = tally.histogram(spec);
        let (edges, weights) = histogram.buckets();
        let mut by_bucket = vec![0; edges.len()];
        for (bucket, _, weight) in weights {
            by_bucket[bucket] += weight;
        }
        let mut values: Vec<f64> = by_number.keys().map(|&bits| f64::from_bits(bits)).collect();
        values.sort_by(f64::total_cmp);
        let mut column = Self {
            name: Name::new(&spec.name),
            numbers: Spread::of(by_number.into_values()),
            number_cases: to_cases(by_bucket.iter().sum()) * scale,
            table,
            index,
            spec,
            tally,
            words,
            blank_rows,
            histogram,
            values,
        };
        if tally.has_many_numbers() {
            column.numbers = column.spread_of_many(by_bucket.into_iter().map(to_cases));
            column.values = if column.histogram.has_given_cuts() { Vec::new() } else { edges };
        }
        column
    }

    fn spread_of_many(&self, cases_by_bucket: impl Iterator<Item = f64>) -> Spread {
        let rows = self.numbers.rows + self.tally.rest_rows as f64;
        if self.histogram.is_exact() {
            let by_weight = Spread::of(cases_by_bucket);
            let commonest = if self.tally.is_weighted { rows / by_weight.distinct } else { by_weight.commonest };
            return Spread { rows, commonest, ..by_weight };
        }
        let mut by_cell = HashMap::<&str, f64>::default();
        for cell in self.sample() {
            *by_cell.entry(cell).or_default() += 1.0;
        }
        let first = Spread::of(by_cell.into_values());
        let most = if self.histogram.is_whole { self.span().min(rows) } else { rows };
        let distinct = (rows / first.rows_per_value()).round().min(most);
        Spread { rows, distinct, commonest: first.commonest, is_estimate: true }
    }

    /// Of its words and numbers together, as they would be levels.
    pub fn spread(&self) -> Spread {
        let mut by_word = HashMap::<String, f64>::default();
        for word in &self.words {
            *by_word.entry(same_word_key(word.text)).or_default() += word.rows;
        }
        let (words, numbers) = (Spread::of(by_word.into_values()), self.numbers);
        Spread {
            rows: words.rows + numbers.rows,
            distinct: words.distinct + numbers.distinct,
            commonest: words.commonest.max(numbers.commonest),
            ..numbers
        }
    }

    /// How many whole numbers there are from its least to its greatest.
    pub fn span(&self) -> f64 {
        self.histogram.most - self.histogram.least + 1.0
    }

    /// Its known cells in the table's first rows.
    pub fn sample(&self) -> impl Iterator<Item = &'a str> + Clone {
        let cells = self.table.sample().iter().map(|row| row[self.index].as_str());
        cells.filter(|cell| !cell.is_empty() && !self.spec.is_missing(cell))
    }

    /// The share of the known rows whose cell is a word that passes the test.
    pub fn share_of(&self, test: impl Fn(&str) -> bool) -> f64 {
        let rows = |words: &mut dyn Iterator<Item = &Cell>| words.map(|word| word.rows).sum::<f64>();
        rows(&mut self.words.iter().filter(|word| test(word.text))) / (rows(&mut self.words.iter()) + self.numbers.rows)
    }

    /// Whether the author has said what it is, so that it is never left out.
    pub fn is_asked_for(&self) -> bool {
        self.spec.stated_type.is_some() || self.spec.is_named
    }

    /// The column, at the first of these numbers if that is known.
    pub fn place_of_number(&self, values: &[f64]) -> Place {
        let values: HashSet<u64> = values.iter().map(|value| value.to_bits()).collect();
        let details = self.tally.details.iter().filter(|detail| values.contains(&detail.value.to_bits()));
        self.place(details.map(|detail| detail.line).min())
    }

    pub fn place(&self, line: Option<Line>) -> Place {
        line.map_or_else(|| self.table.place(), |line| self.table.place_of(line)).column(&self.spec.name)
    }
}
