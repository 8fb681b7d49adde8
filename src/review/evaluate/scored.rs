//! Posteriors beside the outcomes that came true.

use foldhash::HashMap;

use crate::fit::LEAST_POSTERIOR;

/// What is known of one held-out case, whichever model scores it.
#[derive(Clone, Copy)]
pub struct Truth {
    pub outcome: usize,
    pub weight: f64,
    /// The independent cases that it stands for. A survey's weight adds none.
    pub independent: f64,
    /// The same for the rows of one person or thing.
    pub group: Option<u64>,
    pub subgroup: u32,
}

pub struct Scored<'a> {
    pub truths: &'a [Truth],
    /// A row for each case. It is all 0 where no outcome was possible.
    pub posteriors: &'a [f64],
    pub outcomes: usize,
    pub total: f64,
    /// What a weight of 1 is worth in independent cases.
    pub worth: f64,
}

impl<'a> Scored<'a> {
    pub fn new(truths: &'a [Truth], posteriors: &'a [f64], outcomes: usize) -> Self {
        let total = truths.iter().map(|truth| truth.weight).sum();
        Self { truths, posteriors, outcomes, total, worth: independent_cases(truths) / total }
    }

    pub fn rows(&self) -> impl Iterator<Item = (&'a Truth, &'a [f64])> + Clone + use<'a> {
        self.truths.iter().zip(self.posteriors.chunks(self.outcomes))
    }

    pub fn losses(&self) -> impl Iterator<Item = f64> + Clone + use<'a> {
        self.rows().map(|(truth, row)| -libm::log(row[truth.outcome].max(LEAST_POSTERIOR)))
    }

    /// The mean of a figure for each case, and its standard error.
    pub fn mean(&self, figures: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
        let weighted = figures.zip(self.truths.iter().map(|truth| truth.weight / self.total));
        let mean: f64 = weighted.clone().map(|(figure, share)| figure * share).sum();
        let variance: f64 = weighted.map(|(figure, share)| (figure - mean).powi(2) * share).sum();
        (mean, (variance / (self.total * self.worth)).sqrt())
    }
}

/// Kish's effective number, in which one person's rows are one case. That errs towards wide intervals.
fn independent_cases(truths: &[Truth]) -> f64 {
    let (mut groups, mut sizes, mut squares) = (HashMap::default(), Vec::<(f64, f64)>::new(), 0.0);
    for truth in truths {
        let position = truth.group.map_or(sizes.len(), |group| *groups.entry(group).or_insert(sizes.len()));
        match sizes.get_mut(position) {
            Some((weight, _)) => *weight += truth.weight,
            None => sizes.push((truth.weight, truth.independent)),
        }
    }
    for (weight, independent) in &sizes {
        squares += weight * weight / independent;
    }
    sizes.iter().map(|(weight, _)| weight).sum::<f64>().powi(2) / squares
}

/// Marks the rows in which no outcome was possible, which scoring gives as NaN.
pub fn zero_impossible(posteriors: &mut [f64]) {
    for posterior in posteriors.iter_mut().filter(|posterior| posterior.is_nan()) {
        *posterior = 0.0;
    }
}
