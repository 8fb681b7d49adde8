//! Figures as papers give them: sensitivity and specificity, or likelihood ratios.

use super::position;
use super::predictor::At;
use crate::error::Fault;
use crate::recipe::PredictorEntry;
use crate::text::{fold, quoted};

const NEGATIVE_WORDS: [&str; 9] = ["negative", "neg", "no", "n", "false", "0", "absent", "normal", "-"];

/// The levels, and P(level | outcome) for each.
pub(super) fn table(
    at: &At,
    entry: &PredictorEntry,
    outcomes: &[String],
) -> Result<(Vec<String>, Vec<Vec<f64>>), Fault> {
    if outcomes.len() != 2 {
        let message = format!(
            "a sensitivity or a likelihood ratio compares two outcomes, and this model has {}. Give `probabilities:` for each outcome",
            outcomes.len()
        );
        return Err(at.fault(&entry.figure_keys(), message));
    }
    let detects = entry
        .detects
        .as_ref()
        .ok_or_else(|| at.fault(&[], "say which outcome these figures are about, with `detects:`"))?;
    let detected = position("outcome", detects, outcomes, &["predictors", at.0, "detects"])?;
    let (levels, mut rows) =
        if entry.likelihood_ratios.is_empty() { from_sensitivity(at, entry)? } else { from_ratios(at, entry)? };
    rows.iter_mut().for_each(|row| row.rotate_left(detected));
    Ok((levels, rows))
}

fn from_sensitivity(at: &At, entry: &PredictorEntry) -> Result<(Vec<String>, Vec<Vec<f64>>), Fault> {
    let [sensitivity, specificity] =
        [("sensitivity", entry.sensitivity), ("specificity", entry.specificity)].map(|(key, figure)| match figure {
            Some(figure) if (0.0..=1.0).contains(&figure) => Ok(figure),
            Some(_) => Err(at.fault(&[key], format!("the {key} must be from 0 to 1, such as 0.85 for 85%"))),
            None => {
                Err(at.fault(&[], format!("the {key} is missing; a sensitivity and a specificity mean nothing apart")))
            }
        });
    let (sensitivity, specificity) = (sensitivity?, specificity?);
    let levels = match &entry.levels[..] {
        [] if entry.cuts.is_some() => return Err(at.fault(&["cuts"], "a sensitivity does not say which side of a cut is positive. Give `likelihood_ratios:` for the bins, lowest first")),
        [] => vec!["positive".to_owned(), "negative".to_owned()],
        [first, _] if NEGATIVE_WORDS.contains(&&*fold(first)) => return Err(at.fault(&["levels"], format!("the positive result comes first, and {} reads as the negative one. Swap them or, if it is right, give `probabilities:`", quoted(first)))),
        [positive, negative] if positive != negative && entry.cuts.is_none() => entry.levels.to_vec(),
        _ => return Err(at.fault(&["levels"], "give two levels and no cuts: the positive result, then the negative")),
    };
    Ok((levels, vec![vec![sensitivity, 1.0 - specificity], vec![1.0 - sensitivity, specificity]]))
}

/// Two ratios fix both distributions. More do not, so levels on one side of 1 are taken as equally common
/// without the outcome. That changes no posterior: only the page's advice on what to ask next.
fn from_ratios(at: &At, entry: &PredictorEntry) -> Result<(Vec<String>, Vec<Vec<f64>>), Fault> {
    let ratios = &entry.likelihood_ratios;
    let fault = |message: &str| Err(at.fault(&["likelihood_ratios"], message));
    if ratios.values().any(|ratio| !(0.0..1e12).contains(ratio)) {
        return fault("a likelihood ratio is a finite number, 0 or more");
    }
    let side = |is_for: bool| {
        let side: Vec<f64> = ratios.values().copied().filter(|&ratio| (ratio > 1.0) == is_for).collect();
        (side.len() as f64, side.iter().sum::<f64>() / side.len() as f64)
    };
    let ((levels_for, mean_for), (levels_against, mean_against)) = (side(true), side(false));
    if !(mean_for > 1.0 && mean_against < 1.0) {
        return fault(
            "give a ratio for every result, the negative one too. At least one is above 1 and one below, since not every result can favour the same outcome",
        );
    }
    let share_for = (1.0 - mean_against) / (mean_for - mean_against);
    let row = |&ratio: &f64| {
        let without = if ratio > 1.0 { share_for / levels_for } else { (1.0 - share_for) / levels_against };
        vec![ratio * without, without]
    };
    Ok((ratios.keys().cloned().collect(), ratios.values().map(row).collect()))
}
