//! A term as it is fitted: a table over up to four axes, whose figures are sums of products of their shapes.

use super::axis::{Axis, Basis};
use super::basis::{Kind, steps};
use crate::learn::cases::{Cases, Witnesses};

/// The variance of what two of a term's three predictors say together, beside what all three do.
const LEFT_OUT_VARIANCE: f32 = 1.0;

#[derive(Clone)]
pub struct Grid<'a> {
    /// Levels come first. With none, the term is the intercept.
    pub axes: Vec<&'a Axis>,
    bases: Vec<Basis>,
    /// For each coefficient, its variance beside the others of its kind.
    pub variances: Vec<f32>,
    pub kinds: Vec<Kind>,
    /// Combinations of levels that too few people have. Their figures are 0.
    blanks: Vec<usize>,
}

impl<'a> Grid<'a> {
    pub fn new(mut axes: Vec<&'a Axis>) -> Self {
        axes.sort_by_key(|axis| (axis.has_knots(), axis.predictor));
        let bases: Vec<Basis> = axes.iter().map(|axis| axis.basis(axes.len())).collect();
        // Each product's variance, kind and count of shapes that are not constant.
        let mut products = vec![(1.0, Kind::Plain, 0)];
        for basis in &bases {
            let mut longer = Vec::with_capacity(products.len() * basis.kinds.len());
            for &(variance, kind, order) in &products {
                longer.extend(basis.variances.iter().zip(&basis.kinds).map(|(own, own_kind)| match *own_kind {
                    Kind::Known if axes.len() > 1 => (variance * LEFT_OUT_VARIANCE, kind, order),
                    Kind::Plain => (variance * own, kind, order + 1),
                    other => (variance * own, other, order + 1),
                }));
            }
            products = longer;
        }
        // What one predictor says alone belongs in its own term.
        let least_order = axes.len().min(2);
        let variances = products.iter().map(|&(variance, _, order)| if order < least_order { 0.0 } else { variance });
        let kinds = products.iter().map(|&(_, kind, _)| kind).collect();
        Self { variances: variances.collect(), kinds, axes, bases, blanks: Vec::new() }
    }

    pub fn of_steps(axis: &'a Axis) -> Self {
        let basis = axis.basis_of(&steps(&axis.shares));
        let (variances, kinds) = (basis.variances.clone(), basis.kinds.clone());
        Self { axes: vec![axis], bases: vec![basis], variances, kinds, blanks: Vec::new() }
    }

    pub fn blank_rare_cells(&mut self, cases: &Cases) {
        let levels: Vec<&Axis> = self.axes.iter().copied().filter(|axis| !axis.has_knots()).collect();
        if levels.len() < 2 {
            return;
        }
        let mut witnesses = vec![Witnesses::default(); levels.iter().map(|axis| axis.size).product()];
        for case in 0..cases.len() {
            let cell = levels.iter().fold(0, |cell, axis| cell * axis.size + axis.places[case] as usize);
            witnesses[cell].add(cases, case);
        }
        let each = self.cells() / witnesses.len();
        self.blanks = (0..self.cells()).filter(|cell| !witnesses[cell / each].are_enough()).collect();
    }

    pub fn cells(&self) -> usize {
        self.axes.iter().map(|axis| axis.size).product()
    }

    /// How many cells a case touches.
    pub fn corners(&self) -> usize {
        1 << self.axes.iter().filter(|axis| !axis.along.is_empty()).count()
    }

    /// The table that these coefficients give. Each coefficient and each cell is a row of `width` lanes.
    pub fn expand(&self, coefficients: &[f32], width: usize) -> Vec<f32> {
        let (mut table, mut inner) = (coefficients.to_vec(), width);
        for (axis, basis) in self.axes.iter().zip(&self.bases).rev() {
            let count = basis.kinds.len();
            if !basis.values.is_empty() {
                table = multiply(&table, count, axis.size, inner, |shape, place| basis.values[place * count + shape]);
            }
            inner *= axis.size;
        }
        self.blank(&mut table, width);
        table
    }

    /// Turns sums of residuals by cell into slopes by coefficient.
    pub fn slopes(&self, sums: Vec<f32>, width: usize) -> Vec<f32> {
        self.contract(sums, width, |basis| &basis.values)
    }

    /// Turns sums of variances by cell into the information on each coefficient.
    pub fn information(&self, sums: Vec<f32>, width: usize) -> Vec<f32> {
        self.contract(sums, width, |basis| &basis.squares)
    }

    fn contract(&self, mut sums: Vec<f32>, width: usize, matrix: impl Fn(&Basis) -> &[f32]) -> Vec<f32> {
        self.blank(&mut sums, width);
        let mut inner = sums.len();
        for (axis, basis) in self.axes.iter().zip(&self.bases) {
            let (count, matrix) = (basis.kinds.len(), matrix(basis));
            inner /= axis.size;
            if !matrix.is_empty() {
                sums = multiply(&sums, axis.size, count, inner, |place, shape| matrix[place * count + shape]);
            }
        }
        sums
    }

    fn blank(&self, table: &mut [f32], width: usize) {
        for cell in &self.blanks {
            table[cell * width..][..width].fill(0.0);
        }
    }
}

/// Multiplies one dimension of an array by a matrix, which takes it from `from` to `to` slices of length `inner`.
fn multiply(array: &[f32], from: usize, to: usize, inner: usize, entry: impl Fn(usize, usize) -> f32) -> Vec<f32> {
    let mut result = vec![0.0; array.len() / from * to];
    for (sources, targets) in array.chunks_exact(from * inner).zip(result.chunks_exact_mut(to * inner)) {
        for (column, source) in sources.chunks_exact(inner).enumerate() {
            for (row, target) in targets.chunks_exact_mut(inner).enumerate() {
                super::passes::add_scaled(target, source, entry(column, row));
            }
        }
    }
    result
}
