//! Fits ever richer models in every fold, and keeps each as a member of the final blend.

pub mod axes;
mod joins;
mod relevance;
mod screen;
mod steps;

use std::collections::BTreeMap;

use axes::Axes;
use screen::{Candidate, Verdict};

use super::Sample;
use super::cases::Cases;
use super::fit::Fit;
use super::fit::axis::Axis;
use super::fit::basis::KINDS;
use super::fit::grid::Grid;
use super::monotone::hold_to_trend;
use super::stack::{HeldOut, Member};

/// The ridge path starts where all predictors together have about this variance, and loosens by steps.
const FIRST_VARIANCE: f32 = 0.1;
/// With many times this number of cases, the tightest fits are of no use, and slow.
const PLENTY_OF_CASES: usize = 1000;
const LOOSENING: f32 = 4.0;
const LOOSENINGS: usize = 8;
/// On that path, the variance of curves and of being unknown, beside that of lines.
const RIDGE_CURVED: f32 = 0.5;
const RIDGE_KNOWN: f32 = 0.5;
const RESCALINGS: usize = 3;
const SHARPENINGS: usize = 4;
const JOIN_ROUNDS: usize = 6;
/// A join is tried from these posterior log odds. Its scale shrinks it by as much as it is doubtful.
const LEAST_LOG_ODDS: f64 = -1.5;
/// While every fold finds a join as sure as this, the search goes on, whatever the held-out loss.
const DECISIVE_LOG_ODDS: f64 = 6.0;
const FIRST_JOINS: usize = 8;
const MOST_SEEDS: usize = 12;
/// A stage that gains fewer held-out nats than this, or than this share of a nat a case, is the last of its kind.
const LEAST_GAIN: f64 = 1.0;
const LEAST_GAIN_PER_CASE: f64 = 3e-4;
/// Steps of work, of about a nanosecond each: for one stage's fit, one round's screening, and one pass of all terms.
const STAGE_WORK: usize = 150_000_000;
const SCREEN_WORK: usize = 120_000_000;
const MOST_PASS_WORK: usize = 15_000_000;
/// In a larger table, joins may make a pass this many times as long.
const MOST_SLOWDOWN: usize = 3;
const FEWEST_STEPS: usize = 6;
const MOST_STEPS: usize = 40;
const FEWEST_SCREENED_CASES: usize = 15_000;
const MOST_SCREENED_CASES: usize = 100_000;
/// Keeps generated code small enough to embed.
const MOST_FIGURES: usize = 150_000;
/// Thousands of levels or outcomes need more, or there would be no model at all.
const MOST_SINGLE_FIGURES: usize = 500_000;
const SINGLE_CHANCE: f64 = 0.5;

/// How a term comes by its scales.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Intercept,
    /// One predictor, in every fold. How often those matter is learnt from them all.
    Single,
    /// In the folds that chose it, with this prior chance of mattering.
    Screened {
        chance: f64,
    },
    /// Sharpens another term's curve.
    Steps {
        of: usize,
    },
}

pub struct Search<'a> {
    sample: &'a Sample<'a>,
    axes: &'a Axes<'a>,
    held: &'a HeldOut<'a>,
    pub fit: Fit<'a>,
    pub members: Vec<Member>,
    /// For each term.
    roles: Vec<Role>,
    positions: BTreeMap<Vec<usize>, usize>,
    /// The longest that joins may make a pass over the cases.
    most_work: usize,
    /// The held-out loss of the fit as it stands.
    loss: f64,
}

impl<'a> Search<'a> {
    pub fn run(sample: &'a Sample<'a>, cases: &'a Cases, axes: &'a Axes<'a>, held: &'a HeldOut<'a>) -> Self {
        let (fit, positions) = (Fit::new(cases), BTreeMap::new());
        let mut search = Self {
            sample,
            axes,
            held,
            fit,
            members: Vec::new(),
            roles: vec![Role::Intercept],
            positions,
            most_work: usize::MAX,
            loss: f64::MAX,
        };
        search.add_singles();
        search.follow_ridge_path();
        for _ in 0..RESCALINGS {
            search.rescale();
            search.keep();
        }
        search.add_joins();
        // Where outcomes are all but certain, the cases understate every scale, and only held-out ones can tell.
        search.loosen_while_it_pays();
        search.sharpen();
        search
    }

