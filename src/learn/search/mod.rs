//! Fits ever richer models in every fold, and keeps each as a member of the final blend.

pub mod axes;
mod joins;
mod relevance;
mod screen;

use std::collections::BTreeMap;

use axes::Axes;
use screen::{Candidate, Verdict};

use super::Sample;
use super::cases::Cases;
use super::fit::Fit;
use super::fit::basis::KINDS;
use super::fit::grid::Grid;
use super::monotone::hold_to_trend;
use super::stack::{HeldOut, Member};

/// The ridge path starts where all predictors together have about this variance, and loosens by steps.
const FIRST_VARIANCE: f32 = 0.1;
const LOOSENING: f32 = 4.0;
const LOOSENINGS: usize = 8;
/// On that path, the variance of curves and of being unknown, beside that of lines.
const RIDGE_CURVED: f32 = 0.3;
const RIDGE_KNOWN: f32 = 0.5;
const RESCALINGS: usize = 3;
const JOIN_ROUNDS: usize = 6;
/// A join is tried from these posterior log odds. Its scale shrinks it by as much as it is doubtful.
const LEAST_LOG_ODDS: f64 = -1.0;
const FIRST_JOINS: usize = 6;
const MOST_SEEDS: usize = 12;
/// A stage that gains fewer held-out nats than this, or than this share of a nat a case, is the last of its kind.
const LEAST_GAIN: f64 = 1.0;
const LEAST_GAIN_PER_CASE: f64 = 3e-4;
/// Steps of work, of about a nanosecond each: for one stage's fit, one round's screening, and one pass of all terms.
const STAGE_WORK: usize = 150_000_000;
const SCREEN_WORK: usize = 120_000_000;
const MOST_PASS_WORK: usize = 50_000_000;
const FEWEST_STEPS: usize = 6;
const MOST_STEPS: usize = 40;
const MOST_SCREENED_CASES: usize = 50_000;
/// Keeps generated code small enough to embed.
const MOST_FIGURES: usize = 150_000;

pub struct Search<'a> {
    sample: &'a Sample<'a>,
    axes: &'a Axes<'a>,
    held: &'a HeldOut<'a>,
    pub fit: Fit<'a>,
    pub members: Vec<Member>,
    /// Each term's prior chance of mattering, where screening chose it.
    chances: Vec<Option<f64>>,
    positions: BTreeMap<Vec<usize>, usize>,
}

impl<'a> Search<'a> {
    pub fn run(sample: &'a Sample<'a>, cases: &'a Cases, axes: &'a Axes<'a>, held: &'a HeldOut<'a>) -> Self {
        let (fit, positions) = (Fit::new(cases), BTreeMap::new());
        let mut search = Self { sample, axes, held, fit, members: Vec::new(), chances: vec![None], positions };
        for axis in axes.alone() {
            search.fit.add(Grid::new(vec![axis]), vec![[1.0; KINDS]; cases.lanes.folds]);
            search.chances.push(None);
        }
        search.follow_ridge_path();
        for _ in 0..RESCALINGS {
            search.rescale();
            search.keep();
        }
        search.add_joins();
        search
    }

    /// One scale for all predictors, which suits many weak ones. Leaves the fit at the best.
    fn follow_ridge_path(&mut self) {
        let first = FIRST_VARIANCE / self.fit.terms.len() as f32;
        self.set_scale(first);
        self.loosen_while_it_pays();
    }

    fn set_scale(&mut self, scale: f32) {
        for term in &mut self.fit.terms[1..] {
            for scales in &mut term.scales {
                *scales = [scales[0] * scale, scales[1] * scale * RIDGE_CURVED, scales[2] * scale * RIDGE_KNOWN];
            }
        }
        self.solve();
        self.keep();
    }

    fn multiply_scales(&mut self, factor: f32) {
        for scale in self.fit.terms[1..].iter_mut().flat_map(|term| term.scales.as_flattened_mut()) {
            *scale *= factor;
        }
        self.solve();
    }

    fn loosen_while_it_pays(&mut self) {
        for _ in 0..LOOSENINGS {
            let before = self.last_loss();
            self.multiply_scales(LOOSENING);
            let loss = self.keep();
            if loss > before {
                self.multiply_scales(1.0 / LOOSENING);
            }
            if loss > before - self.least_gain() {
                return;
            }
        }
    }

