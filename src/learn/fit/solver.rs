//! Finds the most probable coefficients, by L-BFGS from where they are.

use std::collections::VecDeque;

use super::passes::{add_scaled, dot, scatter};
use super::{Fit, link};

/// Past steps that shape the next.
const MEMORY: usize = 6;
/// A step that gains fewer nats than this for each fold, or than this share of a nat for each case, is the last.
const TOLERANCE: f64 = 0.02;
const TOLERANCE_PER_CASE: f64 = 1e-5;
/// A step is long enough when the slope along it has fallen to this share.
const FLAT_ENOUGH: f64 = 0.6;
const MOST_TRIALS: usize = 8;

struct Step {
    moved: Vec<f32>,
    /// How much the slopes fell.
    fall: Vec<f32>,
    curvature: f64,
}

impl Fit<'_> {
    /// Fits the coefficients to the terms' scales, and leaves the slopes and information up to date.
    pub fn solve(&mut self, most_steps: usize) {
        let variances = self.prior_variances();
        for (coefficient, &variance) in self.coefficients.iter_mut().zip(&variances) {
            if variance == 0.0 {
                *coefficient = 0.0;
            }
        }
        self.rescore();
        if self.information.len() != self.coefficients.len() {
            self.measure_information();
        }
        let precisions: Vec<f32> = variances.iter().map(|&own| if own > 0.0 { 1.0 / own } else { 0.0 }).collect();
        let reach: Vec<f32> = variances.iter().zip(&self.information).map(|(own, h)| own / (1.0 + own * h)).collect();
        let tolerance = (TOLERANCE + TOLERANCE_PER_CASE * self.cases.len() as f64) * self.cases.lanes.folds as f64;

        let mut residuals = self.residuals();
        let mut uphill = self.measure_slopes(&residuals, &precisions);
        let mut history: VecDeque<Step> = VecDeque::new();
        let mut change = vec![0.0; self.scores.len()];
        for _ in 0..most_steps {
            let mut moved = direction(&uphill, &reach, &history);
            let slope = dot(&moved, &uphill);
            if slope <= 0.0 {
                break;
            }
            change.fill(0.0);
            self.add_tables(&self.tables(&moved), &mut change);
            let length = self.step_length(&moved, &change, &precisions, slope, &mut residuals);
            add_scaled(&mut self.scores, &change, length);
            for value in &mut moved {
                *value *= length;
            }
            add_scaled(&mut self.coefficients, &moved, 1.0);

            let mut fall = std::mem::replace(&mut uphill, self.measure_slopes(&residuals, &precisions));
            add_scaled(&mut fall, &uphill, -1.0);
            let curvature = dot(&moved, &fall);
            if curvature <= 0.0 || (slope * f64::from(length) / 2.0 < tolerance && !history.is_empty()) {
                break;
            }
            history.truncate(MEMORY - 1);
            history.push_front(Step { moved, fall, curvature });
        }
        drop((residuals, change));
        self.measure_information();
    }

    fn prior_variances(&self) -> Vec<f32> {
        let lanes = self.cases.lanes;
        let mut variances = Vec::with_capacity(self.coefficients.len());
        for term in &self.terms {
            for (index, (&variance, &kind)) in term.grid.variances.iter().zip(&term.grid.kinds).enumerate() {
                let start = variances.len();
                for (fold, scales) in term.scales.iter().enumerate() {
                    let emphasis = term.emphasis.get(index * lanes.folds + fold).unwrap_or(&1.0);
                    variances.push(variance * scales[kind as usize] * emphasis);
                }
                for _ in 1..lanes.scores {
                    variances.extend_from_within(start..start + lanes.folds);
                }
                variances.resize(variances.len().next_multiple_of(lanes.width), 0.0);
            }
        }
        variances
    }

    fn measure_information(&mut self) {
        let (variances, width) = (self.variances(), self.cases.lanes.width);
        self.information =
            self.each_term(|term| term.grid.information(scatter(&term.grid, &variances, width), width)).concat();
    }

    /// Keeps the slopes of the log likelihood, and returns those of the log posterior.
    fn measure_slopes(&mut self, residuals: &[f32], precisions: &[f32]) -> Vec<f32> {
        let width = self.cases.lanes.width;
        self.slopes = self.each_term(|term| term.grid.slopes(scatter(&term.grid, residuals, width), width)).concat();
        let pulls = self.coefficients.iter().zip(precisions).map(|(coefficient, precision)| coefficient * precision);
        self.slopes.iter().zip(pulls).map(|(slope, pull)| slope - pull).collect()
    }

    /// How far to go along a direction that changes the scores by `change`. Leaves the residuals as they are there.
    fn step_length(&self, moved: &[f32], change: &[f32], precisions: &[f32], slope: f64, residuals: &mut [f32]) -> f32 {
        let pulled: Vec<f32> = moved.iter().zip(precisions).map(|(moved, precision)| moved * precision).collect();
        let (pull, stiffness) = (dot(&pulled, &self.coefficients), dot(&pulled, moved));
        let (mut short, mut long) = ((0.0, slope), None);
        let mut length = 1.0;
        for trial in 1..=MOST_TRIALS {
            let parts = self.each_block(residuals, 2 * change.len(), |first, block| {
                let span = first * self.cases.lanes.width..first * self.cases.lanes.width + block.len();
                block.copy_from_slice(&self.scores[span.clone()]);
                add_scaled(block, &change[span.clone()], length as f32);
                link::to_probabilities(block, self.cases.lanes);
                link::to_residuals(block, self.cases, first);
                dot(block, &change[span])
            });
            let here = parts.iter().sum::<f64>() - pull - length * stiffness;
            if here.abs() <= FLAT_ENOUGH * slope || trial == MOST_TRIALS {
                break;
            }
            if here > 0.0 {
                short = (length, here);
            } else {
                long = Some((length, here));
            }
            length = match long {
                Some((far, fall)) => short.0 + (far - short.0) * (short.1 / (short.1 - fall)).clamp(0.05, 0.7),
                None => 3.0 * length,
            };
        }
        length as f32
    }
}

/// The two-loop recursion. `reach` is each coefficient's own inverse curvature.
fn direction(uphill: &[f32], reach: &[f32], history: &VecDeque<Step>) -> Vec<f32> {
    let mut direction = uphill.to_vec();
    let mut shares = Vec::new();
    for step in history {
        let share = dot(&step.moved, &direction) / step.curvature;
        add_scaled(&mut direction, &step.fall, -share as f32);
        shares.push(share);
    }
    let scale = history.front().map_or(1.0, |last| {
        let reached: Vec<f32> = last.fall.iter().zip(reach).map(|(fall, reach)| fall * reach).collect();
        (last.curvature / dot(&reached, &last.fall)) as f32
    });
    for (value, reach) in direction.iter_mut().zip(reach) {
        *value *= scale * reach;
    }
    for (step, share) in history.iter().zip(shares).rev() {
        let back = dot(&step.fall, &direction) / step.curvature;
        add_scaled(&mut direction, &step.moved, (share - back) as f32);
    }
    direction
}
