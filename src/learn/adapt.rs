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

    let mut adapted = old.to_vec();
    let is_alike = |a: &EvidenceTerm, b: &EvidenceTerm| terms::predictors(a).eq(terms::predictors(b));
    for term in fresh.terms.iter().filter(|term| !old.iter().any(|old| is_alike(old, term))) {
        adapted.push(EvidenceTerm { logs: vec![0.0; term.logs.len()], ..term.clone() });
    }

    // Only differences between outcomes have a meaning, so the two models are lined up on the outcomes that both know.
    let is_known = |outcome: usize| {
        old.iter().any(|term| term.logs[outcome..].iter().step_by(shares.len()).any(|&log| log != 0.0))
    };
    let anchors: Vec<f64> =
        shares.iter().enumerate().map(|(outcome, share)| share * f64::from(is_known(outcome))).collect();
    let anchored = anchors.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    for term in &mut adapted {
        let target = match fresh.terms.iter().find(|fresh| is_alike(fresh, term)) {
            Some(fresh) => on_knots_of(term, fresh, shares.len()).logs,
            None => vec![0.0; term.logs.len()],
        };
        let movable = movable_rows(term, sample);
        let rows = term.logs.chunks_mut(shares.len()).zip(target.chunks(shares.len())).zip(movable);
        for ((row, target), _) in rows.filter(|&(_, is_movable)| is_movable) {
            let gap: f64 =
                row.iter().zip(target).zip(&anchors).map(|((old, new), anchor)| (old - new) * anchor / anchored).sum();
            for outcome in (0..shares.len()).filter(|&outcome| shares[outcome] > 0.0) {
                let trust = if anchors[outcome] > 0.0 { trust } else { 1.0 };
                row[outcome] = rounded(row[outcome] + trust * (target[outcome] + gap - row[outcome]));
            }
        }
    }
    adapted
}

/// The new cases say nothing of a level, or a predictor, that none of them has. A curve or a trend moves as a whole.
fn movable_rows(term: &EvidenceTerm, sample: &Sample) -> Vec<bool> {
    let is_reached = terms::rows_reached(term, sample);
    if term.parts.iter().any(|part| part.knots.is_some() || sample.trend(part.predictor).is_some()) {
        return vec![is_reached.contains(&true); is_reached.len()];
    }
    is_reached
}

fn on_knots_of(pattern: &EvidenceTerm, term: &EvidenceTerm, outcomes: usize) -> EvidenceTerm {
    let mut moved = term.clone();
    for (index, part) in pattern.parts.iter().enumerate() {
        if let Some(knots) = &part.knots {
            moved = with_knots(&moved, index, knots, outcomes);
        }
    }
    moved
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
