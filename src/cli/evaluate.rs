//! `bayesc evaluate`

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use serde::Serialize;

use super::flags::with_flags;
use super::options::{Fitting, Unknown, inputs_of};
use super::output::Guard;
use super::terminal;
use crate::error::Result;
use crate::fit::Study;
use crate::model::Model;
use crate::recipe::{Kind, Layout, Recipe, is_model_file};
use crate::render::Templates;
use crate::review::evaluate::{Evaluation, cross_validate, on_test_cases};
use crate::review::plots::Plots;

/// Measure naive, basic and auto models, by cross-validation or on test cases
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc evaluate penguins.csv --outcome species
  bayesc evaluate model.yaml --report report.html
  bayesc evaluate fitted.yaml test.csv --format json")]
pub struct Arguments {
    /// A table of cases, or a model file
    source: PathBuf,
    /// Test cases with their true outcomes [default: cross-validate the source]
    cases: Vec<PathBuf>,
    /// The number of folds
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u16).range(2..=1000))]
    folds: u16,
    /// Decides which cases fall in which fold
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    /// Also write an offline page with plots
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    #[command(flatten)]
    unknown: Unknown,
    /// Replace a report that was edited
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    fitting: Fitting,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// What `html/report.html.jinja` sees.
#[derive(Serialize)]
struct Report<'a> {
    size: usize,
    evaluation: &'a Evaluation,
    plots: Plots,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (recipe, mut evaluation, model) =
        if arguments.cases.is_empty() { by_cross_validation(arguments)? } else { by_test_cases(arguments)? };
    for warning in &mut evaluation.warnings {
        *warning = with_flags(warning);
    }
    if let Some(path) = &arguments.report {
        let report =
            Report { size: 100 * model.outcomes().len().pow(2), evaluation: &evaluation, plots: Plots::new(&model) };
        let page =
            Templates::of(&recipe)?.render_one("html", "report.html.jinja", minijinja::value::Serde(report).into())?;
        Guard { inputs: [inputs_of(&recipe), arguments.cases.clone()].concat(), force: arguments.force }
            .write_or_print(Some(path), page)?;
    }
    match arguments.format {
        Format::Text => terminal::print(evaluation),
        Format::Json => terminal::print(format_args!("{:#}\n", serde_json::json!(evaluation))),
    }
}

fn by_cross_validation(arguments: &Arguments) -> Result<(Recipe, Evaluation, Model)> {
    let recipe = arguments.fitting.recipe(std::slice::from_ref(&arguments.source))?;
    let study = Study::new(&recipe)?;
    terminal::say(&study.summary);
    let evaluation =
        cross_validate(&study, recipe.kind.unwrap_or(Kind::Naive), arguments.folds.into(), arguments.seed.into())?;
    Ok((recipe, evaluation, study.naive))
}

/// The source's own model and, where it has cases to fit them from, the other kinds beside it.
fn by_test_cases(arguments: &Arguments) -> Result<(Recipe, Evaluation, Model)> {
    let mut fitting = arguments.fitting.clone();
    // With a model file, --outcome is about the test cases.
    let outcome = fitting.outcome.take_if(|_| is_model_file(&arguments.source));
    let (recipe, table) = fitting.recipe_and_cases(&arguments.source, &arguments.cases)?;
    let mut models = vec![Fitting::fit(&recipe)?];
    let can_refit = !recipe.data.is_empty()
        && recipe.layout.is_none_or(|layout| layout == Layout::Cases)
        && !recipe.data.iter().any(|path| path == "-");
    let study = can_refit.then(|| Study::new(&recipe)).transpose()?;
    for kind in [Kind::Naive, Kind::Basic, Kind::Auto]
        .into_iter()
        .filter(|&kind| can_refit && kind != recipe.kind.unwrap_or(Kind::Naive))
    {
        match (Recipe { kind: Some(kind), joins: Vec::new(), ..recipe.clone() })
            .fit()
            .and_then(|fitted| fitted.model.check_discloses_no_cases().map(|()| fitted.model))
        {
            Err(_) if kind == Kind::Basic => {}
            model => models.push(model?),
        }
    }
    let mut evaluation = on_test_cases(&models, &table, outcome.as_deref(), &arguments.unknown.names)?;
    study.iter().for_each(|study| evaluation.look_for_dependence(study));
    Ok((recipe, evaluation, models.swap_remove(0)))
}
