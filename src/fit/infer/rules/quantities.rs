//! Whether a column's words are numbers as people write them: `19 yr`, `$10.50`, `(8.25)` or `<5`.

use indexmap::IndexMap;

use super::dates::is_time;
use super::order::MOST_LEVELS;
use crate::fit::infer::column::{Cell, Column};
use crate::settings::Type;
use crate::text::{Quantity, is_currency, is_known_unit, is_zero_padded, unguard, unit_key};

/// The share of a column's known rows that must be numbers of some kind.
const MOST: f64 = 0.75;
/// So few different words, or units, among many numbers are faults to be named. More make the column text.
const MOST_STRAYS: usize = 3;
/// A few answers that each recur this often are the options of a form, like `<20`, `20` and `>20`.
const ROWS_PER_OPTION: f64 = 2.0;
/// What follows a number in a label, and is no unit.
const NO_UNITS: [&str; 7] = ["st", "nd", "rd", "th", "more", "ormore", "orless"];

/// The unit to read the column again with, which is empty if it has none. Cells in another are then stray words.
pub fn unit_to_read_with(column: &Column) -> Option<String> {
    if column.spec.written_unit.is_some() || column.spec.stated_type == Some(Type::Categorical) {
        return None;
    }
    let cells = cells_of(column);
    let quantities: Vec<(&Cell, Quantity)> = cells
        .iter()
        .filter(|cell| !is_zero_padded(cell.text))
        .filter_map(|cell| Some((cell, Quantity::of(unguard(cell.text))?)))
        .collect();
    // Each unit's first spelling, and its rows.
    let mut units: IndexMap<String, (&str, f64)> = IndexMap::new();
    for (cell, quantity) in quantities.iter().filter(|(_, quantity)| !quantity.unit.is_empty()) {
        units.entry(unit_key(quantity.unit)).or_insert((quantity.unit, 0.0)).1 += cell.rows;
    }
    let (unit, unit_rows) = units.values().rev().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    let is_stated = column.spec.stated_type == Some(Type::Numeric);
    if quantities.is_empty() || !(is_stated || are_measured(column, &cells, &quantities, &units)) {
        return None;
    }
    // One `12 kg` among plain numbers does not show that those are in kilograms too.
    let is_shared = unit_rows >= column.numbers.rows || is_currency(unit) || column.name.mentions(unit);
    Some(column.spec.field.words.unit.clone().unwrap_or_else(|| if is_shared { unit } else { "" }.to_owned()))
}

/// The column's words or, if there were too many to keep, those of its first rows.
fn cells_of<'a>(column: &Column<'a>) -> Vec<Cell<'a>> {
    if !column.tally.has_too_many_cells {
        return column.words.clone();
    }
    column.sample().map(|text| Cell { text, line: Default::default(), rows: 1.0 }).collect()
}

fn are_measured(
    column: &Column,
    cells: &[Cell],
    quantities: &[(&Cell, Quantity)],
    units: &IndexMap<String, (&str, f64)>,
) -> bool {
    let rows = column.numbers.rows + cells.iter().map(|cell| cell.rows).sum::<f64>();
    let figure_rows = column.numbers.rows + quantities.iter().map(|(cell, _)| cell.rows).sum::<f64>();
    let distinct = column.numbers.distinct + cells.len() as f64;
    let has_limits = quantities.iter().any(|(_, quantity)| quantity.limit.is_some());

    let are_times_of_day = quantities.iter().all(|(cell, quantity)| is_time(cell.text) && quantity.value <= 24.0)
        && !column.name.is_duration();
    // An unknown unit must be the only one, and stand apart or be on many numbers. `3A` and `4A` are codes.
    let is_apart = || distinct > MOST_LEVELS || quantities.iter().all(|(cell, _)| cell.text.contains(' '));
    let are_units = units.values().all(|(unit, _)| is_known_unit(unit))
        || (units.len() == 1 && !NO_UNITS.iter().any(|word| units.contains_key(*word)) && is_apart());
    let are_mixed_units = units.len() <= MOST_STRAYS
        && distinct > MOST_LEVELS
        && quantities.iter().all(|(cell, _)| cell.text.contains(' '));
    let is_mostly_figures =
        figure_rows >= MOST * rows || (cells.len() - quantities.len() <= MOST_STRAYS && distinct > 2.0 * MOST_LEVELS);
    let is_plain_scale = !has_limits && units.len() <= 1 && quantities.len() == cells.len();
    let are_options =
        distinct <= MOST_LEVELS && rows >= ROWS_PER_OPTION * distinct && column.histogram.is_whole && !is_plain_scale;
    let are_all_limits = column.numbers.rows == 0.0 && quantities.iter().all(|(_, quantity)| quantity.limit.is_some());
    is_mostly_figures
        && distinct > 2.0
        && (are_units || are_mixed_units)
        && !(are_times_of_day || are_options || are_all_limits)
}
