//! From scores to probabilities, and how far those are from what happened.

use crate::learn::cases::{Cases, Lanes};

/// Turns rows of scores into probabilities, in place.
pub fn to_probabilities(scores: &mut [f32], lanes: Lanes) {
    match (lanes.scores, lanes.folds) {
        (1, _) => {
            for score in scores {
                *score = 1.0 / (1.0 + exp(-*score));
            }
        }
        (_, 8) => softmax::<8>(scores, lanes),
        (_, 4) => softmax::<4>(scores, lanes),
        _ => softmax::<1>(scores, lanes),
    }
}

fn softmax<const FOLDS: usize>(scores: &mut [f32], lanes: Lanes) {
    for row in scores.chunks_exact_mut(lanes.width) {
        let outcomes = row[..FOLDS * lanes.scores].as_chunks_mut::<FOLDS>().0;
        let mut most = outcomes[0];
        for outcome in outcomes.iter() {
            most = std::array::from_fn(|fold| if outcome[fold] > most[fold] { outcome[fold] } else { most[fold] });
        }
        for outcome in outcomes {
            *outcome = std::array::from_fn(|fold| outcome[fold] - most[fold]);
        }
    }
    for score in scores.iter_mut() {
        *score = exp(*score);
    }
    for row in scores.chunks_exact_mut(lanes.width) {
        let (used, padding) = row.split_at_mut(FOLDS * lanes.scores);
        let outcomes = used.as_chunks_mut::<FOLDS>().0;
        let mut totals = [0.0; FOLDS];
        for outcome in outcomes.iter() {
            totals = std::array::from_fn(|fold| totals[fold] + outcome[fold]);
        }
        let scales = totals.map(|total| 1.0 / total);
        for outcome in outcomes {
            *outcome = std::array::from_fn(|fold| outcome[fold] * scales[fold]);
        }
        padding.fill(0.0);
    }
}

/// Turns the probabilities of the cases from `first` on into weighted residuals, which are 0 where a case is held out.
pub fn to_residuals(probabilities: &mut [f32], cases: &Cases, first: usize) {
    let Lanes { folds, scores, width } = cases.lanes;
    for (row, case) in probabilities.chunks_exact_mut(width).zip(first..) {
        let (label, weight) = (cases.labels[case], cases.weights[case]);
        if let Some(score) = if scores == 1 { label.checked_sub(1) } else { Some(label) } {
            for probability in &mut row[score * folds..][..folds] {
                *probability -= 1.0;
            }
        }
        weigh(row, -weight, cases.folds[case], cases.lanes);
    }
}

/// Turns the probabilities of the cases from `first` on into the weighted variances of their residuals.
pub fn to_variances(probabilities: &mut [f32], cases: &Cases, first: usize) {
    for probability in probabilities.iter_mut() {
        *probability *= 1.0 - *probability;
    }
    for (row, case) in probabilities.chunks_exact_mut(cases.lanes.width).zip(first..) {
        weigh(row, cases.weights[case], cases.folds[case], cases.lanes);
    }
}

#[inline(always)]
fn weigh(row: &mut [f32], weight: f32, fold: usize, lanes: Lanes) {
    for four in row.as_chunks_mut::<4>().0 {
        *four = four.map(|value| value * weight);
    }
    if fold < lanes.folds {
        for score in 0..lanes.scores {
            row[score * lanes.folds + fold] = 0.0;
        }
    }
}

/// Good to about five digits, the same on every platform, and simple enough to be vectorised.
#[inline(always)]
pub fn exp(power: f32) -> f32 {
    // Within this, products of results stay clear of the subnormal numbers, which are slow.
    const LIMIT: f32 = 30.0;
    // Adding this rounds to a whole number, and leaves that in the lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let twos = power.clamp(-LIMIT, LIMIT) * std::f32::consts::LOG2_E;
    let rounded = twos + ROUNDER;
    let x = (twos - (rounded - ROUNDER)) * std::f32::consts::LN_2;
    let series = 1.0 + x * (1.0 + x * (0.5 + x * (1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0)))));
    f32::from_bits(series.to_bits().wrapping_add(rounded.to_bits() << 23))
}

/// Each outcome's probability, from one model's scores. With two outcomes there is one score.
pub fn posteriors(scores: &[f64], posteriors: &mut [f64]) {
    if let [odds] = scores {
        posteriors[0] = 1.0 / (1.0 + f64::from(exp(*odds as f32)));
        posteriors[1] = 1.0 - posteriors[0];
        return;
    }
    let most = scores.iter().copied().fold(f64::MIN, f64::max);
    for (posterior, score) in posteriors.iter_mut().zip(scores) {
        *posterior = f64::from(exp((score - most) as f32));
    }
    let total: f64 = posteriors.iter().sum();
    for posterior in posteriors {
        *posterior /= total;
    }
}
