//! Merges the terms of two default models, by averaging them by their cases.

use super::{Alignment, case_mix};
use crate::model::{EvidenceTerm, Predictor, Realignment};
use crate::text::list;

/// `predictors` are those of the merged model.
pub fn average(
    alignment: &Alignment,
    terms: [&[EvidenceTerm]; 2],
    predictors: &[Predictor],
) -> Result<Vec<EvidenceTerm>, String> {
    let labels = &alignment.outcomes.labels;
    let totals = [0, 1].map(|side| {
        let mut totals = Vec::new();
        alignment.outcomes.add(&mut totals, side, alignment.models[side].totals().unwrap_or_default());
        totals
    });
    let only = |side: usize| {
        (0..labels.len())
            .filter(|&outcome| totals[side][outcome] > 0.0 && totals[1 - side][outcome] == 0.0)
            .collect::<Vec<_>>()
    };
    if !only(0).is_empty() && !only(1).is_empty() {
        let [first, second] = [0, 1].map(|side| list(only(side).into_iter().map(|outcome| &labels[outcome])));
        return Err(format!(
            "`auto` learns by comparing outcomes, and no table has both {first} and {second}. Fit all the cases together, or use `kind=naive`"
        ));
    }
    case_mix::check_is_alike(alignment, &totals, predictors)?;
    let [own_cases, other_cases] = totals.each_ref().map(|totals| totals.iter().sum::<f64>());
    let blend = Blend { share: other_cases / (own_cases + other_cases), totals: &totals };

    let [mut merged, mut others] = [0, 1].map(|side| {
        let realignment = realignment(alignment, side, predictors);
        terms[side].iter().map(|term| realignment.apply(term, f64::NAN)).collect::<Vec<_>>()
    });
    for term in &mut merged {
        let twin = others.iter().position(|other| other.parts == term.parts);
        let other = twin.map_or_else(|| vec![0.0; term.logs.len()], |twin| others.remove(twin).logs);
        term.logs = blend.of([&term.logs, &other]);
    }
    for mut term in others {
        term.logs = blend.of([&vec![0.0; term.logs.len()], &term.logs]);
        merged.push(term);
    }
    merged.sort_by_cached_key(|term| (term.parts.len(), term.predictors()));
    Ok(merged)
}

fn realignment<'a>(alignment: &Alignment, side: usize, predictors: &'a [Predictor]) -> Realignment<'a> {
    let place = |predictor: &Predictor| {
        let (position, levels) = &alignment.predictors[predictor.field.as_str()];
        let unmoved = || (0..predictor.levels().len()).collect();
        (*position, levels.as_ref().map_or_else(unmoved, |levels| levels.positions[side].clone()))
    };
    Realignment {
        predictors: alignment.models[side].statistics.predictors.iter().map(place).collect(),
        outcomes: alignment.outcomes.positions[side].clone(),
        new_predictors: predictors,
        new_outcomes: alignment.outcomes.labels.len(),
    }
}

struct Blend<'a> {
    /// The second model's share of the cases.
    share: f64,
    totals: &'a [Vec<f64>; 2],
}

impl Blend<'_> {
    /// NaN marks a level or an outcome that a model lacks. It has no say there.
    fn of(&self, logs: [&[f64]; 2]) -> Vec<f64> {
        let outcomes = self.totals[0].len();
        let mut blended = Vec::with_capacity(logs[0].len());
        for (index, (&own, &other)) in logs[0].iter().zip(logs[1]).enumerate() {
            // A model that was fitted like another keeps that one's figures for an outcome that it has no case of.
            let is_new_outcome = self.totals[0][index % outcomes] == 0.0 && self.totals[1][index % outcomes] > 0.0;
            let figure = match (own.is_nan() || is_new_outcome, other.is_nan()) {
                (true, true) => 0.0,
                (true, false) => other,
                (false, true) => own,
                (false, false) => own + self.share * (other - own),
            };
            blended.push((figure * 1e3).round() / 1e3 + 0.0);
        }
        blended
    }
}
