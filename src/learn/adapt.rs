//! The figures that new cases give for a model's terms, to be averaged with the old by `merge`.

use super::terms::{self, predict, rounded, with_knots};
use super::{Sample, learn};
use crate::model::EvidenceTerm;

/// Enough rows to compare two models on.
const MOST_JUDGED: usize = 5000;

/// The given terms with new figures, and after them terms on other predictors that the new cases support.
///
/// A model is learnt afresh and moved onto the given knots. The figures go as far towards it as it is as good as the
/// old one, so they stay as they were when the cases are too few to learn from. So do those of an outcome with no cases.
pub fn adapt(sample: &Sample, old: &[EvidenceTerm], threads: Option<usize>) -> Vec<EvidenceTerm> {
    let fresh = learn(sample, threads);
    if fresh.terms.is_empty() {
        return old.to_vec();
    }
    let shares = sample.outcome_shares();
    let (fresh_gain, old_gain) = (fresh.guessing - fresh.log_loss, gain(old, &shares, sample));
    let ratio = if old_gain > fresh_gain { fresh_gain / old_gain } else { 1.0 };
    let trust = ratio * ratio;

    let mut unmatched = fresh.terms;
    let mut adapted = old.to_vec();
    for term in &mut adapted {
        let matching = unmatched.iter().position(|fresh| terms::predictors(fresh).eq(terms::predictors(term)));
        let target = matching.map(|index| {
            let mut fresh = unmatched.remove(index);
            for (part, own) in term.parts.iter().enumerate() {
                if let Some(knots) = &own.knots {
                    fresh = with_knots(&fresh, part, knots, sample.outcomes);
                }
            }
            fresh.logs
        });
        move_towards(&mut term.logs, &target.unwrap_or_default(), &shares, trust);
    }
    for mut term in unmatched {
        for figure in &mut term.logs {
            *figure = rounded(*figure * trust);
        }
        adapted.push(term);
    }
    adapted
}

/// The nats a case by which the terms beat guessing.
fn gain(terms: &[EvidenceTerm], shares: &[f64], sample: &Sample) -> f64 {
    let rows = sample.labels.len();
    let (mut gain, mut total) = (0.0, 0.0);
    for row in (0..rows).step_by(rows.div_ceil(MOST_JUDGED)) {
        let label = sample.labels[row] as usize;
        gain += sample.weights[row] * libm::log(predict(terms, shares, sample, row)[label] / shares[label]);
        total += sample.weights[row];
    }
    gain / total
}

/// Moves the differences between the outcomes that have cases. An empty target is all zeros.
fn move_towards(logs: &mut [f64], target: &[f64], shares: &[f64], trust: f64) {
    for (cell, row) in logs.chunks_mut(shares.len()).enumerate() {
        let mean: f64 = row.iter().zip(shares).map(|(figure, share)| figure * share).sum();
        for (outcome, figure) in row.iter_mut().enumerate().filter(|&(outcome, _)| shares[outcome] > 0.0) {
            let goal = mean + target.get(cell * shares.len() + outcome).unwrap_or(&0.0);
            *figure = rounded(*figure + trust * (goal - *figure));
        }
    }
}
