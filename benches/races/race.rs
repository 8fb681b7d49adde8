use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::naive_bayes::categorical::CategoricalNB;

include!("model.rs");

/// The nanoseconds per case, and the mean result.
fn time<Case>(cases: &[Case], score: impl Fn(&Case) -> f64) -> (f64, f64) {
    let start = Instant::now();
    let sum: f64 = cases.iter().map(|case| score(black_box(case))).sum();
    (start.elapsed().as_nanos() as f64 / cases.len() as f64, sum / cases.len() as f64)
}

fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap() + "/model.csv").unwrap();
    let names: Vec<&str> = text.lines().next().unwrap().split(',').collect();
    let rows: Vec<Vec<(&str, &str)>> =
        text.lines().skip(1).map(|line| names.iter().copied().zip(line.split(',')).collect()).collect();
    let cases: Vec<&[(&str, &str)]> = rows.iter().take(2000).map(|row| &row[..PREDICTORS.len()]).collect();

    let codes: Vec<HashMap<&str, u32>> =
        PREDICTORS.iter().map(|predictor| predictor.levels.iter().copied().zip(0..).collect()).collect();
    let encode =
        |fields: &[(&str, &str)]| codes.iter().zip(fields).map(|(codes, field)| codes[field.1]).collect::<Vec<u32>>();
    let outcome =
        |row: &Vec<(&str, &str)>| OUTCOMES.iter().position(|name| *name == row[PREDICTORS.len()].1).unwrap() as u32;
    let matrix = DenseMatrix::from_2d_vec(&rows.iter().map(|row| encode(row)).collect()).unwrap();
    let peer =
        CategoricalNB::fit(&matrix, &rows.iter().map(outcome).collect::<Vec<u32>>(), Default::default()).unwrap();
    let theirs = |fields: &&[(&str, &str)]| {
        let row = DenseMatrix::new(1, fields.len(), encode(fields), false).unwrap();
        f64::from(peer.predict(&row).unwrap()[0] == 0)
    };

    let typed: Vec<Input> = cases.iter().map(|fields| include!("typed.rs")).collect();
    let round = |_| {
        [
            time(&cases, theirs),
            time(&cases, |fields| black_box(classify_text(fields)).unwrap().probabilities[0]),
            time(&typed, |input| black_box(classify(input)).unwrap().probabilities[0]),
        ]
    };
    let rounds: Vec<_> = (0..500).map(round).collect();
    for (side, name) in ["peer", "from strings", "typed"].iter().enumerate() {
        let (best, mean) = rounds.iter().map(|round| round[side]).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
        println!("{name}\t{best}\t{mean}");
    }
}