    /// All of them or, where they would be too many figures, those that each fold finds most telling.
    fn add_singles(&mut self) {
        let (cases, axes) = (self.fit.cases, self.axes);
        let figures = |axis: &Axis| axis.marks.len() * self.sample.outcomes;
        if axes.alone().map(figures).sum::<usize>() <= MOST_SINGLE_FIGURES {
            for axis in axes.alone() {
                self.fit.add(Grid::new(vec![axis]), vec![[1.0; KINDS]; cases.lanes.folds]);
                self.roles.push(Role::Single);
            }
            return;
        }
        let candidates: Vec<Candidate> = (axes.alone().filter(|axis| figures(axis) <= MOST_SINGLE_FIGURES))
            .map(|axis| Candidate { predictors: vec![axis.predictor], folds: u8::MAX, chance: SINGLE_CHANCE })
            .collect();
        let verdicts = screen::screen(&self.fit, axes, &candidates, cases.len());
        self.take_best(&candidates, &verdicts, candidates.len(), MOST_SINGLE_FIGURES);
    }

    /// One scale for all predictors, which suits many weak ones. Leaves the fit at the best.
    fn follow_ridge_path(&mut self) {
        let plenty = (self.fit.cases.len() / PLENTY_OF_CASES).max(1) as f32;
        let first = FIRST_VARIANCE * plenty / self.fit.terms.len() as f32;
        for term in &mut self.fit.terms[1..] {
            for scales in term.scales.iter_mut().filter(|scales| **scales != [0.0; KINDS]) {
                *scales = [first, first * RIDGE_CURVED, first * RIDGE_KNOWN];
            }
        }
        self.solve();
        self.keep();
        self.loosen_while_it_pays();
    }

    fn multiply_scales(&mut self, factor: f32) {
        for scale in self.fit.terms[1..].iter_mut().flat_map(|term| term.scales.as_flattened_mut()) {
            *scale *= factor;
        }
        self.solve();
    }

    fn loosen_while_it_pays(&mut self) {
        for _ in 0..LOOSENINGS {
            let before = self.loss;
            self.multiply_scales(LOOSENING);
            if self.keep() > before {
                self.multiply_scales(1.0 / LOOSENING);
                self.loss = before;
            }
            if self.loss > before - self.least_gain() {
                break;
            }
        }
    }

