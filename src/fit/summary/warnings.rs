//! Signs that a table was read as it stands, and is still not what its author meant.

use crate::fit::count::cuts::Buckets;
use crate::model::{Model, Moments, Predictor, column_sums};
use crate::text::{count_of, fold, format_number, list, parse_plain, quoted};

pub fn about_predictor(model: &Model, predictor: &Predictor) -> Vec<String> {
    let (name, mut found) = (quoted(&predictor.field), Vec::new());
    if model.field(predictor).words.unit.as_deref() == Some("%")
        && predictor.seen().is_some_and(|[least, most]| least >= 0.0 && most <= 1.0)
    {
        found.push(format!(
            "column {name} has the unit %, and no number above 1. If 0.92 means 92%, multiply the column by 100"
        ));
    }
    let (Some(rows), Some(totals)) = (predictor.counts().filter(|_| predictor.is_counted()), model.totals()) else {
        return found;
    };
    let cases: Vec<f64> = rows.iter().map(|row| row.iter().sum()).collect();
    match (predictor.cuts(), predictor.seen()) {
        (None, _) => {
            found.extend(likely_typo(&predictor.field, predictor.levels(), &cases));
            found.extend(lost_as_numbers(&predictor.field, predictor.levels()));
        }
        (Some([_, ..]), Some(seen)) if cases.iter().filter(|&&cases| cases > 0.0).count() == 1 => {
            let [least, most] = seen.map(format_number);
            found.push(format!("column {name} runs from about {least} to {most}, so every case is in one bin. Are its cuts in the same unit?"));
        }
        _ => {}
    }
    if restates_the_outcome(rows, totals.iter().sum()) {
        found.push(format!("column {name} restates the outcome, which is a likely leak. If it is not known at the time of the decision, fit with `ignore={name}`"));
    }
    found
}

fn restates_the_outcome(rows: &[Vec<f64>], all: f64) -> bool {
    let (known, greatest) = (column_sums(rows), |row: &Vec<f64>| row.iter().copied().fold(0.0, f64::max));
    let cases: f64 = known.iter().sum();
    let (errors, errors_by_guessing) = (cases - rows.iter().map(greatest).sum::<f64>(), cases - greatest(&known));
    errors < 0.01 * errors_by_guessing && cases >= 0.5 * all && cases >= (4 * rows.len()).max(12) as f64
}

/// A rare word that is one slip of the finger from a common one, or `Y` beside `yes`.
pub fn likely_typo(column: &str, labels: &[String], cases: &[f64]) -> Option<String> {
    const MOST_COMPARED: usize = 200;
    let is_word =
        |label: &str| (5..60).contains(&label.len()) && !label.contains(|c: char| c.is_ascii_digit() || c == '+');
    // A last letter that stands alone tells kinds apart, as in `Group A`.
    let is_kind = |label: &str| label.rsplit([' ', '_', '-']).next().is_some_and(|last| last.len() <= 3);
    let words = || labels.iter().zip(cases).take(MOST_COMPARED).filter(|(label, _)| is_word(label) && !is_kind(label));
    let abbreviates = |short: &String| {
        let is_its_word = |word: &&String| {
            ["yes", "no", "male", "female", "true", "false"].contains(&&*fold(word)) && fold(word)[..1] == fold(short)
        };
        let word = labels.iter().take(MOST_COMPARED).find(is_its_word)?;
        Some(format!(
            "column {} has both {} and {}. If they are the same, list one among the other's spellings",
            quoted(column),
            quoted(short),
            quoted(word)
        ))
    };
    if let Some(warning) = labels.iter().take(MOST_COMPARED).filter(|label| label.len() == 1).find_map(abbreviates) {
        return Some(warning);
    }
    words().filter(|(_, cases)| (1.0..=3.0).contains(*cases)).find_map(|(rare, few)| {
        let (usual, _) =
            words().find(|(other, many)| **many >= 10.0 * few && strsim::osa_distance(rare, other) == 1)?;
        Some(format!(
            "column {}: {} has {}, and may be a typo for {}. If so, mend it, or list it among that label's spellings",
            quoted(column),
            quoted(rare),
            count_of(*few, "case"),
            quoted(usual)
        ))
    })
}

/// `0.50` and `01` are text to bayesc, and pandas or a database would make numbers of them.
fn lost_as_numbers(column: &str, labels: &[String]) -> Option<String> {
    let numbers: Vec<f64> = labels.iter().map(parse_plain).collect::<Option<_>>()?;
    let (label, number) =
        labels.iter().zip(numbers.into_iter().map(format_number)).find(|(label, number)| *label != number)?;
    Some(format!(
        "column {} has levels such as {}, which the number {number} does not match. Programs that score cases must read it as text",
        quoted(column),
        quoted(label)
    ))
}

pub fn renamed(column: &str, declared: &[String], found: &[String]) -> String {
    format!(
        "column {} has {}, and none of the model's {}. If they are the same under other names, list them as spellings in the model file",
        quoted(column),
        list(found),
        list(declared)
    )
}

/// A least or greatest number that stands far from the rest, as 999 for "not measured" does.
pub fn stray_extreme(column: &str, buckets: &Buckets, extremes: [f64; 2], moments: &[Moments]) -> Option<String> {
    const FEWEST_BUCKETS: usize = 12;
    let is_code = |value: f64| [99.0, 999.0, 9999.0, 99_999.0].contains(&value.abs());
    let stray = if let [.., second_last, _] = buckets.edges[..]
        && buckets.edges.len() >= FEWEST_BUCKETS
    {
        let second = buckets.edges[1];
        extremes.into_iter().find(|value| (second - value).max(value - second_last) > 3.0 * (second_last - second))
    } else {
        let mut all = Moments::default();
        moments.iter().for_each(|&own| all.merge(own));
        let spreads = |value: f64| if is_code(value) { 3.0 } else { 8.0 };
        extremes.into_iter().find(|&value| all.sd() > 0.0 && (value - all.mean).abs() > spreads(value) * all.sd())
    };
    let stray = stray?;
    let (name, shown) = (quoted(column), format_number(stray));
    let remedy =
        if is_code(stray) { format!(" or, if it means unknown, say `missing={shown}`") } else { String::new() };
    Some(format!("column {name} holds {shown}, far from its other numbers. Mend it if it is a slip{remedy}"))
}
