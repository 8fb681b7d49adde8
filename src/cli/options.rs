//! The options that several commands share. Each is also a key of the model file, which it replaces.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::terminal;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::recipe::{
    Dialect, JoinEntry, Kind, Layout, LetterCase, List, NumericModel, Priors, Recipe, Smoothing, is_model_file,
};
use crate::table::{Table, is_standard_input};
use crate::text::{Mark, parse_plain, trim};

#[derive(Args, Default, Clone)]
#[command(next_help_heading = "Fitting")]
pub struct Fitting {
    /// The column to predict [default: the one named outcome, class, label, target or y]
    #[arg(long, value_name = "COLUMN")]
    pub outcome: Option<String>,
    /// The name of the model and its files [default: the source's]
    #[arg(long)]
    name: Option<String>,
    /// Which predictors are joined [default: naive]
    #[arg(long)]
    kind: Option<Kind>,
    /// Count these predictors together; repeat it for more groups
    #[arg(long, value_name = "A,B")]
    join: Vec<String>,
    /// What the table holds [default: cases]
    #[arg(long)]
    layout: Option<Layout>,
    /// balanced, classes, floor, or a number to add to every count [default: balanced for cases, 0 for typed counts]
    #[arg(long, allow_negative_numbers = true)]
    smoothing: Option<Smoothing>,
    /// data, equal, a named setting, or figures such as French=3,German=2 [default: data]
    #[arg(long, allow_hyphen_values = true)]
    priors: Option<Priors>,
    /// How numbers are modelled [default: bins]
    #[arg(long)]
    numeric_model: Option<NumericModel>,
    /// Cut numbers into this many bins of equal size, in place of supervised bins
    #[arg(long, value_name = "N")]
    bins: Option<usize>,
    /// Cut one column at these edges; repeat it for more columns
    #[arg(long, value_name = "COLUMN=18,65", value_parser = parse_cuts)]
    cuts: Vec<(String, Vec<f64>)>,
    /// The column that says how many cases each row stands for
    #[arg(long, value_name = "COLUMN")]
    weight: Option<String>,
    /// Columns that are not predictors
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    ignore: Vec<String>,
    /// Columns to read as levels
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    categorical: Vec<String>,
    /// Columns to read as numbers
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',')]
    numeric: Vec<String>,
    /// More spellings that mean unknown, beside an empty cell, NA, N/A, ?, NaN, null and #N/A
    #[arg(long, value_name = "SPELLINGS", value_delimiter = ',', allow_hyphen_values = true)]
    missing: Vec<String>,
    /// Whether short codes such as Aa and AA are different levels
    #[arg(long)]
    letter_case: Option<LetterCase>,

    #[command(flatten)]
    pub reading: Reading,
}

#[derive(Args, Default, Clone)]
#[command(next_help_heading = "Reading tables")]
pub struct Reading {
    /// The first row is a case. Columns are named Col1, Col2 and so on, and the last is the outcome
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// The first row names the columns, though it looks like a case
    #[arg(long)]
    header: bool,
    /// One character, or comma, semicolon, tab, pipe or space [default: found from the file]
    #[arg(long)]
    delimiter: Option<String>,
    /// Such as utf-8, utf-16le or windows-1252 [default: found from the file]
    #[arg(long)]
    encoding: Option<String>,
    /// The decimal mark, for numbers such as 1,234 [default: found from the file]
    #[arg(long)]
    decimal: Option<Mark>,
    /// A workbook's sheet, by name or number [default: the first with data]
    #[arg(long)]
    sheet: Option<String>,
    /// Lines to leave out
    #[arg(long, value_name = "LINES", value_delimiter = ',')]
    skip_lines: Vec<u64>,
    /// Lines that are cases, though they look like totals, units or titles
    #[arg(long, value_name = "LINES", value_delimiter = ',')]
    keep_lines: Vec<u64>,
    /// How many cores to use. Results never depend on it [default: all, up to 16]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

#[derive(Args)]
#[command(next_help_heading = "SQL")]
pub struct Sql {
    /// The dialect of SQL [default: duckdb]
    #[arg(long)]
    dialect: Option<Dialect>,
    /// The table that SQL reads [default: cases]
    #[arg(long, value_name = "TABLE")]
    from: Option<String>,
}

/// Predictors that a table of cases to score need not have.
#[derive(Args)]
pub struct Unknown {
    /// Predictors that are unknown for every case, and so need no column
    #[arg(long = "unknown", value_name = "PREDICTORS", value_delimiter = ',')]
    pub names: Vec<String>,
}

fn parse_cuts(text: &str) -> Result<(String, Vec<f64>), &'static str> {
    let cuts = |(column, cuts): (&str, &str)| {
        Some((column.to_owned(), cuts.split(',').map(|cut| parse_plain(trim(cut))).collect::<Option<_>>()?))
    };
    text.rsplit_once('=').and_then(cuts).ok_or("expected a column and its edges, such as Age=18,65")
}

