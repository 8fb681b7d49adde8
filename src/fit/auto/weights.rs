//! Finds weights of 0 or more that minimise the log loss, with a pull towards their usual values.

use std::collections::VecDeque;

use wide::f32x4;

use super::Problem;
use super::feature::Feature;

/// The log score of a lane that only pads a row.
const PADDING: f32 = -1e30;
const STEPS_REMEMBERED: usize = 12;
/// How hard each weight is pulled towards its usual value.
const PULL: f64 = 6.0;

/// The judged cases' scores under some weights.
#[derive(Clone)]
pub struct Scores {
    /// Vectors in each row.
    width: usize,
    logs: Vec<f32x4>,
    /// Kept apart from `logs`: what leaving each case out adds to its own outcome's score.
    own: Vec<f32>,
    posteriors: Vec<f32x4>,
    own_posteriors: Vec<f32>,
    loss: f64,
}

/// Adds the lanes in a fixed order, so that every processor gives the same sum.
#[inline]
fn sum(lanes: f32x4) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

#[inline]
fn lane(row: &[f32x4], outcome: u32) -> f32 {
    row[outcome as usize / 4].as_array()[outcome as usize % 4]
}

/// e to a power of 0 or less, by plain arithmetic, because a library's `exp` differs between processors.
#[inline]
fn exp(power: f32x4) -> f32x4 {
    let x = power.fast_max(f32x4::splat(-24.0)) * (1.0 / 32.0);
    let series = [1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0]
        .into_iter()
        .fold(f32x4::splat(1.0 / 5040.0), |sum, term| sum * x + term);
    (0..5).fold(series, |value, _| value * value)
}

