//! One predictor's figures, checked.

use super::scale::{Scale, bin_labels, is_bin_label};
use super::{Moments, literature, position};
use crate::error::Fault;
use crate::limits;
use crate::recipe::{Entries, GaussianEntry, PredictorEntry, Recipe};
use crate::text::{fold, format_number, list, quoted, trim};

pub const STATE_THE_SMOOTHING: &str = "Unsmoothed, a zero rules an outcome out whatever else is known, so state the smoothing: `balanced`, or 0 to mean just that";
/// Squares of figures stay finite below this.
const LARGEST_FIGURE: f64 = 1e150;

#[derive(Clone)]
pub struct Predictor {
    pub name: String,
    pub scale: Scale,
    /// Its levels, or the names of its bins. A Gaussian has none.
    pub levels: Vec<String>,
    pub evidence: Evidence,
}

/// Tables have a row for each level, with a figure for each outcome.
#[derive(Clone)]
pub enum Evidence {
    Counts(Vec<Vec<f64>>),
    Probabilities(Vec<Vec<f64>>),
    Gaussian(Vec<Moments>),
}

/// Makes faults at keys under one predictor.
pub(super) struct At<'a>(pub &'a str);

impl At<'_> {
    pub fn fault(&self, keys: &[&str], message: impl AsRef<str>) -> Fault {
        Fault::new(
            &[&["predictors", self.0], keys].concat(),
            format!("predictor {}: {}", quoted(self.0), message.as_ref()),
        )
    }
}

impl Predictor {
    pub(super) fn new(name: &str, entry: &PredictorEntry, recipe: &Recipe) -> Result<Self, Fault> {
        let (at, outcomes) = (At(name), &recipe.outcomes[..]);
        let (levels, evidence) =
            match entry.figure_keys()[..] {
                [] => {
                    return Err(at.fault(
                        &[],
                        "it has no figures. Give `counts:` or `probabilities:`, or name a table with `data:`",
                    ));
                }
                ["counts"] => table(&at, "counts", &entry.counts, outcomes.len())
                    .map(|(levels, rows)| (levels, Evidence::Counts(rows)))?,
                ["probabilities"] => {
                    let (levels, rows) = table(&at, "probabilities", &entry.probabilities, outcomes.len())?;
                    check_sums(&at, &rows, outcomes)?;
                    (levels, Evidence::Probabilities(rows))
                }
                ["gaussian"] => {
                    let curves = entry.gaussian.iter().map(|curves| {
                        gaussian(curves, outcomes.len()).map_err(|message| at.fault(&["gaussian"], message))
                    });
                    (Vec::new(), Evidence::Gaussian(curves.collect::<Result<Vec<_>, _>>()?.concat()))
                }
                [_] => literature::table(&at, entry, outcomes)
                    .map(|(levels, rows)| (levels, Evidence::Probabilities(rows)))?,
                [first, second, ..] => {
                    return Err(at.fault(&[second], format!("it has both `{first}` and `{second}`; keep one")));
                }
            };
        let scale = match (&entry.cuts, &evidence) {
            (Some(_), Evidence::Gaussian(_)) => return Err(at.fault(&["cuts"], "a Gaussian has no cuts")),
            (None, Evidence::Gaussian(_)) => Scale::Bins(Vec::new()),
            (Some(cuts), _) => bins(&at, cuts, &levels)?,
            (None, _) => Scale::Levels,
        };
        let predictor = Self { name: name.to_owned(), scale, levels, evidence };
        predictor.check_words(&at, entry)?;
        Ok(predictor)
    }

    fn check_words(&self, at: &At, entry: &PredictorEntry) -> Result<(), Fault> {
        for (key, bounds) in [("range", entry.range), ("seen", entry.seen)] {
            match bounds {
                Some(_) if self.scale == Scale::Levels => {
                    return Err(at.fault(
                        &[key],
                        "only a numeric predictor has a range. To read a column as numbers, say `type: numeric`",
                    ));
                }
                Some([least, most]) if !(least <= most && least.is_finite() && most.is_finite()) => {
                    return Err(at.fault(&[key], "give two finite numbers, the least first"));
                }
                _ => {}
            }
        }
        let known: foldhash::HashSet<&String> = self.levels.iter().collect();
        let named = entry
            .labels
            .keys()
            .map(|level| ("labels", level))
            .chain(entry.spellings.keys().map(|level| ("spellings", level)));
        for (key, level) in named.filter(|(_, level)| !known.contains(level)) {
            position("level", level, &self.levels, &["predictors", at.0, key, level])?;
        }
        if entry.bins.is_some() || entry.numeric_model.is_some() {
            let key = if entry.bins.is_some() { "bins" } else { "numeric_model" };
            return Err(at.fault(&[key], format!("`{key}` needs a refit, and this predictor already has its figures")));
        }
        Ok(())
    }

    pub fn counts(&self) -> Option<&[Vec<f64>]> {
        if let Evidence::Counts(rows) = &self.evidence { Some(rows) } else { None }
    }

    pub fn cuts(&self) -> Option<&[f64]> {
        if let Scale::Bins(cuts) = &self.scale { Some(cuts) } else { None }
    }
}

pub fn check_no_zero_count(name: &str, counts: &Entries<Vec<f64>>) -> Result<(), Fault> {
    match counts.iter().find(|(_, row)| row.contains(&0.0)) {
        Some((level, _)) => {
            Err(At(name)
                .fault(&["counts", level], format!("{} has a count of 0. {STATE_THE_SMOOTHING}", quoted(level))))
        }
        None => Ok(()),
    }
}

