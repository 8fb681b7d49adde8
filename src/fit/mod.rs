//! Fits a model from a design and its table.

mod assembly;
mod auto;
mod count;
mod design;
mod import;
mod infer;
mod like;
mod refit;
mod summary;

pub use count::cases::{Cases, shuffle_key};
pub use design::{Declared, Design, Instructions};
pub use import::query_result::joins_of;
pub use infer::spec::{Binning, Spec};
pub use like::{Like, specs_of};
pub use refit::Study;
pub use summary::Summary;

use std::collections::BTreeMap;

use crate::error::{Place, Result};
use crate::model::{CountedTable, Model};
use crate::settings::{Dataset, Kind, Layout};
use crate::table::Table;
use count::{joins, naive};
use import::{query_result, statstodo};

pub const AUTO_HAS_NO_JOINS: &str = "`kind: auto` finds its own joins; leave these out, or use `kind: naive`";

/// A model, and an account of how it came about.
#[non_exhaustive]
pub struct Fitted {
    /// The model.
    pub model: Model,
    /// What was read, what was left out and why. Show it to the user.
    pub summary: Summary,
}

pub fn fit(design: &Design, tables: &Dataset, like: Option<&Like>) -> Result<Fitted> {
    let table = match design.layout {
        Some(Layout::Counts | Layout::Coefficients) => statstodo::open(tables)?,
        _ => tables.open()?,
    };
    let mut summary = Summary::default();
    let mut model = from_table(design, &table, like, &mut summary)?;
    model.statistics.sources = counted_tables(&table)?;
    summary.notes.splice(..0, table.notes());
    summary.describe(&model);
    Ok(Fitted { model, summary })
}

/// The tables that have been read, none of which may repeat another.
fn counted_tables(table: &Table) -> Result<Vec<CountedTable>> {
    let mut names = BTreeMap::new();
    for (name, hash, rows) in table.fingerprints().into_iter().filter(|&(.., rows)| rows > 0) {
        if let Some(first) = names.insert(CountedTable::new(hash, rows), name.clone()) {
            return Err(Place::file(&name).error(format!("it has the same rows as {first}, {}", CountedTable::TWICE)));
        }
    }
    Ok(names.into_keys().collect())
}

fn from_table(design: &Design, table: &Table, like: Option<&Like>, summary: &mut Summary) -> Result<Model> {
    match design.layout {
        Some(layout @ (Layout::Counts | Layout::Coefficients)) => statstodo::read(design, table, layout, summary),
        Some(Layout::Statistics) => query_result::read(design, table, like, summary),
        None if query_result::has_its_columns(table) => query_result::read(design, table, like, summary),
        Some(Layout::Cases) | None => {
            let naive = naive::fit(design, table, like, summary)?;
            match design.kind {
                Some(Kind::Auto) => auto::learn(&naive.model, &Cases::sample(table, &naive, auto::MOST_CASES)?),
                _ => joins::count_in_table(design, table, naive),
            }
        }
    }
}
