//! Runs SQL on real engines, through `tests/drivers/driver_sql.py`.

use serde_json::{Value, json};

use crate::support::{Folder, in_repository, python_tool};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Engine {
    Duckdb,
    Sqlite,
    Postgres,
    Spark,
}

/// None is NULL.
pub type Rows = Vec<Vec<Option<String>>>;

/// A query, and the table that it reads.
pub struct Job {
    pub table: &'static str,
    /// Each name with its type.
    pub columns: Vec<(String, &'static str)>,
    pub rows: Rows,
    pub query: String,
}

impl Engine {
    pub fn dialect(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    /// Starts the engine once. Each result has its header first.
    pub fn run(self, jobs: &[Job]) -> Vec<Rows> {
        let job =
            |job: &Job| json!({ "table": job.table, "columns": job.columns, "rows": job.rows, "query": job.query });
        let input = Value::from_iter(jobs.iter().map(job)).to_string();
        let arguments = [in_repository("tests/drivers/driver_sql.py"), self.dialect()];
        let run =
            Folder::new().run_with_input(&python_tool("python"), &[&arguments[0], &arguments[1]], input.as_bytes());
        let results: Vec<Rows> = serde_json::from_str(&run.succeeds().out).unwrap();
        assert_eq!(results.len(), jobs.len());
        results
    }
}
