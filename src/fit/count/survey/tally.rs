//! What one thread has seen of one column.
//!
//! A column's type is not known until all of it is read. So its cells are counted as text, and only when it has
//! shown many different numbers do further numbers go straight to a histogram.

use foldhash::HashMap;

use super::counts::Counts;
use super::histogram::Histogram;
use super::marks::Case;
use crate::fit::{Binning, Spec};
use crate::limits;
use crate::model::Moments;
use crate::settings::Type;
use crate::table::{Cells, Dictionary, Line, Rows, Span};
use crate::text::{Notation, format_number, trim};

/// With more different numbers than this, a column is not one of levels unless it is stated to be.
pub const MANY_NUMBERS: usize = 256;

#[derive(Clone)]
pub struct Tally {
    pub cells: Dictionary,
    /// The cell that spells each number that came as a number, by its bits.
    typed: HashMap<u64, u32>,
    /// For each cell: where it first stands, and its value, or NaN if it is no number.
    pub details: Vec<(Line, f64)>,
    pub counts: Counts,
    pub numeric_cells: usize,
    /// The numbers that are not among `cells`.
    pub rest: Option<Histogram>,
    pub notation: Notation,
    pub has_too_many_cells: bool,
    /// The latest chunk's sums for each outcome, where a Gaussian is wanted.
    sums: Vec<Sums>,
}

/// Sums of distances from the first value, which keeps them precise however far from 0 the values are.
#[derive(Clone, Copy, Default)]
struct Sums {
    origin: f64,
    cases: f64,
    distances: f64,
    squares: f64,
}

impl Tally {
    pub fn new(spec: &Spec) -> Self {
        Self {
            cells: Dictionary::default(),
            typed: HashMap::default(),
            details: Vec::new(),
            counts: Counts::default(),
            numeric_cells: 0,
            rest: None,
            notation: Notation::assuming(spec.mark),
            has_too_many_cells: false,
            sums: Vec::new(),
        }
    }

    pub fn add(&mut self, spec: &Spec, rows: &Rows, column: usize, cases: &[Case], outcomes: usize) {
        self.counts.widen(outcomes);
        self.sums.clear();
        if self.has_too_many_cells {
            return;
        }
        let wants_sums = spec.binning == Binning::Gaussian && spec.stated_type != Some(Type::Categorical);
        self.sums.resize(if wants_sums { outcomes } else { 0 }, Sums::default());
        if self.rest.is_none() && self.numeric_cells > MANY_NUMBERS {
            self.rest = Some(histogram_for(spec, outcomes));
        }
        if let Some(mut histogram) = self.rest.take() {
            histogram.widen(outcomes);
            self.add_numbers(spec, rows, column, cases, &mut histogram);
            self.rest = Some(histogram);
        } else {
            self.add_cells(spec, rows, column, cases);
        }
        self.check_size();
    }

    fn add_cells(&mut self, spec: &Spec, rows: &Rows, column: usize, cases: &[Case]) {
        let mut ids = vec![0; rows.len()];
        match rows.column(column) {
            Cells::Text(texts) => self.cells.find_all(texts, &mut ids),
            Cells::Numbers(numbers) => {
                for (id, number) in ids.iter_mut().zip(numbers) {
                    *id = self.typed.get(&number.to_bits()).map_or(Dictionary::ABSENT, |&id| id);
                }
            }
        }
        if ids.contains(&Dictionary::ABSENT) {
            for row in cases.iter().map(|case| case.row as usize) {
                ids[row] = self.id_of(spec, rows, column, row) as u32;
            }
        }
        let id = |case: &Case| ids[case.row as usize] as usize;
        self.counts.add_all(cases.iter().map(|case| (id(case), case.outcome as usize, case.weight)));
        if self.numeric_cells > 0 {
            add_to_sums(&mut self.sums, cases.iter().map(|case| (self.details[id(case)].1, case)));
        }
    }

    fn add_numbers(&mut self, spec: &Spec, rows: &Rows, column: usize, cases: &[Case], histogram: &mut Histogram) {
        let mut numbers = vec![0.0; rows.len()];
        let cells = rows.column(column);
        match cells {
            Cells::Text(texts) => self.notation.read_plain(texts.text, texts.spans().map(Span::range), &mut numbers),
            Cells::Numbers(typed) => numbers.copy_from_slice(typed),
        }
        let mut known = Vec::with_capacity(cases.len());
        for case in cases {
            let (row, mut value) = (case.row as usize, numbers[case.row as usize]);
            if value.is_nan() || spec.missing_numbers.contains(&value) {
                value = match cells {
                    Cells::Text(texts) => self.value_of(spec, texts.cell(row)),
                    Cells::Numbers(_) => f64::NAN,
                };
            }
            if value.is_nan() {
                let id = self.id_of(spec, rows, column, row);
                self.counts.add(id, case.outcome as usize, case.weight);
            } else {
                known.push((value, case));
            }
        }
        histogram.add_all(known.iter().map(|&(value, case)| (value, case.outcome as usize, case.weight)));
        add_to_sums(&mut self.sums, known.into_iter());
    }

