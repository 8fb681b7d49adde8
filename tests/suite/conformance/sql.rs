//! The `sql` target, which scores a table where the others score a case.

use super::{Trial, Verdict};
use crate::engines::{Engine, Job, Rows};

impl Trial {
    /// None if the engine cannot hold the model, after checking that the build says so.
    pub(super) fn job(&self, engine: Engine) -> Option<Job> {
        let build = format!("build model.yaml --allow-single-cases -t sql --dialect {}", engine.dialect());
        let run = self.folder.bayesc(&build);
        if self.names.len() >= 2000 && matches!(engine, Engine::Sqlite | Engine::Postgres) {
            run.fails_with(&["columns", "--dialect duckdb"]);
            return None;
        }
        if ["self", "Self"].iter().all(|name| self.names.contains(&name.to_string())) && engine != Engine::Postgres {
            run.fails_with(&["\"self\"", "\"Self\"", "differ only in letter case"]);
            return None;
        }
        run.succeeds();
        Some(Job {
            table: "cases",
            columns: self.columns().map(|name| (name, "text")).collect(),
            rows: self.rows(),
            query: self.folder.read("model.sql"),
        })
    }

    fn columns(&self) -> impl Iterator<Item = String> {
        ["case".to_owned()].into_iter().chain(self.names.clone())
    }

    /// Blank cells are empty in some rows, and NULL in the others.
    fn rows(&self) -> Rows {
        let row = |(number, case): (usize, &super::Case)| {
            let cells = case.iter().map(|(_, value)| (!value.is_empty() || number % 2 == 0).then(|| value.clone()));
            [Some(number.to_string())].into_iter().chain(cells).collect()
        };
        self.table.iter().enumerate().map(row).collect()
    }

    /// Also checks that the result has exactly the columns of `predict`, and the table's own cells unchanged.
    pub(super) fn verdicts_in(&self, mut result: Rows) -> Vec<Verdict> {
        let header: Vec<String> = result.remove(0).into_iter().flatten().collect();
        let predicted = self.folder.bayesc("predict model.yaml cases.csv --raw --delimiter comma");
        assert_eq!(header, predicted.rows()[0]);
        result.sort_by_key(|row| row[0].as_ref().unwrap().parse::<usize>().unwrap());
        let outcomes = self.plan.outcomes();
        let verdict = |row: &mut Vec<Option<String>>| match &row.split_off(self.names.len() + 1)[..] {
            [Some(outcome), rest @ ..] => Verdict::Result {
                outcome: outcomes.iter().position(|other| other == outcome).unwrap(),
                probabilities: rest[..outcomes.len()].iter().flatten().map(|cell| cell.parse().unwrap()).collect(),
                action: rest.get(outcomes.len()).cloned().flatten().unwrap_or_default(),
                unknown: Vec::new(),
                unseen: Vec::new(),
            },
            cells => Verdict::Error(cells.iter().flatten().next().map_or("null", String::as_str).to_owned()),
        };
        let verdicts = result.iter_mut().map(verdict).collect();
        assert_eq!(result, self.rows());
        verdicts
    }
}

/// For an engine that is slow to start.
pub(super) fn all_conform(engine: Engine, trials: impl Iterator<Item = Trial>) {
    let (jobs, trials): (Vec<Job>, Vec<Trial>) = trials.filter_map(|trial| Some((trial.job(engine)?, trial))).unzip();
    for (trial, result) in trials.iter().zip(engine.run(&jobs)) {
        trial.compare(super::Target::Sql(engine), &trial.table, trial.verdicts_in(result));
    }
}
