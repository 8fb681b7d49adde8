//! `bayesc init`

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::with_flags;
use super::options::{Fitting, inputs_of};
use super::output::{Guard, as_seen_from};
use super::terminal;
use crate::error::{Error, Result};
use crate::fit::Fitted;
use crate::recipe::{Entries, Kind, Layout, List, PredictorEntry, Recipe, is_model_file, yaml_scalar};
use crate::text::{format_number, printable};

/// Write a commented model file with what was inferred from a table, ready to edit
#[derive(Args)]
#[command(after_help = "\
Examples:
  bayesc init visits.xlsx --outcome sepsis -o model.yaml
  bayesc build model.yaml")]
pub struct Arguments {
    /// One or more tables of cases
    #[arg(required = true, value_name = "TABLE")]
    tables: Vec<PathBuf>,
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Replace a file that is there
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    fitting: Fitting,
}

const SETTINGS_HELP: &str = "\
# kind is naive, basic (all predictors joined) or auto (dependence is learnt). `bayesc evaluate` compares them.
# priors is data, equal, or a figure for each outcome, where the table's mix is not the real one.
";

const PREDICTORS_HELP: &str = "\
# Any predictor may have a question, help, stage and missing spellings; a number may have a unit, range and cuts.
# To read several spellings as one level, give `spellings: { Male: [M, man] }`.
# One from the literature needs no column: give it detects, sensitivity, specificity and source.
";

pub fn run(arguments: &Arguments) -> Result<()> {
    let recipe = arguments.fitting.recipe(&arguments.tables)?;
    if arguments.tables.iter().any(|path| is_model_file(path) || path == Path::new("-")) {
        return Err(Error::at(&[], "init takes a table in a file, which the model file will name"));
    }
    // Learning can wait: the file says only what each column is.
    let fitted = Recipe { kind: recipe.kind.filter(|&kind| kind != Kind::Auto), ..recipe.clone() }.fit()?;
    terminal::say(&fitted.summary);
    let output = arguments.output.as_deref();
    let data = arguments.tables.iter().map(|path| as_seen_from(output, path)).collect();
    let text = model_file(&Recipe { data, ..recipe.clone() }, &fitted);
    Guard { inputs: inputs_of(&recipe), force: arguments.force }.write_or_print(output, text)
}

fn model_file(recipe: &Recipe, Fitted { model, summary }: &Fitted) -> String {
    let has_cases = recipe.layout.is_none_or(|layout| layout == Layout::Cases);
    let stated = Recipe {
        name: Some(model.name.clone()),
        outcome: model.recipe.outcome.clone(),
        outcomes: model.recipe.outcomes.clone(),
        kind: recipe.kind.or(has_cases.then_some(Kind::Naive)),
        smoothing: Some(model.smoothing),
        priors: recipe.priors.clone().or_else(|| "data".parse().ok()),
        predictors: Entries::default(),
        ignore: List::default(),
        categorical: List::default(),
        numeric: List::default(),
        ..recipe.clone()
    };
    let mut text = format!(
        "# A bayesc model file. Edit it, then run `bayesc build` on it. `bayesc schema` lists every key.\n{SETTINGS_HELP}{}",
        stated.to_yaml_keys()
    );
    let outcome = yaml_scalar(&model.outcomes()[model.outcomes().len() - 1]);
    text += &format!(
        "\n# about:\n#   title: What the page is called\n#   use_for: Who it is for\n#   owner: Who answers for it\n# actions:\n#   - {{ outcome: {outcome}, at_least: 0.1, action: What to do }}\n"
    );
    if !summary.left_out.is_empty() {
        text += "\n# To use one of these, move it under `predictors`, with a type.\nignore:\n";
        text.extend(
            summary
                .left_out
                .iter()
                .map(|(name, reason)| format!("  - {}  # {}\n", yaml_scalar(name), printable(reason))),
        );
    }
    text.extend(summary.warnings().iter().map(|warning| format!("\n# Warning: {}\n", printable(&with_flags(warning)))));
    if has_cases && !model.predictors.is_empty() {
        text += &format!("\n{PREDICTORS_HELP}predictors:\n");
        text.extend(model.recipe.predictors.iter().map(|(name, entry)| {
            predictor(name, entry, recipe.predictors.get(name).is_some_and(|own| own.cuts.is_some()))
        }));
    }
    text
}

fn predictor(name: &str, entry: &PredictorEntry, has_own_cuts: bool) -> String {
    const LEVELS_SHOWN: usize = 20;
    let details = match (&entry.cuts, &entry.gaussian) {
        (Some(cuts), _) => {
            let cuts = cuts.iter().map(|&cut| format_number(cut)).collect::<Vec<_>>().join(", ");
            format!("numeric\n    {}cuts: [{cuts}]", if has_own_cuts { "" } else { "# " })
        }
        (_, Some(_)) => "numeric".to_owned(),
        _ if entry.counts.len() > LEVELS_SHOWN => format!("categorical  # {} levels", entry.counts.len()),
        _ => format!(
            "categorical\n    # levels: [{}]",
            entry.counts.keys().map(|level| yaml_scalar(level)).collect::<Vec<_>>().join(", ")
        ),
    };
    format!("  {}:\n    type: {details}\n", yaml_scalar(name))
}
