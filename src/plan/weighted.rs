//! The evidence of a learnt term. Learning weighs these same figures, with each case left out in turn.

use super::gaussian::Curve;
use super::{Axis, Gaussian, Table, Term};
use crate::model::{Model, WeightedShape, WeightedTerm};

/// The counts of a table of one or more predictors, with their margins.
pub struct Counts<'a> {
    /// A row for each combination, with a figure for each outcome.
    cells: &'a [f64],
    sizes: &'a [usize],
    /// For each predictor, a row for each of its levels.
    margins: Vec<Vec<f64>>,
    cases: Vec<f64>,
    pseudocounts: Vec<f64>,
}

impl<'a> Counts<'a> {
    /// Added to a count, times the outcome's share of the cases beside an even share.
    const PSEUDOCOUNT: f64 = 0.5;
    /// Added to the count of a combination and to the count that independence would give it.
    const SHRINKAGE: f64 = 0.5;

    pub fn new(cells: &'a [f64], sizes: &'a [usize], outcomes: usize) -> Self {
        let mut margins: Vec<Vec<f64>> = sizes.iter().map(|size| vec![0.0; size * outcomes]).collect();
        let mut cases = vec![0.0; outcomes];
        for (row, counts) in cells.chunks_exact(outcomes).enumerate() {
            let sums = positions(row, sizes)
                .zip(margins.iter_mut().rev())
                .map(|(position, margin)| &mut margin[position * outcomes..]);
            sums.chain([&mut cases[..]])
                .for_each(|sums| sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count));
        }
        let all: f64 = cases.iter().sum();
        let pseudocounts = cases
            .iter()
            .map(|own| Self::PSEUDOCOUNT * outcomes as f64 * (own + 1.0) / (all + outcomes as f64))
            .collect();
        Self { cells, sizes, margins, cases, pseudocounts }
    }

    /// The likelihood of a row's level, or how much likelier its levels are together than apart,
    /// as if `left_out` of its cases of this outcome had not been counted.
    pub fn likelihood(&self, row: usize, outcome: usize, left_out: f64) -> f64 {
        let (outcomes, added) = (self.cases.len(), self.pseudocounts[outcome]);
        let less = |count: f64| (count - left_out).max(0.0);
        let cases = less(self.cases[outcome]);
        let parts = positions(row, self.sizes).zip(self.margins.iter().zip(self.sizes).rev());
        let apart: f64 = parts
            .map(|(position, (margin, &size))| {
                (less(margin[position * outcomes + outcome]) + added) / (cases + added * size as f64)
            })
            .product();
        if self.sizes.len() == 1 {
            return apart * self.sizes[0] as f64;
        }
        (less(self.cells[row * outcomes + outcome]) + Self::SHRINKAGE) / (cases * apart + Self::SHRINKAGE)
    }
}

/// A row's position on each axis, from the last axis to the first.
fn positions(mut row: usize, sizes: &[usize]) -> impl Iterator<Item = usize> {
    sizes.iter().rev().map(move |size| {
        let position = row % size;
        row /= size;
        position
    })
}

pub(super) fn lower(model: &Model, term: &WeightedTerm) -> Term {
    match &term.shape {
        WeightedShape::Table { groups, counts } => Term::Table(table(term, groups, counts)),
        WeightedShape::Gaussian { curves, slopes } => {
            let bounds = |part: Option<&usize>| {
                part.and_then(|&part| model.statistics.predictors[part].seen()).unwrap_or([-1e150, 1e150])
            };
            let usable = super::gaussian::usable_curves(curves);
            let unit = usable.iter().map(|&(_, sd)| sd).fold(0.0, f64::max);
            let curve = |(outcome, &(mean, sd)): (usize, &(f64, f64))| {
                Curve::new(mean, slopes.get(outcome).copied().unwrap_or(0.0), sd, unit, term.weight)
            };
            Term::Gaussian(Gaussian {
                input: term.parts[0],
                given: term.parts.get(1).copied(),
                bounds: bounds(term.parts.first()),
                given_bounds: bounds(term.parts.get(1)),
                curves: usable.iter().enumerate().map(curve).collect(),
            })
        }
    }
}

fn table(term: &WeightedTerm, groups: &[Vec<u32>], rows: &[Vec<f64>]) -> Table {
    let with_unknown = |groups: &Vec<u32>| groups.iter().copied().chain(groups.last().map(|last| last + 1)).collect();
    let axes: Vec<Axis> =
        term.parts.iter().zip(groups).map(|(&input, groups)| Axis { input, positions: with_unknown(groups) }).collect();
    let full: Vec<usize> = axes.iter().map(Axis::size).collect();
    let sizes: Vec<usize> = full.iter().map(|size| size - 1).collect();
    let (cells, outcomes) = (rows.concat(), rows[0].len());
    let counts = Counts::new(&cells, &sizes, outcomes);
    let (mut logs, mut known_rows) = (Vec::new(), 0..);
    for row in 0..full.iter().product() {
        let is_known = positions(row, &full).zip(sizes.iter().rev()).all(|(position, &size)| position < size);
        match is_known.then(|| known_rows.next()).flatten() {
            Some(row) => logs.extend(
                (0..outcomes).map(|outcome| short(term.weight * libm::log(counts.likelihood(row, outcome, 0.0)))),
            ),
            None => logs.extend(std::iter::repeat_n(0.0, outcomes)),
        }
    }
    Table { axes, logs, stand_ins: Vec::new() }
}

/// Learnt figures are estimates. Three decimals of a log lose nothing of use, and make generated code a third the size.
fn short(log: f64) -> f64 {
    (log * 1e3).round() / 1e3 + 0.0
}
