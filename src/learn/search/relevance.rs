//! How large each term is likely to be, given the cases: most are nothing, some are small, and a few are large.
//!
//! With the other terms held still, each coefficient is a noisy measurement of its true value. That gives the
//! likelihood of each of a ladder of scales, and the term takes the scale that shrinks it as the posterior would.

use super::Role;
use crate::learn::cases::Lanes;
use crate::learn::fit::basis::KINDS;
use crate::learn::fit::grid::Grid;
use crate::learn::fit::{Fit, Scales};

const RUNGS: usize = 9;
/// From no effect to one that settles the outcome.
const LADDER: [f64; RUNGS] = [0.0, 0.002, 0.01, 0.04, 0.15, 0.6, 2.5, 10.0, 40.0];
/// How common each size of effect is, among those that are not 0.
const USUAL_SIZES: [f64; RUNGS] = [0.0, 0.15, 0.25, 0.25, 0.17, 0.1, 0.05, 0.02, 0.01];
/// The usual share of predictors that have a line, a curve, and a meaning in being unknown.
const USUAL_PLAIN: f64 = 0.8;
const USUAL_CURVED: f64 = 0.5;
const USUAL_KNOWN: f64 = 0.2;
/// What is usual counts for this many predictors, beside the table's own.
const USUAL_WEIGHT: f64 = 8.0;
const MIXTURE_ROUNDS: usize = 8;
/// Predictors that say the same each look needless while the others stand, so a scale falls by at most this at once.
const STEEPEST_FALL: f32 = 0.1;

/// The chance of each rung.
pub type Mixture = [f64; RUNGS];

pub fn usual_mixture(chance_of_any: f64) -> Mixture {
    let mut mixture = USUAL_SIZES.map(|share| share * chance_of_any);
    mixture[0] = 1.0 - chance_of_any;
    mixture
}

/// What one fold's cases say of one kind of shape in one term.
#[derive(Clone, Copy, Default)]
pub struct Support {
    /// Of each rung, beside that of 0.
    log_likelihoods: [f64; RUNGS],
    /// On the best-measured shape, at a scale of 1.
    information: f64,
}

impl Support {
    /// `pulls` are the log likelihood's slopes with the term at 0.
    pub fn measure(grid: &Grid, pulls: &[f32], information: &[f32], lanes: Lanes, fold: usize) -> [Self; KINDS] {
        let mut supports = [Self::default(); KINDS];
        let mut widenings = [[1.0; RUNGS]; KINDS];
        // The scores of all outcomes can move together to no effect, so one of them is not free.
        let free = if lanes.scores == 1 { 1.0 } else { 1.0 - 1.0 / lanes.scores as f64 };
        for (index, (&variance, &kind)) in grid.variances.iter().zip(&grid.kinds).enumerate() {
            let (support, widening) = (&mut supports[kind as usize], &mut widenings[kind as usize]);
            for lane in (0..lanes.scores).map(|score| index * lanes.width + score * lanes.folds + fold) {
                let signal = f64::from(pulls[lane]) * f64::from(pulls[lane]) * f64::from(variance);
                let noise = f64::from(information[lane] * variance) / free;
                support.information = support.information.max(noise);
                for rung in 0..RUNGS {
                    let spread = 1.0 + LADDER[rung] * noise;
                    support.log_likelihoods[rung] += 0.5 * LADDER[rung] * signal / spread;
                    widening[rung] *= spread;
                }
                // Logs are slow, so they are taken of products as long as can be.
                if widening[RUNGS - 1] > 1e200 {
                    support.pay_for(widening, free);
                }
            }
        }
        for (support, widening) in supports.iter_mut().zip(&mut widenings) {
            if support.information > 0.0 {
                support.pay_for(widening, free);
            }
        }
        supports
    }

    fn pay_for(&mut self, widening: &mut [f64; RUNGS], free: f64) {
        for (log_likelihood, product) in self.log_likelihoods.iter_mut().zip(widening) {
            *log_likelihood -= 0.5 * free * libm::log(std::mem::replace(product, 1.0));
        }
    }

