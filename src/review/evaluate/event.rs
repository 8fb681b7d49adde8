//! What a clinical review asks of the probability of one outcome: its calibration line, and the use of thresholds.

use serde::Serialize;

use super::interval::Estimate;
use super::scored::Scored;
use crate::model::Decision;
use crate::plan::TIE;

const USUAL_THRESHOLDS: [f64; 9] = [0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9];
/// The decision curve has a point at each per cent.
const CURVE_STEPS: usize = 100;
const MOST_NEWTON_STEPS: usize = 100;

/// The logistic regression of what happened on the log odds that were stated.
#[derive(Serialize)]
pub struct CalibrationLine {
    /// 1 is right. Below that, the probabilities are too extreme.
    pub slope: Option<Estimate>,
    /// Fitted together with the slope.
    pub intercept: Option<Estimate>,
    /// The intercept with the slope held at 1. Above 0, the event is commoner than stated.
    pub in_the_large: Option<Estimate>,
}

/// What comes of acting on every case in which an outcome is at least so likely.
#[derive(Serialize)]
pub struct Threshold {
    pub outcome: String,
    pub at_least: f64,
    /// The model's action there, if this is one of its thresholds.
    pub action: Option<String>,
    /// The share of cases that reach it.
    pub flagged: f64,
    pub sensitivity: Option<Estimate>,
    pub specificity: Option<Estimate>,
    pub positive_predictive_value: Option<Estimate>,
    pub negative_predictive_value: Option<Estimate>,
}

/// Events found per case, less false alarms at the rate of exchange that the threshold implies.
#[derive(Serialize)]
pub struct NetBenefit {
    pub threshold: f64,
    pub model: f64,
    pub act_on_all: f64,
}

/// Weights of cases: `[flagged][had the outcome]`.
fn tally(scored: &Scored, outcome: usize, at_least: f64) -> [[f64; 2]; 2] {
    let mut weights = [[0.0; 2]; 2];
    for (truth, row) in scored.rows() {
        weights[usize::from(row[outcome] >= at_least * TIE)][usize::from(truth.outcome == outcome)] += truth.weight;
    }
    weights
}

/// The model's own thresholds and, for an event, the usual others.
pub fn thresholds(scored: &Scored, names: &[String], decision: &Decision, event: Option<usize>) -> Vec<Threshold> {
    let mut wanted: Vec<(usize, f64, Option<String>)> = Vec::new();
    match (decision, event) {
        (Decision::Bands { bands, .. }, _) => {
            wanted.extend(bands.iter().map(|band| (band.outcome, band.at_least, Some(band.action.clone()))));
        }
        (Decision::Costs(costs), Some(event)) => {
            wanted.push((event, costs[1 - event] / (costs[0] + costs[1]), Some(names[event].clone())));
        }
        _ => {}
    }
    for (event, at_least) in event.into_iter().flat_map(|event| USUAL_THRESHOLDS.map(|at_least| (event, at_least))) {
        if !wanted.iter().any(|own| (own.0, own.1) == (event, at_least)) {
            wanted.push((event, at_least, None));
        }
    }
    wanted.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let measure = |(outcome, at_least, action): (usize, f64, Option<String>)| {
        let [[cleared, missed], [false_alarms, found]] = tally(scored, outcome, at_least);
        let share = |part: f64, rest: f64| Estimate::share(part, part + rest, scored.worth);
        Threshold {
            outcome: names[outcome].clone(),
            flagged: (found + false_alarms) / scored.total,
            sensitivity: share(found, missed),
            specificity: share(cleared, false_alarms),
            positive_predictive_value: share(found, false_alarms),
            negative_predictive_value: share(cleared, missed),
            at_least,
            action,
        }
    };
    wanted.into_iter().map(measure).collect()
}

pub fn decision_curve(scored: &Scored, event: usize) -> Vec<NetBenefit> {
    let point = |step: usize| {
        let threshold = step as f64 / CURVE_STEPS as f64;
        let [[cleared, missed], [false_alarms, found]] = tally(scored, event, threshold);
        let benefit =
            |found: f64, false_alarms: f64| (found - false_alarms * threshold / (1.0 - threshold)) / scored.total;
        NetBenefit {
            threshold,
            model: benefit(found, false_alarms),
            act_on_all: benefit(found + missed, false_alarms + cleared),
        }
    };
    (1..CURVE_STEPS).map(point).collect()
}

struct Point {
    log_odds: f64,
    happened: bool,
    cases: f64,
}

impl CalibrationLine {
    /// A probability of exactly 0 or 1 has no log odds, and is left out.
    pub fn new(scored: &Scored, event: usize) -> Self {
        let mut points = Vec::new();
        for (truth, row) in scored.rows() {
            let log_odds = libm::log(row[event] / row[1 - event]);
            if log_odds.is_finite() {
                points.push(Point { log_odds, happened: truth.outcome == event, cases: truth.weight * scored.worth });
            }
        }
        let (free, held) = (fit_line(&points, true), fit_line(&points, false));
        Self {
            slope: free.map(|line| line[1]),
            intercept: free.map(|line| line[0]),
            in_the_large: held.map(|line| line[0]),
        }
    }
}

/// The intercept and slope, by Newton's method. There are none where the probabilities part the cases perfectly,
/// or are all the same.
fn fit_line(points: &[Point], has_free_slope: bool) -> Option<[Estimate; 2]> {
    let loss_at = |[intercept, slope]: [f64; 2]| {
        let against = |point: &Point| (intercept + slope * point.log_odds) * if point.happened { -1.0 } else { 1.0 };
        let softplus = |z: f64| z.max(0.0) + libm::log1p(libm::exp(-z.abs()));
        points.iter().map(|point| point.cases * softplus(against(point))).sum::<f64>()
    };
    let mut line = [0.0, if has_free_slope { 0.0 } else { 1.0 }];
    for _ in 0..MOST_NEWTON_STEPS {
        let (mut gradient, mut information) = ([0.0; 2], [0.0; 3]);
        for Point { log_odds, happened, cases } in points {
            let chance = 1.0 / (1.0 + libm::exp(-line[0] - line[1] * log_odds));
            let (miss, spread) = (cases * (f64::from(*happened) - chance), cases * chance * (1.0 - chance));
            gradient = [gradient[0] + miss, gradient[1] + miss * log_odds];
            let [ones, cross, squares] = information;
            information = [ones + spread, cross + spread * log_odds, squares + spread * log_odds * log_odds];
        }
        let [ones, cross, squares] = information;
        let determinant = ones * squares - cross * cross;
        if has_free_slope && determinant <= 1e-9 * ones * squares {
            return None;
        }
        let [first, both, second] =
            if has_free_slope { [squares, -cross, ones].map(|own| own / determinant) } else { [1.0 / ones, 0.0, 0.0] };
        let step = [first * gradient[0] + both * gradient[1], both * gradient[0] + second * gradient[1]];
        if step.iter().all(|step| step.abs() < 1e-7) {
            return Some([Estimate::normal((line[0], first.sqrt())), Estimate::normal((line[1], second.sqrt()))]);
        }
        let tried = (0..40).map(|halvings| [0, 1].map(|part| line[part] + step[part] * 0.5f64.powi(halvings)));
        let allowed = loss_at(line) * (1.0 + 1e-12);
        line = tried.into_iter().find(|&tried| loss_at(tried) <= allowed)?;
    }
    None
}
