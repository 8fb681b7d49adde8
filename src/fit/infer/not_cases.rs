//! Tells a table of counts from a table of cases.

use foldhash::HashSet;

use super::rules::names::Name;
use crate::error::Result;
use crate::fit::Design;
use crate::table::Table;
use crate::text::{is_number, quoted, same_word_key};

pub const OUTCOME_NAMES: [&str; 5] = ["outcome", "class", "label", "target", "y"];
pub const LEVEL_NAMES: [&str; 6] = ["attribute", "attributes", "level", "levels", "pattern", "value"];
const PREDICTOR_NAMES: [&str; 6] = ["col", "column", "predictor", "variable", "feature", "question"];
const COUNT_NAMES: [&str; 6] = ["count", "counts", "freq", "frequency", "n", "cases"];

/// Columns of labels before the figures: the level, or the predictor and then the level.
pub fn label_columns(table: &Table) -> usize {
    let name = |column: usize| table.columns().get(column).map(|name| same_word_key(name)).unwrap_or_default();
    let has_words =
        table.sample().iter().any(|row| row.get(1).is_some_and(|cell| !cell.is_empty() && !is_number(cell)));
    1 + usize::from(
        PREDICTOR_NAMES.contains(&name(0).as_str()) && table.columns().len() > 3
            || LEVEL_NAMES.contains(&name(1).as_str())
            || has_words,
    )
}

/// Read as cases, a table of counts would give a model that looks fine and means nothing.
pub fn refuse_if_not_cases(table: &Table, design: &Design) -> Result<()> {
    let (labels, rows, columns) = (label_columns(table), table.sample(), table.columns());
    let is_figure = |cell: &String| !cell.starts_with('-') && is_number(cell);
    let are_distinct =
        |key: &dyn Fn(&Vec<String>) -> Vec<String>| rows.iter().map(key).collect::<HashSet<_>>().len() == rows.len();
    let has_its_shape =
        rows.len() >= 2 && columns.len() >= labels + 2 && rows.iter().all(|row| row[labels..].iter().all(is_figure));
    if has_its_shape && are_distinct(&|row| row[..labels].to_vec()) && table.options().header != Some(false) {
        let is_named = LEVEL_NAMES[..5].contains(&same_word_key(&columns[labels - 1]).as_str());
        let is_outcome = |name: &String| OUTCOME_NAMES.contains(&same_word_key(name).as_str());
        let has_no_outcome = design.schema.columns.outcome.is_none() && !columns.iter().any(is_outcome);
        if (is_named && !columns.iter().any(is_outcome))
            || (has_no_outcome && rows.iter().any(|row| !is_number(&row[labels - 1])))
        {
            return Err(table.place().error("this looks like a table of counts or coefficients, not of cases. Say which, with `layout=counts`, `layout=coefficients` or `layout=cases`"));
        }
    }
    let is_stated = |name: &String| {
        design.predictors.contains_key(name)
            || [&design.schema.columns.ignore, &design.typing.numeric, &design.typing.categorical]
                .iter()
                .any(|names| names.contains(name))
            || design.schema.columns.outcome.as_ref() == Some(name)
    };
    let count = (0..columns.len()).find(|&column| {
        COUNT_NAMES.contains(&same_word_key(&columns[column]).as_str()) && !is_stated(&columns[column])
    });
    if let Some(count) = count.filter(|&count| {
        design.schema.columns.weight.is_none()
            && rows.len() >= 4
            && rows.iter().all(|row| row[count].parse::<u64>().is_ok())
    }) {
        let is_row_name = |column: usize| table.is_unnamed(column) || Name::new(&columns[column]).is_identifier();
        let pattern = |row: &Vec<String>| {
            let parts = (0..columns.len()).filter(|&column| column != count && !is_row_name(column));
            parts.map(|column| row[column].clone()).collect()
        };
        let repeats_values = |column: usize| {
            column == count
                || is_row_name(column)
                || 2 * rows.iter().map(|row| &row[column]).collect::<HashSet<_>>().len() <= rows.len()
        };
        if (0..columns.len()).all(repeats_values) && are_distinct(&pattern) {
            let message = format!(
                "each row looks like a pattern with its count. If so, say `weight={0}`; if it is a predictor, say `layout=cases`",
                quoted(&columns[count])
            );
            return Err(table.place().column(&columns[count]).error(message));
        }
    }
    Ok(())
}
