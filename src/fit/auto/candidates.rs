//! Which terms are worth screening, within a fixed amount of work.

use indexmap::IndexSet;

use super::Problem;
use super::feature::{Feature, Shape};
use crate::fit::shuffle_key;

/// Shapes times the steps that screening one takes.
const WORK_PER_ROUND: usize = 120_000_000;
const MOST_PARTS: usize = 4;
const MOST_CELLS: usize = 8000;
const FEWEST_CASES_PER_ROW: usize = 3;
/// The usual weights. A number starts with both bins and a curve, which share one predictor's weight.
const USUAL_FOR_LEVELS: f64 = 0.5;
const USUAL_FOR_BINS: f64 = 0.2;
const USUAL_FOR_CURVE: f64 = 0.3;

pub struct Candidates<'a> {
    problem: &'a Problem<'a>,
    /// For each predictor, its views.
    views: Vec<Vec<usize>>,
    numeric: Vec<usize>,
    /// How many shapes one round may screen.
    budget: usize,
    /// The best of the last round.
    promising: Vec<Shape>,
}

impl<'a> Candidates<'a> {
    pub fn new(problem: &'a Problem<'a>) -> Self {
        let naive = problem.naive;
        let mut views = vec![Vec::new(); naive.statistics.predictors.len()];
        problem.views.iter().enumerate().for_each(|(index, view)| views[view.predictor].push(index));
        let has_sane_numbers = |&index: &usize| {
            naive.statistics.predictors[index]
                .seen()
                .is_some_and(|[least, most]| least < most && least > -1e50 && most < 1e50)
        };
        let numeric = (0..views.len())
            .filter(|&index| naive.statistics.predictors[index].is_counted())
            .filter(has_sane_numbers)
            .collect();
        let work = problem.counted.len()
            + problem.judged.len() * (3 + problem.outcomes.div_ceil(4))
            + 2000 * problem.outcomes.min(10);
        Self { problem, views, numeric, budget: (WORK_PER_ROUND / work).clamp(50, 6000), promising: Vec::new() }
    }

    /// Each predictor alone, as naive Bayes would have it.
    pub fn first_terms(&self) -> Vec<Feature> {
        let tables = (0..self.problem.views.len()).filter(|&view| self.problem.views[view].is_main).map(|view| {
            (
                Shape::Table(vec![view]),
                if self.problem.views[view].cuts.is_some() { USUAL_FOR_BINS } else { USUAL_FOR_LEVELS },
            )
        });
        let curves = self
            .numeric
            .iter()
            .map(|&predictor| (Shape::Curve { predictor, given: None, is_shared: true }, USUAL_FOR_CURVE));
        let start = (4.0 / (self.views.len() as f64).sqrt()).min(1.0);
        tables
            .chain(curves)
            .map(|(shape, usual_weight)| Feature {
                weight: usual_weight * start,
                usual_weight,
                ..Feature::new(self.problem, shape)
            })
            .collect()
    }

    pub fn remember(&mut self, ranked: &[(&Shape, f64)]) {
        self.promising = ranked.iter().take(self.budget / 6).map(|&(shape, _)| shape.clone()).collect();
    }

    /// The last round's best; variations on those and on the terms taken; and a fresh share of all the others.
    pub fn for_round(&self, round: usize, taken: &[Feature]) -> Vec<Shape> {
        let mut shapes: IndexSet<Shape> = taken.iter().map(|feature| feature.shape.clone()).collect();
        let mut add = |more: Vec<Shape>, most: usize| {
            let mut more: Vec<(u64, Shape)> =
                more.into_iter().enumerate().map(|(index, shape)| (shuffle_key(round as u64, index), shape)).collect();
            more.sort_by_key(|&(key, _)| key);
            let limit = (shapes.len() + most).min(taken.len() + self.budget);
            for (_, shape) in more.into_iter().filter(|(_, shape)| self.is_small_enough(shape)) {
                if shapes.len() < limit {
                    shapes.insert(shape);
                }
            }
        };
        add(self.promising.clone(), self.budget);
        add(self.singles(), self.budget / 4);
        let seeds = || taken.iter().map(|feature| &feature.shape).chain(self.promising.iter().take(20));
        add(seeds().flat_map(|shape| self.with_other_views(shape)).collect(), self.budget / 6);
        add(self.pairs(round, taken), self.budget * if round == 0 { 3 } else { 2 } / 5);
        add(seeds().flat_map(|shape| self.with_one_more(shape, round)).collect(), self.budget / 3);
        add(self.triples(round), self.budget / 6);
        add(self.pairs(round + 100, taken), self.budget);
        shapes.into_iter().skip(taken.len()).collect()
    }

