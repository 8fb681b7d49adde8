//! Judges terms that are not in the fit by what they would explain of its residuals, in each fold by itself.

use super::axes::Axes;
use super::relevance::{Support, usual_mixture};
use crate::learn::fit::basis::KINDS;
use crate::learn::fit::grid::Grid;
use crate::learn::fit::passes::scatter;
use crate::learn::fit::{Fit, Scales};
use crate::parallel;

/// The share of the noise that is taken from the residuals themselves, so that one surprising case proves nothing.
const OBSERVED_NOISE: f32 = 0.5;

#[derive(Clone)]
pub struct Candidate {
    /// In rising order.
    pub predictors: Vec<usize>,
    /// A bit for each fold that proposed it. The others must not take it: their held-out cases had a say in that.
    pub folds: u8,
    /// The prior chance that it matters.
    pub chance: f64,
}

/// What one fold makes of a candidate.
#[derive(Clone, Copy)]
pub struct Verdict {
    /// The posterior log odds that it matters.
    pub log_odds: f64,
    pub scales: Scales,
}

/// For each candidate, the verdict of each fold. Only the first `used` cases are looked at.
pub fn screen(fit: &Fit, axes: &Axes, candidates: &[Candidate], used: usize) -> Vec<Vec<Verdict>> {
    let lanes = fit.cases.lanes;
    let (residuals, variances) = (fit.residuals(), fit.variances());
    // Side by side, so that one pass sums both.
    let mut both = Vec::with_capacity(2 * used * lanes.width);
    let rows = residuals.chunks(lanes.width).zip(variances.chunks(lanes.width)).zip(&fit.cases.weights);
    for ((residuals, variances), weight) in rows.take(used) {
        both.extend_from_slice(residuals);
        let noise = |(residual, variance): (&f32, &f32)| {
            variance + OBSERVED_NOISE * (residual * residual / weight.max(1.0) - variance)
        };
        both.extend(residuals.iter().zip(variances).map(noise));
    }
    drop((residuals, variances));

    parallel::map(candidates, fit.cases.threads_for(candidates.len().saturating_mul(both.len())), |candidate| {
        let grid = Grid::new(axes.of(&candidate.predictors));
        let sums = scatter(&grid, &both, 2 * lanes.width);
        let half = |which: usize| sums.chunks(lanes.width).skip(which).step_by(2).collect::<Vec<_>>().concat();
        let (pulls, information) = (grid.slopes(half(0), lanes.width), grid.information(half(1), lanes.width));
        let judge = |fold: usize| {
            if candidate.folds >> fold & 1 == 0 {
                return Verdict { log_odds: f64::MIN, scales: [0.0; KINDS] };
            }
            let supports = Support::measure(&grid, &pulls, &information, lanes, fold);
            let log_odds = supports.iter().map(Support::log_odds).sum::<f64>() + libm::log(candidate.chance);
            Verdict { log_odds, scales: supports.map(|support| support.scale(&usual_mixture(candidate.chance))) }
        };
        (0..lanes.folds).map(judge).collect()
    })
}
