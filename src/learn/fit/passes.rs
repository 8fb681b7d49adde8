//! The two loops over cases in which nearly all the time goes: from a table to the cases, and back.

use std::ops::Range;

use wide::f32x4;

use super::grid::Grid;

/// Cases whose cells are worked out at a time.
const BLOCK: usize = 256;

/// Adds a table's figures to the rows of `scores`, which are those of the cases from `first` on.
pub fn gather(grid: &Grid, table: &[f32], width: usize, first: usize, scores: &mut [f32]) {
    let cases = first..first + scores.len() / width;
    // With the width a constant, the inner loop unrolls.
    match width {
        4 => visit(grid, cases, &mut Gather { table, scores, first }, 4),
        8 => visit(grid, cases, &mut Gather { table, scores, first }, 8),
        _ => visit(grid, cases, &mut Gather { table, scores, first }, width),
    }
}

/// The sum of the rows of `values`, which are those of the first cases, in each cell.
pub fn scatter(grid: &Grid, values: &[f32], width: usize) -> Vec<f32> {
    let mut table = vec![0.0; grid.cells() * width];
    let cases = 0..values.len() / width;
    match width {
        4 => visit(grid, cases, &mut Scatter { table: &mut table, values }, 4),
        8 => visit(grid, cases, &mut Scatter { table: &mut table, values }, 8),
        _ => visit(grid, cases, &mut Scatter { table: &mut table, values }, width),
    }
    table
}

/// Both lengths are multiples of four.
#[inline(always)]
pub fn add_scaled(target: &mut [f32], source: &[f32], factor: f32) {
    for (target, source) in target.as_chunks_mut::<4>().0.iter_mut().zip(source.as_chunks::<4>().0) {
        *target = (f32x4::from(*target) + f32x4::from(*source) * factor).to_array();
    }
}

/// The sum of products, in an order that is the same everywhere.
pub fn dot(a: &[f32], b: &[f32]) -> f64 {
    let mut total = 0.0;
    for (a, b) in a.chunks(BLOCK).zip(b.chunks(BLOCK)) {
        let mut sums = f32x4::ZERO;
        for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
            sums += f32x4::from(*a) * f32x4::from(*b);
        }
        total += sums.to_array().iter().map(|&sum| f64::from(sum)).sum::<f64>();
    }
    total
}

trait Visitor {
    /// Meets the cells around one case, each with its share.
    fn meet<const CORNERS: usize>(&mut self, case: usize, cells: [(usize, f32); CORNERS], width: usize);
}

struct Gather<'a> {
    table: &'a [f32],
    scores: &'a mut [f32],
    first: usize,
}

impl Visitor for Gather<'_> {
    #[inline(always)]
    fn meet<const CORNERS: usize>(&mut self, case: usize, cells: [(usize, f32); CORNERS], width: usize) {
        let scores = self.scores[(case - self.first) * width..][..width].as_chunks_mut::<4>().0;
        let rows = cells.map(|(cell, share)| (&self.table[cell * width..].as_chunks::<4>().0[..scores.len()], share));
        for (index, score) in scores.iter_mut().enumerate() {
            let mut sum = f32x4::from(*score);
            for (row, share) in rows {
                sum += f32x4::from(row[index]) * share;
            }
            *score = sum.to_array();
        }
    }
}

struct Scatter<'a> {
    table: &'a mut [f32],
    values: &'a [f32],
}

impl Visitor for Scatter<'_> {
    #[inline(always)]
    fn meet<const CORNERS: usize>(&mut self, case: usize, cells: [(usize, f32); CORNERS], width: usize) {
        let values = &self.values[case * width..][..width];
        for (cell, share) in cells {
            add_scaled(&mut self.table[cell * width..][..width], values, share);
        }
    }
}

#[inline(always)]
fn visit(grid: &Grid, cases: Range<usize>, visitor: &mut impl Visitor, width: usize) {
    let (mut between, mut stride) = (Vec::new(), grid.cells());
    for axis in &grid.axes {
        stride /= axis.size;
        if !axis.along.is_empty() {
            between.push((&axis.along, stride));
        }
    }
    let mut joined = [0; BLOCK];
    for start in cases.clone().step_by(BLOCK) {
        let block = start..cases.end.min(start + BLOCK);
        let cells = if let [axis] = grid.axes[..] {
            &axis.places[block.clone()]
        } else {
            joined.fill(0);
            for axis in &grid.axes {
                for (cell, place) in joined.iter_mut().zip(&axis.places[block.clone()]) {
                    *cell = *cell * axis.size as u32 + place;
                }
            }
            &joined[..block.len()]
        };
        let cells = block.clone().zip(cells.iter().map(|&cell| cell as usize));
        match between[..] {
            [] => {
                for (case, cell) in cells {
                    visitor.meet(case, [(cell, 1.0)], width);
                }
            }
            [(along, step)] => {
                for ((case, cell), &a) in cells.zip(&along[block]) {
                    visitor.meet(case, [(cell, 1.0 - a), (cell + step, a)], width);
                }
            }
            [(outer, jump), (inner, step), ..] => {
                for (((case, cell), &a), &b) in cells.zip(&outer[block.clone()]).zip(&inner[block]) {
                    let (both, next) = (a * b, cell + jump);
                    let corners =
                        [(cell, 1.0 - a - b + both), (cell + step, b - both), (next, a - both), (next + step, both)];
                    visitor.meet(case, corners, width);
                }
            }
        }
    }
}
