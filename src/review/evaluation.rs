//! How a recipe is evaluated, and what comes of it.

use std::fmt;

use minijinja::value::Serde;
use serde::Serialize;

use super::evaluate::{Findings, cross_validate, on_test_cases};
use super::plots::Plots;
use crate::error::Result;
use crate::fit::{Fitted, Study, Summary};
use crate::model::Model;
use crate::recipe::Recipe;
use crate::render::Templates;
use crate::settings::{Dataset, Kind, Layout};
use crate::table::{Data, is_standard_input};

/// How to measure a recipe's models.
#[derive(Clone)]
pub struct Trial {
    /// Test cases with their true outcomes. With none, the recipe's own cases are cross-validated.
    pub test: Option<Dataset>,
    /// The test cases' column of true outcomes, if it is not named as the model's is.
    pub outcome: Option<String>,
    /// Predictors that the test cases have no column for.
    pub unknown: Vec<String>,
    /// The number of folds.
    pub folds: usize,
    /// Decides which cases fall in which fold.
    pub seed: u64,
}

impl Default for Trial {
    fn default() -> Self {
        Self { test: None, outcome: None, unknown: Vec::new(), folds: 5, seed: 1 }
    }
}

/// How each kind of model did. Print it with `{}`.
pub struct Evaluation {
    findings: Findings,
    model: Model,
    /// What was read, what was left out and why.
    pub summary: Summary,
}

impl Recipe {
    /// Measures this recipe's model and, where it has cases to fit them from, the other kinds beside it.
    ///
    /// # Errors
    /// If the recipe cannot be fitted, or has no cases to cross-validate, or the test cases cannot be scored.
    pub fn evaluate(&self, trial: &Trial) -> Result<Evaluation> {
        let study = || Study::new(&self.design, &self.dataset).map_err(|error| self.locate(error));
        let chosen = self.design.kind.unwrap_or(Kind::Naive);
        let Some(test) = &trial.test else {
            let study = study()?;
            let findings = cross_validate(&study, chosen, trial.folds.max(2), trial.seed)?;
            return Ok(Evaluation { findings, model: study.naive, summary: study.summary });
        };
        let (table, Fitted { model, mut summary }) = (test.open()?, self.fit()?);
        let mut models = vec![model];
        let can_refit = self.has_data()
            && self.design.layout.is_none_or(|layout| layout == Layout::Cases)
            && !self.dataset.data.iter().filter_map(Data::path).any(is_standard_input);
        for kind in [Kind::Naive, Kind::Basic, Kind::Auto].into_iter().filter(|&kind| can_refit && kind != chosen) {
            let mut other = self.clone();
            (other.design.kind, other.design.joins) = (Some(kind), Vec::new());
            match other.fit().and_then(|fitted| fitted.model.check_discloses_no_cases().map(|()| fitted.model)) {
                Err(_) if kind == Kind::Basic => {}
                model => models.push(model?),
            }
        }
        let mut findings = on_test_cases(&models, &table, trial.outcome.as_deref(), &trial.unknown)?;
        if can_refit {
            findings.look_for_dependence(&study()?);
        }
        table.notes().for_each(|note| summary.note(note));
        Ok(Evaluation { findings, model: models.swap_remove(0), summary })
    }
}

/// What `html/report.html.jinja` sees.
#[derive(Serialize)]
struct ReportView<'a> {
    size: usize,
    evaluation: &'a Findings,
    plots: Plots,
}

impl Evaluation {
    /// Every figure, as `evaluate --format json` prints them.
    #[must_use]
    pub fn to_json(&self) -> serde_json::Value {
        serde_json::json!(self.findings)
    }

    /// What may make the figures, or the model, less good than they seem.
    pub fn warnings_mut(&mut self) -> &mut [String] {
        &mut self.findings.warnings
    }

    /// One offline page, with plots.
    ///
    /// # Errors
    /// If a template fails.
    pub fn report(&self, templates: &Templates) -> Result<String> {
        let size = 100 * self.model.outcomes().len().pow(2);
        let view = ReportView { size, evaluation: &self.findings, plots: Plots::new(&self.model) };
        templates.render_one("html", "report.html.jinja", Serde(view).into())
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.findings.fmt(out)
    }
}
