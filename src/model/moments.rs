//! The statistics behind a normal curve, in a form that merges without losing precision.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A normal curve for each outcome.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the lists `mean:` and `sd:`")]
pub struct Curves {
    /// The number of cases behind each curve.
    #[serde(default)]
    pub cases: Vec<f64>,
    /// The means.
    pub mean: Vec<f64>,
    /// The sample standard deviations.
    pub sd: Vec<f64>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Moments {
    pub cases: f64,
    pub mean: f64,
    /// The sum of squared distances from the mean.
    pub squares: f64,
}

impl Moments {
    pub fn from_sd(cases: f64, mean: f64, sd: f64) -> Self {
        Self { cases, mean, squares: sd * sd * Self::degrees_of_freedom(cases) }
    }

    /// n − 1, except where small weights add up to less than two cases.
    pub fn degrees_of_freedom(cases: f64) -> f64 {
        (cases - 1.0).max(cases / 2.0)
    }

    pub fn sd(self) -> f64 {
        if self.cases > 0.0 { (self.squares / Self::degrees_of_freedom(self.cases)).sqrt() } else { 0.0 }
    }

    pub fn add(&mut self, value: f64, weight: f64) {
        self.merge(Self { cases: weight, mean: value, squares: 0.0 });
    }

    pub fn merge(&mut self, other: Self) {
        if self.cases == 0.0 {
            *self = other;
        } else if other.cases > 0.0 {
            let (gap, share) = (other.mean - self.mean, other.cases / (self.cases + other.cases));
            self.squares += other.squares + gap * gap * self.cases * share;
            self.mean += gap * share;
            self.cases += other.cases;
        }
    }
}

impl Curves {
    pub fn new(by_outcome: &[Moments]) -> Self {
        Self {
            cases: by_outcome.iter().map(|moments| moments.cases).collect(),
            mean: by_outcome.iter().map(|moments| moments.mean).collect(),
            sd: by_outcome.iter().map(|moments| moments.sd()).collect(),
        }
    }

    /// Typed curves have no cases, and are taken at their word.
    pub fn moments(&self) -> Vec<Moments> {
        const TRUSTED: f64 = 1000.0;
        let cases = |outcome: usize| self.cases.get(outcome).copied().unwrap_or(TRUSTED);
        (0..self.mean.len())
            .map(|outcome| Moments::from_sd(cases(outcome), self.mean[outcome], self.sd[outcome]))
            .collect()
    }
}
