//! Fits ever richer models in every fold, and keeps each as a member of the final blend.

mod admit;
pub mod axes;
mod joins;
mod relevance;
mod screen;
mod steps;

use std::collections::BTreeMap;

use axes::Axes;

use super::Sample;
use super::cases::Cases;
use super::fit::Fit;
use super::fit::basis::KINDS;
use super::monotone::hold_to_trend;
use super::stack::{HeldOut, Member};

/// The ridge path starts where all predictors together have about this variance, and loosens by steps.
const FIRST_VARIANCE: f32 = 0.1;
/// With many times this number of cases, the tightest fits are of no use, and slow.
const PLENTY_OF_CASES: usize = 1000;
const LOOSENING: f32 = 4.0;
const LOOSENINGS: usize = 9;
/// The difference of two like numbers shows only in a loose fit. So where a pass is cheap, the path goes on until it
/// is this many nats worse than at its best, in case it turns as much better.
const PATIENCE: f64 = 3.0;
const CHEAP_PASS: usize = 1_000_000;
/// On that path, the variance of curves and of being unknown, beside that of lines.
const RIDGE_CURVED: f32 = 0.5;
const RIDGE_KNOWN: f32 = 0.5;
/// Each makes the fit sparser. More than these gain nothing.
const RESCALINGS: usize = 3;
const SHARPENINGS: usize = 4;
/// A stage that gains fewer held-out nats than this, or than this share of a nat a case, is the last of its kind.
const LEAST_GAIN: f64 = 1.0;
const LEAST_GAIN_PER_CASE: f64 = 3e-4;
/// Steps of work, of about a nanosecond each, for one stage's fit. The next stage goes on from where it stops.
const STAGE_WORK: usize = 150_000_000;
const FEWEST_STEPS: usize = 6;
const MOST_STEPS: usize = 40;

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
    /// The place of each screened term, by its predictors.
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
        search.loosen_while_it_pays(0.0);
        search.sharpen();
        search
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
        self.loosen_while_it_pays(if self.fit.pass_cost() < CHEAP_PASS { PATIENCE } else { 0.0 });
    }

    /// Leaves the fit at the best scales. It looks past a level stretch if `patience`, in nats, is above 0.
    fn loosen_while_it_pays(&mut self, patience: f64) {
        let scales = |fit: &Fit| fit.terms.iter().map(|term| term.scales.clone()).collect::<Vec<_>>();
        let (mut least, mut best) = (self.loss, scales(&self.fit));
        let mut kinds = KINDS;
        for _ in 0..LOOSENINGS {
            for scales in self.fit.terms[1..].iter_mut().flat_map(|term| &mut term.scales) {
                for scale in &mut scales[..kinds] {
                    *scale *= LOOSENING;
                }
            }
            self.solve();
            let gain = least - self.keep();
            if kinds < KINDS && gain < patience {
                // Past the level stretch a small gain is luck, and would give like predictors opposite signs.
                self.members.pop();
            } else if gain > 0.0 {
                (least, best) = (self.loss, scales(&self.fit));
            }
            if gain < self.least_gain() {
                if patience == 0.0 || gain < -patience {
                    break;
                }
                // Only lines, which come first, go on: curves would start to follow noise.
                kinds = 1;
            }
        }
        if self.loss != least {
            for (term, scales) in self.fit.terms.iter_mut().zip(best) {
                term.scales = scales;
            }
            self.solve();
            self.loss = least;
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
