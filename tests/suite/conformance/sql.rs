//! The `sql` target, which scores a table where the others score a case.

use super::{Case, Trial, Verdict};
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
        Some(self.job_on(&self.table, "text"))
    }

    /// For the query that was built last, on a table whose predictors all have one type.
    pub(super) fn job_on(&self, cases: &[Case], kind: &'static str) -> Job {
        let predictors = self.names.iter().map(|name| (name.clone(), kind));
        Job {
            table: "cases",
            columns: [("case".to_owned(), "text")].into_iter().chain(predictors).collect(),
            rows: rows(cases, kind),
            query: self.folder.read("model.sql"),
        }
    }

    /// Also checks that the result has the columns of `predict`, and the table's own cells unchanged.
    pub(super) fn verdicts_in(&self, result: Rows) -> Vec<Verdict> {
        let header: Vec<&String> = result[0].iter().flatten().collect();
        let predicted = self.folder.bayesc("predict model.yaml cases.csv --raw --delimiter comma").rows().remove(0);
        assert_eq!(header.len(), predicted.len());
        for (name, expected) in header.into_iter().zip(&predicted) {
            let has_twin = predicted.iter().any(|other| other != expected && other.eq_ignore_ascii_case(expected));
            assert!(name == expected || (has_twin && name.starts_with(&format!("{expected}_"))), "{name}");
        }
        let (cells, verdicts) = self.split(result);
        assert_eq!(cells, rows(&self.table, "text"));
        verdicts
    }

    /// The table's own cells, and what follows them, in the order of the cases.
    pub(super) fn split(&self, mut result: Rows) -> (Rows, Vec<Verdict>) {
        result.remove(0);
        result.sort_by_key(|row| row[0].as_ref().unwrap().parse::<usize>().unwrap());
        let outcomes = self.plan.outcomes();
        let verdict = |row: &mut Vec<Option<String>>| match &row.split_off(self.names.len() + 1)[..] {
            [Some(outcome), rest @ ..] => Verdict::Result {
                outcome: outcomes.iter().position(|other| other == outcome).unwrap(),
                probabilities: rest[..outcomes.len()].iter().flatten().map(|cell| cell.parse().unwrap()).collect(),
                action: rest.get(outcomes.len()).cloned().flatten().unwrap_or_default(),
                unknown: Vec::new(),
                unseen: Vec::new(),
                steps: Vec::new(),
            },
            cells => Verdict::Error(cells.iter().flatten().next().map_or("null", String::as_str).to_owned()),
        };
        let verdicts = result.iter_mut().map(verdict).collect();
        (result, verdicts)
    }
}

/// Blank cells of text are empty in some rows, and NULL in the others.
fn rows(cases: &[Case], kind: &str) -> Rows {
    let row = |(number, case): (usize, &Case)| {
        let keeps_blanks = kind == "text" && number % 2 == 0;
        let cells = case.iter().map(|(_, value)| (!value.is_empty() || keeps_blanks).then(|| value.clone()));
        [Some(number.to_string())].into_iter().chain(cells).collect()
    };
    cases.iter().enumerate().map(row).collect()
}

/// For an engine that is slow to start.
pub(super) fn all_conform(engine: Engine, trials: impl Iterator<Item = Trial>) {
    let (jobs, trials): (Vec<Job>, Vec<Trial>) = trials.filter_map(|trial| Some((trial.job(engine)?, trial))).unzip();
    for (trial, result) in trials.iter().zip(engine.run(&jobs)) {
        trial.compare(super::Target::Sql(engine), &trial.table, trial.verdicts_in(result));
    }
}
