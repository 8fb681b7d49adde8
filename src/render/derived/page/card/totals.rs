//! The card's last table: from a total of points to a frequency and an action.

use super::super::grid::{Grid, Row};
use super::super::names::Names;
use super::super::phrase::{Phrase, significant};
use super::part::Part;
use super::{Scale, signed};
use crate::render::view::View;

/// A new row starts at each of these frequencies in 100, and wherever the action changes.
const MARKS: [f64; 12] = [1.0, 2.0, 5.0, 10.0, 15.0, 20.0, 30.0, 40.0, 50.0, 70.0, 90.0, 99.0];
/// Also at those of these that are over a tenth of the prior.
const RARE_MARKS: [f64; 6] = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3];
/// No row changes beyond these log odds.
const FURTHEST: f64 = 30.0;

/// Totals that have the same frequency and action.
struct Run<'a> {
    first: f64,
    last: f64,
    /// How many marks their frequency has reached.
    marks: usize,
    action: Option<&'a str>,
}

/// `start` is the log odds of the event at a total of 0.
pub(super) fn grid(view: &View, names: &Names, event: usize, start: f64, scale: Scale, parts: &[Part]) -> Grid {
    let thresholds = thresholds(view, event);
    let prior = 100.0 * view.priors[event];
    let mut marks: Vec<f64> = RARE_MARKS.into_iter().filter(|&mark| prior < 1.0 && mark > prior / 10.0).collect();
    marks.extend(MARKS.iter().chain(&thresholds));
    marks.sort_by(f64::total_cmp);
    marks.dedup();

    let total_at = |log_odds: f64| ((log_odds - start) * scale.0).round();
    let least = -parts.iter().map(|part| part.greatest(|cell| -scale.points(cell))).sum::<f64>();
    let most = parts.iter().map(|part| part.greatest(|cell| scale.points(cell))).sum::<f64>();
    let mut runs: Vec<Run> = Vec::new();
    for total in least.max(total_at(-FURTHEST)) as i32..=most.min(total_at(FURTHEST)) as i32 {
        let total = f64::from(total);
        let share = share_at(start + total / scale.0);
        let action = view.plan.action(&if event == 0 { [share, 1.0 - share] } else { [1.0 - share, share] });
        let marks = marks.partition_point(|&mark| mark * view.tie <= 100.0 * share);
        match runs.last_mut() {
            Some(run) if (run.marks, run.action) == (marks, action) => run.last = total,
            _ => runs.push(Run { first: total, last: total, marks, action }),
        }
    }

    let mut rows = Vec::new();
    for (index, run) in runs.iter().enumerate() {
        let mut cells = vec![frequency(&marks, run.marks)];
        if !view.actions.is_empty() {
            cells.push(action(view, names, run.action));
        }
        rows.push(Row { label: totals(run, index == 0, index + 1 == runs.len()), cells });
    }
    let mut columns = vec![names.outcome(event)];
    columns.extend((!view.actions.is_empty()).then(|| Phrase::word("card_action")));
    let mut grid = Grid::new(Phrase::word("card_totals"), columns, rows);
    grid.notes.push(rounding(scale, scale.error(parts), thresholds.iter().copied().fold(50.0, f64::min)));
    grid.notes.extend((!thresholds.is_empty()).then(|| Phrase::word("card_near")));
    grid
}

fn share_at(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

/// The frequencies of the event, in 100, at which the action changes.
fn thresholds(view: &View, event: usize) -> Vec<f64> {
    let mut thresholds = Vec::new();
    for band in &view.bands {
        let share = if band.outcome == event { band.at_least } else { 1.0 - band.at_least };
        thresholds.push(significant(100.0 * share, 12));
    }
    thresholds.extend(view.costs.map(|costs| significant(100.0 * costs[1 - event] / (costs[0] + costs[1]), 3)));
    thresholds.retain(|&threshold| 0.0 < threshold && threshold < 100.0);
    thresholds
}

fn totals(run: &Run, is_first: bool, is_last: bool) -> Phrase {
    match (is_first, is_last) {
        (true, false) => Phrase::words("or_less", [("count", signed(run.last))]),
        (false, true) => Phrase::words("or_more", [("count", signed(run.first))]),
        _ if run.first == run.last => signed(run.first),
        _ => Phrase::words("range", [("least", signed(run.first)), ("most", signed(run.last))]),
    }
}

fn frequency(marks: &[f64], reached: usize) -> Phrase {
    if reached == 0 {
        Phrase::words("fewer", [("count", Phrase::exact(marks[0]))])
    } else if reached == marks.len() {
        Phrase::words("more", [("count", Phrase::exact(marks[reached - 1]))])
    } else {
        Phrase::span("card_frequency", [marks[reached - 1], marks[reached]])
    }
}

/// With costs, the action is the name of an outcome.
fn action(view: &View, names: &Names, action: Option<&str>) -> Phrase {
    match view.outcomes.iter().position(|outcome| view.costs.is_some() && action == Some(outcome)) {
        Some(outcome) => Phrase::words("act_on", [("outcomes", names.outcome(outcome))]),
        None => Phrase::text(action.unwrap_or("–")),
    }
}

/// What an error in the log odds can do to a total, and to a result of `count` in 100.
fn rounding(scale: Scale, error: f64, count: f64) -> Phrase {
    let log_odds = libm::log(count / (100.0 - count));
    // Small frequencies need decimals, or their bounds would say nothing.
    let steps = libm::pow(10.0, (1.0 - libm::log10(count).floor()).max(0.0));
    let moved = |by: f64| 100.0 * share_at(log_odds + by) * steps;
    let values = [
        ("points", Phrase::exact((error * scale.0).ceil())),
        ("count", Phrase::exact(count)),
        ("least", Phrase::tidy(moved(-error).floor() / steps)),
        ("most", Phrase::tidy(moved(error).ceil() / steps)),
    ];
    Phrase::words("card_rounding", values)
}
