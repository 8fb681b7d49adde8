//! Figures with their 95% confidence intervals.

use serde::Serialize;

/// The normal curve's 97.5th percentile.
pub const Z: f64 = 1.959_963_984_540_054;

#[derive(Debug, Clone, Copy, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn normal((value, standard_error): (f64, f64)) -> Self {
        Self { value, low: value - Z * standard_error, high: value + Z * standard_error }
    }

    /// Wilson's interval, which holds near 0 and 1 too. `worth` is the independent cases in a weight of 1.
    pub fn share(part: f64, whole: f64, worth: f64) -> Option<Self> {
        let (value, cases) = ((part / whole).clamp(0.0, 1.0), whole * worth);
        let middle = (value * cases + Z * Z / 2.0) / (cases + Z * Z);
        let half = Z * (value * (1.0 - value) * cases + Z * Z / 4.0).sqrt() / (cases + Z * Z);
        (whole > 0.0).then(|| Self { value, low: middle - half, high: middle + half }.within(0.0, 1.0))
    }

    pub fn within(self, least: f64, most: f64) -> Self {
        Self { low: self.low.max(least), high: self.high.min(most), ..self }
    }
}
