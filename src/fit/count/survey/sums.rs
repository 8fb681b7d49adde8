//! What a Gaussian needs of one chunk's numbers.

use super::marks::Case;
use crate::model::Moments;

/// Sums of distances from the first value, which keeps them precise however far from 0 the values are.
#[derive(Clone, Copy, Default)]
pub struct Sums {
    origin: f64,
    cases: f64,
    distances: f64,
    squares: f64,
}

impl Sums {
    pub fn moments(&self) -> Moments {
        let shift = if self.cases > 0.0 { self.distances / self.cases } else { 0.0 };
        Moments {
            cases: self.cases,
            mean: self.origin + shift,
            squares: (self.squares - shift * self.distances).max(0.0),
        }
    }
}

/// Does nothing where no Gaussian is wanted, and so there are no sums.
pub fn add_to_sums<'a>(by_outcome: &mut [Sums], numbers: impl Iterator<Item = (f64, &'a Case)>) {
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
