//! What each engine cannot hold.

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::settings::Dialect;
use crate::text::quoted;

/// PostgreSQL cuts a longer name short, with no error.
const LONGEST_POSTGRES_NAME: usize = 63;

pub fn engine(dialect: Dialect) -> &'static str {
    match dialect {
        Dialect::Duckdb => "DuckDB",
        Dialect::Postgres => "PostgreSQL",
        Dialect::Sqlite => "SQLite",
        Dialect::Spark => "Spark",
    }
}

pub fn most_columns(dialect: Dialect) -> usize {
    match dialect {
        Dialect::Postgres => 1664,
        Dialect::Sqlite => 2000,
        Dialect::Duckdb | Dialect::Spark => usize::MAX,
    }
}

pub fn check_width(dialect: Dialect, columns: usize) -> Result<()> {
    if columns <= most_columns(dialect) {
        return Ok(());
    }
    Err(Error::Template(format!(
        "this query needs {columns} columns, and {} allows {}. Use fewer predictors, or --dialect duckdb or spark",
        engine(dialect),
        most_columns(dialect)
    )))
}

/// Equal for two names that the engine takes for one.
fn identity(dialect: Dialect, name: &str) -> String {
    match dialect {
        Dialect::Postgres => shortened(name, LONGEST_POSTGRES_NAME).to_owned(),
        Dialect::Duckdb | Dialect::Sqlite => name.to_ascii_lowercase(),
        Dialect::Spark => name.to_lowercase(),
    }
}

fn shortened(name: &str, bytes: usize) -> &str {
    let end = (0..=bytes.min(name.len())).rfind(|&end| name.is_char_boundary(end));
    &name[..end.unwrap_or(0)]
}

pub fn check_names<'a>(dialect: Dialect, names: impl IntoIterator<Item = &'a str>) -> Result<()> {
    let mut seen = HashMap::default();
    for name in names {
        if let Some(other) = seen.insert(identity(dialect, name), name) {
            let likeness = match dialect {
                Dialect::Postgres => format!("have the same first {LONGEST_POSTGRES_NAME} bytes"),
                _ => "differ only in letter case".to_owned(),
            };
            return Err(Error::Template(format!(
                "{} cannot tell apart the columns {} and {}, which {likeness}. Rename one",
                engine(dialect),
                quoted(other),
                quoted(name)
            )));
        }
    }
    Ok(())
}

/// The name of each outcome's probability. Names that the engine would take for one all end in their outcome's
/// number, so that a query which asks for the plain name fails rather than gets another's figure.
pub fn probability_names(dialect: Dialect, outcomes: &[String]) -> Result<Vec<String>> {
    let mut names: Vec<String> = outcomes.iter().map(|outcome| format!("p_{outcome}")).collect();
    let mut counts = HashMap::<String, usize>::default();
    for name in &names {
        *counts.entry(identity(dialect, name)).or_default() += 1;
    }
    for (index, name) in names.iter_mut().enumerate().filter(|(_, name)| counts[&identity(dialect, name)] > 1) {
        let suffix = format!("_{}", index + 1);
        let room = if dialect == Dialect::Postgres { LONGEST_POSTGRES_NAME - suffix.len() } else { name.len() };
        *name = format!("{}{suffix}", shortened(name, room));
    }
    check_names(dialect, names.iter().map(String::as_str))?;
    Ok(names)
}
