//! How overconfident a textbook model is, from cross-validation on as many cases as cost little.

use super::count::naive::Naive;
use super::count::sample::sample;
use super::{Design, Study};
use crate::error::Result;
use crate::model::HeldOut;
use crate::plan::likeliest;
use crate::table::Table;

const FOLDS: usize = 5;
/// Enough for a figure that is right to a point or two.
const MOST_CASES: usize = 2000;
/// Cases times predictors times outcomes.
const MOST_WORK: usize = 1_000_000;
/// With fewer, the figure would say more about the sample than about the model.
const FEWEST_CASES_PER_OUTCOME: usize = 5;
/// A posterior of 0 for the true outcome costs this much, not infinity.
pub const LEAST_POSTERIOR: f64 = 1e-15;

pub fn measure(design: &Design, table: &Table, naive: &Naive) -> Result<Option<HeldOut>> {
    let (outcomes, totals) = (naive.model.outcomes().len(), naive.model.totals().unwrap_or_default());
    let most = MOST_CASES.min(MOST_WORK / outcomes / naive.model.statistics.predictors.len().max(1));
    let all: f64 = totals.iter().sum();
    if (most as f64).min(all * naive.scale) < (FEWEST_CASES_PER_OUTCOME * outcomes) as f64 {
        return Ok(None);
    }
    let excerpt = table.excerpt();
    let sampled = sample(excerpt.as_ref().unwrap_or(table), naive, most, None)?;
    let study = Study::of(design, naive, sampled, table.options().threads);
    let (mut sums, mut cases) = (HeldOut { stated: 0.0, came_true: 0.0, log_loss: 0.0, guessing: 0.0 }, 0.0);
    let folds = study.cross_validate(design.kind_for_cases(), &study.deal(FOLDS, 1), |mut fold| {
        // Priors for another place are no fault of the model.
        fold.plan.priors = totals.iter().map(|total| total / all).collect();
        let mut posteriors = Vec::new();
        fold.plan.score(&fold.test.batch, &mut posteriors);
        Ok((posteriors, fold.test.outcomes, fold.test.weights))
    })?;
    for (posteriors, truths, weights) in folds {
        for ((row, truth), weight) in posteriors.chunks(outcomes).zip(truths).zip(weights) {
            let (best, truth) = (likeliest(row), truth as usize);
            if !row[0].is_nan() {
                sums.stated += weight * row[best];
                sums.came_true += weight * f64::from(best == truth);
            }
            sums.log_loss -= weight * libm::log(row[truth].max(LEAST_POSTERIOR));
            sums.guessing -= weight * libm::log(totals[truth] / all);
            cases += weight;
        }
    }
    let HeldOut { stated, came_true, log_loss, guessing } = sums;
    let [stated, came_true, log_loss, guessing] = [stated, came_true, log_loss, guessing].map(|sum| sum / cases);
    Ok((cases > 0.0).then(|| HeldOut { stated, came_true, log_loss, guessing }.rounded()))
}
