//! Measures models on cases that they were not fitted from.

use std::collections::BTreeMap;

use serde::Serialize;

use super::findings;
use super::metrics::{Metrics, Scored};
use crate::encode::Binding;
use crate::error::{Error, Result};
use crate::fit::{Cases, Study, shuffle_key};
use crate::model::{Model, position};
use crate::parallel;
use crate::plan::{Plan, likeliest};
use crate::predict::Scorer;
use crate::settings::Kind;
use crate::table::Table;
use crate::text::{count_of, did_you_mean, fold, quoted, same_word_key, trim};

#[derive(Serialize)]
pub struct Findings {
    pub name: String,
    pub method: String,
    pub cases: usize,
    pub outcomes: Vec<String>,
    /// The outcome that a guess would always name, and how that guess does.
    pub commonest: String,
    pub baseline: Metrics,
    /// The kind that the recipe builds, which gets the detailed tables.
    pub chosen: String,
    pub models: Vec<Entry>,
    /// Pairs of predictors that depend on each other within outcomes.
    pub dependent_pairs: Vec<[String; 2]>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Entry {
    pub kind: String,
    /// The number of figures in its tables.
    pub size: usize,
    /// The log loss with half of the answers, chosen at random, hidden.
    pub log_loss_half_hidden: Option<f64>,
    /// For each action, the cases of each true outcome that got it.
    pub actions: Vec<ActionCases>,
    #[serde(flatten)]
    pub metrics: Metrics,
}

#[derive(Serialize)]
pub struct ActionCases {
    pub action: String,
    pub cases: Vec<usize>,
}

fn actions_taken(plan: &Plan, scored: &Scored) -> Vec<ActionCases> {
    let (width, mut taken) = (plan.outcomes.len(), BTreeMap::new());
    for (posteriors, &outcome) in scored.posteriors.chunks(width).zip(&scored.outcomes) {
        if let Some(action) = plan.action(posteriors).filter(|_| !posteriors[0].is_nan()) {
            taken.entry(action).or_insert_with(|| vec![0; width])[outcome as usize] += 1;
        }
    }
    taken.into_iter().map(|(action, cases)| ActionCases { action: action.to_owned(), cases }).collect()
}

/// Stratified cross-validation of each kind.
pub fn cross_validate(study: &Study, chosen: Kind, folds: usize, seed: u64) -> Result<Findings> {
    let (cases, naive) = (&study.cases, &study.naive);
    if cases.len() < 2 * folds {
        return Err(Error::at(
            &[],
            format!(
                "{} are too few for {folds} folds. Lower `folds=…`, or add cases",
                count_of(cases.len() as f64, "case")
            ),
        ));
    }
    let mut order: Vec<usize> = (0..cases.len()).collect();
    order.sort_by_key(|&row| (cases.outcomes[row], shuffle_key(seed, row)));
    let rows = |fold: usize, is_test: bool| {
        let mut rows: Vec<usize> = order
            .iter()
            .enumerate()
            .filter(|(position, _)| (position % folds == fold) == is_test)
            .map(|(_, &row)| row)
            .collect();
        rows.sort_unstable();
        cases.select(&rows)
    };
    let sampled = if cases.rate < 1.0 {
        format!(", on a sample of {:.2}% of the cases", 100.0 * cases.rate)
    } else {
        String::new()
    };
    let method = format!("{folds}-fold stratified cross-validation, seed {seed}{sampled}");
    let mut evaluation = Findings::new(naive, method, &cases.outcomes, label(chosen, !study.joins.is_empty()));
    // Every kind turns posteriors into actions in the same way.
    let deciding = naive.lower();
    for kind in [Kind::Naive, Kind::Basic, Kind::Auto] {
        let by_fold = parallel::map(&Vec::from_iter(0..folds), study.threads, |&fold| {
            let model = study.fit(kind, &rows(fold, false))?;
            if kind == Kind::Basic && chosen != kind {
                model.check_discloses_no_cases()?;
            }
            let plan = model.lower();
            let mut test = as_new_cases(rows(fold, true), &model, &plan);
            let whole = score(&plan, &test);
            test.hide_half(0, &plan.inputs, shuffle_key(seed, fold));
            Ok((whole, score(&plan, &test), plan.size()))
        });
        let by_fold = match by_fold.into_iter().collect::<Result<Vec<_>>>() {
            Err(_) if kind == Kind::Basic && chosen != kind => continue,
            by_fold => by_fold?,
        };
        let (mut whole, mut half, mut size) = (Scored::default(), Scored::default(), 0);
        for fold in by_fold {
            whole.extend(fold.0);
            half.extend(fold.1);
            size += fold.2;
        }
        let actions = actions_taken(&deciding, &whole);
        let (metrics, half) = (whole.metrics(naive.outcomes()), half.metrics(naive.outcomes()));
        evaluation.models.push(Entry {
            kind: label(kind, !study.joins.is_empty()),
            size: size / folds,
            log_loss_half_hidden: Some(half.log_loss),
            actions,
            metrics,
        });
    }
    evaluation.warnings.extend(findings::repeated_rows(naive, cases));
    evaluation.warnings.extend(findings::untested(naive));
    evaluation.look_for_dependence(study);
    Ok(evaluation)
}

pub fn label(kind: Kind, has_joins: bool) -> String {
    if kind == Kind::Naive && has_joins { "joined" } else { kind.name() }.to_owned()
}

/// Test cases as the model would meet them: in its own bins, and with levels that it has no case of as unseen.
fn as_new_cases(test: Cases, model: &Model, plan: &Plan) -> Cases {
    let mut test = test.rebinned(&plan.inputs);
    for (column, predictor) in test
        .batch
        .columns
        .iter_mut()
        .zip(&model.statistics.predictors)
        .filter(|(_, predictor)| predictor.cuts().is_none())
    {
        let Some(counts) = predictor.counts() else { continue };
        let is_unseen = |slot: u32| counts.get(slot as usize).is_some_and(|row| row.iter().all(|&count| count == 0.0));
        column.slots.iter_mut().filter(|slot| is_unseen(**slot)).for_each(|slot| *slot = counts.len() as u32);
    }
    test
}

fn score(plan: &Plan, cases: &Cases) -> Scored {
    let mut scored = Scored { outcomes: cases.outcomes.clone(), posteriors: Vec::new() };
    plan.score(&cases.batch, &mut scored.posteriors);
    scored
}

/// Scores a table of test cases with each model. The first is the chosen one.
pub fn on_test_cases(
    models: &[Model],
    table: &Table,
    outcome_column: Option<&str>,
    unknown: &[String],
) -> Result<Findings> {
    let first = &models[0];
    let name = outcome_column.or(first.schema.columns.outcome.as_deref());
    let name = name.ok_or_else(|| table.place().error("say which column holds the true outcome, with `outcome=…`"))?;
    let column = table.find(name).ok_or_else(|| {
        table.place().error(format!(
            "there is no column {} with the true outcome; {}",
            quoted(name),
            did_you_mean(name, table.columns())
        ))
    })?;
    let kind_of = |model: &Model| label(model.kind(), !model.joins().is_empty());
    let mut evaluation = None;
    for model in models {
        let plan = model.lower();
        let scored = score_table(model, &plan, table, column, unknown)?;
        if scored.outcomes.is_empty() {
            return Err(table.place().column(name).error("no row has an outcome, so there is nothing to measure"));
        }
        let evaluation = evaluation.get_or_insert_with(|| {
            Findings::new(first, format!("tested on {}", table.place()), &scored.outcomes, kind_of(first))
        });
        evaluation.models.push(Entry {
            kind: kind_of(model),
            size: plan.size(),
            log_loss_half_hidden: None,
            actions: actions_taken(&plan, &scored),
            metrics: scored.metrics(model.outcomes()),
        });
    }
    evaluation.ok_or_else(|| Error::at(&[], "there is no model to evaluate"))
}

fn score_table(model: &Model, plan: &Plan, table: &Table, column: usize, unknown: &[String]) -> Result<Scored> {
    let (binding, schema, mut all) = (Binding::new(&plan.inputs, table, unknown)?, &model.schema, Scored::default());
    let (missing, weight_column) =
        (schema.columns.missing_spellings(None), schema.columns.weight.as_ref().and_then(|name| table.find(name)));
    let outcome_of = |cell: &str| {
        let listed = schema
            .outcome_spellings
            .iter()
            .find(|(_, others)| others.iter().any(|other| same_word_key(other) == same_word_key(cell)));
        match position("outcome", listed.map_or(trim(cell), |(outcome, _)| outcome), &plan.outcomes, &[]) {
            Err(_) if missing.iter().any(|spelling| *spelling == fold(cell)) => Ok(None),
            found => found.map(Some).map_err(|fault| fault.message),
        }
    };
    table.scan(
        || (Scorer::new(plan, &binding), Scored::default()),
        |(scorer, scored), rows| {
            scorer.score(rows);
            if let Some((row, cause)) = scorer.encoder.failures.first() {
                return Err(table.place_of(rows.line(*row)).error(cause));
            }
            for row in 0..rows.len() {
                let at = |column: usize| table.place_of(rows.line(row)).column(&table.columns()[column]);
                let Some(outcome) = outcome_of(rows.cell(row, column)).map_err(|message| at(column).error(message))?
                else {
                    continue;
                };
                let copies = |column: usize| {
                    fold(rows.cell(row, column))
                        .parse::<u16>()
                        .map_err(|_| at(column).error("a test case's weight must be a whole number below 65536"))
                };
                for _ in 0..weight_column.map_or(Ok(1), copies)? {
                    scored.outcomes.push(outcome as u32);
                    scored.posteriors.extend(
                        scorer.posteriors(row).map_or_else(|_| vec![f64::NAN; plan.outcomes.len()], <[f64]>::to_vec),
                    );
                }
            }
            Ok(())
        },
        |(_, scored)| {
            all.extend(std::mem::take(scored));
            Ok(())
        },
    )?;
    Ok(all)
}

impl Findings {
    fn new(model: &Model, method: String, truths: &[u32], chosen: String) -> Self {
        let mut shares = vec![0.0; model.outcomes().len()];
        truths.iter().for_each(|&outcome| shares[outcome as usize] += 1.0 / truths.len() as f64);
        Self {
            name: model.name().to_owned(),
            cases: truths.len(),
            outcomes: model.outcomes().to_vec(),
            commonest: model.outcomes()[likeliest(&shares)].clone(),
            baseline: Scored { outcomes: truths.to_vec(), posteriors: shares.repeat(truths.len()) }
                .metrics(model.outcomes()),
            models: Vec::new(),
            dependent_pairs: Vec::new(),
            warnings: findings::other_priors(model, &shares).into_iter().chain(findings::thin_cells(model)).collect(),
            method,
            chosen,
        }
    }

    pub fn look_for_dependence(&mut self, study: &Study) {
        self.dependent_pairs = findings::dependent_pairs(&study.naive, &study.cases, study.threads);
        self.dependent_pairs.retain(|pair| !pair.iter().any(|name| study.joins.iter().any(|join| join.contains(name))));
        self.warnings.extend(findings::advice_to_join(&self.dependent_pairs));
    }
}
