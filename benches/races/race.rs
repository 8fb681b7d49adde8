use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use smartcore::linalg::basic::matrix::DenseMatrix;
use smartcore::naive_bayes::categorical::CategoricalNB;

include!("model.rs");

fn time<Case>(name: &str, cases: &[Case], score: impl Fn(&Case) -> f64) {
    let run = |_| {
        let start = Instant::now();
        let sum: f64 = cases.iter().map(|case| score(black_box(case))).sum();
        (start.elapsed().as_nanos() as f64 / cases.len() as f64, sum / cases.len() as f64)
    };
    let (best, mean) = (0..200).map(run).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    println!("{name}\t{best}\t{mean}");
}

fn main() {
    let text = std::fs::read_to_string(std::env::args().nth(1).unwrap() + "/model.csv").unwrap();
    let names: Vec<&str> = text.lines().next().unwrap().split(',').collect();
    let rows: Vec<Vec<(&str, &str)>> = text.lines().skip(1).map(|line| names.iter().copied().zip(line.split(',')).collect()).collect();
    let cases: Vec<&[(&str, &str)]> = rows.iter().take(2000).map(|row| &row[..PREDICTORS.len()]).collect();

    let codes: Vec<HashMap<&str, u32>> = PREDICTORS.iter().map(|predictor| predictor.levels.iter().copied().zip(0..).collect()).collect();
    let encode = |fields: &[(&str, &str)]| codes.iter().zip(fields).map(|(codes, field)| codes[field.1]).collect::<Vec<u32>>();
    let outcome = |row: &Vec<(&str, &str)>| OUTCOMES.iter().position(|name| *name == row[PREDICTORS.len()].1).unwrap() as u32;
    let matrix = DenseMatrix::from_2d_vec(&rows.iter().map(|row| encode(row)).collect()).unwrap();
    let peer = CategoricalNB::fit(&matrix, &rows.iter().map(outcome).collect::<Vec<u32>>(), Default::default()).unwrap();
    time("peer", &cases, |fields| {
        let row = DenseMatrix::new(1, fields.len(), encode(fields), false).unwrap();
        f64::from(peer.predict(&row).unwrap()[0] == 0)
    });

    time("from strings", &cases, |fields| black_box(classify_text(fields)).unwrap().probabilities[0]);
    let typed: Vec<Input> = cases.iter().map(|fields| include!("typed.rs")).collect();
    time("typed", &typed, |input| black_box(classify(input)).unwrap().probabilities[0]);
}