pub fn column_sums(rows: &[Vec<f64>]) -> Vec<f64> {
    let mut sums = vec![0.0; rows.first().map_or(0, Vec::len)];
    for row in rows {
        sums.iter_mut().zip(row).for_each(|(sum, figure)| *sum += figure);
    }
    sums
}

/// Checks a list that has one figure for each outcome, none of them negative.
pub(super) fn check_row(row: &[f64], outcomes: usize) -> Result<(), String> {
    match row.iter().find(|figure| !(0.0..LARGEST_FIGURE).contains(*figure)) {
        Some(figure) => Err(format!("{figure:?} is negative, too large or no number")),
        None if row.len() != outcomes => Err(format!(
            "there are {} figures for {outcomes} outcomes. Give one for each, in the order of `outcomes`",
            row.len()
        )),
        None => Ok(()),
    }
}

fn table(at: &At, key: &str, rows: &Entries<Vec<f64>>, outcomes: usize) -> Result<(Vec<String>, Vec<Vec<f64>>), Fault> {
    if rows.len() > limits::LEVELS {
        return Err(at.fault(&[key], format!("there are {} levels, and the limit is {}", rows.len(), limits::LEVELS)));
    }
    for (level, row) in rows.iter() {
        if trim(level).is_empty() {
            return Err(at.fault(&[key, level], "a level needs a name, since an empty answer means unknown"));
        }
        check_row(row, outcomes)
            .map_err(|message| at.fault(&[key, level], format!("level {}: {message}", quoted(level))))?;
    }
    Ok((rows.keys().cloned().collect(), rows.values().cloned().collect()))
}

/// Each figure may be off by half of the last decimal that the table shows, and by no more than 0.005.
fn check_sums(at: &At, rows: &[Vec<f64>], outcomes: &[String]) -> Result<(), Fault> {
    let has_decimals = |decimals: &i32| {
        rows.iter().flatten().all(|figure| {
            (figure * 10f64.powi(*decimals)).fract().abs().min(1.0 - (figure * 10f64.powi(*decimals)).fract()) < 1e-6
        })
    };
    let decimals = (2..4).find(has_decimals).unwrap_or(4);
    let slack = (rows.len() as f64 * 0.5 * 10f64.powi(-decimals)).min(0.05) + 1e-9;
    match column_sums(rows).into_iter().zip(outcomes).find(|(sum, _)| (sum - 1.0).abs() > slack) {
        Some((sum, outcome)) => {
            let sum = format_number((sum * 1e6).round() / 1e6);
            Err(at.fault(
                &["probabilities"],
                format!(
                    "the probabilities for outcome {} sum to {sum}, not 1. List every level, with P(level | outcome)",
                    quoted(outcome)
                ),
            ))
        }
        None => Ok(()),
    }
}

pub(super) fn gaussian(curves: &GaussianEntry, outcomes: usize) -> Result<Vec<Moments>, String> {
    check_row(&curves.mean.iter().map(|mean| mean.abs()).collect::<Vec<_>>(), outcomes)
        .map_err(|message| format!("mean: {message}"))?;
    check_row(&curves.sd, outcomes).map_err(|message| format!("sd: {message}"))?;
    if !curves.cases.is_empty() {
        check_row(&curves.cases, outcomes).map_err(|message| format!("cases: {message}"))?;
    }
    Ok(Moments::from_entry(curves))
}

pub fn check_cuts(cuts: &[f64]) -> Result<(), String> {
    let is_valid = cuts.iter().all(|cut| cut.is_finite()) && cuts.is_sorted_by(|a, b| a < b);
    if is_valid { Ok(()) } else { Err("cuts must be finite numbers in rising order".to_owned()) }
}

/// Rows may have names of the author's own. Names that state edges must state these edges.
fn bins(at: &At, cuts: &[f64], levels: &[String]) -> Result<Scale, Fault> {
    check_cuts(cuts).map_err(|message| at.fault(&["cuts"], message))?;
    let expected = bin_labels(cuts);
    if levels.len() != expected.len()
        || levels.iter().zip(&expected).any(|(level, expected)| is_bin_label(level) && level != expected)
    {
        return Err(at.fault(
            &["cuts"],
            format!(
                "these cuts make the bins {}, but the rows are {}. Other cuts need a refit from the data",
                list(expected),
                list(levels)
            ),
        ));
    }
    let starts_with = |level: &str, words: &[&str]| {
        let folded = fold(level);
        let first = folded.trim_start_matches("very ").split([' ', '_']).next().unwrap_or_default();
        words.iter().any(|word| first == *word || (!word.contains(char::is_alphabetic) && first.starts_with(word)))
    };
    if let [first, .., last] = levels
        && (starts_with(first, &["high", "over", "above", "raised", "elevated", ">", "≥"])
            || starts_with(last, &["low", "under", "below", "<", "≤"]))
        && !levels.iter().any(|level| fold(level).contains("risk"))
    {
        let message = format!(
            "bins are listed from the lowest numbers up, so {} would mean {}. Reorder or rename them",
            quoted(first),
            expected[0]
        );
        return Err(at.fault(&["cuts"], message));
    }
    Ok(Scale::Bins(cuts.to_vec()))
}
