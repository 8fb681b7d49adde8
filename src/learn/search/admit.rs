//! Which terms enter the fit, within a budget of work and of figures.

use super::screen::{self, Candidate, Verdict};
use super::{Role, Search, joins};
use crate::learn::fit::axis::Axis;
use crate::learn::fit::basis::KINDS;
use crate::learn::fit::grid::Grid;

const JOIN_ROUNDS: usize = 6;
/// The joins that a fold may take in the first round. It doubles with each.
const FIRST_JOINS: usize = 8;
/// The latest joins, which may grow by one more predictor.
const MOST_SEEDS: usize = 12;
/// A term is tried from these posterior log odds. Its scale shrinks it by as much as it is doubtful.
const LEAST_LOG_ODDS: f64 = -1.5;
/// While every fold finds a join as sure as this, the search goes on, whatever the held-out loss.
const DECISIVE_LOG_ODDS: f64 = 6.0;
/// Steps of work: for one round's screening, for judging one lane of a candidate, and for one pass of all terms.
const SCREEN_WORK: usize = 120_000_000;
const JUDGING_WORK: usize = 4000;
const MOST_PASS_WORK: usize = 15_000_000;
/// In a larger table, joins may make a pass this many times as long.
const MOST_SLOWDOWN: usize = 3;
const FEWEST_SCREENED_CASES: usize = 15_000;
const MOST_SCREENED_CASES: usize = 100_000;
/// The figures in all joins. It keeps generated code small enough to embed.
const MOST_FIGURES: usize = 150_000;
/// Thousands of levels or outcomes need more, or there would be no model at all.
const MOST_SINGLE_FIGURES: usize = 500_000;
/// The prior chance that one predictor matters, where they must be screened.
const SINGLE_CHANCE: f64 = 0.5;

impl Search<'_> {
    /// All of them or, where they would be too many figures, those that each fold finds most telling.
    pub(super) fn add_singles(&mut self) {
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

    /// Rounds of pairs, and of terms that grow from those, until they stop paying.
    pub(super) fn add_joins(&mut self) {
        let cases = self.fit.cases;
        let mut joinable = vec![false; self.sample.columns.len()];
        for axis in self.axes.alone() {
            joinable[axis.predictor] = axis.can_join() && self.sample.trend(axis.predictor).is_none();
        }
        // Fewer cases are screened where that lets every pair be.
        let (count, per_case) = (joinable.iter().filter(|&&is_joinable| is_joinable).count(), cases.lanes.width + 4);
        let affordable = SCREEN_WORK / per_case / (count * count / 2).max(1);
        let used = affordable.clamp(FEWEST_SCREENED_CASES, MOST_SCREENED_CASES).min(cases.len());
        let room = SCREEN_WORK / (used * per_case + JUDGING_WORK * cases.lanes.width);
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
            let has_paid = self.keep() <= before - self.least_gain();
            let is_full = self.fit.pass_cost() > self.most_work - self.most_work / 10;
            if is_full || !(has_paid || is_decisive) {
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
}