    fn sharpen(&mut self) {
        for _ in 0..SHARPENINGS {
            let before = self.loss;
            if !steps::sharpen(&mut self.fit, &mut self.roles) {
                return;
            }
            self.solve();
            if self.keep() > before - self.least_gain() {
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
        // Fewer cases are screened where that lets every pair be.
        let (count, per_case) = (joinable.iter().filter(|&&is_joinable| is_joinable).count(), cases.lanes.width + 4);
        let affordable = SCREEN_WORK / (per_case * count * count / 2).max(1);
        let used = affordable.clamp(FEWEST_SCREENED_CASES, MOST_SCREENED_CASES).min(cases.len());
        let room = SCREEN_WORK / (used * per_case + 4000 * cases.lanes.width);
        self.most_work = MOST_PASS_WORK.max(MOST_SLOWDOWN * self.fit.pass_cost());
        let mut seeds = vec![Vec::new(); cases.lanes.folds];
        for round in 0..JOIN_ROUNDS {
            let before = self.loss;
            let candidates = joins::propose(&self.fit, self.axes, &joinable, &seeds, room, round);
            let verdicts = screen::screen(&self.fit, self.axes, &candidates, used);
            let taken = self.take_best(&candidates, &verdicts, FIRST_JOINS << round, MOST_FIGURES);
            if taken.iter().all(Vec::is_empty) {
                break;
            }
            for (seeds, taken) in seeds.iter_mut().zip(taken) {
                seeds.splice(0..0, taken);
                seeds.truncate(MOST_SEEDS);
            }
            self.solve();
            self.rescale();
            let is_decisive =
                (0..seeds.len()).all(|fold| verdicts.iter().any(|own| own[fold].log_odds > DECISIVE_LOG_ODDS));
            if self.keep() > before - self.least_gain() && !is_decisive
                || self.fit.pass_cost() > self.most_work / 10 * 9
            {
                break;
            }
        }
    }

    /// Gives each fold its `most` best candidates, as far as there is room, and returns their predictors.
    fn take_best(
        &mut self,
        candidates: &[Candidate],
        verdicts: &[Vec<Verdict>],
        most: usize,
        most_figures: usize,
    ) -> Vec<Vec<Vec<usize>>> {
        let cases = self.fit.cases;
        let rankings: Vec<Vec<usize>> = (0..cases.lanes.folds)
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
        let figures_in =
            |grid: &Grid| grid.axes.iter().map(|axis| axis.marks.len()).product::<usize>() * self.sample.outcomes;
        let joins = self.fit.terms.iter().filter(|term| term.grid.axes.len() > 1);
        let mut figures: usize = joins.map(|term| figures_in(&term.grid)).sum();
        let mut taken = vec![Vec::new(); rankings.len()];
        for rank in 0..most {
            for (fold, ranked) in rankings.iter().enumerate() {
                let Some(&index) = ranked.get(rank) else { continue };
                let candidate = &candidates[index];
                if !self.positions.contains_key(&candidate.predictors) {
                    let mut grid = Grid::new(self.axes.of(&candidate.predictors));
                    let (more_work, more_figures) = (work + self.fit.cost_of(&grid), figures + figures_in(&grid));
                    if more_figures > most_figures || more_work > self.most_work {
                        continue;
                    }
                    (work, figures) = (more_work, more_figures);
                    grid.blank_rare_cells(cases);
                    self.positions.insert(candidate.predictors.clone(), self.fit.terms.len());
                    self.fit.add(grid, vec![[0.0; KINDS]; rankings.len()]);
                    self.roles.push(Role::Screened { chance: candidate.chance });
                }
                self.fit.terms[self.positions[&candidate.predictors]].scales[fold] = verdicts[index][fold].scales;
                taken[fold].push(candidate.predictors.clone());
            }
        }
        taken
    }

    fn rescale(&mut self) {
        relevance::rescale(&mut self.fit, &self.roles);
        self.solve();
    }

    fn solve(&mut self) {
        self.fit.solve((STAGE_WORK / (2 * self.fit.pass_cost())).clamp(FEWEST_STEPS, MOST_STEPS));
    }

    /// Makes the present fit a member, and returns its held-out loss.
    fn keep(&mut self) -> f64 {
        let lanes = self.fit.cases.lanes;
        let mut tables = steps::merged_tables(&self.fit, &self.roles);
        let mut corrections = vec![Vec::new(); tables.len()];
        for ((term, table), correction) in self.fit.terms.iter().zip(&mut tables).zip(&mut corrections) {
            if let [axis] = term.grid.axes[..]
                && !table.is_empty()
                && let Some(trend) = self.sample.trend(axis.predictor)
            {
                let is_rising = trend.is_rising_for(self.sample.event, self.fit.cases.outcomes[1]);
                *correction = hold_to_trend(table, &axis.shares, lanes.width, is_rising);
            }
        }
        let mut scores = self.fit.scores.clone();
        self.fit.add_tables(&corrections, &mut scores);
        let member = self.held.member(&scores, &tables);
        self.loss = member.loss;
        self.members.push(member);
        self.loss
    }

    fn least_gain(&self) -> f64 {
        LEAST_GAIN.max(LEAST_GAIN_PER_CASE * self.held.weight)
    }
}
