//! Whether two sets of cases are alike enough for their learnt evidence to be averaged.
//!
//! Evidence is measured from its own cases' priors. If one set has more of an outcome because its answers differ, as an
//! intensive care ward's do, neither model has learnt that, and the average ranks the two sets wrongly.

use super::Alignment;
use crate::model::Predictor;
use crate::text::quoted;

/// The log loss that averaging may cost the cases of either set.
const MOST_HARM: f64 = 0.03;

/// `totals` are each side's cases of each merged outcome, and `predictors` those of the merged model.
pub fn check_is_alike(alignment: &Alignment, totals: &[Vec<f64>; 2], predictors: &[Predictor]) -> Result<(), String> {
    let outcomes = totals[0].iter().zip(&totals[1]).map(|(&own, &other)| [own, other]);
    let by_outcome: Vec<[f64; 2]> = outcomes.collect();
    let fewer_cases = totals.iter().map(|totals| totals.iter().sum()).fold(f64::INFINITY, f64::min);
    let outcome_gap = beyond_luck(information(&by_outcome)) / fewer_cases;
    let side_entropy: f64 = by_outcome.iter().map(|&[own, other]| information(&[[own, 0.0], [0.0, other]]).0).sum();

    let others = alignment.models[1].by_name();
    let mut shifts = Vec::new();
    for predictor in predictors {
        if let Some(other) = others.get(predictor.field.as_str()) {
            shifts.push((shift(alignment, totals, predictor, other).unwrap_or(0.0), &predictor.field));
        }
    }
    let explained = (shifts.iter().map(|(shift, _)| shift).sum::<f64>() / side_entropy).min(1.0);
    match shifts.iter().max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((shift, name)) if *shift > 0.0 && outcome_gap * explained > MOST_HARM => Err(format!(
            "the two sets of cases differ in their outcomes and in {}, so the average of their evidence would give wrong risks. Fit all the cases together, or use `kind=naive`",
            quoted(name)
        )),
        _ => Ok(()),
    }
}

/// How much a predictor says of which set a case came from, among cases of one outcome. An answer that the first
/// set has and the second lacks may hide a difference, so it counts as one.
fn shift(alignment: &Alignment, totals: &[Vec<f64>; 2], merged: &Predictor, other: &Predictor) -> Option<f64> {
    let levels = alignment.predictors.get(merged.field.as_str())?.1.as_ref()?;
    let mut others = vec![Vec::new(); merged.levels().len()];
    for (row, &level) in other.counts()?.iter().zip(&levels.positions[1]) {
        alignment.outcomes.add(&mut others[level], 1, row);
    }
    let (mut nats, mut freedom) = (0.0, 0.0);
    for outcome in 0..alignment.outcomes.labels.len() {
        let sides = |(all, other): (&Vec<f64>, &Vec<f64>)| {
            let other = other.get(outcome).copied().unwrap_or(0.0);
            [(all[outcome] - other).max(0.0), other]
        };
        let mut rows: Vec<[f64; 2]> = merged.counts()?.iter().zip(&others).map(sides).collect();
        let known = [0, 1].map(|side| rows.iter().map(|row| row[side]).sum::<f64>());
        if known[0] > 0.0 {
            rows.push([0, 1].map(|side| (totals[side][outcome] - known[side]).max(0.0)));
        }
        let (own_nats, own_freedom) = information(&rows);
        nats += own_nats;
        freedom += own_freedom;
    }
    Some(beyond_luck((nats, freedom)))
}

/// The nats, over all cases, that a row of counts says of the side; and the degrees of freedom.
fn information(rows: &[[f64; 2]]) -> (f64, f64) {
    let sides = [0, 1].map(|side| rows.iter().map(|row| row[side]).sum::<f64>());
    let (mut nats, mut filled) = (0.0, 0.0_f64);
    for row in rows.iter().filter(|row| row[0] + row[1] > 0.0) {
        filled += 1.0;
        for side in (0..2).filter(|&side| row[side] > 0.0) {
            nats += row[side] * libm::log(row[side] / (row[0] + row[1]) * (sides[0] + sides[1]) / sides[side]);
        }
    }
    (nats, (filled - 1.0).max(0.0))
}

/// By chance alone, twice the nats follow a chi-squared curve. This takes off its mean and three standard deviations.
fn beyond_luck((nats, freedom): (f64, f64)) -> f64 {
    (nats - f64::midpoint(freedom, 3.0 * (2.0 * freedom).sqrt())).max(0.0)
}
