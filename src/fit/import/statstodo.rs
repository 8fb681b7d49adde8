//! Tables of counts or coefficients, laid out as on StatsToDo: a row for each level, a column for each outcome.

use indexmap::IndexMap;

use crate::error::{Error, Result};
use crate::fit::Design;
use crate::fit::infer::not_cases::{LEVEL_NAMES, label_columns};
use crate::fit::{Declared, Spec, Summary};
use crate::model::{Feature, Figures, LevelTable, Method, Model, Predictor, Statistics, position, predictor_fault};
use crate::settings::{Dataset, Entries, Kind, Layout};
use crate::table::{Table, doubtful_number};
use crate::text::{Mark, Notation, is_number, quoted, same_word_key, trim};

/// The site parts cells by any mix of spaces and tabs, which is tried if the delimiter found gives no header.
pub fn open(tables: &Dataset) -> Result<Table> {
    let table = tables.open()?;
    if has_a_header(&table) || tables.reading.delimiter.is_some() { Ok(table) } else { table.with_delimiter(b' ') }
}

/// Outcomes may be numbers, but then the first column must be named as the site names it, or not at all.
fn has_a_header(table: &Table) -> bool {
    let (columns, labels) = (table.columns(), label_columns(table));
    let is_named =
        |column: usize| table.is_unnamed(column) || LEVEL_NAMES.contains(&same_word_key(&columns[column]).as_str());
    columns.len() >= labels + 2
        && (is_named(labels - 1) || !table.header()[labels..].iter().all(|name| is_number(name)))
}

pub fn read(design: &Design, table: &Table, layout: Layout, summary: &mut Summary) -> Result<Model> {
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
    let mut schema = design.schema.clone();
    let names: Vec<String> = columns.iter().map(|&column| table.columns()[column].clone()).collect();
    if schema.outcomes.is_empty() {
        schema.outcomes.clone_from(&names);
    }
    if schema.outcomes.len() != names.len() {
        return Err(Error::at(
            &["outcomes"],
            format!("there are {} outcomes here, and {} in the table", schema.outcomes.len(), names.len()),
        ));
    }
    let order: Vec<usize> = schema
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
    let mut predictors: IndexMap<String, Option<Predictor>> = IndexMap::new();
    for (name, declared) in &design.predictors {
        predictors.insert(name.clone(), if let Declared::Typed(typed) = declared { Some(typed.clone()) } else { None });
    }
    for (name, rows) in tables.into_iter().filter(|(name, _)| !design.schema.columns.ignore.contains(name)) {
        let (levels, rows) = rows.into_iter().unzip();
        let figures = if layout == Layout::Counts { Figures::Counts } else { Figures::Probabilities };
        let (table, spec) = (LevelTable { levels, rows, figures }, Spec::new(&name, design, None)?);
        let feature = match spec.stated.cuts.clone() {
            Some(cuts) => Feature::Bins { cuts, seen: None, table },
            None => Feature::Levels(table),
        };
        predictors.insert(name.clone(), Some(spec.predictor(feature)));
        schema.fields.insert(name, spec.field);
    }
    let mut statistics = Statistics::default();
    for (name, predictor) in predictors {
        let absent = || predictor_fault(&name, &[], format!("{} has no rows for it", table.place()));
        statistics.predictors.push(predictor.ok_or_else(absent)?);
    }
    if design.kind.is_some_and(|kind| kind == Kind::Auto || kind == Kind::Basic && statistics.predictors.len() > 1)
        || !design.joins.is_empty()
    {
        let message =
            "this table has only each predictor's own figures, so the model is naive. Joins and `auto` need the cases";
        return Err(table.place().error(message));
    }
    let method = Method::Textbook { kind: design.kind, joins: Vec::new() };
    Model::new(design.authored.clone(), schema, statistics, method)
        .map_err(|error| table.place().error(error.to_string()))
}