    fn is_small_enough(&self, shape: &Shape) -> bool {
        let (size, problem) = (shape.size(self.problem), self.problem);
        let is_joined = matches!(shape, Shape::Table(views) if views.len() > 1);
        !is_joined || (size <= MOST_CELLS && size / problem.outcomes <= problem.counted.len() / FEWEST_CASES_PER_ROW)
    }

    fn singles(&self) -> Vec<Shape> {
        let curves = self
            .numeric
            .iter()
            .flat_map(|&predictor| [false, true].map(|is_shared| Shape::Curve { predictor, given: None, is_shared }));
        (0..self.problem.views.len()).map(|view| Shape::Table(vec![view])).chain(curves).collect()
    }

    /// One of a predictor's views, which varies with `key`.
    fn some_view(&self, predictor: usize, key: u64) -> Option<usize> {
        let views = &self.views[predictor];
        views.get(shuffle_key(key, predictor) as usize % views.len().max(1)).copied()
    }

    fn table_of(&self, predictors: &[usize], key: u64) -> Option<Shape> {
        let key = predictors.iter().fold(key, |key, &predictor| shuffle_key(key, predictor));
        predictors.iter().map(|&predictor| self.some_view(predictor, key)).collect::<Option<_>>().map(Shape::Table)
    }

    /// Every pair of predictors or, in a wide table, every pair of a changing choice that favours those with weight.
    fn pairs(&self, round: usize, taken: &[Feature]) -> Vec<Shape> {
        let mut worth = vec![0.05; self.views.len()];
        taken.iter().for_each(|feature| {
            feature.shape.predictors(self.problem).into_iter().for_each(|predictor| worth[predictor] += feature.weight)
        });
        let luck = |predictor: usize| worth[predictor] * (shuffle_key(round as u64, predictor) % 1000) as f64;
        let mut chosen: Vec<usize> = (0..self.views.len()).collect();
        chosen.sort_by(|&a, &b| luck(b).total_cmp(&luck(a)));
        chosen.truncate((4 * self.budget).isqrt());
        chosen.sort_unstable();
        let mut shapes = Vec::new();
        for (position, &a) in chosen.iter().enumerate() {
            for &b in &chosen[position + 1..] {
                shapes.extend(
                    (0..2).filter_map(|draw| self.table_of(&[a, b], 2 * round as u64 + draw)).collect::<IndexSet<_>>(),
                );
                if self.numeric.binary_search(&a).is_ok() && self.numeric.binary_search(&b).is_ok() {
                    shapes.extend([(a, b), (b, a)].into_iter().flat_map(|(predictor, given)| {
                        [false, true].map(|is_shared| Shape::Curve { predictor, given: Some(given), is_shared })
                    }));
                }
            }
        }
        shapes
    }

    /// Some interactions of three show in no pair, so these are drawn blind.
    fn triples(&self, round: usize) -> Vec<Shape> {
        let draw = |index: usize| {
            let mut three =
                [0, 1, 2].map(|part| shuffle_key(3 * round as u64 + part, index) as usize % self.views.len().max(1));
            three.sort_unstable();
            three.is_sorted_by(|a, b| a < b).then(|| self.table_of(&three, round as u64))?
        };
        (0..self.budget.min(self.views.len().saturating_pow(3))).filter_map(draw).collect()
    }

    fn with_other_views(&self, shape: &Shape) -> Vec<Shape> {
        let Shape::Table(views) = shape else { return Vec::new() };
        let swaps = views.iter().enumerate().flat_map(|(part, &view)| {
            self.views[self.problem.views[view].predictor].iter().map(move |&other| (part, other))
        });
        swaps.map(|(part, other)| Shape::Table([&views[..part], &[other], &views[part + 1..]].concat())).collect()
    }

    fn with_one_more(&self, shape: &Shape, round: usize) -> Vec<Shape> {
        let (Shape::Table(views), parts) = (shape, shape.predictors(self.problem)) else { return Vec::new() };
        if !(2..MOST_PARTS).contains(&views.len()) {
            return Vec::new();
        }
        let key = views.iter().fold(round as u64, |key, &view| shuffle_key(key, view));
        let stride = self.views.len().div_ceil(100);
        let others = (key as usize % stride..self.views.len()).step_by(stride).filter(|other| !parts.contains(other));
        let extended = |view: usize| {
            let mut views = [views, &[view][..]].concat();
            views.sort_unstable();
            Shape::Table(views)
        };
        others.filter_map(|other| self.some_view(other, key)).map(extended).collect()
    }
}
