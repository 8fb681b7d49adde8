//! The terms that `kind: auto` learnt, checked.

use std::fmt::Write;

use super::predictor::{Predictor, check_cuts, check_row, gaussian};
use super::{Moments, bin_of, position};
use crate::error::Fault;
use crate::recipe::{Kind, LearntTerm, Recipe};
use crate::text::{quoted, seal};

#[derive(Clone)]
pub struct Term {
    /// Positions among the model's predictors.
    pub parts: Vec<usize>,
    pub weight: f64,
    pub shape: LearntShape,
}

#[derive(Clone)]
pub enum LearntShape {
    /// `groups` gives, for each part, the group that each of its levels falls in.
    Table { groups: Vec<Vec<u32>>, counts: Vec<Vec<f64>> },
    /// The first part's curves, about a line in the second if there is one.
    Gaussian { curves: Vec<Moments>, slopes: Vec<f64> },
}

/// Follows from the counts of the predictors that the terms use.
pub fn counts_hash(recipe: &Recipe, terms: &[LearntTerm]) -> String {
    let mut text = String::new();
    let is_used: foldhash::HashSet<&String> = terms.iter().flat_map(|term| term.predictors.iter()).collect();
    for (_, entry) in recipe.predictors.iter().filter(|(name, _)| is_used.contains(name)) {
        for figure in entry.counts.values().chain(&entry.cuts).flatten() {
            let _ = write!(text, "{:x} ", figure.to_bits());
        }
    }
    seal::fingerprint(&text)
}

pub(super) fn resolve(recipe: &Recipe, predictors: &[Predictor]) -> Result<Option<Vec<Term>>, Fault> {
    let learnt = match (&recipe.learnt, recipe.kind) {
        (None, Some(Kind::Auto)) if recipe.evidence.is_none() => {
            return Err(Fault::new(
                &["kind"],
                "`auto` learns from cases, and this model has only their counts. Refit it from the cases",
            ));
        }
        (None, _) => return Ok(None),
        (Some(_), Some(Kind::Naive | Kind::Basic)) => {
            return Err(Fault::new(
                &["kind"],
                "this model was learnt as `auto`; another kind needs a refit from the cases",
            ));
        }
        (Some(learnt), _) => learnt,
    };
    if learnt.counts_hash != counts_hash(recipe, &learnt.terms) {
        return Err(Fault::new(
            &["learnt", "counts_hash"],
            "the counts have been edited since these weights were learnt from them. Refit the model from the cases",
        ));
    }
    let names: Vec<String> = predictors.iter().map(|predictor| predictor.name.clone()).collect();
    let terms = learnt.terms.iter().enumerate().map(|(index, entry)| {
        let keys = ["learnt", "terms", &index.to_string()];
        let parts = entry
            .predictors
            .iter()
            .map(|name| position("predictor", name, &names, &keys))
            .collect::<Result<Vec<_>, _>>()?;
        let shape = shape(entry, &parts, predictors, recipe.outcomes.len())
            .map_err(|message| Fault::new(&keys, format!("{message}. Refit the model from the cases")))?;
        Ok(Term { parts, weight: entry.weight, shape })
    });
    terms.collect::<Result<_, _>>().map(Some)
}

fn shape(
    entry: &LearntTerm,
    parts: &[usize],
    predictors: &[Predictor],
    outcomes: usize,
) -> Result<LearntShape, String> {
    let parts: Vec<&Predictor> = parts.iter().map(|&part| &predictors[part]).collect();
    if parts.is_empty() || !(-1e3..=1e3).contains(&entry.weight) {
        return Err("a term needs predictors, and a weight of ordinary size".to_owned());
    }
    if let Some(curves) = &entry.gaussian {
        let slopes: Vec<f64> = entry.slope.iter().map(|slope| slope.abs()).collect();
        check_row(&slopes, if parts.len() == 2 { outcomes } else { 0 })?;
        if parts.len() > 2 || parts.iter().any(|part| part.cuts().is_none()) {
            return Err("a curve needs one or two numeric predictors".to_owned());
        }
        return Ok(LearntShape::Gaussian { curves: gaussian(curves, outcomes)?, slopes: entry.slope.clone() });
    }
    let groups = parts.iter().map(|part| groups(part, entry.cuts.get(&part.name))).collect::<Result<Vec<_>, _>>()?;
    let sizes = groups.iter().map(|groups| groups.last().map_or(0.0, |&last| f64::from(last + 1)));
    let counts = match parts[..] {
        [only] if entry.counts.is_empty() => {
            let rows = only.counts().ok_or_else(|| format!("{} has no counts", quoted(&only.name)))?;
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
    Ok(LearntShape::Table { groups, counts })
}

fn groups(part: &Predictor, coarse: Option<&Vec<f64>>) -> Result<Vec<u32>, String> {
    let Some(coarse) = coarse else { return Ok((0..part.levels.len() as u32).collect()) };
    check_cuts(coarse)?;
    let fine = part.cuts().filter(|fine| coarse.iter().all(|cut| fine.contains(cut)));
    let fine = fine.ok_or_else(|| format!("the term's cuts are not among those of {}", quoted(&part.name)))?;
    Ok(fine.iter().chain(&[f64::INFINITY]).map(|&upper| bin_of(coarse, upper) as u32).collect())
}
