//! Chooses the edges of bins.

use crate::fit::count::survey::Histogram;
use crate::fit::count::survey::counts::table_of_cases;
use crate::model::column_sums;

/// More bins than this make a table that nobody reads.
const MOST_SUPERVISED_BINS: usize = 16;
/// Where no cut passes the test, the best is taken anyway, among those that leave each side this share.
const FALLBACK_SHARE: f64 = 0.2;
/// A rounder cut is preferred if it loses no more log likelihood than this.
const ROUNDING_LOSS: f64 = 0.5;

/// Counts of each outcome, for numbers in rising order. Boundary `i` lies after bucket `i`.
pub struct Buckets {
    /// Each bucket's greatest number.
    pub edges: Vec<f64>,
    pub counts: Vec<Vec<f64>>,
    /// Whether each bucket is that one number, so that a cut may lie anywhere between two.
    pub is_exact: bool,
}

struct Split {
    range: std::ops::Range<usize>,
    boundary: usize,
    gain: f64,
    is_worth_it: bool,
}

impl Buckets {
    /// For a histogram whose outcomes each have one spelling.
    pub fn new(histogram: &Histogram, outcomes: usize) -> Self {
        let (edges, weights) = histogram.buckets();
        Self { counts: table_of_cases(edges.len(), outcomes, weights), edges, is_exact: histogram.is_exact() }
    }

    pub fn scaled(&self, scale: f64) -> Self {
        let counts = self.counts.iter().map(|row| row.iter().map(|count| count * scale).collect()).collect();
        Self { counts, edges: self.edges.clone(), is_exact: self.is_exact }
    }

    /// Boundaries by the minimum description length test of Fayyad and Irani, best first.
    /// Says too whether any passed the test.
    pub fn supervised(&self) -> (Vec<usize>, bool) {
        let all = 0..self.counts.len();
        let (mut open, mut boundaries): (Vec<Split>, Vec<usize>) =
            (self.best_split(all.clone(), 0.0).into_iter().collect(), Vec::new());
        while boundaries.len() + 1 < MOST_SUPERVISED_BINS {
            open.retain(|split| split.is_worth_it);
            open.sort_by(|a, b| a.gain.total_cmp(&b.gain));
            let Some(Split { range, boundary, .. }) = open.pop() else { break };
            boundaries.push(boundary);
            open.extend(
                [range.start..boundary + 1, boundary + 1..range.end]
                    .into_iter()
                    .filter_map(|side| self.best_split(side, 0.0)),
            );
        }
        if !boundaries.is_empty() {
            return (boundaries, true);
        }
        let fallback = self.best_split(all.clone(), FALLBACK_SHARE).or_else(|| self.best_split(all, 0.0));
        (fallback.map(|split| split.boundary).into_iter().collect(), false)
    }

    fn best_split(&self, range: std::ops::Range<usize>, least_share: f64) -> Option<Split> {
        let rows = &self.counts[range.clone()];
        let all = column_sums(rows);
        let (cases, whole) = (all.iter().sum::<f64>(), Side::of(all.iter().copied()));
        let (mut below, mut candidates) = (vec![0.0; all.len()], Vec::new());
        for (boundary, row) in range.clone().zip(&rows[..rows.len().checked_sub(1)?]) {
            below.iter_mut().zip(row).for_each(|(sum, count)| *sum += count);
            let sides =
                [Side::of(below.iter().copied()), Side::of(all.iter().zip(&below).map(|(all, below)| all - below))];
            if sides.iter().all(|side| side.cases >= least_share * cases) {
                candidates.push((boundary, whole.information - sides[0].information - sides[1].information, sides));
            }
        }
        let (_, gain, sides) = *candidates.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let spared = whole.variety() - sides[0].variety() - sides[1].variety();
        let cost = libm::log((cases - 1.0).max(1.0))
            + (whole.outcomes * libm::log(3.0) + libm::log1p(-2.0 / libm::pow(3.0, whole.outcomes)))
            - spared;
        let near_best = candidates
            .iter()
            .filter(|candidate| candidate.1 >= gain - (ROUNDING_LOSS + gain / 1000.0).min(gain / 5.0) - 1e-9);
        let roundest = near_best
            .map(|&(boundary, gain, _)| (self.cut(boundary).0, gain, boundary))
            .max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        Some(Split { range, boundary: roundest.2, gain, is_worth_it: gain > cost && whole.outcomes > 1.0 })
    }

