//! Lets a curve become a step, where the outcome turns on a threshold.
//!
//! A steep curve gets a second term, with a coefficient for the rise between each two knots. Each is as free as the
//! curve is steep there. So a true step grows sharper with every fit, and a gentle slope is left as it was.

use super::Role;
use crate::learn::fit::Fit;
use crate::learn::fit::basis::KINDS;
use crate::learn::fit::grid::Grid;

/// A curve gets steps once it rises by this much between two knots.
const STEEP: f32 = 0.3;
/// A rise's prior variance, beside its square.
const FREEDOM: f32 = 2.0;
const MOST_VARIANCE: f32 = 50.0;
const FEWEST_KNOTS: usize = 5;

/// Says whether any curve has steps.
pub(super) fn sharpen(fit: &mut Fit, roles: &mut Vec<Role>) -> bool {
    let lanes = fit.cases.lanes;
    for (index, table) in merged_tables(fit, roles).iter().enumerate() {
        let [axis] = fit.terms[index].grid.axes[..] else { continue };
        if !axis.has_knots() || axis.shares.len() < FEWEST_KNOTS || matches!(roles[index], Role::Steps { .. }) {
            continue;
        }
        let mut squares = vec![0.0f32; (axis.shares.len() - 1) * lanes.folds];
        for (knot, squares) in squares.chunks_mut(lanes.folds).enumerate() {
            for lane in 0..lanes.folds * lanes.scores {
                let rise = table[(knot + 1) * lanes.width + lane] - table[knot * lanes.width + lane];
                squares[lane % lanes.folds] = squares[lane % lanes.folds].max(rise * rise);
            }
        }
        let is_steep = |fold: usize| squares[fold..].iter().step_by(lanes.folds).any(|&square| square > STEEP * STEEP);
        let scales: Vec<_> = (0..lanes.folds).map(|fold| [f32::from(is_steep(fold)); KINDS]).collect();
        let steps = match roles.iter().position(|role| *role == Role::Steps { of: index }) {
            Some(steps) => steps,
            None if (0..lanes.folds).any(is_steep) => {
                fit.add(Grid::of_steps(axis), Vec::new());
                roles.push(Role::Steps { of: index });
                roles.len() - 1
            }
            None => continue,
        };
        fit.terms[steps].scales = scales;
        fit.terms[steps].emphasis = squares.iter().map(|square| (FREEDOM * square).min(MOST_VARIANCE)).collect();
    }
    roles.iter().any(|role| matches!(role, Role::Steps { .. }))
}

/// The fit's tables, with steps moved into their curves.
pub(super) fn merged_tables(fit: &Fit, roles: &[Role]) -> Vec<Vec<f32>> {
    let mut tables = fit.tables(&fit.coefficients);
    for (index, role) in roles.iter().enumerate() {
        if let Role::Steps { of } = *role {
            let steps = std::mem::take(&mut tables[index]);
            crate::learn::fit::passes::add_scaled(&mut tables[of], &steps, 1.0);
        }
    }
    tables
}
