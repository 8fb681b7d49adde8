//! `kind: auto`: chooses terms, and a weight for each, that make the posteriors right.
//!
//! Each term is judged on cases that were left out of its own counts. Starting from each predictor alone, rounds
//! of forward selection add the pairs, triples and curves that most lower the log loss. `docs/method.md` has more.

mod candidates;
mod curve;
mod feature;
mod view;
mod weights;

use candidates::Candidates;
use feature::{Feature, Shape};
use view::View;
pub use view::fine_boundaries;
use weights::Scores;

use super::Cases;
use crate::error::Result;
use crate::model::{Method, Model, Weighted, WeightedKeys, counts_hash};
use crate::parallel;

pub const MOST_CASES: usize = 60_000;
/// Judged cases times outcomes. Every step of learning passes over these.
const MOST_SCORES: usize = 200_000;
/// What the copies with hidden answers count for together, beside the whole cases.
const HIDDEN_SHARE: f64 = 0.3;
const ROUNDS: usize = 6;
const TERMS_PER_ROUND: usize = 25;
const STEPS_PER_ROUND: usize = 15;
/// Keeps generated code small enough to embed.
const MOST_FIGURES: usize = 150_000;

/// What every term is learnt from.
pub struct Problem<'a> {
    naive: &'a Model,
    outcomes: usize,
    /// The cases that fill the tables.
    counted: &'a Cases,
    /// The cases that judge the weights: some of those counted, then copies with half their answers hidden.
    judged: Cases,
    /// How much each of those matters.
    importance: Vec<f32>,
    views: Vec<View>,
}

impl<'a> Problem<'a> {
    fn new(naive: &'a Model, counted: &'a Cases) -> Self {
        let outcomes = naive.outcomes().len();
        let whole = counted.len().min((MOST_SCORES / outcomes.next_multiple_of(4)).clamp(1000, 24_000));
        let hidden = if counted.len() == 0 { 0 } else { (whole / 4).max(whole.min(400)) };
        let mut judged =
            counted.select(&(0..whole).chain((0..hidden).map(|row| (whole + row) % counted.len())).collect::<Vec<_>>());
        judged.hide_half(whole, &naive.lower().inputs, 0);
        let hidden_importance = (HIDDEN_SHARE * whole as f64 / hidden as f64) as f32;
        let importance = (0..judged.len()).map(|row| if row < whole { 1.0 } else { hidden_importance }).collect();
        Self { views: View::all(naive, counted, &judged), naive, outcomes, counted, judged, importance }
    }
}

pub fn learn(naive: &Model, cases: &Cases) -> Result<Model> {
    let problem = Problem::new(naive, cases);
    let mut candidates = Candidates::new(&problem);
    let mut features: Vec<Feature> = candidates.first_terms();
    let mut scores = weights::optimise(&problem, &mut features, STEPS_PER_ROUND);
    for round in 0..ROUNDS {
        let shapes = candidates.for_round(round, &features);
        if !add_best(&problem, &shapes, &mut features, &mut scores, &mut candidates) && round > 0 {
            break;
        }
        scores = weights::optimise(&problem, &mut features, STEPS_PER_ROUND);
        features.retain(|feature| feature.weight > 0.0 || feature.usual_weight > 0.0);
    }
    weights::optimise(&problem, &mut features, 2 * STEPS_PER_ROUND);

    features.retain(|feature| feature.weight >= 0.0005);
    features.sort_by_cached_key(|feature| {
        let parts = feature.shape.predictors(&problem);
        (parts.len(), parts)
    });
    let terms: Vec<_> = features.iter().map(|feature| feature.entry(&problem)).collect();
    let learnt = WeightedKeys { counts_hash: counts_hash(&naive.statistics.predictors, &terms), terms };
    let weighted = Weighted::new(learnt, &naive.statistics.predictors, problem.outcomes)?;
    Ok(Model { method: Method::Weighted(weighted), ..naive.clone() })
}

/// The fall in log loss that a term must buy. There are many more pairs and triples to be lucky with, so they pay more.
fn price(problem: &Problem, shape: &Shape) -> f64 {
    2.0 + 3.0 * (shape.predictors(problem).len() - 1) as f64 + 0.001 * shape.size(problem) as f64
}

/// Screens the shapes, then tries the most promising in turn, so that one which repeats another is not taken.
fn add_best(
    problem: &Problem,
    shapes: &[Shape],
    features: &mut Vec<Feature>,
    scores: &mut Scores,
    candidates: &mut Candidates,
) -> bool {
    let promise = parallel::map(shapes, None, |shape| scores.promise(problem, &Feature::new(problem, shape.clone())).0);
    let mut ranked: Vec<(&Shape, f64)> = shapes.iter().zip(promise).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    candidates.remember(&ranked);
    let before = features.len();
    let mut size: usize = features.iter().map(|feature| feature.shape.size(problem)).sum();
    for (shape, promise) in ranked.into_iter().take(4 * TERMS_PER_ROUND) {
        let threshold = price(problem, shape);
        if features.len() - before == TERMS_PER_ROUND
            || promise < threshold / 2.0
            || size + shape.size(problem) > MOST_FIGURES
        {
            continue;
        }
        let mut feature = Feature::new(problem, shape.clone());
        if scores.try_adding(problem, &mut feature, threshold) {
            size += shape.size(problem);
            features.push(feature);
        }
    }
    features.len() > before
}