impl Scores {
    fn new(problem: &Problem, features: &[Feature], weights: &[f64]) -> Self {
        let (width, cases) = (problem.outcomes.div_ceil(4), problem.judged.len());
        let totals = problem.naive.totals().unwrap_or_default();
        let prior = |outcome: usize| {
            totals.get(outcome).filter(|&&cases| cases > 0.0).map_or(PADDING, |&cases| libm::log(cases) as f32)
        };
        let bias: Vec<f32x4> =
            (0..width).map(|vector| f32x4::from_array(std::array::from_fn(|lane| prior(4 * vector + lane)))).collect();
        let mut scores = Self {
            width,
            logs: bias.repeat(cases),
            own: vec![0.0; cases],
            posteriors: Vec::new(),
            own_posteriors: Vec::new(),
            loss: 0.0,
        };
        for (feature, &weight) in features.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
            scores.add(feature, weight as f32);
        }
        scores.normalise(problem);
        scores
    }

    fn add(&mut self, feature: &Feature, weight: f32) {
        self.own.iter_mut().zip(&feature.own).for_each(|(own, more)| *own += weight * more);
        if self.width == 1 {
            return self
                .logs
                .iter_mut()
                .zip(&feature.rows)
                .for_each(|(log, &row)| *log += feature.logs[row as usize] * weight);
        }
        for (logs, &row) in self.logs.chunks_exact_mut(self.width).zip(&feature.rows) {
            logs.iter_mut()
                .zip(&feature.logs[row as usize * self.width..])
                .for_each(|(log, &more)| *log += more * weight);
        }
    }

    fn normalise(&mut self, problem: &Problem) {
        self.posteriors.clone_from(&self.logs);
        self.own_posteriors.clear();
        self.loss = 0.0;
        for (case, row) in self.posteriors.chunks_exact_mut(self.width).enumerate() {
            let outcome = problem.judged.outcomes[case];
            row[outcome as usize / 4].as_mut_array()[outcome as usize % 4] += self.own[case];
            let greatest = row
                .iter()
                .fold(f32x4::splat(PADDING), |a, &b| a.fast_max(b))
                .to_array()
                .into_iter()
                .fold(PADDING, f32::max);
            let own_log = lane(row, outcome) - greatest;
            row.iter_mut().for_each(|lanes| *lanes = exp(*lanes - greatest));
            let total = sum(row.iter().fold(f32x4::ZERO, |a, &b| a + b));
            row.iter_mut().for_each(|lanes| *lanes *= 1.0 / total);
            self.own_posteriors.push(lane(row, outcome));
            self.loss += f64::from(problem.importance[case] * (libm::logf(total) - own_log));
        }
    }

    /// How fast the loss falls as a feature's weight rises and, if asked, how fast that slows.
    #[inline(always)]
    fn slopes<const CURVATURE: bool>(&self, width: usize, problem: &Problem, feature: &Feature) -> (f64, f64) {
        let (mut fall, mut curvature) = (0.0, 0.0);
        let cases = feature
            .rows
            .iter()
            .zip(&feature.own)
            .zip(self.posteriors.chunks_exact(width).zip(&self.own_posteriors))
            .zip(problem.judged.outcomes.iter().zip(&problem.importance));
        for (((&row, &own), (posteriors, &own_posterior)), (&outcome, &importance)) in cases {
            let logs = &feature.logs[row as usize * width..][..width];
            let (mut mean, mut square, own_log) = (f32x4::ZERO, f32x4::ZERO, lane(logs, outcome));
            for (&log, &posterior) in logs.iter().zip(posteriors) {
                let gap = log - own_log;
                mean += gap * posterior;
                if CURVATURE {
                    square += gap * gap * posterior;
                }
            }
            let mean = sum(mean) + own * own_posterior;
            fall += f64::from(importance * (own - mean));
            if CURVATURE {
                curvature += f64::from(importance * (sum(square) + own * own * own_posterior - mean * mean));
            }
        }
        (fall, curvature.max(0.0))
    }

    fn slopes_of<const CURVATURE: bool>(&self, problem: &Problem, feature: &Feature) -> (f64, f64) {
        if self.width == 1 {
            self.slopes::<CURVATURE>(1, problem, feature)
        } else {
            self.slopes::<CURVATURE>(self.width, problem, feature)
        }
    }

    /// About how much a new feature would lower the loss, and at what weight.
    pub fn promise(&self, problem: &Problem, feature: &Feature) -> (f64, f64) {
        let (fall, curvature) = self.slopes_of::<true>(problem, feature);
        let weight = (fall / (curvature + PULL)).clamp(0.0, 1.0);
        if weight > 0.0 { (weight * (fall - 0.5 * weight * (curvature + PULL)), weight) } else { (0.0, 0.0) }
    }

    /// Takes the feature in, and sets its weight, if that lowers the loss by more than the threshold.
    pub fn try_adding(&mut self, problem: &Problem, feature: &mut Feature, threshold: f64) -> bool {
        let (promise, full) = self.promise(problem, feature);
        for weight in [full, full / 3.0].into_iter().filter(|_| promise > threshold / 2.0) {
            let mut with = self.clone();
            with.add(feature, weight as f32);
            with.normalise(problem);
            if self.loss - with.loss - 0.5 * PULL * weight * weight > threshold {
                (*self, feature.weight) = (with, weight);
                return true;
            }
        }
        false
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// L-BFGS on the weights that are not held at 0, scaled by the curvature at the start.
pub fn optimise(problem: &Problem, features: &mut [Feature], iterations: usize) -> Scores {
    let shared = &*features;
    let objective = |scores: &Scores, weights: &[f64]| {
        scores.loss
            + shared
                .iter()
                .zip(weights)
                .map(|(feature, weight)| 0.5 * PULL * (weight - feature.usual_weight).powi(2))
                .sum::<f64>()
    };
    let threads = if problem.judged.len() * shared.len() > 100_000 { None } else { Some(1) };
    let gradient_at = |scores: &Scores, weights: &[f64]| {
        let falls = crate::parallel::map(shared, threads, |feature| scores.slopes_of::<false>(problem, feature).0);
        shared
            .iter()
            .zip(weights)
            .zip(falls)
            .map(|((feature, weight), fall)| PULL * (weight - feature.usual_weight) - fall)
            .collect::<Vec<f64>>()
    };
    let mut weights: Vec<f64> = shared.iter().map(|feature| feature.weight).collect();
    let mut scores = Scores::new(problem, shared, &weights);
    let scales: Vec<f64> =
        shared.iter().map(|feature| 1.0 / (scores.slopes_of::<true>(problem, feature).1 + PULL)).collect();
    let (mut gradient, mut history) = (gradient_at(&scores, &weights), VecDeque::new());
    for _ in 0..iterations {
        let is_free: Vec<bool> =
            weights.iter().zip(&gradient).map(|(&weight, &slope)| weight > 0.0 || slope < 0.0).collect();
        let (direction, before) = (descent(&gradient, &is_free, &scales, &history), objective(&scores, &weights));
        let better = (0..8).find_map(|shortenings| {
            let tried: Vec<f64> = weights
                .iter()
                .zip(&direction)
                .map(|(weight, step)| (weight + step * 0.3f64.powi(shortenings)).max(0.0))
                .collect();
            let scores = Scores::new(problem, shared, &tried);
            (objective(&scores, &tried) < before).then_some((tried, scores))
        });
        let Some((next, next_scores)) = better else {
            if std::mem::take(&mut history).is_empty() {
                break;
            }
            continue;
        };
        let next_gradient = gradient_at(&next_scores, &next);
        let difference = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a - b).collect::<Vec<f64>>();
        history.push_front((difference(&next, &weights), difference(&next_gradient, &gradient)));
        history.truncate(STEPS_REMEMBERED);
        (weights, gradient, scores) = (next, next_gradient, next_scores);
        if before - objective(&scores, &weights) < 1e-4 * before && history.len() > 3 {
            break;
        }
    }
    features.iter_mut().zip(weights).for_each(|(feature, weight)| feature.weight = weight);
    scores
}

/// The two-loop recursion. `history` holds each recent step with its change of gradient, the latest first.
fn descent(gradient: &[f64], is_free: &[bool], scales: &[f64], history: &VecDeque<(Vec<f64>, Vec<f64>)>) -> Vec<f64> {
    let free = |figures: &[f64]| {
        figures.iter().zip(is_free).map(|(&figure, &is_free)| if is_free { figure } else { 0.0 }).collect::<Vec<f64>>()
    };
    let history: Vec<_> = history
        .iter()
        .map(|(step, change)| (free(step), free(change)))
        .filter(|(step, change)| dot(step, change) > 1e-12)
        .collect();
    let add = |direction: &mut [f64], more: &[f64], times: f64| {
        direction.iter_mut().zip(more).for_each(|(figure, more)| *figure += times * more)
    };
    let (mut direction, mut shares) = (free(gradient), Vec::new());
    for (step, change) in &history {
        shares.push(dot(step, &direction) / dot(step, change));
        add(&mut direction, change, -shares[shares.len() - 1]);
    }
    let scaled =
        |figures: &[f64]| figures.iter().zip(scales).map(|(figure, scale)| figure * scale).collect::<Vec<f64>>();
    let length = history.first().map_or(0.3, |(step, change)| dot(step, change) / dot(change, &scaled(change)));
    direction = scaled(&direction).into_iter().map(|figure| figure * length).collect();
    for ((step, change), share) in history.iter().zip(shares).rev() {
        let times = share - dot(change, &direction) / dot(step, change);
        add(&mut direction, step, times);
    }
    direction.into_iter().map(|figure| -figure).collect()
}
