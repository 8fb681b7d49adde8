//! Predictors that are counted together.

use super::predictor::Predictor;
use crate::text::quoted;

#[derive(Clone)]
pub struct Join {
    /// Positions among the model's predictors.
    pub parts: Vec<usize>,
    /// A level of each part, with the counts of each outcome, in the order of the levels.
    pub patterns: Vec<(Vec<u32>, Vec<f64>)>,
}

impl Join {
    /// Checks that these predictors can be joined, and marks them as joined.
    pub fn check_parts(parts: &[usize], predictors: &[Predictor], is_joined: &mut [bool]) -> Result<(), String> {
        for &part in parts {
            let name = quoted(&predictors[part].field);
            if std::mem::replace(&mut is_joined[part], true) {
                return Err(format!("{name} is joined twice, which would count its evidence twice"));
            }
            if predictors[part].counts().is_none() {
                return Err(format!("{name} has no counts, so it cannot be joined. A number in a join needs bins"));
            }
        }
        if parts.len() < 2 { Err("a join needs two or more predictors".to_owned()) } else { Ok(()) }
    }

    /// How many combinations of levels there are. It can be past any integer.
    pub fn combinations(&self, predictors: &[Predictor]) -> f64 {
        self.parts.iter().map(|&part| predictors[part].levels().len() as f64).product()
    }

    pub(super) fn has_zero(&self, predictors: &[Predictor]) -> bool {
        (self.patterns.len() as f64) < self.combinations(predictors)
            || self.patterns.iter().any(|(_, counts)| counts.contains(&0.0))
    }

    /// With case weights, a pattern of one outcome and fractional weight is taken for one case too.
    pub(super) fn is_mostly_single_cases(&self) -> bool {
        let is_single = |counts: &[f64]| {
            let cases: f64 = counts.iter().sum();
            counts.contains(&cases) && (cases == 1.0 || cases.fract() != 0.0)
        };
        2 * self.patterns.iter().filter(|(_, counts)| is_single(counts)).count() > self.patterns.len()
    }
}
