//! The terms of a default model.

/// What the answers to one or a few predictors add to each outcome's log score, when all of them are known.
#[derive(Debug, Clone, PartialEq)]
pub struct EvidenceTerm {
    /// Those with levels come first. At most two have knots.
    pub parts: Vec<Part>,
    /// A row for each combination of levels and knots, with a figure for each outcome. The last part changes fastest.
    pub logs: Vec<f64>,
    pub stand_ins: Vec<StandIn>,
}

impl EvidenceTerm {
    pub fn predictors(&self) -> Vec<usize> {
        self.parts.iter().map(|part| part.predictor).collect()
    }
}

/// One predictor in a term.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    pub predictor: usize,
    /// For a number, two or more rising values, with straight lines between. With none, its levels or bins are used.
    pub knots: Option<Vec<f64>>,
}

/// Evidence is shared among predictors that say the same thing, so a term counts for more or less when another
/// predictor is unknown. Its gain is 1 plus the `extra` of each that is, and never below 0.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StandIn {
    pub unknown: usize,
    pub extra: f64,
}
