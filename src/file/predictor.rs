//! A predictor's entry in a model file, to and from its field and its figures.

use super::entries::{FigureRow, PredictorEntry};
use crate::error::Fault;
use crate::fit::{Declared, Instructions};
use crate::model::{Accuracy, Feature, Field, Figures, LevelTable, Paper, Predictor, Words, predictor_fault};
use crate::settings::{Entries, List};

pub fn load(name: &str, mut entry: PredictorEntry) -> Result<(Field, Declared), Fault> {
    let fault = |key: &str, message: &str| Err(predictor_fault(name, &[key], message));
    let feature = match entry.figure_keys()[..] {
        [] => None,
        [first, second, ..] => return fault(second, &format!("it has both `{first}` and `{second}`; keep one")),
        _ if entry.bins.is_some() || entry.numeric_model.is_some() => {
            let key = if entry.bins.is_some() { "bins" } else { "numeric_model" };
            return fault(key, &format!("`{key}` needs a refit, and this predictor already has its figures"));
        }
        _ => Some(take_feature(name, &mut entry)?),
    };
    let PredictorEntry { question, help, unit, labels, stage, source, .. } = entry;
    let PredictorEntry { range, trend, spellings, missing, letter_case, .. } = entry;
    let PredictorEntry { column_type, numeric_model, bins, cuts, levels, smoothing, fixed, binned, .. } = entry;
    let words = Words { question, help, unit, labels, stage, source };
    let declared = match feature {
        Some(feature) => {
            Declared::Typed(Predictor { field: name.to_owned(), feature, smoothing, is_fixed: fixed == Some(true) })
        }
        None => Declared::ToCount(Instructions { column_type, numeric_model, bins, cuts, levels: levels.0, smoothing }),
    };
    Ok((Field { words, range, trend, is_binned: binned == Some(true), spellings, missing, letter_case }, declared))
}

fn take_feature(name: &str, entry: &mut PredictorEntry) -> Result<Feature, Fault> {
    let seen = entry.seen;
    if let Some(curves) = entry.gaussian.take() {
        return match entry.cuts {
            Some(_) => Err(predictor_fault(name, &["cuts"], "a Gaussian has no cuts")),
            None => Ok(Feature::Gaussian { curves, seen }),
        };
    }
    let table_of = |rows: &mut Entries<FigureRow>, figures: Figures| {
        let (levels, rows) = rows.drain(..).map(|(level, FigureRow(row))| (level, row)).unzip();
        LevelTable { levels, rows, figures }
    };
    let table = if !entry.counts.is_empty() {
        table_of(&mut entry.counts, Figures::Counts)
    } else if !entry.probabilities.is_empty() {
        table_of(&mut entry.probabilities, Figures::Probabilities)
    } else {
        let paper = paper(name, entry)?;
        // The model fills in the rows, once it knows the order of its outcomes.
        LevelTable { levels: paper.levels(), rows: Vec::new(), figures: Figures::Paper(paper) }
    };
    Ok(match entry.cuts.take() {
        Some(cuts) => Feature::Bins { cuts, seen, table },
        None => Feature::Levels(table),
    })
}

fn paper(name: &str, entry: &PredictorEntry) -> Result<Paper, Fault> {
    let fault = |keys: &[&str], message: &str| Err(predictor_fault(name, keys, message));
    let Some(detects) = entry.detects.clone() else {
        return fault(&[], "say which outcome these figures are about, with `detects:`");
    };
    let accuracy = match (entry.sensitivity, entry.specificity) {
        (None, None) => Accuracy::Ratios(entry.likelihood_ratios.clone()),
        _ if entry.cuts.is_some() => {
            let message = "a sensitivity does not say which side of a cut is positive. Give `likelihood_ratios:` for the bins, lowest first";
            return fault(&["cuts"], message);
        }
        (Some(sensitivity), Some(specificity)) => {
            Accuracy::Rates { sensitivity, specificity, levels: entry.levels.to_vec() }
        }
        (sensitivity, _) => {
            let key = if sensitivity.is_some() { "specificity" } else { "sensitivity" };
            return fault(&[], &format!("the {key} is missing; a sensitivity and a specificity mean nothing apart"));
        }
    };
    Ok(Paper { detects, accuracy })
}

pub fn store(field: &Field, predictor: &Predictor) -> PredictorEntry {
    let Field { words, range, trend, is_binned, spellings, missing, letter_case } = field.clone();
    let Words { question, help, unit, labels, stage, source } = words;
    let mut entry = PredictorEntry {
        cuts: predictor.cuts().map(<[f64]>::to_vec),
        smoothing: predictor.smoothing,
        seen: predictor.seen(),
        fixed: predictor.is_fixed.then_some(true),
        binned: is_binned.then_some(true),
        question,
        help,
        unit,
        range,
        trend,
        labels,
        stage,
        source,
        spellings,
        missing,
        letter_case,
        ..PredictorEntry::default()
    };
    match &predictor.feature {
        Feature::Gaussian { curves, .. } => entry.gaussian = Some(curves.clone()),
        Feature::Levels(table) | Feature::Bins { table, .. } => store_table(table, &mut entry),
    }
    entry
}

fn store_table(table: &LevelTable, entry: &mut PredictorEntry) {
    let rows = || table.levels.iter().cloned().zip(table.rows.iter().cloned().map(FigureRow)).collect();
    match &table.figures {
        Figures::Counts => entry.counts = rows(),
        Figures::Probabilities => entry.probabilities = rows(),
        Figures::Paper(Paper { detects, accuracy }) => {
            entry.detects = Some(detects.clone());
            match accuracy.clone() {
                Accuracy::Ratios(ratios) => entry.likelihood_ratios = ratios,
                Accuracy::Rates { sensitivity, specificity, levels } => {
                    (entry.sensitivity, entry.specificity) = (Some(sensitivity), Some(specificity));
                    entry.levels = List(levels);
                }
            }
        }
    }
}
