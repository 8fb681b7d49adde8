//! The cases that are learnt from: each with a fold, and a weight in independent cases.

mod folds;
mod near_copies;
mod rarity;
mod worth;

use folds::deal_with_unit;
pub use folds::{Share, deal};
pub use rarity::sort_key;

use super::Sample;
use super::random::Random;

const FOLDS: usize = 8;
/// Cases times predictors times scores, up to which every fold gets a model, and then up to which four do.
const MOST_WORK_FOR_EIGHT: usize = 300_000;
const MOST_WORK_FOR_FOUR: usize = 1_000_000;
/// Cases times lanes. Several arrays have this size.
const MOST_SCORES: usize = 7_000_000;
/// Cases times lanes times predictors, unless that leaves fewer cases of each outcome than `FEWEST_KEPT`.
const MOST_WORK: usize = 60_000_000;
const FEWEST_KEPT: usize = 100;
/// No figure may rest on fewer people.
const FEWEST_PEOPLE: u32 = 3;

/// The models of all folds are fitted at once, side by side in memory, since one pass over the cases serves them all.
/// A row of lanes holds the first score of every fold, then the second, and so on.
#[derive(Clone, Copy)]
pub struct Lanes {
    /// 8, 4, or 1 where a single held-out part is large enough.
    pub folds: usize,
    /// One for each outcome or, with two outcomes, the log odds of the second.
    pub scores: usize,
    /// Their product, padded to whole vectors of four.
    pub width: usize,
}

impl Lanes {
    /// From rows of lanes to rows of scores.
    pub fn mean_of_folds(&self, rows: &[f32]) -> Vec<f32> {
        let scores = rows.chunks(self.width).flat_map(|row| row.chunks(self.folds).take(self.scores));
        scores.map(|folds| folds.iter().sum::<f32>() / self.folds as f32).collect()
    }
}

pub struct Cases {
    /// Each case's row in the sample.
    pub rows: Vec<usize>,
    /// Positions in `outcomes`.
    pub labels: Vec<usize>,
    pub weights: Vec<f32>,
    /// The fold whose model does not see the case. From `lanes.folds` up, every model sees it.
    pub folds: Vec<usize>,
    pub groups: Vec<u32>,
    /// The design effect of people's outcomes being repeated over their rows. Weights are already divided by it.
    pub repetition: f64,
    /// How many different people each case is known to stand for.
    people: Vec<u32>,
    /// The sample's outcomes that have cases, and their shares.
    pub outcomes: Vec<usize>,
    pub priors: Vec<f64>,
    pub lanes: Lanes,
    pub threads: Option<usize>,
}