    /// The likelihoods beside the largest, and the log of that.
    fn likelihoods(&self) -> (Mixture, f64) {
        let most = self.log_likelihoods.iter().copied().fold(0.0, f64::max);
        (self.log_likelihoods.map(|own| libm::exp(own - most)), most)
    }

    /// The log of how much likelier the cases are with an effect of usual size than with none.
    pub fn log_odds(&self) -> f64 {
        let (likelihoods, most) = self.likelihoods();
        most + libm::log(likelihoods.iter().zip(USUAL_SIZES).map(|(own, share)| own * share).sum::<f64>().max(1e-300))
    }

    pub fn scale(&self, mixture: &Mixture) -> f32 {
        let (mut kept, mut lost) = (0.0, 0.0);
        for (chance, scale) in posterior(&self.likelihoods().0, mixture).iter().zip(LADDER) {
            kept += chance * scale / (1.0 + scale * self.information);
            lost += chance / (1.0 + scale * self.information);
        }
        // A scale that could move no figure would only cost time.
        if kept * self.information < 1e-4 { 0.0 } else { (kept / lost) as f32 }
    }
}

fn posterior(likelihoods: &Mixture, mixture: &Mixture) -> Mixture {
    let joint: Mixture = std::array::from_fn(|rung| likelihoods[rung] * mixture[rung]);
    let total: f64 = joint.iter().sum();
    joint.map(|chance| chance / total)
}

/// The mixture that best explains these terms, leaning to what is usual.
fn learn_mixture(supports: impl Iterator<Item = Support>, chance_of_any: f64) -> Mixture {
    let all: Vec<Mixture> = supports.filter(|own| own.information > 0.0).map(|own| own.likelihoods().0).collect();
    let usual = usual_mixture(chance_of_any);
    let mut mixture = usual;
    for _ in 0..MIXTURE_ROUNDS {
        let mut counts = usual.map(|share| share * USUAL_WEIGHT);
        for likelihoods in &all {
            for (count, chance) in counts.iter_mut().zip(posterior(likelihoods, &mixture)) {
                *count += chance;
            }
        }
        mixture = counts.map(|count| count / (USUAL_WEIGHT + all.len() as f64));
    }
    mixture
}

/// Gives each term the scales that its fold's cases support.
pub(super) fn rescale(fit: &mut Fit, roles: &[Role]) {
    let lanes = fit.cases.lanes;
    let folds: Vec<usize> = (0..lanes.folds).collect();
    let pulls: Vec<f32> = (fit.slopes.iter().zip(&fit.information).zip(&fit.coefficients))
        .map(|((slope, information), coefficient)| slope + information * coefficient)
        .collect();
    let rescaled = crate::parallel::map(&folds, fit.cases.threads_for(10 * pulls.len()), |&fold| {
        let mut judged = Vec::new();
        for (index, (term, role)) in fit.terms.iter().zip(roles).enumerate() {
            let stated = match *role {
                Role::Single => None,
                Role::Screened { chance } if term.scales[fold] != [0.0; KINDS] => Some(usual_mixture(chance)),
                _ => continue,
            };
            let (pulls, information) = (&pulls[term.span.clone()], &fit.information[term.span.clone()]);
            judged.push((index, stated, Support::measure(&term.grid, pulls, information, lanes, fold)));
        }
        let learnt: [Mixture; KINDS] = std::array::from_fn(|kind| {
            let singles = judged.iter().filter(|(_, stated, _)| stated.is_none());
            learn_mixture(singles.map(|(_, _, own)| own[kind]), [USUAL_PLAIN, USUAL_CURVED, USUAL_KNOWN][kind])
        });
        let scales = judged.iter().map(|(index, stated, own)| {
            let scales: Scales = std::array::from_fn(|kind| own[kind].scale(&stated.unwrap_or(learnt[kind])));
            (*index, scales)
        });
        scales.collect::<Vec<_>>()
    });
    for (fold, terms) in rescaled.into_iter().enumerate() {
        for (index, scales) in terms {
            for (old, new) in fit.terms[index].scales[fold].iter_mut().zip(scales) {
                *old = new.max(STEEPEST_FALL * *old);
            }
        }
    }
}