    /// Boundaries that part the cases about evenly. A very common value gets a bin to itself.
    pub fn quantiles(&self, bins: usize) -> Vec<usize> {
        let below: Vec<f64> = self
            .counts
            .iter()
            .scan(0.0, |sum, row| Some(*sum + row.iter().sum::<f64>()).inspect(|&total| *sum = total))
            .collect();
        let Some((&cases, below)) = below.split_last() else { return Vec::new() };
        let (mut boundaries, mut start) = (Vec::new(), 0);
        for bins_left in (2..=bins).rev() {
            let taken = if start == 0 { 0.0 } else { below[start - 1] };
            let size = (cases - taken) / bins_left as f64;
            let miss = |boundary: usize| (below[boundary] - taken - size).abs();
            let Some(least) = (start..below.len()).map(miss).reduce(f64::min) else { break };
            let near = (start..below.len()).filter(|&boundary| miss(boundary) <= least.max(size / 20.0));
            let roundest = near
                .map(|boundary| (self.cut(boundary).0, boundary))
                .max_by(|a, b| a.0.cmp(&b.0).then(miss(b.1).total_cmp(&miss(a.1))));
            boundaries.extend(roundest.map(|(_, boundary)| boundary));
            start = boundaries.last().map_or(0, |last| last + 1);
        }
        boundaries
    }

    /// The cuts at some boundaries, in order.
    pub fn cuts(&self, boundaries: &[usize]) -> Vec<f64> {
        let mut cuts: Vec<f64> = boundaries.iter().map(|&boundary| self.cut(boundary).1).collect();
        cuts.sort_by(f64::total_cmp);
        cuts.dedup();
        cuts
    }

    /// The roundest number that makes a boundary, and how round it is.
    fn cut(&self, boundary: usize) -> (i32, f64) {
        let (low, high) = (self.edges[boundary], self.edges[boundary + 1]);
        let gap = high - low;
        let above = |size: f64| 2 * (libm::log10(size.min(1e300)).floor() as i32 + 1);
        let top = above(low.abs().max(high.abs()));
        // Nothing is rounder than the column is wide, so that a shift by a round number moves no cut.
        let roundest = above(self.edges[self.edges.len() - 1] - self.edges[0]);
        let mut roundness = (top - 32..=if (low..high).contains(&0.0) { roundest } else { top.min(roundest) }).rev();
        let step = |roundness: i32| {
            libm::pow(10.0, f64::from(roundness.div_euclid(2))) * if roundness.rem_euclid(2) == 1 { 5.0 } else { 1.0 }
        };
        let nearest = |value: f64, roundness: i32| {
            let multiple = (value / step(roundness)).round() as i64 * if roundness.rem_euclid(2) == 1 { 5 } else { 1 };
            format!("{multiple}e{}", roundness.div_euclid(2)).parse::<f64>().unwrap_or(low)
        };
        let is_multiple = |roundness: i32| {
            let off = (low - (low / step(roundness)).round() * step(roundness)).abs();
            off < 1e-4 * gap.min(step(roundness)) && (low == 0.0 || off < low.abs())
        };
        let own_roundness = || roundness.clone().find(|&roundness| is_multiple(roundness)).unwrap_or(top - 33);
        if !self.is_exact || !gap.is_finite() || gap < 1e-13 * high.abs() {
            return (own_roundness(), low);
        }
        // Between neighbours such as 42 and 43, "up to 42" reads better than "up to 42.5".
        let is_one_unit = gap < 1.01
            && (libm::log10(gap) - libm::log10(gap).round()).abs() < 1e-4
            && is_multiple(2 * libm::log10(gap).round() as i32);
        let as_neighbour = is_one_unit.then(own_roundness);
        if let Some(own) = as_neighbour.filter(|&own| nearest(low, own) == low) {
            return (own, low);
        }
        let is_inside = |roundness: i32| {
            ((low / step(roundness) + gap / step(roundness) / 2.0).round() * step(roundness) - low - gap / 2.0).abs()
                <= 0.3001 * gap
        };
        let inside = roundness
            .find(|&roundness| is_inside(roundness))
            .map(|roundness| (roundness, nearest(low + gap / 2.0, roundness)));
        inside
            .filter(|&(_, cut)| low <= cut && cut < high)
            .map_or((top - 33, low), |(roundness, cut)| (as_neighbour.unwrap_or(roundness), cut))
    }
}

/// The cases on one side of a cut.
#[derive(Clone, Copy)]
struct Side {
    cases: f64,
    /// The number of outcomes that occur.
    outcomes: f64,
    /// The entropy of the outcomes times the cases, in nats.
    information: f64,
}

impl Side {
    fn of(counts: impl Iterator<Item = f64>) -> Self {
        let mut side = Self { cases: 0.0, outcomes: 0.0, information: 0.0 };
        for count in counts.filter(|&count| count > 1e-9) {
            side = Self {
                cases: side.cases + count,
                outcomes: side.outcomes + 1.0,
                information: side.information - count * libm::log(count),
            };
        }
        Self { information: side.information + side.cases * libm::log(side.cases.max(1e-9)), ..side }
    }

    fn variety(self) -> f64 {
        self.outcomes * self.information / self.cases.max(1e-9)
    }
}
