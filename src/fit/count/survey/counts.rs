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

/// Sums weights, each at its row and outcome, into a table of cases.
pub fn table_of_cases(
    rows: usize,
    outcomes: usize,
    weights: impl Iterator<Item = (usize, usize, Weight)>,
) -> Vec<Vec<f64>> {
    let mut weights: Vec<_> = weights.collect();
    weights.sort_unstable_by_key(|&(row, outcome, _)| (row, outcome));
    let mut table = vec![vec![0.0; outcomes]; rows];
    for same in weights.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (row, outcome, _) = same[0];
        table[row][outcome] = to_cases(same.iter().map(|&(.., weight)| weight).sum());
    }
    table
}

/// A row for each value, with a weight for each outcome. Both grow as the table is read.
///
/// With many outcomes most weights are 0. Then the additions are kept as a list, until a table would be smaller.
#[derive(Clone, Default)]
pub struct Counts {
    width: usize,
    rows: usize,
    /// No fewer than the weights that are not 0.
    additions: usize,
    cells: Cells,
}

#[derive(Clone)]
enum Cells {
    Table(Vec<Weight>),
    List(Vec<Addition>),
}

impl Default for Cells {
    fn default() -> Self {
        Self::Table(Vec::new())
    }
}

#[derive(Clone, Copy)]
struct Addition {
    row: u32,
    outcome: u32,
    /// As bytes, which need no padding.
    weight: [u8; 16],
}

impl Addition {
    fn new((row, outcome, weight): (usize, usize, Weight)) -> Self {
        Self { row: row as u32, outcome: outcome as u32, weight: weight.to_ne_bytes() }
    }

    fn parts(&self) -> (usize, usize, Weight) {
        (self.row as usize, self.outcome as usize, Weight::from_ne_bytes(self.weight))
    }
}

/// A list becomes a table at this many cells for each addition, and a table a list at twice as many.
const CELLS_PER_ADDITION: usize = 2;
/// A table this small is not worth saving.
const FEW_CELLS: usize = 256;

impl Counts {
    /// Makes room for this many outcomes.
    pub fn widen(&mut self, width: usize) {
        if width > self.width {
            self.list_if_sparse(self.rows * width);
            if let Cells::Table(cells) = &mut self.cells {
                let mut wider = vec![0; self.rows * width];
                for (new, old) in wider.chunks_exact_mut(width).zip(cells.chunks_exact(self.width.max(1))) {
                    new[..old.len()].copy_from_slice(old);
                }
                *cells = wider;
            }
            self.width = width;
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn push_row(&mut self) {
        self.list_if_sparse((self.rows + 1) * self.width);
        self.rows += 1;
        if let Cells::Table(cells) = &mut self.cells {
            cells.resize(self.rows * self.width, 0);
        }
    }

    fn is_dense(&self, cells: usize) -> bool {
        cells <= FEW_CELLS.max(CELLS_PER_ADDITION * self.additions.max(self.rows))
    }

    fn list_if_sparse(&mut self, cells: usize) {
        if matches!(self.cells, Cells::Table(_)) && !self.is_dense(cells / 2) {
            self.cells = Cells::List(self.entries().map(Addition::new).collect());
        }
    }

    /// Adds a weight at each row and outcome.
    #[inline]
    pub fn add_all(&mut self, additions: impl Iterator<Item = (usize, usize, Weight)>) {
        let (width, mut count) = (self.width, 0);
        match &mut self.cells {
            Cells::Table(cells) => {
                let cells = &mut cells[..];
                for (row, outcome, weight) in additions {
                    cells[row * width + outcome] = cells[row * width + outcome].wrapping_add(weight);
                    count += 1;
                }
                self.additions += count;
            }
            Cells::List(list) => {
                list.extend(additions.map(Addition::new));
                self.additions = self.additions.max(list.len());
                self.tabulate_if_dense();
            }
        }
    }

    fn tabulate_if_dense(&mut self) {
        if self.is_dense(self.rows * self.width) {
            let mut cells: Vec<Weight> = vec![0; self.rows * self.width];
            for (row, outcome, weight) in self.entries() {
                cells[row * self.width + outcome] = cells[row * self.width + outcome].wrapping_add(weight);
            }
            self.cells = Cells::Table(cells);
        }
    }

    /// Each row, outcome and weight that is not 0, in no order. A row and outcome may recur.
    pub fn entries(&self) -> impl Iterator<Item = (usize, usize, Weight)> + Clone {
        let (table, list) = match &self.cells {
            Cells::Table(cells) => (&cells[..], &[][..]),
            Cells::List(list) => (&[][..], &list[..]),
        };
        let filled = table.iter().enumerate().filter(|(_, weight)| **weight > 0);
        let filled = filled.map(|(cell, &weight)| (cell / self.width, cell % self.width, weight));
        filled.chain(list.iter().map(Addition::parts))
    }

    /// The sum of each row.
    pub fn totals(&self) -> Vec<Weight> {
        let mut totals = vec![0; self.rows];
        for (row, _, weight) in self.entries() {
            totals[row] += weight;
        }
        totals
    }

    pub fn bytes(&self) -> usize {
        match &self.cells {
            Cells::Table(cells) => cells.capacity() * size_of::<Weight>(),
            Cells::List(list) => list.capacity() * size_of::<Addition>(),
        }
    }
}
