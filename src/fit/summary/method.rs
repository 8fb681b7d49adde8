//! What the summary says of a model's joins or terms, and of how far to trust it.

use foldhash::HashSet;

use crate::model::{HeldOut, Method, Model};
use crate::settings::Kind;
use crate::text::{count_of, list};

/// A gap between stated and true that is more than the luck of a small table.
const OVERCONFIDENT_GAP: f64 = 0.03;

pub fn lines(model: &Model) -> Vec<String> {
    let mut lines = Vec::new();
    for join in model.joins() {
        let names = list(model.names_of(&join.parts));
        lines.push(format!("joined: {names}, with {} seen", count_of(join.patterns.len() as f64, "pattern")));
    }
    let terms = model.learnt_parts();
    if !terms.is_empty() {
        let joint = terms.iter().filter(|parts| parts.len() > 1).count();
        let (count, size) = (count_of(terms.len() as f64, "term"), model.lower().size());
        lines.push(format!("learnt: {count}, {joint} of them on several predictors; {size} figures in all"));
        let used: HashSet<&usize> = terms.iter().flatten().collect();
        let predictors = model.statistics.predictors.iter().enumerate();
        let unused: Vec<&String> = predictors
            .filter(|(index, own)| own.is_counted() && !used.contains(index))
            .map(|(_, own)| &own.field)
            .collect();
        if !unused.is_empty() {
            lines.push(format!("earned no weight: {}", list(unused)));
        }
    }
    if let Some(HeldOut { stated, came_true, log_loss, guessing }) = model.statistics.held_out {
        let cases = if model.statistics.is_merged { "held-out cases, before merging" } else { "held-out cases" };
        lines.push(format!(
            "on {cases}: stated {:.0}% for its likeliest outcome, and {:.0}% came true; log loss {log_loss:.3}, guessing {guessing:.3}",
            100.0 * stated,
            100.0 * came_true
        ));
    }
    lines
}

pub fn warnings(model: &Model) -> Vec<String> {
    let mut warnings = Vec::new();
    if matches!(&model.method, Method::Learnt(terms) if terms.is_empty()) {
        let has_typed = model.statistics.predictors.iter().any(|predictor| !predictor.is_counted());
        let result = if has_typed { "only the typed figures count" } else { "every result will be the priors" };
        warnings.push(format!(
            "the data holds no usable evidence, so {result}. It needs more cases, or other predictors; `kind=naive` gives the textbook's figures anyway"
        ));
    }
    if let Some(held_out) = model.statistics.held_out.filter(|_| model.kind() != Kind::Auto) {
        let is_worse = held_out.log_loss > held_out.guessing;
        if is_worse || held_out.stated - held_out.came_true > OVERCONFIDENT_GAP {
            let standing = if is_worse { ", and worse than guessing" } else { "" };
            warnings.push(format!(
                "this textbook model is overconfident{standing}. The probabilities of `kind=auto` come true"
            ));
        }
    }
    let totals = model.totals().unwrap_or_default();
    let empty = (0..totals.len()).filter(|&outcome| totals[outcome] == 0.0 && model.priors.shares[outcome] > 0.0);
    let empty: Vec<&String> = empty.map(|outcome| &model.outcomes()[outcome]).collect();
    if !empty.is_empty() {
        warnings.push(format!(
            "there is no case of {}, so only its prior speaks for it, and it can still win",
            list(empty)
        ));
    }
    warnings
}
