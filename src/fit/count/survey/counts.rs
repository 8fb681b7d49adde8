//! Exact sums of case weights, so that neither row order nor thread count can change a count.

/// A number of cases, in units of 10⁻¹⁸.
pub type Weight = u128;
pub const ONE: Weight = 1_000_000_000_000_000_000;
/// Leaves room for hundreds of millions of the heaviest rows.
pub const GREATEST_WEIGHT: f64 = 1e12;

pub fn to_weight(cases: f64) -> Weight {
    cases as Weight * ONE + (cases.fract() * 1e15).round() as Weight * 1000
}

pub fn to_cases(weight: Weight) -> f64 {
    (weight / ONE) as f64 + (weight % ONE) as f64 / 1e18
}

/// A row for each value, with a weight for each outcome. Both grow as the table is read.
#[derive(Clone, Default)]
pub struct Counts {
    width: usize,
    cells: Vec<Weight>,
}

impl Counts {
    /// Makes room for this many outcomes.
    pub fn widen(&mut self, width: usize) {
        if width > self.width {
            let rows = self.cells.chunks_exact(self.width.max(1));
            self.cells =
                rows.flat_map(|row| row.iter().copied().chain(std::iter::repeat_n(0, width - self.width))).collect();
            self.width = width;
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn push_row(&mut self) {
        self.cells.resize(self.cells.len() + self.width, 0);
    }

    #[inline]
    pub fn add(&mut self, row: usize, outcome: usize, weight: Weight) {
        let cell = &mut self.cells[row * self.width + outcome];
        *cell = cell.wrapping_add(weight);
    }

    /// Adds a weight at each row and outcome.
    #[inline]
    pub fn add_all(&mut self, additions: impl Iterator<Item = (usize, usize, Weight)>) {
        let (cells, width) = (&mut self.cells[..], self.width);
        for (row, outcome, weight) in additions {
            cells[row * width + outcome] = cells[row * width + outcome].wrapping_add(weight);
        }
    }

    pub fn row(&self, row: usize) -> &[Weight] {
        &self.cells[row * self.width..][..self.width]
    }

    pub fn add_row(&mut self, row: usize, weights: &[Weight]) {
        weights.iter().enumerate().for_each(|(outcome, &weight)| self.add(row, outcome, weight));
    }
}
