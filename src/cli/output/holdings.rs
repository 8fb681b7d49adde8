//! Which cases a fitted file holds.

use serde::Deserialize;

use crate::model::CountedTable;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Holdings {
    outcome: Option<String>,
    outcomes: Vec<String>,
    totals: Vec<f64>,
    sources: Vec<CountedTable>,
    merged: bool,
}

impl Holdings {
    fn of(text: &str) -> Self {
        let top = text.split("\npredictors:").next().unwrap_or_default();
        serde_yaml::from_str(top).unwrap_or_default()
    }

    fn cases_of(&self, outcome: &String) -> f64 {
        self.outcomes.iter().zip(&self.totals).find(|(own, _)| *own == outcome).map_or(0.0, |(_, &cases)| cases)
    }
}

/// Whether one unedited fitted file holds cases that no one fit gives again, and that another lacks.
pub fn would_lose_cases(old: &str, new: &str) -> bool {
    let (old, new) = (Holdings::of(old), Holdings::of(new));
    if old.sources.is_empty() {
        // A file of format 1 does not say whether it was merged. A refit has at least as many cases.
        return old.outcome.is_some()
            && old.outcomes.iter().any(|outcome| new.cases_of(outcome) < old.cases_of(outcome));
    }
    old.merged && !old.sources.iter().all(|table| new.sources.contains(table))
}
