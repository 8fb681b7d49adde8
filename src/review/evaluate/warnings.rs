//! Signs in the data that a model's figures deserve less trust than they seem to.

use crate::file::yaml_scalar;
use crate::fit::Cases;
use crate::learn::Share;
use crate::model::{Model, PriorSource};
use crate::text::{count_of, list, quoted};

/// StatsToDo's advice for the cases in each cell.
const FEW_CASES: f64 = 10.0;
/// Cramér's V within outcomes, above which a pair is named.
const STRONG_DEPENDENCE: f64 = 0.3;
const PAIRS_NAMED: usize = 5;
/// Bounds the search for pairs in a large table.
const MOST_WORK: usize = 400_000_000;

pub fn thin_cells(model: &Model) -> Option<String> {
    let is_thin = |count: &&f64| **count < FEW_CASES;
    let tables =
        model.statistics.predictors.iter().filter_map(|predictor| Some((&predictor.field, predictor.counts()?)));
    let mut thin: Vec<(&String, usize, usize)> = tables
        .map(|(name, rows)| (name, rows.iter().flatten().filter(is_thin).count(), rows.len() * model.outcomes().len()))
        .collect();
    let cells: usize = thin.iter().map(|&(_, _, cells)| cells).sum();
    thin.retain(|&(_, thin, _)| thin > 0);
    thin.sort_by_key(|&(_, thin, _)| std::cmp::Reverse(thin));
    let count: usize = thin.iter().map(|&(_, thin, _)| thin).sum();
    (count > 0).then(|| format!("{count} of {cells} cells (a level with an outcome) have under {FEW_CASES} cases, so their figures are rough. They are in {}", list(thin.iter().map(|(name, ..)| name))))
}

/// Priors for another place make a model look badly calibrated on these cases.
pub fn other_priors(model: &Model, shares: &[f64]) -> Option<String> {
    let pairs = model.outcomes().iter().zip(model.priors.shares.iter().zip(shares));
    let (outcome, (prior, share)) = pairs.into_iter().find(|(_, (prior, share))| (*prior - *share).abs() > 0.05)?;
    (model.priors.source != PriorSource::Data).then(|| format!(
        "the model's priors give {} {:.1}%, and it is {:.1}% of these cases. That can make it look worse than it is; `priors=data` leaves this out",
        quoted(outcome), 100.0 * prior, 100.0 * share
    ))
}

pub fn untested(model: &Model) -> Option<String> {
    let typed = model.statistics.predictors.iter().filter(|typed| !typed.is_counted()).map(|typed| &typed.field);
    let typed: Vec<&String> = typed.collect();
    (!typed.is_empty()).then(|| {
        format!(
            "the figures for {} were typed, so cross-validation takes them as unknown and does not test them",
            list(typed)
        )
    })
}

/// Copies are held out together, so they flatter nothing. But they are often a slip in making the table.
pub fn repeated_rows(cases: &Cases, shares: &[Share]) -> Option<String> {
    let rows: f64 = cases.copies.iter().map(|&copies| f64::from(copies)).sum();
    let repeats = rows - shares.iter().map(|share| share.cases).sum::<f64>();
    (20.0 * repeats > rows).then(|| {
        format!(
            "{} of {} are duplicate rows, more than chance would give. Each was held out with its copies",
            repeats.round(),
            count_of(rows, "case")
        )
    })
}

/// The pairs that most depend on each other within outcomes, with no predictor in two of them.
pub fn dependent_pairs(model: &Model, cases: &Cases, threads: Option<usize>) -> Vec<[String; 2]> {
    let has_table = |&index: &usize| {
        model.statistics.predictors[index].is_counted()
            && (2..=50).contains(&model.statistics.predictors[index].levels().len())
    };
    let tables: Vec<usize> = (0..model.statistics.predictors.len())
        .filter(has_table)
        .take((2 * MOST_WORK / cases.len().max(2000)).isqrt())
        .collect();
    let pairs: Vec<[usize; 2]> = tables
        .iter()
        .enumerate()
        .flat_map(|(position, &a)| tables[position + 1..].iter().map(move |&b| [a, b]))
        .collect();
    let strengths = crate::parallel::map(&pairs, threads, |&pair| dependence(model, cases, pair));
    let mut ranked: Vec<([usize; 2], f64)> =
        pairs.into_iter().zip(strengths).filter(|&(_, strength)| strength > STRONG_DEPENDENCE).collect();
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut named: Vec<[usize; 2]> = Vec::new();
    for (pair, _) in ranked {
        if named.len() < PAIRS_NAMED && !named.iter().flatten().any(|part| pair.contains(part)) {
            named.push(pair);
        }
    }
    named.into_iter().map(|pair| pair.map(|part| model.statistics.predictors[part].field.clone())).collect()
}

/// Cramér's V within outcomes, less what chance gives; 0 where chance could give all of it.
fn dependence(model: &Model, cases: &Cases, pair: [usize; 2]) -> f64 {
    let [rows, columns] = pair.map(|part| model.statistics.predictors[part].levels().len());
    let mut counts = vec![0.0; model.outcomes().len() * rows * columns];
    let [first, second] = pair.map(|part| &cases.batch.columns[part].slots);
    for ((&a, &b), (&outcome, weight)) in first
        .iter()
        .zip(second)
        .zip(cases.outcomes.iter().zip(&cases.weights))
        .filter(|&((&a, &b), _)| (a as usize) < rows && (b as usize) < columns)
    {
        counts[(outcome as usize * rows + a as usize) * columns + b as usize] += weight;
    }
    let (mut chi_square, mut freedom) = (0.0, 0.0);
    for table in counts.chunks(rows * columns) {
        let row_sums: Vec<f64> = table.chunks(columns).map(|row| row.iter().sum()).collect();
        let column_sums: Vec<f64> = (0..columns).map(|column| table[column..].iter().step_by(columns).sum()).collect();
        let all: f64 = row_sums.iter().sum();
        let expected = row_sums.iter().flat_map(|row| column_sums.iter().map(move |column| row * column / all));
        chi_square += table
            .iter()
            .zip(expected)
            .filter(|&(_, expected)| expected > 0.0)
            .map(|(count, expected)| (count - expected).powi(2) / expected)
            .sum::<f64>();
        freedom += [row_sums, column_sums]
            .map(|sums| sums.iter().filter(|&&sum| sum > 0.0).count().saturating_sub(1) as f64)
            .iter()
            .product::<f64>();
    }
    let excess = chi_square - freedom;
    if excess < 4.0 * (2.0 * freedom).sqrt() + 4.0 {
        0.0
    } else {
        (excess / (counts.iter().sum::<f64>() * (rows.min(columns) - 1) as f64)).sqrt()
    }
}

pub fn advice_to_join(pairs: &[[String; 2]]) -> Option<String> {
    let names: Vec<String> = pairs.iter().map(|[a, b]| format!("{} with {}", quoted(a), quoted(b))).collect();
    let joins: Vec<String> =
        pairs.iter().map(|[a, b]| format!("\n  - predictors: [{}, {}]", yaml_scalar(a), yaml_scalar(b))).collect();
    (!pairs.is_empty()).then(|| {
        format!("these depend on each other within outcomes, so naive Bayes counts their evidence twice: {}. Use `kind=auto`, or join them in the model file:\njoins:{}", names.join("; "), joins.concat())
    })
}
