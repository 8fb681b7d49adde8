//! Tables of counts or coefficients, laid out as on StatsToDo: a row for each level, a column for each outcome.

use crate::error::{Error, Result};
use crate::fit::Summary;
use crate::fit::infer::not_cases::{LEVEL_NAMES, label_columns};
use crate::model::{Model, position};
use crate::recipe::{Entries, Layout, Recipe};
use crate::table::{Table, doubtful_number};
use crate::text::{Mark, Notation, is_number, quoted, same_word_key, trim};

/// The site parts cells by any mix of spaces and tabs, which is tried if the delimiter found gives no header.
pub fn open(recipe: &Recipe) -> Result<Table> {
    let table = Table::open(&recipe.data_paths(), recipe.read_options()?)?;
    if has_a_header(&table) || recipe.delimiter.is_some() { Ok(table) } else { table.with_delimiter(b' ') }
}

/// Outcomes may be numbers, but then the first column must be named as the site names it, or not at all.
fn has_a_header(table: &Table) -> bool {
    let (columns, labels) = (table.columns(), label_columns(table));
    let is_named =
        |column: usize| table.is_unnamed(column) || LEVEL_NAMES.contains(&same_word_key(&columns[column]).as_str());
    columns.len() >= labels + 2
        && (is_named(labels - 1) || !table.header()[labels..].iter().all(|name| is_number(name)))
}

pub fn read(recipe: &Recipe, table: &Table, layout: Layout, summary: &mut Summary) -> Result<Model> {
    let (labels, rows) = (label_columns(table), table.all_rows()?);
    let is_total = |text: &str| ["total", "totals", "sum", "all"].contains(&same_word_key(text).as_str());
    let mut columns: Vec<usize> = (labels..table.columns().len()).collect();
    if let Some(last) = columns.pop_if(|&mut last| is_total(&table.columns()[last]) && last > labels + 1) {
        summary.left_out.push((table.columns()[last].clone(), "totals, not an outcome".to_owned()));
    }
    if table.columns().iter().any(|name| name.contains('\u{a0}')) && !has_a_header(table) {
        return Err(table.place().error(
            "its cells are parted by no-break spaces, as a copy from a web page can be. Replace them with plain spaces",
        ));
    }
    if columns.len() < 2 || rows.is_empty() || !has_a_header(table) {
        return Err(table.place().error("this layout needs a header, a row for each level, and a column for each of two or more outcomes, as in: Attribute French German"));
    }
    let mut fitted = recipe.clone().without_table();
    let names: Vec<String> = columns.iter().map(|&column| table.columns()[column].clone()).collect();
    if fitted.outcomes.is_empty() {
        fitted.outcomes.0.clone_from(&names);
    }
    if fitted.outcomes.len() != names.len() {
        return Err(Error::at(
            &["outcomes"],
            format!("there are {} outcomes here, and {} in the table", fitted.outcomes.len(), names.len()),
        ));
    }
    let order: Vec<usize> = fitted
        .outcomes
        .iter()
        .map(|outcome| Ok(columns[position("column", outcome, &names, &["outcomes"])?]))
        .collect::<Result<_>>()?;

    let all = Notation::of(rows.iter().flat_map(|(_, cells)| &cells[labels..]));
    let mark = table.decimal_mark(&all, &all);
    let (mut tables, mut name) = (Entries::<Entries<Vec<f64>>>::default(), table.columns()[0].clone());
    for (line, cells) in &rows {
        // A predictor's name may stand on its first row only, as merged cells leave it.
        if let Some(cell) = Some(trim(&cells[0])).filter(|cell| labels == 2 && !cell.is_empty()) {
            name = if is_number(cell) { format!("Col{cell}") } else { cell.to_owned() };
        }
        let figure = |&column: &usize| {
            let (mut notation, cell) = (Notation::assuming(mark.unwrap_or(Mark::Point)), trim(&cells[column]));
            let place = || table.place_of(*line).column(&table.columns()[column]);
            match notation.read(cell).filter(|&figure| figure >= 0.0) {
                Some(_) if mark.is_none() && notation.take_doubt(table.has_semicolons()) => {
                    Err(place().error(doubtful_number(cell)))
                }
                figure => {
                    figure.ok_or_else(|| place().error(format!("{} is not a number that is 0 or more", quoted(cell))))
                }
            }
        };
        let level = trim(&cells[labels - 1]);
        if tables
            .entry(name.clone())
            .or_default()
            .insert(level.to_owned(), order.iter().map(figure).collect::<Result<_>>()?)
            .is_some()
        {
            return Err(table.place_of(*line).error(format!(
                "{} has a second row for {}; keep one",
                quoted(&name),
                quoted(level)
            )));
        }
    }
    for (name, figures) in tables.drain(..).filter(|(name, _)| !recipe.ignore.contains(name)) {
        let entry = fitted.predictors.entry(name).or_default();
        *if layout == Layout::Counts { &mut entry.counts } else { &mut entry.probabilities } = figures;
    }
    Model::new(fitted)
        .map_err(|error| if recipe.context.file.is_some() { error } else { table.place().error(error.to_string()) })
}
