//! The figures behind the report's plot of each predictor's evidence.

use serde::Serialize;

use crate::model::Model;

const PREDICTORS_PLOTTED: usize = 30;
const LEVELS_PLOTTED: usize = 16;

#[derive(Serialize)]
pub struct Plots {
    /// The most informative first.
    evidence: Vec<Evidence>,
    predictors: usize,
}

#[derive(Serialize)]
struct Evidence {
    name: String,
    /// What its answer tells about the outcome, on average.
    bits: f64,
    levels: Vec<Level>,
    levels_not_shown: usize,
}

#[derive(Serialize)]
struct Level {
    label: String,
    /// For each outcome, log₂ of how much likelier this level is with it than without it, within ±10.
    log_ratios: Vec<f64>,
}

impl Plots {
    pub fn new(model: &Model) -> Self {
        let plan = model.lower();
        let overall =
            |row: &[f64]| row.iter().zip(&plan.priors).map(|(likelihood, prior)| likelihood * prior).sum::<f64>();
        let information = |row: &Vec<f64>| {
            row.iter()
                .zip(&plan.priors)
                .map(|(likelihood, prior)| likelihood * prior * libm::log2(likelihood / overall(row)))
                .filter(|bits| bits.is_finite())
                .sum::<f64>()
        };
        let level = |(label, row): (&String, &Vec<f64>)| {
            let log_ratio = |(likelihood, prior): (&f64, &f64)| {
                libm::log2(likelihood * (1.0 - prior) / (overall(row) - likelihood * prior).max(0.0))
            };
            Level {
                label: label.clone(),
                log_ratios: row
                    .iter()
                    .zip(&plan.priors)
                    .map(log_ratio)
                    .map(|ratio| if ratio.is_nan() { 0.0 } else { ratio.clamp(-10.0, 10.0) })
                    .collect(),
            }
        };
        let evidence = plan.inputs.iter().map(|input| Evidence {
            name: input.name.clone(),
            bits: input.likelihoods.iter().map(information).sum(),
            levels: input.levels.iter().zip(&input.likelihoods).take(LEVELS_PLOTTED).map(level).collect(),
            levels_not_shown: input.levels.len().saturating_sub(LEVELS_PLOTTED),
        });
        let mut evidence: Vec<Evidence> = evidence.collect();
        evidence.sort_by(|a, b| b.bits.total_cmp(&a.bits));
        evidence.truncate(PREDICTORS_PLOTTED);
        Self { evidence, predictors: plan.inputs.len() }
    }
}
