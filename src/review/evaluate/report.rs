//! What `html/report.html.jinja` sees.

use serde::Serialize;

use super::evidence::EvidencePlots;
use super::findings::Findings;
use super::plots::{self, Plot};
use super::sections::{self, Section, WIDEST_CONFUSION, decimal, percent};
use crate::model::Model;

/// The strengths of shading in the confusion matrix.
const SHADES: f64 = 4.0;

#[derive(Serialize)]
pub struct ReportView<'a> {
    size: usize,
    name: &'a str,
    verdict: &'a str,
    is_usable: bool,
    heading: String,
    chosen: &'a str,
    tiles: Vec<Tile>,
    warnings: Vec<Warning<'a>>,
    /// The first stands above the plots.
    sections: Vec<Section>,
    /// For each cell of the confusion matrix.
    shades: Vec<Vec<usize>>,
    plots: Vec<Plot>,
    evidence: EvidencePlots,
}

#[derive(Serialize)]
struct Tile {
    name: &'static str,
    figure: String,
    note: String,
}

#[derive(Serialize)]
struct Warning<'a> {
    sentence: String,
    /// Lines for a model file.
    listing: Vec<&'a str>,
}

impl<'a> ReportView<'a> {
    pub fn new(findings: &'a Findings, model: &Model) -> Self {
        let (own, guess) = (&findings.chosen_entry().metrics, &findings.baseline);
        let tile = |name, figures: [Option<f64>; 2], spell: fn(f64) -> String| {
            let [figure, guessing] = figures.map(|figure| figure.map_or("-".to_owned(), spell));
            Tile { name, figure, note: format!("guessing: {guessing}") }
        };
        let shades = |row: &Vec<usize>| {
            let cases = row.iter().sum::<usize>().max(1) as f64;
            row.iter().map(|&count| (SHADES * count as f64 / cases).ceil() as usize).collect()
        };
        Self {
            size: 100 * (findings.outcomes.len() + WIDEST_CONFUSION.pow(2)),
            name: &findings.name,
            verdict: &findings.verdict,
            is_usable: findings.best.as_ref() == Some(&findings.chosen),
            heading: sections::heading(findings),
            chosen: &findings.chosen,
            tiles: vec![
                tile("Accuracy", [Some(own.accuracy), Some(guess.accuracy)], percent),
                tile("Log loss", [Some(own.log_loss), Some(guess.log_loss)], decimal),
                tile("AUC", [own.auc, guess.auc], decimal),
                Tile {
                    name: "Calibration gap",
                    figure: percent(own.calibration_error),
                    note: "stated against true".to_owned(),
                },
            ],
            warnings: findings.warnings.iter().map(|text| Warning::new(text)).collect(),
            sections: sections::all(findings),
            shades: own.confusion.iter().filter(|row| row.len() <= WIDEST_CONFUSION).map(shades).collect(),
            plots: plots::all(findings),
            evidence: EvidencePlots::new(model),
        }
    }
}

impl<'a> Warning<'a> {
    fn new(text: &'a str) -> Self {
        let mut lines = text.lines();
        let mut letters = lines.next().unwrap_or_default().chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        Self { sentence: capital.chain(letters).collect(), listing: lines.collect() }
    }
}
