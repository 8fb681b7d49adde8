//! What a weight or a repeated row is worth: many cases, or one case that counts for more.

use super::rarity::Rarity;
use crate::learn::Sample;

/// A row this much rarer, in nats, than one in the table's length does not come twice by chance.
const RARE_MARGIN: f32 = 2.5;
/// With fewer rows, round or large weights are no sign of copying or of a survey.
const FEWEST_TELLING_ROWS: usize = 40;

pub struct Worth {
    /// The weight that holds as much evidence as one independent case.
    pub unit: f64,
    /// The independent cases in each row: a whole number, and at least 1.
    pub cases: Vec<f64>,
}

impl Worth {
    pub fn new(sample: &Sample, rarity: &Rarity, groups: &[u32]) -> Self {
        let (weights, rows) = (sample.weights, sample.weights.len());
        let copies: Vec<f64> = sample.copies.iter().map(|&copies| f64::from(copies)).collect();
        let is_weighted = weights != copies;
        let listed: f64 = copies.iter().sum();
        let is_whole = weights.iter().all(|weight| weight.fract() == 0.0);
        // A table of frequencies lists each pattern once or, with columns left out, equally often. A survey lists people.
        let most_copies = sample.copies.iter().max();
        let is_even = 2 * sample.copies.iter().filter(|&copies| Some(copies) == most_copies).count() > rows;
        let is_survey = is_weighted && (!is_whole || (!is_even && listed >= FEWEST_TELLING_ROWS as f64));

        let mut worth = if are_rows_rare(weights, rarity) {
            let cases = vec![1.0; rows];
            let unit = if is_weighted { survey_unit(weights, &cases) } else { listed / rows as f64 };
            Self { unit, cases }
        } else if is_survey {
            Self { unit: survey_unit(weights, &copies), cases: copies }
        } else {
            let unit =
                if rows >= FEWEST_TELLING_ROWS { weights.iter().copied().fold(0.0, common_divisor) } else { 1.0 };
            Self { unit, cases: weights.iter().map(|weight| (weight / unit).round().max(1.0)).collect() }
        };

        let sizes = super::group_sizes(groups);
        for (cases, &group) in worth.cases.iter_mut().zip(groups) {
            if sizes[group as usize] > 1 {
                *cases = 1.0;
            }
        }
        worth
    }
}

/// Whether most of the weight beyond one case a row lies on rows that chance would not repeat.
fn are_rows_rare(weights: &[f64], rarity: &Rarity) -> bool {
    let limit = libm::logf(weights.len() as f32) + RARE_MARGIN;
    let (mut rare, mut common) = (0.0, 0.0);
    for (row, weight) in weights.iter().enumerate() {
        if rarity.of_row(row) > limit {
            rare += (weight - 1.0).abs();
        } else {
            common += (weight - 1.0).abs();
        }
    }
    rare > common
}

/// The unit that gives Kish's effective sample size.
fn survey_unit(weights: &[f64], cases: &[f64]) -> f64 {
    let total: f64 = weights.iter().sum();
    weights.iter().zip(cases).map(|(weight, cases)| weight / total * weight / cases).sum()
}

fn common_divisor(a: f64, b: f64) -> f64 {
    if b == 0.0 { a } else { common_divisor(b, a % b) }
}