    fn add_joins(&mut self) {
        let cases = self.fit.cases;
        let mut joinable = vec![false; self.sample.columns.len()];
        for axis in self.axes.alone() {
            joinable[axis.predictor] = axis.can_join() && self.sample.trend(axis.predictor).is_none();
        }
        let used = cases.len().min(MOST_SCREENED_CASES);
        let room = SCREEN_WORK / (used * (cases.lanes.width + 4) + 4000 * cases.lanes.width);
        let mut seeds = vec![Vec::new(); cases.lanes.folds];
        let mut has_paid = false;
        for round in 0..JOIN_ROUNDS {
            let before = self.last_loss();
            let candidates = joins::propose(&self.fit, self.axes, &joinable, &seeds, room, round);
            let verdicts = screen::screen(&self.fit, self.axes, &candidates, used);
            if !self.take_best(&candidates, &verdicts, FIRST_JOINS << round, &mut seeds) {
                break;
            }
            self.solve();
            self.rescale();
            let has_gained = self.keep() < before - self.least_gain();
            has_paid |= has_gained;
            if !has_gained {
                break;
            }
        }
        if has_paid {
            self.loosen_while_it_pays();
        }
    }

    /// Gives each fold its best candidates, and makes those its first seeds. Says whether there were any.
    fn take_best(
        &mut self,
        candidates: &[Candidate],
        verdicts: &[Vec<Verdict>],
        most: usize,
        seeds: &mut [Vec<Vec<usize>>],
    ) -> bool {
        let cases = self.fit.cases;
        let rankings: Vec<Vec<usize>> = (0..seeds.len())
            .map(|fold| {
                let is_new = |index: usize| {
                    let position = self.positions.get(&candidates[index].predictors);
                    position.is_none_or(|&term| self.fit.terms[term].scales[fold] == [0.0; KINDS])
                };
                let mut ranked: Vec<usize> = (0..candidates.len())
                    .filter(|&index| verdicts[index][fold].log_odds > LEAST_LOG_ODDS && is_new(index))
                    .collect();
                ranked.sort_by(|&a, &b| verdicts[b][fold].log_odds.total_cmp(&verdicts[a][fold].log_odds));
                ranked.truncate(most);
                ranked
            })
            .collect();

        let mut work = self.fit.pass_cost();
        let mut cells: usize =
            self.fit.terms.iter().filter(|term| term.grid.axes.len() > 1).map(|term| term.grid.cells()).sum();
        let mut has_taken = false;
        for rank in 0..most {
            for (fold, ranked) in rankings.iter().enumerate() {
                let Some(&index) = ranked.get(rank) else { continue };
                let candidate = &candidates[index];
                if !self.positions.contains_key(&candidate.predictors) {
                    let mut grid = Grid::new(self.axes.of(&candidate.predictors));
                    let (more_work, more_cells) = (work + self.fit.cost_of(&grid), cells + grid.cells());
                    if more_work > MOST_PASS_WORK || more_cells * cases.outcomes.len() > MOST_FIGURES {
                        continue;
                    }
                    (work, cells) = (more_work, more_cells);
                    grid.blank_rare_cells(cases);
                    self.positions.insert(candidate.predictors.clone(), self.fit.terms.len());
                    self.fit.add(grid, vec![[0.0; KINDS]; seeds.len()]);
                    self.chances.push(Some(candidate.chance));
                }
                self.fit.terms[self.positions[&candidate.predictors]].scales[fold] = verdicts[index][fold].scales;
                has_taken = true;
            }
        }
        for (seeds, ranked) in seeds.iter_mut().zip(rankings) {
            seeds.splice(0..0, ranked.iter().map(|&index| candidates[index].predictors.clone()));
            seeds.truncate(MOST_SEEDS);
        }
        has_taken
    }

    fn rescale(&mut self) {
        relevance::rescale(&mut self.fit, &self.chances);
        self.solve();
    }

    fn solve(&mut self) {
        self.fit.solve((STAGE_WORK / (2 * self.fit.pass_cost())).clamp(FEWEST_STEPS, MOST_STEPS));
    }

    /// Makes the present fit a member, and returns its held-out loss.
    fn keep(&mut self) -> f64 {
        let lanes = self.fit.cases.lanes;
        let mut tables = self.fit.tables(&self.fit.coefficients);
        let mut corrections = vec![Vec::new(); tables.len()];
        for ((term, table), correction) in self.fit.terms.iter().zip(&mut tables).zip(&mut corrections) {
            if let [axis] = term.grid.axes[..]
                && let Some(trend) = self.sample.trend(axis.predictor)
            {
                let is_rising = trend.is_rising_for(self.sample.event, self.fit.cases.outcomes[1]);
                *correction = hold_to_trend(table, &axis.shares, lanes.width, is_rising);
            }
        }
        let mut scores = self.fit.scores.clone();
        self.fit.add_tables(&corrections, &mut scores);
        self.members.push(self.held.member(&scores, &tables));
        self.last_loss()
    }

    fn last_loss(&self) -> f64 {
        self.members.last().map_or(f64::MAX, |member| member.loss)
    }

    fn least_gain(&self) -> f64 {
        LEAST_GAIN.max(LEAST_GAIN_PER_CASE * self.held.weight)
    }
}
