//! Each predictor's axes. A number has fewer knots the more predictors it is joined with.

use std::sync::OnceLock;

use crate::learn::cases::Cases;
use crate::learn::fit::axis::Axis;
use crate::learn::fit::knots::Spread;
use crate::learn::{Column, Sample};
use crate::parallel;

/// Knots alone grow with the square root of the cases, and in pairs with the cube root.
const KNOTS_ALONE: f64 = 1.5;
const KNOTS_IN_PAIR: f64 = 1.0;
const MOST_KNOTS_ALONE: f64 = 64.0;
const MOST_KNOTS_IN_PAIR: f64 = 18.0;
/// Figures in all the curves together, before their idle knots go.
const MOST_FIGURES_ALONE: f64 = 8000.0;
/// Figures in a surface, over all outcomes.
const MOST_FIGURES_IN_PAIR: f64 = 1000.0;

pub struct Axes<'a> {
    cases: &'a Cases,
    /// `None` for a predictor that cannot be used.
    predictors: Vec<Option<Sides<'a>>>,
}

struct Sides<'a> {
    alone: Axis,
    numbers: Option<Coarser<'a>>,
}

/// A number's knots for pairs and for more, and their axes once they are needed.
struct Coarser<'a> {
    values: &'a [f64],
    axes: [(Vec<f64>, OnceLock<Axis>); 2],
}

impl<'a> Axes<'a> {
    pub fn new(sample: &Sample<'a>, cases: &'a Cases) -> Self {
        let columns: Vec<(usize, &Column)> = sample.columns.iter().enumerate().collect();
        let threads = cases.threads_for(20 * cases.len() * columns.len());
        let predictors = parallel::map(&columns, threads, |&(predictor, column)| match *column {
            Column::Levels { slots, count, is_ordered, trend } => {
                let alone = Axis::of_levels(predictor, slots, count as usize, is_ordered || trend.is_some(), cases)?;
                Some(Sides { alone, numbers: None })
            }
            Column::Numbers { values, .. } => {
                let spread = Spread::new(values, cases)?;
                let [alone, pair, more] =
                    knot_counts(spread.known, columns.len(), cases).map(|count| spread.knots(count));
                let numbers = Coarser { values, axes: [pair, more].map(|knots| (knots, OnceLock::new())) };
                Some(Sides { alone: Axis::of_numbers(predictor, values, &alone, cases), numbers: Some(numbers) })
            }
            Column::Unused => None,
        });
        Self { cases, predictors }
    }

    pub fn alone(&self) -> impl Iterator<Item = &Axis> {
        self.predictors.iter().flatten().map(|sides| &sides.alone)
    }

    /// The axes of a term on these usable predictors.
    pub fn of(&self, predictors: &[usize]) -> Vec<&Axis> {
        let sides = predictors.iter().filter_map(|&predictor| self.predictors[predictor].as_ref());
        sides
            .map(|sides| match &sides.numbers {
                Some(Coarser { values, axes }) if predictors.len() > 1 => {
                    let (knots, axis) = &axes[usize::from(predictors.len() > 2)];
                    axis.get_or_init(|| Axis::of_numbers(sides.alone.predictor, values, knots, self.cases))
                }
                _ => &sides.alone,
            })
            .collect()
    }
}

/// The knots for a number alone, in a pair, and among more.
fn knot_counts(known: usize, predictors: usize, cases: &Cases) -> [usize; 3] {
    let known = (known as f64 * cases.total_weight() / cases.len() as f64).max(known as f64);
    let room = MOST_FIGURES_IN_PAIR / cases.lanes.scores as f64;
    let alone = (KNOTS_ALONE * known.sqrt()).clamp(6.0, MOST_KNOTS_ALONE);
    let alone = alone.min(MOST_FIGURES_ALONE / (predictors * cases.lanes.scores) as f64).max(4.0);
    let pair = (KNOTS_IN_PAIR * libm::cbrt(known)).min(room.sqrt()).clamp(4.0, MOST_KNOTS_IN_PAIR);
    [alone, pair, (0.42 * pair).max(3.0)].map(|count| count as usize)
}
