//! Which cases are held out together.

use super::near_copies::join_near_copies;
use super::rarity::Rarity;
use super::worth::Worth;
use crate::learn::Sample;
use crate::learn::random::{Random, hash};

/// The part of one row that falls in one fold.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Share {
    pub row: usize,
    pub fold: u32,
    pub weight: f64,
    /// Its part of the row's copies, and at least 1.
    pub copies: u32,
    /// The independent cases that it stands for, and at least 1.
    pub cases: f64,
    /// Its group, once near copies are joined. The shares of a split row are different people, so each has its own.
    pub group: u32,
}

/// Deals a sample into `count` folds, in the order of its rows. Groups, copies, near copies and a survey's weight stay
/// whole. A row that stands for several independent cases is split as those cases would have been.
pub fn deal(sample: &Sample, count: usize, seed: u64) -> Vec<Share> {
    deal_with_unit(sample, count, seed).0
}

/// Also gives the weight that holds as much evidence as one independent case.
pub fn deal_with_unit(sample: &Sample, count: usize, seed: u64) -> (Vec<Share>, f64) {
    let rarity = Rarity::new(sample);
    let groups = join_near_copies(sample, &rarity);
    let worth = Worth::new(sample, &rarity, &groups);
    let case_weights: Vec<f64> =
        sample.weights.iter().zip(&worth.cases).map(|(weight, cases)| weight / cases).collect();
    let first_folds = folds(sample.labels, &case_weights, &groups, count, seed);
    let mut random = Random::new(seed);
    let mut shares = Vec::new();
    for (row, &all) in worth.cases.iter().enumerate() {
        // One case goes where it evens the outcomes out. Dealing the rest evenly too would make each fold a copy of
        // the others, so that noise would seem to predict itself.
        let mut left = all - 1.0;
        for fold in 0..count as u32 {
            let drawn = random.binomial(left, 1.0 / f64::from(count as u32 - fold));
            left -= drawn;
            let is_first = fold == first_folds[row];
            let cases = drawn + f64::from(is_first);
            if cases > 0.0 {
                let copies = (cases / all * f64::from(sample.copies[row])).round().max(1.0) as u32;
                let group = if is_first { groups[row] } else { (groups.len() + shares.len()) as u32 };
                shares.push(Share { row, fold, weight: cases * case_weights[row], copies, cases, group });
            }
        }
    }
    (shares, worth.unit)
}

/// Each row's fold. A group stays whole, and each outcome's weight is spread as evenly as that allows.
fn folds(labels: &[u32], weights: &[f64], groups: &[u32], count: usize, seed: u64) -> Vec<u32> {
    let mut order: Vec<usize> = (0..labels.len()).collect();
    order.sort_by_cached_key(|&row| (hash(seed, groups[row].into()), groups[row]));
    let mut members: Vec<&[usize]> = order.chunk_by(|&a, &b| groups[a] == groups[b]).collect();
    // Large groups go first, so that small ones can fill the gaps.
    members.sort_by_key(|rows| std::cmp::Reverse(rows.len().ilog2()));

    let outcomes = labels.iter().max().map_or(0, |&last| last as usize + 1);
    let mut by_outcome = vec![vec![0.0; outcomes]; count];
    let mut sizes = vec![0; count];
    let mut folds = vec![0; labels.len()];
    for rows in members {
        let crowding = |fold: usize| rows.iter().map(|&row| by_outcome[fold][labels[row] as usize]).sum::<f64>();
        let emptiest = (0..count).min_by(|&a, &b| crowding(a).total_cmp(&crowding(b)).then(sizes[a].cmp(&sizes[b])));
        let fold = emptiest.unwrap_or_default();
        for &row in rows {
            by_outcome[fold][labels[row] as usize] += weights[row];
            folds[row] = fold as u32;
        }
        sizes[fold] += rows.len();
    }
    folds
}
