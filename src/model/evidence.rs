//! The terms of a default model.

use super::position;
use super::predictor::{Predictor, check_cuts};
use crate::error::Fault;
use crate::recipe::Recipe;
use crate::text::quoted;

/// What the answers to one or a few predictors add to each outcome's log score, when all of them are known.
#[derive(Debug, Clone, PartialEq)]
pub struct EvidenceTerm {
    /// Those with levels come first. At most two have knots.
    pub parts: Vec<Part>,
    /// A row for each combination of levels and knots, with a figure for each outcome. The last part changes fastest.
    pub logs: Vec<f64>,
    pub stand_ins: Vec<StandIn>,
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

pub(super) fn resolve(recipe: &Recipe, predictors: &[Predictor]) -> Result<Option<Vec<EvidenceTerm>>, Fault> {
    let Some(entries) = &recipe.evidence else { return Ok(None) };
    let names: Vec<String> = predictors.iter().map(|predictor| predictor.name.clone()).collect();
    let mut terms = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        let keys = ["evidence", &index.to_string()];
        let (mut parts, mut rows, mut stand_ins) = (Vec::new(), 1, Vec::new());
        for name in entry.predictors.iter() {
            let (predictor, knots) = (position("predictor", name, &names, &keys)?, entry.knots.get(name).cloned());
            check_cuts(knots.as_deref().unwrap_or_default()).map_err(|message| Fault::new(&keys, message))?;
            rows *= knots.as_ref().map_or(predictors[predictor].levels.len(), Vec::len);
            parts.push(Part { predictor, knots });
        }
        if entry.logs.len() != rows {
            return Err(Fault::new(&keys, format!("the term on {} needs {rows} rows", quoted(&entry.predictors[0]))));
        }
        for (name, &extra) in entry.when_unknown.iter() {
            stand_ins.push(StandIn { unknown: position("predictor", name, &names, &keys)?, extra });
        }
        terms.push(EvidenceTerm { parts, logs: entry.logs.concat(), stand_ins });
    }
    Ok(Some(terms))
}
