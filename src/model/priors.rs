//! How common each outcome is before any answer.

use super::check::check_row;
use super::lookup::position;
use super::{Authored, Statistics};
use crate::error::Fault;
use crate::settings::{Entries, Priors};
use crate::text::{did_you_mean, quoted};

#[derive(Debug, Clone, PartialEq)]
pub enum PriorSource {
    Data,
    Equal,
    Given,
    Setting(String),
}

#[derive(Clone)]
pub struct PriorShares {
    pub source: PriorSource,
    /// These sum to 1.
    pub shares: Vec<f64>,
    pub settings: Vec<(String, Vec<f64>)>,
}

impl PriorShares {
    pub(super) fn new(authored: &Authored, outcomes: &[String], statistics: &Statistics) -> Result<Self, Fault> {
        let mut settings = Vec::new();
        for (name, figures) in authored.prior_settings.iter() {
            if name == "data" || name == "equal" {
                return Err(Fault::new(
                    &["prior_settings", name],
                    format!("{} already has a meaning; give the setting another name", quoted(name)),
                ));
            }
            settings.push((name.clone(), shares(&by_outcome("prior", figures, outcomes, &["prior_settings", name])?)));
        }
        let name = match &authored.priors {
            Some(Priors::Given(figures)) => {
                return Ok(Self {
                    source: PriorSource::Given,
                    shares: shares(&by_outcome("prior", figures, outcomes, &["priors"])?),
                    settings,
                });
            }
            Some(Priors::Named(name)) => name,
            None => "data",
        };
        let (source, shares) = match (name, &statistics.totals, settings.iter().find(|(setting, _)| setting == name)) {
            ("equal", ..) => {
                let counted = statistics.outcomes_that_count(outcomes.len());
                (PriorSource::Equal, shares(&Vec::from_iter(counted.into_iter().map(f64::from))))
            }
            ("data", Some(totals), _) => (PriorSource::Data, shares(totals)),
            ("data", None, _) => {
                let message = "the model does not say how many cases each outcome has, so state its priors: `equal`, or a figure for each outcome";
                return Err(Fault::new(&["priors"], message));
            }
            (_, _, Some((_, shares))) => (PriorSource::Setting(name.to_owned()), shares.clone()),
            _ => {
                let choices = ["data", "equal"].into_iter().chain(authored.prior_settings.keys().map(String::as_str));
                return Err(Fault::new(
                    &["priors"],
                    format!("there are no priors named {}; {}", quoted(name), did_you_mean(name, choices)),
                ));
            }
        };
        Ok(Self { source, shares, settings })
    }
}

fn shares(figures: &[f64]) -> Vec<f64> {
    let sum: f64 = figures.iter().sum();
    figures.iter().map(|figure| figure / sum).collect()
}

/// Puts named figures in the order of the outcomes. Each outcome needs one, and they may not all be 0.
pub(super) fn by_outcome(
    noun: &str,
    figures: &Entries<f64>,
    outcomes: &[String],
    keys: &[&str],
) -> Result<Vec<f64>, Fault> {
    let mut ordered = vec![None; outcomes.len()];
    for (outcome, &figure) in figures.iter() {
        let keys = [keys, &[outcome]].concat();
        check_row(&[figure], 1)
            .map_err(|message| Fault::new(&keys, format!("the {noun} of {}: {message}", quoted(outcome))))?;
        if ordered[position("outcome", outcome, outcomes, &keys)?].replace(figure).is_some() {
            return Err(Fault::new(&keys, format!("{} has two {noun}s", quoted(outcome))));
        }
    }
    if let Some(outcome) = ordered.iter().position(Option::is_none) {
        return Err(Fault::new(
            keys,
            format!("there is no {noun} for {}. Give one for every outcome", quoted(&outcomes[outcome])),
        ));
    }
    let ordered: Vec<f64> = ordered.into_iter().flatten().collect();
    if ordered.iter().all(|&figure| figure == 0.0) {
        Err(Fault::new(keys, format!("every {noun} is 0; at least one must be more")))
    } else {
        Ok(ordered)
    }
}
