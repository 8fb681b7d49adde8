//! Evidence that moves smoothly with one number, or with two.

use super::{Axis, Batch, StandIn};
use crate::model::bin_of;

/// Log evidence at knots, with straight lines between them and no change beyond the outer ones.
/// It adds nothing if one of its numbers is unknown.
#[derive(Clone)]
pub struct CurveTerm {
    /// Levels that each have a curve of their own.
    pub axes: Vec<Axis>,
    /// One or two.
    pub scales: Vec<Scale>,
    /// A row for each combination of the axes' positions and then the scales' knots. The last changes fastest.
    pub logs: Vec<f64>,
    pub stand_ins: Vec<StandIn>,
}

/// Two or more rising knots along one input.
#[derive(Clone, PartialEq)]
pub struct Scale {
    pub input: usize,
    pub knots: Vec<f64>,
}

impl Scale {
    /// The knot at the start of a number's segment, and its share of the way to the next.
    #[inline]
    pub fn locate(&self, number: f64) -> (usize, f64) {
        let last = self.knots.len() - 1;
        let number = number.clamp(self.knots[0], self.knots[last]);
        let knot = bin_of(&self.knots[1..last], number);
        (knot, (number - self.knots[knot]) / (self.knots[knot + 1] - self.knots[knot]))
    }
}

impl CurveTerm {
    /// Gives `add` each row around a case's numbers, with its share.
    #[inline(always)]
    pub(super) fn visit_rows(&self, batch: &Batch, case: usize, mut add: impl FnMut(usize, f64)) {
        let mut row = 0;
        for axis in &self.axes {
            row = row * axis.size() + axis.positions[batch.columns[axis.input].slots[case] as usize] as usize;
        }
        let mut shares = [0.0; 2];
        for (scale, share) in self.scales.iter().zip(&mut shares) {
            let number = batch.columns[scale.input].numbers[case];
            if number.is_nan() {
                return;
            }
            let (knot, along) = scale.locate(number);
            row = row * scale.knots.len() + knot;
            *share = along;
        }
        let [first, second] = shares;
        if let [_, inner] = &self.scales[..] {
            let next = row + inner.knots.len();
            add(row, (1.0 - first) * (1.0 - second));
            add(row + 1, (1.0 - first) * second);
            add(next, first * (1.0 - second));
            add(next + 1, first * second);
        } else {
            add(row, 1.0 - first);
            add(row + 1, first);
        }
    }
}
