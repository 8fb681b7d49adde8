//! The `auto` models of format 1: a weight on the evidence of each table of counts, and of each curve.

use std::fmt::Write;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::check::{self, check_cuts, check_row};
use super::lookup::position;
use super::moments::{Curves, Moments};
use super::predictor::Predictor;
use super::scale::bin_of;
use crate::error::Fault;
use crate::settings::{Entries, List};
use crate::text::{quoted, seal};

/// Nothing changes such a model, so it keeps the keys that it was read from.
#[derive(Clone)]
pub struct Weighted {
    pub keys: WeightedKeys,
    pub terms: Vec<WeightedTerm>,
}

/// What `kind: auto` learnt, in format 1.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WeightedKeys {
    /// A hash of the counts that the weights were learnt with.
    pub counts_hash: String,
    /// The terms. Each adds its weight times its evidence, when all its predictors are known.
    pub terms: Vec<WeightedEntry>,
}

/// One weighted piece of evidence.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct WeightedEntry {
    /// One predictor, for its own evidence; or several, for what they show together beyond that.
    pub predictors: List,
    /// How much the term counts. Naive Bayes gives each predictor 1.
    pub weight: f64,
    /// For numeric predictors, the edges of the coarser bins that this term uses.
    pub cuts: Entries<Vec<f64>>,
    /// The counts of each combination of levels or bins. The last predictor changes fastest.
    pub counts: Vec<Vec<f64>>,
    /// In place of counts: the first predictor's curve, about a line in the second if there is one.
    pub gaussian: Option<Curves>,
    /// The slope of that line, for each outcome.
    pub slope: Vec<f64>,
}

#[derive(Clone)]
pub struct WeightedTerm {
    /// Positions among the model's predictors.
    pub parts: Vec<usize>,
    pub weight: f64,
    pub shape: WeightedShape,
}

#[derive(Clone)]
pub enum WeightedShape {
    /// `groups` gives, for each part, the group that each of its levels falls in.
    Table { groups: Vec<Vec<u32>>, counts: Vec<Vec<f64>> },
    /// The first part's curves, about a line in the second if there is one.
    Gaussian { curves: Vec<Moments>, slopes: Vec<f64> },
}

/// Follows from the counts of the predictors that the terms use.
fn counts_hash(predictors: &[Predictor], terms: &[WeightedEntry]) -> String {
    let mut text = String::new();
    let is_used: foldhash::HashSet<&String> = terms.iter().flat_map(|term| term.predictors.iter()).collect();
    for predictor in predictors.iter().filter(|predictor| is_used.contains(&predictor.field)) {
        let counts = predictor.counts().unwrap_or_default().iter().flatten();
        for figure in counts.chain(predictor.cuts().unwrap_or_default()) {
            let _ = write!(text, "{:x} ", figure.to_bits());
        }
    }
    seal::fingerprint(&text)
}

impl Weighted {
    pub fn new(keys: WeightedKeys, predictors: &[Predictor], outcomes: usize) -> Result<Self, Fault> {
        if keys.counts_hash != counts_hash(predictors, &keys.terms) {
            return Err(Fault::new(
                &["learnt", "counts_hash"],
                "the counts have been edited since these weights were learnt from them. Refit the model from the cases",
            ));
        }
        let names: Vec<String> = predictors.iter().map(|predictor| predictor.field.clone()).collect();
        let mut terms = Vec::new();
        for (index, entry) in keys.terms.iter().enumerate() {
            let at = ["learnt", "terms", &index.to_string()];
            let parts = entry.predictors.iter().map(|name| position("predictor", name, &names, &at));
            let parts = parts.collect::<Result<Vec<_>, _>>()?;
            let shape = shape(entry, &parts, predictors, outcomes)
                .map_err(|message| Fault::new(&at, format!("{message}. Refit the model from the cases")))?;
            terms.push(WeightedTerm { parts, weight: entry.weight, shape });
        }
        Ok(Self { keys, terms })
    }
}

fn shape(
    entry: &WeightedEntry,
    parts: &[usize],
    predictors: &[Predictor],
    outcomes: usize,
) -> Result<WeightedShape, String> {
    let parts: Vec<&Predictor> = parts.iter().map(|&part| &predictors[part]).collect();
    if parts.is_empty() || !(-1e3..=1e3).contains(&entry.weight) {
        return Err("a term needs predictors, and a weight of ordinary size".to_owned());
    }
    if let Some(curves) = &entry.gaussian {
        let slopes: Vec<f64> = entry.slope.iter().map(|slope| slope.abs()).collect();
        check_row(&slopes, if parts.len() == 2 { outcomes } else { 0 })?;
        if parts.len() > 2 || parts.iter().any(|part| !part.is_numeric()) {
            return Err("a curve needs one or two numeric predictors".to_owned());
        }
        check::curves(curves, outcomes)?;
        return Ok(WeightedShape::Gaussian { curves: curves.moments(), slopes: entry.slope.clone() });
    }
    let groups = parts.iter().map(|part| groups(part, entry.cuts.get(&part.field))).collect::<Result<Vec<_>, _>>()?;
    let sizes = groups.iter().map(|groups| groups.last().map_or(0.0, |&last| f64::from(last + 1)));
    let counts = match parts[..] {
        [only] if entry.counts.is_empty() => {
            let rows = only.counts().ok_or_else(|| format!("{} has no counts", quoted(&only.field)))?;
            let grouped: Vec<_> = groups[0].iter().zip(rows).collect();
            grouped
                .chunk_by(|a, b| a.0 == b.0)
                .map(|group| super::column_sums(&group.iter().map(|(_, row)| (*row).clone()).collect::<Vec<_>>()))
                .collect()
        }
        _ => entry.counts.clone(),
    };
    if counts.is_empty() || counts.len() as f64 != sizes.product::<f64>() {
        return Err("the term needs one row of counts for each combination of levels".to_owned());
    }
    counts.iter().try_for_each(|row| check_row(row, outcomes))?;
    Ok(WeightedShape::Table { groups, counts })
}

fn groups(part: &Predictor, coarse: Option<&Vec<f64>>) -> Result<Vec<u32>, String> {
    let Some(coarse) = coarse else { return Ok((0..part.levels().len() as u32).collect()) };
    check_cuts(coarse)?;
    let fine = part.cuts().filter(|fine| coarse.iter().all(|cut| fine.contains(cut)));
    let fine = fine.ok_or_else(|| format!("the term's cuts are not among those of {}", quoted(&part.field)))?;
    Ok(fine.iter().chain(&[f64::INFINITY]).map(|&upper| bin_of(coarse, upper) as u32).collect())
}