    fn id_of(&mut self, spec: &Spec, rows: &Rows, column: usize, row: usize) -> usize {
        match rows.column(column) {
            Cells::Text(texts) => self.cells.find(texts.text, texts.span(row)).unwrap_or_else(|| {
                let value = self.value_of(spec, texts.cell(row));
                self.new_cell(spec, texts.cell(row), rows.line(row), value)
            }),
            Cells::Numbers(numbers) => match self.typed.get(&numbers[row].to_bits()) {
                Some(&id) => id as usize,
                None => self.new_number(spec, numbers[row], rows.line(row)),
            },
        }
    }

    #[cold]
    fn new_number(&mut self, spec: &Spec, number: f64, line: Line) -> usize {
        let cell = if number.is_nan() { String::new() } else { format_number(number) };
        let value = if spec.missing_numbers.contains(&number) { f64::NAN } else { number };
        let id = self.cells.find_text(cell.as_bytes()).unwrap_or_else(|| self.new_cell(spec, &cell, line, value));
        self.typed.insert(number.to_bits(), id as u32);
        id
    }

    #[cold]
    fn new_cell(&mut self, spec: &Spec, cell: &str, line: Line, value: f64) -> usize {
        let value = if spec.stated_type == Some(Type::Categorical) { f64::NAN } else { value };
        self.numeric_cells += usize::from(!value.is_nan());
        self.details.push((line, value));
        self.counts.push_row();
        self.cells.add(cell)
    }

    #[inline(always)]
    fn value_of(&mut self, spec: &Spec, cell: &str) -> f64 {
        match self.notation.read(cell) {
            Some(value)
                if spec.missing_numbers.contains(&value) || (spec.stated_type.is_none() && is_zero_padded(cell)) =>
            {
                f64::NAN
            }
            value => value.unwrap_or(f64::NAN),
        }
    }

    /// The latest chunk's moments, for each outcome.
    pub fn latest_moments(&self) -> impl Iterator<Item = Moments> {
        self.sums.iter().map(|sums| {
            let shift = if sums.cases > 0.0 { sums.distances / sums.cases } else { 0.0 };
            Moments {
                cases: sums.cases,
                mean: sums.origin + shift,
                squares: (sums.squares - shift * sums.distances).max(0.0),
            }
        })
    }

    /// Lets go of a column that is past the limits, so that identifiers do not fill the memory.
    fn check_size(&mut self) {
        let words = self.cells.len() - self.numeric_cells;
        if self.has_too_many_cells || words > limits::LEVELS || words * self.counts.width() > limits::TABLE_CELLS {
            (self.cells, self.typed, self.details, self.counts, self.rest) = Default::default();
            (self.numeric_cells, self.has_too_many_cells) = (0, true);
        }
    }

    pub fn merge(&mut self, spec: &Spec, other: &Self) {
        self.has_too_many_cells |= other.has_too_many_cells;
        self.counts.widen(other.counts.width());
        self.notation.merge(&other.notation);
        for (source, &(line, value)) in other.details.iter().enumerate() {
            let cell = other.cells.text(source);
            let id = self.cells.find_text(cell.as_bytes()).unwrap_or_else(|| self.new_cell(spec, cell, line, value));
            self.details[id].0 = self.details[id].0.min(line);
            self.counts.add_row(id, other.counts.row(source));
        }
        match (&mut self.rest, &other.rest) {
            (Some(own), Some(other)) => own.merge(other),
            (own, other) => *own = own.take().or_else(|| other.clone()),
        }
        self.check_size();
    }

    /// All the column's numbers.
    pub fn histogram(&self, spec: &Spec) -> Histogram {
        let mut histogram = histogram_for(spec, self.counts.width());
        self.rest.iter().for_each(|rest| histogram.merge(rest));
        for (id, &(_, value)) in self.details.iter().enumerate().filter(|(_, (_, value))| !value.is_nan()) {
            let weights = self.counts.row(id).iter().enumerate().filter(|&(_, &weight)| weight > 0);
            histogram.add_all(weights.map(|(outcome, &weight)| (value, outcome, weight)));
        }
        histogram
    }
}

/// Does nothing where no Gaussian is wanted, and so there are no sums.
fn add_to_sums<'a>(by_outcome: &mut [Sums], numbers: impl Iterator<Item = (f64, &'a Case)>) {
    if by_outcome.is_empty() {
        return;
    }
    for (value, case) in numbers.filter(|(value, _)| !value.is_nan()) {
        let sums = &mut by_outcome[case.outcome as usize];
        if sums.cases == 0.0 {
            sums.origin = value;
        }
        let distance = value - sums.origin;
        sums.cases += case.cases;
        sums.distances += case.cases * distance;
        sums.squares += case.cases * distance * distance;
    }
}

pub fn histogram_for(spec: &Spec, outcomes: usize) -> Histogram {
    let given_cuts = match &spec.binning {
        Binning::Given(cuts) => Some(cuts.clone()),
        Binning::Gaussian => Some(Vec::new()),
        _ => None,
    };
    Histogram::new(given_cuts, outcomes)
}

/// `010` is a code, not ten.
#[inline]
pub fn is_zero_padded(cell: &str) -> bool {
    match cell.as_bytes() {
        [b'0', rest @ ..] => {
            rest.first().is_some_and(u8::is_ascii_digit) && trim(cell).bytes().all(|byte| byte.is_ascii_digit())
        }
        [b' ', ..] => is_zero_padded(trim(cell)),
        _ => false,
    }
}
