//! Predictors that are counted together.

use foldhash::HashMap;

use super::predictor::{Predictor, check_row};
use super::{bin_labels, position};
use crate::error::{Fault, Faults};
use crate::limits;
use crate::recipe::{JoinEntry, Kind, Recipe};
use crate::text::quoted;

#[derive(Clone)]
pub struct Join {
    /// Positions among the model's predictors.
    pub parts: Vec<usize>,
    /// A level of each part, with the counts of each outcome, in the order of the levels.
    pub patterns: Vec<(Vec<u32>, Vec<f64>)>,
}

impl Join {
    /// How many combinations of levels there are. It can be past any integer.
    pub fn combinations(&self, predictors: &[Predictor]) -> f64 {
        self.parts.iter().map(|&part| predictors[part].levels.len() as f64).product()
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

/// A typed join needs no tables for its parts: they are its sums.
pub(super) fn give_parts_their_counts(recipe: &mut Recipe) {
    let outcomes = recipe.outcomes.len();
    for join in &recipe.joins {
        let Some(patterns) = &join.patterns else { continue };
        for (part, name) in join.predictors.iter().enumerate() {
            let entry = recipe.predictors.entry(name.clone()).or_default();
            if entry.has_figures() {
                continue;
            }
            let declared = entry
                .cuts
                .as_deref()
                .filter(|_| entry.levels.is_empty())
                .map_or_else(|| entry.levels.to_vec(), bin_labels);
            entry.counts = declared.into_iter().map(|level| (level, vec![0.0; outcomes])).collect();
            entry.levels.clear();
            for (level, counts) in
                patterns.iter().filter_map(|pattern| Some((pattern.levels.get(part)?, &pattern.counts)))
            {
                let sums = entry.counts.entry(level.clone()).or_insert_with(|| vec![0.0; outcomes]);
                sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += count.max(0.0));
            }
        }
    }
}

pub(super) fn resolve(recipe: &Recipe, predictors: &[Predictor], faults: &mut Faults) -> Vec<Join> {
    let names: Vec<String> = predictors.iter().map(|predictor| predictor.name.clone()).collect();
    let mut is_joined = vec![false; predictors.len()];
    let entries = recipe.joins.iter().enumerate();
    let joins: Vec<Join> = entries
        .filter_map(|(index, entry)| {
            faults.keep(join(&index.to_string(), entry, recipe, predictors, &names, &mut is_joined))
        })
        .collect();
    let tables = predictors.iter().filter(|predictor| predictor.counts().is_some()).count();
    match recipe.kind {
        Some(Kind::Basic) if recipe.joins.is_empty() && tables > 1 => {
            faults.add(&["kind"], "a basic model needs the counts of each pattern, and this one has only each predictor's own. Refit it from the cases");
        }
        Some(Kind::Auto) if !recipe.joins.is_empty() => {
            faults.add(&["joins"], "`kind: auto` finds its own joins; leave these out, or use `kind: naive`")
        }
        _ => {}
    }
    joins
}

fn join(
    index: &str,
    entry: &JoinEntry,
    recipe: &Recipe,
    predictors: &[Predictor],
    names: &[String],
    is_joined: &mut [bool],
) -> Result<Join, Fault> {
    let fault = |message: String| Fault::new(&["joins", index], message);
    let mut parts = Vec::new();
    for name in entry.predictors.iter() {
        let part = position("predictor", name, names, &["joins", index, "predictors"])?;
        if std::mem::replace(&mut is_joined[part], true) {
            return Err(fault(format!("{} is joined twice, which would count its evidence twice", quoted(name))));
        }
        if predictors[part].counts().is_none() {
            return Err(fault(format!(
                "{} has no counts, so it cannot be joined. A number in a join needs bins",
                quoted(name)
            )));
        }
        parts.push(part);
    }
    let entries = match &entry.patterns {
        _ if parts.len() < 2 => return Err(fault("a join needs two or more predictors".to_owned())),
        None => {
            return Err(fault(
                "this join has no `patterns`. Refit the model from the cases, or type their counts".to_owned(),
            ));
        }
        Some(entries) if entries.len() > limits::JOIN_PATTERNS => {
            return Err(fault(format!("a join's limit is {} patterns", limits::JOIN_PATTERNS)));
        }
        Some(entries) => entries,
    };
    let slots: Vec<HashMap<&str, u32>> =
        parts.iter().map(|&part| predictors[part].levels.iter().map(String::as_str).zip(0..).collect()).collect();
    let mut patterns = Vec::with_capacity(entries.len());
    for (row, pattern) in entries.iter().enumerate() {
        let row = row.to_string();
        let keys = ["joins", index, "patterns", &row];
        check_row(&pattern.counts, recipe.outcomes.len()).map_err(|message| Fault::new(&keys, message))?;
        if pattern.levels.len() != parts.len() {
            return Err(Fault::new(
                &keys,
                format!("a pattern needs one level for each of the join's {} predictors", parts.len()),
            ));
        }
        let slot = |(part, level): (usize, &String)| match slots[part].get(level.as_str()) {
            Some(&slot) => Ok(slot),
            None => position("level", level, &predictors[parts[part]].levels, &keys).map(|slot| slot as u32),
        };
        patterns.push((
            pattern.levels.iter().enumerate().map(slot).collect::<Result<Vec<u32>, _>>()?,
            pattern.counts.clone(),
        ));
    }
    patterns.sort_by(|a, b| a.0.cmp(&b.0));
    if patterns.windows(2).any(|pair| pair[0].0 == pair[1].0) {
        return Err(fault("a pattern is listed twice".to_owned()));
    }
    patterns.retain(|(_, counts)| counts.iter().any(|&count| count > 0.0));
    Ok(Join { parts, patterns })
}
