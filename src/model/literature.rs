//! Figures as papers give them: sensitivity and specificity, or likelihood ratios.

use super::lookup::position;
use crate::error::Fault;
use crate::settings::Entries;
use crate::text::{fold, quoted};

const NEGATIVE_WORDS: [&str; 9] = ["negative", "neg", "no", "n", "false", "0", "absent", "normal", "-"];

/// A test's figures, as they were typed.
#[derive(Clone, PartialEq)]
pub struct Paper {
    /// The outcome that they are about.
    pub detects: String,
    pub accuracy: Accuracy,
}

#[derive(Clone, PartialEq)]
pub enum Accuracy {
    /// `levels` are the positive result and then the negative, if the author named them.
    Rates {
        sensitivity: f64,
        specificity: f64,
        levels: Vec<String>,
    },
    Ratios(Entries<f64>),
}

impl Paper {
    pub fn levels(&self) -> Vec<String> {
        match &self.accuracy {
            Accuracy::Rates { levels, .. } if levels.is_empty() => vec!["positive".to_owned(), "negative".to_owned()],
            Accuracy::Rates { levels, .. } => levels.clone(),
            Accuracy::Ratios(ratios) => ratios.keys().cloned().collect(),
        }
    }

    /// P(level | outcome) for each level.
    pub(super) fn rows(&self, name: &str, outcomes: &[String]) -> Result<Vec<Vec<f64>>, Fault> {
        let fault = |(key, message): Objection| {
            Fault::new(&["predictors", name, key], format!("predictor {}: {message}", quoted(name)))
        };
        if outcomes.len() != 2 {
            let message = format!(
                "a sensitivity or a likelihood ratio compares two outcomes, and this model has {}. Give `probabilities:` for each outcome",
                outcomes.len()
            );
            return Err(fault(("detects", message)));
        }
        let detected = position("outcome", &self.detects, outcomes, &["predictors", name, "detects"])?;
        let rows = match &self.accuracy {
            Accuracy::Rates { sensitivity, specificity, levels } => from_rates(*sensitivity, *specificity, levels),
            Accuracy::Ratios(ratios) => from_ratios(ratios),
        };
        let mut rows = rows.map_err(fault)?;
        for row in &mut rows {
            row.rotate_left(detected);
        }
        Ok(rows)
    }
}

/// The key at fault, and why.
type Objection = (&'static str, String);

fn from_rates(sensitivity: f64, specificity: f64, levels: &[String]) -> Result<Vec<Vec<f64>>, Objection> {
    for (key, figure) in [("sensitivity", sensitivity), ("specificity", specificity)] {
        if !(0.0..=1.0).contains(&figure) {
            return Err((key, format!("the {key} must be from 0 to 1, such as 0.85 for 85%")));
        }
    }
    match levels {
        [first, _] if NEGATIVE_WORDS.contains(&&*fold(first)) => {
            let message = format!(
                "the positive result comes first, and {} reads as the negative one. Swap them or, if it is right, give `probabilities:`",
                quoted(first)
            );
            return Err(("levels", message));
        }
        [] => {}
        [positive, negative] if positive != negative => {}
        _ => return Err(("levels", "give two levels: the positive result, then the negative".to_owned())),
    }
    Ok(vec![vec![sensitivity, 1.0 - specificity], vec![1.0 - sensitivity, specificity]])
}

/// Two ratios fix both distributions. More do not, so levels on one side of 1 are taken as equally common
/// without the outcome. That changes no posterior: only the page's advice on what to ask next.
fn from_ratios(ratios: &Entries<f64>) -> Result<Vec<Vec<f64>>, Objection> {
    let fault = |message: &str| Err(("likelihood_ratios", message.to_owned()));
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
    Ok(ratios.values().map(row).collect())
}