/// Replaces each key whose option was given, and differs.
macro_rules! replace {
    ($recipe:ident, $options:ident: $($key:ident),*) => {$(
        if $options.$key.is_some() && $options.$key != $recipe.$key {
            $recipe.$key = $options.$key.clone();
            $recipe.context.replaced_keys.push(stringify!($key));
        }
    )*};
}

impl Fitting {
    /// The recipe for one model file, or for one or more tables, with these options laid over it.
    pub fn recipe(&self, sources: &[PathBuf]) -> Result<Recipe> {
        let mut recipe = match sources {
            [only] => Recipe::open(only)?,
            several if several.iter().any(|path| is_model_file(path)) => {
                return Err(Error::at(
                    &[],
                    "give one model file, or any number of tables. `bayesc merge` combines models",
                ));
            }
            tables => {
                Recipe { data: tables.iter().map(|path| path.display().to_string()).collect(), ..Recipe::default() }
            }
        };
        self.apply(&mut recipe);
        Ok(recipe)
    }

    /// Fits, and prints the summary.
    pub fn fit(recipe: &Recipe) -> Result<Model> {
        let fitted = recipe.fit()?;
        terminal::say(fitted.summary);
        Ok(fitted.model)
    }

    pub fn apply(&self, recipe: &mut Recipe) {
        replace!(recipe, self: outcome, name, kind, layout, smoothing, priors, numeric_model, bins, weight, letter_case);
        let lists = [
            ("ignore", &mut recipe.ignore, &self.ignore),
            ("categorical", &mut recipe.categorical, &self.categorical),
            ("numeric", &mut recipe.numeric, &self.numeric),
            ("missing", &mut recipe.missing, &self.missing),
        ];
        for (key, stated, more) in lists {
            let new: Vec<String> =
                more.iter().map(|name| trim(name).to_owned()).filter(|name| !stated.contains(name)).collect();
            recipe.context.replaced_keys.extend((!new.is_empty()).then_some(key));
            stated.extend(new);
        }
        for (column, cuts) in &self.cuts {
            recipe.predictors.entry(column.clone()).or_default().cuts = Some(cuts.clone());
            recipe.context.replaced_keys.push("cuts");
        }
        let group = |names: &String| JoinEntry {
            predictors: names.split(',').map(|name| trim(name).to_owned()).collect::<List>(),
            patterns: None,
        };
        if !self.join.is_empty() || self.kind == Some(Kind::Basic) && !recipe.data.is_empty() {
            recipe.joins = self.join.iter().map(group).collect();
            recipe.context.replaced_keys.push("joins");
        }
        self.reading.apply(recipe);
    }

    /// For a command with a source and cases. Reading options are about the tables that the command line names,
    /// and line numbers are about just one: the source if that is a table.
    pub fn recipe_and_cases(&self, source: &Path, cases: &[PathBuf]) -> Result<(Recipe, Table)> {
        if cases.iter().map(PathBuf::as_path).chain([source]).filter(|path| is_standard_input(path)).count() > 1 {
            return Err(Error::at(&[], "standard input can be read only once; give the other table as a file"));
        }
        let (mut for_source, mut for_cases) = (self.clone(), self.reading.clone());
        if is_model_file(source) {
            for_source.reading = Reading { threads: self.reading.threads, ..Reading::default() };
        } else {
            (for_cases.skip_lines, for_cases.keep_lines) = Default::default();
        }
        Ok((for_source.recipe(&[source.to_owned()])?, for_cases.open(cases)?))
    }
}

impl Reading {
    pub fn apply(&self, recipe: &mut Recipe) {
        replace!(recipe, self: delimiter, encoding, decimal, sheet);
        if self.header || self.no_header {
            recipe.header = Some(self.header);
        }
        recipe.skip_lines.extend(&self.skip_lines);
        recipe.keep_lines.extend(&self.keep_lines);
        (recipe.context.threads, recipe.context.progress) = (self.threads.map(NonZeroUsize::get), terminal::progress());
    }

    pub fn open(&self, paths: &[PathBuf]) -> Result<Table> {
        let mut recipe = Recipe::default();
        self.apply(&mut recipe);
        let table = Table::open(paths, recipe.read_options()?)?;
        table.notes().for_each(|note| terminal::say(format_args!("note: {note}")));
        Ok(table)
    }
}

impl Sql {
    pub fn apply(&self, recipe: &mut Recipe) {
        replace!(recipe, self: dialect, from);
    }
}

/// Every file that a recipe reads.
pub fn inputs_of(recipe: &Recipe) -> Vec<PathBuf> {
    recipe.data_paths().into_iter().chain(recipe.context.file.as_ref().map(|file| file.path.clone())).collect()
}
