//! A file as people save or type it gives the model of a clean one, or a message that names the cause.

mod columns;
mod formats;
mod judgements;
mod memory;
mod quantities;
mod shape;
mod values;
mod workbooks;

use crate::support::{Folder, fit, keys, table_of};

/// Sixty cases, with a word, a word with an accent, a measurement and the outcome.
fn clean() -> String {
    table_of("smoker,café,weight,class", 60, |row| {
        let weight = 60.0 + (row * 7 % 31) as f64 * 0.5 + (row % 2 * 9) as f64;
        format!(
            "{},{},{weight:.1},{}",
            ["Yes", "No", "No"][row % 3],
            ["crème", "noir", "déjà"][row / 2 % 3],
            ["well", "ill"][row % 2]
        )
    })
}

/// The figures of a model file.
fn figures(model_file: &str) -> serde_json::Value {
    let model = keys(model_file);
    let predictors =
        model["predictors"].as_object().unwrap().iter().map(|(name, entry)| (name, &entry["cuts"], &entry["counts"]));
    serde_json::json!([model["outcomes"], model["totals"], predictors.collect::<Vec<_>>()])
}

/// Checks that the bytes read as the clean table does, both to fit from and as cases to score.
#[track_caller]
fn reads_as_clean(bytes: impl AsRef<[u8]>, options: &str) {
    let folder = Folder::with(&[("clean.csv", &clean())]);
    folder.write("t.csv", &bytes);
    assert_eq!(figures(&fit(bytes, options).succeeds().out), figures(&folder.bayesc("fit clean.csv").out));
    folder.bayesc("fit clean.csv -o m.yaml").succeeds();
    let run = folder.bayesc(&format!("predict m.yaml t.csv {options}")).succeeds();
    let is_a_case = |row: &Vec<String>| {
        row.iter().take_while(|cell| *cell != "ill" && *cell != "well").any(|cell| !cell.is_empty())
    };
    let scored: Vec<Vec<f64>> = run.rows()[1..]
        .iter()
        .zip(run.posteriors())
        .filter(|(row, _)| is_a_case(row))
        .map(|(_, posteriors)| posteriors)
        .collect();
    assert_eq!(scored, folder.bayesc("predict m.yaml clean.csv").posteriors());
}

/// The clean table with each line changed. The header is line 0.
fn with_lines(change: impl Fn(usize, &str) -> String) -> String {
    clean().lines().enumerate().map(|(index, line)| change(index, line) + "\n").collect()
}
