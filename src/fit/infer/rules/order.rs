//! Whether a few different numbers are a score, whose order counts, or codes, whose order does not.

use super::names::Meaning;
use crate::fit::count::survey::counts::to_cases;
use crate::fit::infer::column::Column;

/// More different numbers than this are measurements, unless their name says that they are codes.
pub const MOST_LEVELS: f64 = 10.0;
/// With fewer cases for each, levels would learn nothing.
const FEWEST_CASES_PER_LEVEL: f64 = 5.0;
/// Where the name says nothing, so many values are a scale. One fewer is, if the outcome follows it.
const FEWEST_ON_A_SCALE: usize = 6;
/// How many standard errors a step in an outcome's share must be, to count as a rise or a fall.
const CLEAR_STEP: f64 = 2.5;
/// Codes start near 1, or at 100 or more. Several numbers that start in between are readings, such as 36 to 39.
const READINGS: std::ops::Range<f64> = 12.0..100.0;
/// People round to fives and tens.
const ROUND_STEP: f64 = 5.0;

pub fn are_levels(column: &Column) -> bool {
    let (values, distinct, meaning) = (&column.values[..], column.numbers.distinct, column.name.meaning());
    if distinct <= 1.0 {
        return true;
    }
    if !column.histogram.is_whole || column.spec.written_unit.is_some() {
        return false;
    }
    if meaning == Meaning::Code && column.histogram.least >= 0.0 {
        return distinct <= MOST_LEVELS || column.name.is_surely_code();
    }
    if !are_options(column) {
        return false;
    }
    if values.len() == 2 || has_detached_nine(values) {
        return true;
    }
    if are_rounded(values) {
        return false;
    }
    let (steps, turns) = steps_and_turns(column);
    let is_scale = meaning == Meaning::Measurement
        || values.len() >= FEWEST_ON_A_SCALE
        || (values.len() > 3 && READINGS.contains(&values[0]))
        || (values.len() + 1 == FEWEST_ON_A_SCALE && steps >= 2 && turns == 0);
    // A measurement may be worst at both ends, which is one turn.
    !is_scale || turns >= 2
}

/// Whether the numbers are few and common enough to be the options of a form, beside words such as `5more`.
pub fn are_options(column: &Column) -> bool {
    let distinct = column.numbers.distinct;
    let are_common = column.number_cases >= FEWEST_CASES_PER_LEVEL * distinct;
    distinct <= 1.0 || (distinct <= MOST_LEVELS && column.histogram.is_whole && are_common)
}

/// In 1, 2, 3, 9 the last is "not known".
fn has_detached_nine(values: &[f64]) -> bool {
    matches!(values, [.., before, 9.0] if *before <= 5.0)
}

/// 70, 140 and 180 are. 10, 20 and 30 may be codes.
fn are_rounded(values: &[f64]) -> bool {
    let is_counted_off = values.iter().zip(1..).all(|(&value, count)| value == values[0] * f64::from(count));
    values.iter().all(|value| value % ROUND_STEP == 0.0) && !is_counted_off
}

/// How often an outcome's share clearly rises or falls from one value to the next, and how often it then changes
/// direction. Each is the greatest for any outcome.
fn steps_and_turns(column: &Column) -> (usize, usize) {
    let (values, tally) = (&column.values, column.tally);
    let (mut cases, mut totals) = (vec![vec![0; values.len()]; tally.counts.width()], vec![0; values.len()]);
    for (id, outcome, weight) in tally.counts.entries() {
        if let Some(rank) = values.iter().position(|&value| value == tally.details[id].value) {
            cases[outcome][rank] += weight;
            totals[rank] += weight;
        }
    }
    let mut most = (0, 0);
    for cases in cases {
        let direction = |rank: usize| {
            let ([low, high], [low_total, high_total]) =
                ([cases[rank - 1], cases[rank]].map(to_cases), [totals[rank - 1], totals[rank]].map(to_cases));
            let pooled = (low + high) / (low_total + high_total);
            let error = (pooled * (1.0 - pooled) * (1.0 / low_total + 1.0 / high_total)).sqrt();
            let step = high / high_total - low / low_total;
            (step.abs() > CLEAR_STEP * error).then_some(step > 0.0)
        };
        let rises: Vec<bool> = (1..values.len()).filter_map(direction).collect();
        most = (most.0.max(rises.len()), most.1.max(rises.windows(2).filter(|pair| pair[0] != pair[1]).count()));
    }
    most
}
