//! A term's evidence for each judged case, with that case left out of the term's own counts.

use wide::f32x4;

use super::Problem;
use super::curve::Regression;
use super::view::View;
use crate::model::WeightedEntry;
use crate::plan::weighted::Counts;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Counts by these views.
    Table(Vec<usize>),
    /// A normal curve for a predictor, perhaps about a line in another. If `is_shared`, outcomes differ only in their means.
    Curve { predictor: usize, given: Option<usize>, is_shared: bool },
}

impl Shape {
    pub fn predictors(&self, problem: &Problem) -> Vec<usize> {
        match self {
            Self::Table(views) => views.iter().map(|&view| problem.views[view].predictor).collect(),
            Self::Curve { predictor, given, .. } => std::iter::once(*predictor).chain(*given).collect(),
        }
    }

    /// How many figures it adds to the model.
    pub fn size(&self, problem: &Problem) -> usize {
        match self {
            Self::Table(views) => {
                views.iter().fold(problem.outcomes, |size, &view| size.saturating_mul(problem.views[view].size))
            }
            Self::Curve { .. } => 4 * problem.outcomes,
        }
    }
}

pub struct Feature {
    pub shape: Shape,
    pub weight: f64,
    /// What the weight is pulled towards.
    pub usual_weight: f64,
    /// For each judged case, its row of `logs`.
    pub rows: Vec<u32>,
    /// Rows of a figure for each outcome, padded to whole vectors.
    pub logs: Vec<f32x4>,
    /// For each judged case, what leaving it out adds to the figure of its own outcome.
    pub own: Vec<f32>,
}

impl Feature {
    pub fn new(problem: &Problem, shape: Shape) -> Self {
        let (rows, logs, own) = match &shape {
            Shape::Table(views) => table(problem, views),
            &Shape::Curve { predictor, given, is_shared } => {
                Regression::new(problem, predictor, given, is_shared).evidence(problem)
            }
        };
        let logs = logs.as_chunks().0.iter().map(|&lanes| f32x4::from_array(lanes)).collect();
        Self { shape, weight: 0.0, usual_weight: 0.0, rows, logs, own }
    }

    pub fn entry(&self, problem: &Problem) -> WeightedEntry {
        let name = |predictor: usize| problem.naive.statistics.predictors[predictor].field.clone();
        let term = WeightedEntry {
            predictors: self.shape.predictors(problem).into_iter().map(name).collect(),
            weight: (self.weight * 1e3).round() / 1e3,
            ..WeightedEntry::default()
        };
        match &self.shape {
            Shape::Table(views) => {
                let coarse = views
                    .iter()
                    .map(|&view| &problem.views[view])
                    .filter(|view| view.size < problem.naive.statistics.predictors[view.predictor].levels().len());
                let cuts = coarse.filter_map(|view| Some((name(view.predictor), view.cuts.clone()?))).collect();
                // One predictor's counts are in the file already.
                let counts = if views.len() > 1 {
                    count(problem, views).chunks(problem.outcomes).map(<[f64]>::to_vec).collect()
                } else {
                    Vec::new()
                };
                WeightedEntry { cuts, counts, ..term }
            }
            &Shape::Curve { predictor, given, is_shared } => {
                Regression::new(problem, predictor, given, is_shared).entry(term)
            }
        }
    }
}

/// Each case's row in a table of these views. With any part unknown it is the row after the last.
fn rows_of(problem: &Problem, views: &[usize], positions: fn(&View) -> &Vec<u32>) -> Vec<u32> {
    let mut views = views.iter().map(|&view| &problem.views[view]);
    let (mut rows, mut size) =
        views.next().map(|first| (positions(first).clone(), first.size as u32)).unwrap_or_default();
    rows.iter_mut().for_each(|row| *row = size.min(*row));
    for view in views {
        size *= view.size as u32;
        rows.iter_mut()
            .zip(positions(view))
            .for_each(|(row, &position)| *row = (*row * view.size as u32).saturating_add(position).min(size));
    }
    rows
}

fn count(problem: &Problem, views: &[usize]) -> Vec<f64> {
    let size: usize = views.iter().map(|&view| problem.views[view].size).product();
    let mut counts = vec![0u32; (size + 1) * problem.outcomes];
    for (row, &outcome) in rows_of(problem, views, |view| &view.counted).into_iter().zip(&problem.counted.outcomes) {
        counts[row as usize * problem.outcomes + outcome as usize] += 1;
    }
    counts[..size * problem.outcomes].iter().map(|&count| f64::from(count)).collect()
}

fn table(problem: &Problem, views: &[usize]) -> (Vec<u32>, Vec<f32>, Vec<f32>) {
    let (outcomes, width) = (problem.outcomes, problem.outcomes.next_multiple_of(4));
    let (cells, sizes) =
        (count(problem, views), views.iter().map(|&view| problem.views[view].size).collect::<Vec<_>>());
    let counts = Counts::new(&cells, &sizes, outcomes);
    let (mut logs, mut own) = (vec![0.0; (cells.len() / outcomes + 1) * width], vec![0.0; cells.len() + outcomes]);
    // A row with no cases is never looked up here, since every judged case was counted.
    for (row, row_counts) in
        cells.chunks(outcomes).enumerate().filter(|(_, counts)| counts.iter().any(|&count| count > 0.0))
    {
        for (outcome, &count) in row_counts.iter().enumerate() {
            let log = |left_out: f64| libm::logf(counts.likelihood(row, outcome, left_out) as f32);
            logs[row * width + outcome] = log(0.0);
            if count > 0.0 {
                own[row * outcomes + outcome] = log(1.0) - logs[row * width + outcome];
            }
        }
    }
    let rows = rows_of(problem, views, |view| &view.judged);
    let own = rows
        .iter()
        .zip(&problem.judged.outcomes)
        .map(|(&row, &outcome)| own[row as usize * outcomes + outcome as usize])
        .collect();
    (rows, logs, own)
}