impl Cases {
    /// `None` unless two outcomes have cases.
    pub fn new(sample: &Sample, threads: Option<usize>) -> Option<Self> {
        let shares = sample.outcome_shares();
        let outcomes: Vec<usize> = (0..sample.outcomes).filter(|&outcome| shares[outcome] > 0.0).collect();
        if outcomes.len() < 2 {
            return None;
        }
        let scores = if outcomes.len() == 2 { 1 } else { outcomes.len() };
        let work = sample.labels.len().saturating_mul(sample.columns.len().max(FOLDS) * scores);
        let folds = match work {
            ..=MOST_WORK_FOR_EIGHT => FOLDS,
            // Four lanes cost no more than one.
            _ if work <= MOST_WORK_FOR_FOUR || scores == 1 => 4,
            _ => 1,
        };
        let lanes = Lanes { folds, scores, width: (folds * scores).next_multiple_of(4) };

        let (mut dealt, unit) = deal_with_unit(sample, if folds == 1 { FOLDS } else { folds }, 0);
        let affordable = (MOST_WORK / (lanes.width * sample.columns.len().max(1))).max(FEWEST_KEPT * outcomes.len());
        thin(&mut dealt, sample, affordable.min(MOST_SCORES / lanes.width));
        let label = |share: &Share| outcomes.partition_point(|&outcome| outcome < sample.labels[share.row] as usize);
        let repetition = repetition(&dealt, sample, &shares);
        let unit = unit * repetition;
        Some(Self {
            repetition,
            rows: dealt.iter().map(|share| share.row).collect(),
            labels: dealt.iter().map(label).collect(),
            weights: dealt.iter().map(|share| (share.weight / unit).min(1e12) as f32).collect(),
            folds: dealt.iter().map(|share| share.fold as usize).collect(),
            groups: dealt.iter().map(|share| share.group).collect(),
            people: dealt.iter().map(|share| share.cases as u32).collect(),
            priors: outcomes.iter().map(|&outcome| shares[outcome]).collect(),
            outcomes,
            lanes,
            threads,
        })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn total_weight(&self) -> f64 {
        self.weights.iter().map(|&weight| f64::from(weight)).sum()
    }

    /// The scores of a case with no evidence.
    pub fn prior_scores(&self) -> Vec<f64> {
        match self.priors[..] {
            [first, second] => vec![libm::log(second / first)],
            _ => self.priors.iter().map(|&prior| libm::log(prior)).collect(),
        }
    }

    /// The threads worth starting for a job of so many steps.
    pub fn threads_for(&self, steps: usize) -> Option<usize> {
        const FEWEST_SHARED_STEPS: usize = 400_000;
        if steps < FEWEST_SHARED_STEPS { Some(1) } else { self.threads }
    }
}

/// How many times over the rows of one person count their outcome. Larger groups are places, and do not count.
fn repetition(shares: &[Share], sample: &Sample, priors: &[f64]) -> f64 {
    let mut grouped: Vec<&Share> = shares.iter().collect();
    grouped.sort_by_key(|share| share.group);
    let label = |share: &Share| sample.labels[share.row] as usize;
    let chance: f64 = priors.iter().map(|prior| prior * prior).sum();
    // The product of two cases' residuals, summed over the outcomes.
    let product = |a: &Share, b: &Share| {
        a.weight * b.weight * (f64::from(label(a) == label(b)) - priors[label(a)] - priors[label(b)] + chance)
    };
    let (mut alone, mut together) = (0.0, 0.0);
    for group in grouped.chunk_by(|a, b| a.group == b.group) {
        for (index, share) in group.iter().enumerate() {
            alone += product(share, share);
            if group.len() <= near_copies::MOST_ROWS {
                together += group[..index].iter().map(|other| 2.0 * product(share, other)).sum::<f64>();
            }
        }
    }
    (1.0 + together / alone).max(1.0)
}

/// The rows in each group, where a group is named by one of its rows.
fn group_sizes(groups: &[u32]) -> Vec<usize> {
    let mut sizes = vec![0; groups.len()];
    for &group in groups {
        sizes[group as usize] += 1;
    }
    sizes
}

/// Keeps about `room` shares, by thinning the commonest outcomes. Those that stay are weighted to make up for it.
fn thin(shares: &mut Vec<Share>, sample: &Sample, room: usize) {
    if shares.len() <= room {
        return;
    }
    let mut counts = vec![0; sample.outcomes];
    for share in shares.iter() {
        counts[sample.labels[share.row] as usize] += 1;
    }
    let mut quota = room;
    while quota > 1 && counts.iter().map(|&count| quota.min(count)).sum::<usize>() > room {
        quota -= quota.div_ceil(20);
    }
    let overall = room as f64 / shares.len() as f64;
    let mut random = Random::new(1);
    shares.retain_mut(|share| {
        let chance = (quota as f64 / counts[sample.labels[share.row] as usize] as f64).min(1.0);
        share.weight *= overall / chance;
        random.uniform() < chance
    });
}

/// Counts the different people behind a figure, as far as there are enough.
#[derive(Clone, Copy, Default)]
pub struct Witnesses {
    groups: [Option<u32>; FEWEST_PEOPLE as usize],
    people: u32,
}

impl Witnesses {
    pub fn add(&mut self, cases: &Cases, case: usize) {
        let group = Some(cases.groups[case]);
        if !self.are_enough() && !self.groups.contains(&group) {
            self.groups[self.people as usize] = group;
            self.people += cases.people[case].clamp(1, FEWEST_PEOPLE);
        }
    }

    pub fn are_enough(&self) -> bool {
        self.people >= FEWEST_PEOPLE
    }
}
