//! Two columns that are the same thing in other codes or units, such as `sex` and `sex_code`.

use foldhash::HashMap;
use indexmap::IndexSet;

use crate::fit::count::survey::counts::Weight;
use crate::fit::infer::column::Column;
use crate::text::{Quantity, quoted, same_word_key};

/// So many of the first rows must differ from the commonest, or two columns could agree by chance.
const FEWEST_TELLING_ROWS: usize = 8;
/// Numbers with more values than this are compared by their order.
const MOST_CODES: usize = 30;

/// Equal for twins.
#[derive(PartialEq, Eq, Hash)]
pub struct Pattern {
    /// For each of the first rows, the number of its value.
    first_rows: Vec<u8>,
    /// How much of the whole table each value has.
    totals: Vec<Weight>,
}

impl Pattern {
    pub fn of(column: &Column) -> Option<Self> {
        let cells = || column.table.sample().iter().map(|row| row[column.index].as_str());
        let key = |cell: &str| if column.spec.is_missing(cell) { String::new() } else { same_word_key(cell) };
        let mut seen = IndexSet::new();
        let first_rows: Vec<u8> = cells().map(|cell| seen.insert_full(key(cell)).0 as u8).collect();
        if seen.len() > MOST_CODES && column.words.is_empty() {
            let values: Vec<f64> =
                cells().map(|cell| Quantity::of(cell).map_or(f64::INFINITY, |read| read.value)).collect();
            let mut sorted = values.clone();
            sorted.sort_by(f64::total_cmp);
            let ranks = values.iter().map(|&value| sorted.partition_point(|&other| other < value) as u8);
            return Some(Self { first_rows: ranks.collect(), totals: Vec::new() });
        }
        let commonest =
            (0..seen.len()).map(|id| first_rows.iter().filter(|&&other| usize::from(other) == id).count()).max()?;
        let is_telling = first_rows.len() - commonest >= FEWEST_TELLING_ROWS && 2 * seen.len() <= first_rows.len();
        if !is_telling || column.tally.has_many_numbers() {
            return None;
        }
        let mut totals = HashMap::<String, Weight>::default();
        for (id, weight) in column.tally.counts.totals().into_iter().enumerate() {
            *totals.entry(key(column.tally.cells.text(id))).or_default() += weight;
        }
        let mut totals: Vec<Weight> = totals.into_values().collect();
        totals.sort_unstable();
        Some(Self { first_rows, totals })
    }
}

/// A warning for each column that has the pattern of an earlier one.
pub fn warnings<'a>(columns: impl IntoIterator<Item = (&'a str, Pattern)>) -> Vec<String> {
    let (mut firsts, mut found) = (HashMap::default(), Vec::new());
    for (name, pattern) in columns {
        let first = *firsts.entry(pattern).or_insert(name);
        if first != name {
            let (first, name) = (quoted(first), quoted(name));
            found.push(format!("columns {first} and {name} are the same thing in other codes or units. To keep one, say `ignore={name}`"));
        }
    }
    found
}
