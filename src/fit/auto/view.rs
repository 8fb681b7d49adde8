//! The ways in which a term may see a predictor: its own levels, or its bins in coarser groups.

use crate::fit::Cases;
use crate::fit::count::cuts::Buckets;
use crate::model::{Model, bin_of};

/// The bins of a numeric predictor: narrow enough that every view can be made by grouping them.
pub fn fine_boundaries(buckets: &Buckets) -> Vec<usize> {
    let cases: f64 = buckets.counts.iter().flatten().sum();
    let bins = if cases < 300.0 {
        8
    } else if cases < 3000.0 {
        12
    } else {
        16
    };
    [buckets.supervised().0, buckets.quantiles(bins)].concat()
}

pub struct View {
    pub predictor: usize,
    /// The coarser edges, for a number.
    pub cuts: Option<Vec<f64>>,
    pub size: usize,
    /// Whether this is how naive Bayes would see the predictor.
    pub is_main: bool,
    /// The position of each case that is counted, and of each that is judged. Unknown is `UNKNOWN`.
    pub counted: Vec<u32>,
    pub judged: Vec<u32>,
}

/// So large that any row made with it is past the end of its table.
pub const UNKNOWN: u32 = u32::MAX;

impl View {
    pub fn all(naive: &Model, counted: &Cases, judged: &Cases) -> Vec<Self> {
        let mut views = Vec::new();
        for (index, predictor) in naive
            .statistics
            .predictors
            .iter()
            .enumerate()
            .filter(|&(index, _)| naive.statistics.predictors[index].is_counted())
        {
            let Some(counts) = predictor.counts().filter(|counts| counts.len() > 1) else { continue };
            let mut add = |cuts: Option<Vec<f64>>, groups: Vec<u32>, is_main: bool| {
                let positions = |cases: &Cases| {
                    cases.batch.columns[index]
                        .slots
                        .iter()
                        .map(|&slot| groups.get(slot as usize).copied().unwrap_or(UNKNOWN))
                        .collect()
                };
                let size = groups.last().map_or(0, |&last| last as usize + 1);
                views.push(Self {
                    predictor: index,
                    cuts,
                    size,
                    is_main,
                    counted: positions(counted),
                    judged: positions(judged),
                });
            };
            let Some(fine) = predictor.cuts() else {
                add(None, (0..counts.len() as u32).collect(), true);
                continue;
            };
            let buckets = Buckets {
                edges: fine.iter().copied().chain([fine[fine.len() - 1] + 1.0]).collect(),
                counts: counts.to_vec(),
                is_exact: false,
            };
            let (supervised, _) = buckets.supervised();
            let first = |count: usize| supervised[..count.min(supervised.len())].to_vec();
            let choices = [
                supervised.clone(),
                first(1),
                first(3),
                buckets.quantiles(3),
                buckets.quantiles(6),
                (0..fine.len()).collect(),
            ];
            let distinct: indexmap::IndexSet<Vec<u64>> = choices
                .iter()
                .map(|boundaries| buckets.cuts(boundaries).into_iter().map(f64::to_bits).collect())
                .collect();
            for (rank, cuts) in distinct.into_iter().enumerate().filter(|(_, cuts)| !cuts.is_empty()) {
                let cuts: Vec<f64> = cuts.into_iter().map(f64::from_bits).collect();
                let groups = fine.iter().chain(&[f64::INFINITY]).map(|&edge| bin_of(&cuts, edge) as u32).collect();
                add(Some(cuts), groups, rank == 0);
            }
        }
        views
    }
}
