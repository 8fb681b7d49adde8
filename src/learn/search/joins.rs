//! Which combinations of predictors are worth screening, within a fixed amount of work.

use std::collections::BTreeMap;

use super::axes::Axes;
use super::screen::Candidate;
use crate::learn::fit::Fit;
use crate::learn::random::hash;

const MOST_PARTS: usize = 4;
const MOST_NUMBERS: usize = 2;
const MOST_CELLS: usize = 1500;
/// How many pairs are expected to matter, and as many of the terms that grow from them.
const EXPECTED_JOINS: f64 = 6.0;
const HIGHEST_CHANCE: f64 = 0.2;
/// Pairs are sought among all predictors, but are likelier between this many of the strongest.
const STRONGEST: usize = 6;

/// Proposes about `room` candidates. `seeds` are each fold's joins that may grow by one predictor.
pub fn propose(
    fit: &Fit,
    axes: &Axes,
    joinable: &[bool],
    seeds: &[Vec<Vec<usize>>],
    room: usize,
    round: usize,
) -> Vec<Candidate> {
    let mut proposed: BTreeMap<Vec<usize>, (u8, f64)> = BTreeMap::new();
    for (fold, seeds) in seeds.iter().enumerate() {
        let ranked = by_strength(fit, joinable, fold);
        let mut add = |sets: Vec<Vec<usize>>| {
            let chance = (EXPECTED_JOINS / sets.len() as f64).min(HIGHEST_CHANCE);
            for mut set in sets {
                set.sort_unstable();
                let (folds, best) = proposed.entry(set).or_default();
                *folds |= 1 << fold;
                *best = best.max(chance);
            }
        };
        let paired = &ranked[..ranked.len().min(((2 * room).isqrt() + 2).max(STRONGEST))];
        add(pairs(paired));
        add(pairs(&paired[..paired.len().min(STRONGEST)]));

        let grown = |seed: &Vec<usize>| {
            let others = paired.iter().filter(|other| !seed.contains(other));
            others.map(|&other| [seed, &[other][..]].concat()).collect::<Vec<_>>()
        };
        add(seeds.iter().filter(|seed| seed.len() < MOST_PARTS).flat_map(grown).take(room / 3).collect());

        // Some effects of three show in no pair.
        if round == 0 && ranked.len().saturating_pow(3) / 6 <= room {
            add(triples(&ranked));
        }
    }
    let fits = |predictors: &[usize]| {
        let axes = axes.of(predictors);
        let cells: usize = axes.iter().map(|axis| axis.size).product();
        axes.iter().filter(|axis| axis.has_knots()).count() <= MOST_NUMBERS
            && cells <= MOST_CELLS
            && (predictors.len() == 2 || (cells as f64) < fit.cases.total_weight() / 3.0)
    };
    (proposed.into_iter().filter(|(predictors, _)| fits(predictors)))
        .map(|(predictors, (folds, chance))| Candidate { predictors, folds, chance })
        .collect()
}

/// The joinable predictors, those with most effect in this fold first.
fn by_strength(fit: &Fit, joinable: &[bool], fold: usize) -> Vec<usize> {
    let lanes = fit.cases.lanes;
    let mut strengths = vec![0.0; joinable.len()];
    for term in fit.terms.iter().filter(|term| term.emphasis.is_empty()) {
        let own = term.span.clone().skip(fold).step_by(lanes.folds);
        let strength: f32 =
            own.map(|lane| fit.coefficients[lane] * fit.coefficients[lane] * fit.information[lane]).sum();
        for axis in &term.grid.axes {
            strengths[axis.predictor] += strength;
        }
    }
    let mut ranked: Vec<usize> = (0..joinable.len()).filter(|&predictor| joinable[predictor]).collect();
    ranked.sort_by(|&a, &b| strengths[b].total_cmp(&strengths[a]).then(hash(0, a as u64).cmp(&hash(0, b as u64))));
    ranked
}

fn pairs(predictors: &[usize]) -> Vec<Vec<usize>> {
    let ending_at = |last: usize| predictors[..last].iter().map(move |&first| vec![first, predictors[last]]);
    (0..predictors.len()).flat_map(ending_at).collect()
}

fn triples(predictors: &[usize]) -> Vec<Vec<usize>> {
    let ending_at =
        |last: usize| pairs(&predictors[..last]).into_iter().map(move |two| vec![two[0], two[1], predictors[last]]);
    (0..predictors.len()).flat_map(ending_at).collect()
}
