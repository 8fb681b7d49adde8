//! One predictor as a side of a table: where each case falls along it, and the shapes that evidence takes there.

use super::basis::{self, Kind, Shape};
use super::knots::locate;
use crate::learn::cases::{Cases, Witnesses};

/// With more levels than this, each has a figure of its own, and the predictor joins no others.
const MOST_SHAPED_LEVELS: usize = 32;
/// The variance of such a figure.
const LONE_LEVEL_VARIANCE: f64 = 1.5;

#[derive(Clone)]
pub enum Marks {
    Knots(Vec<f64>),
    /// Each level's place. One that too few people have is `None`.
    Levels(Vec<Option<usize>>),
}

impl Marks {
    pub fn len(&self) -> usize {
        match self {
            Self::Knots(knots) => knots.len(),
            Self::Levels(levels) => levels.len(),
        }
    }
}

/// Its places are the knots or the common levels, then one for rare levels and one for unknown, if cases have those.
pub struct Axis {
    pub predictor: usize,
    pub marks: Marks,
    /// The share of known cases at each knot or common level.
    pub shares: Vec<f64>,
    pub size: usize,
    pub unknown: Option<usize>,
    /// Each case's place, and its share of the way to the next. The latter is empty if no case lies between.
    pub places: Vec<u32>,
    pub along: Vec<f32>,
    /// For each knot, the mean of `along × (1 − along)` over the segment after it.
    overlaps: Vec<f64>,
    /// Empty when there are too many levels.
    shapes: Vec<Shape>,
    /// The share of cases that are unknown, or 0 if too few people are.
    unknown_share: f64,
}

/// A matrix from coefficients to an axis's places, with a row for each place.
#[derive(Clone)]
pub struct Basis {
    /// Empty when each place has its own coefficient.
    pub values: Vec<f32>,
    /// What a case's weight at each place tells of each coefficient.
    pub squares: Vec<f32>,
    pub variances: Vec<f32>,
    pub kinds: Vec<Kind>,
}

impl Axis {
    /// `None` unless two levels are common enough.
    pub fn of_levels(predictor: usize, slots: &[u32], count: usize, is_ordered: bool, cases: &Cases) -> Option<Self> {
        let mut witnesses = vec![Witnesses::default(); count + 1];
        for (case, &row) in cases.rows.iter().enumerate() {
            witnesses[slots[row] as usize].add(cases, case);
        }
        let common: Vec<usize> = (0..count).filter(|&level| witnesses[level].are_enough()).collect();
        if common.len() < 2 {
            return None;
        }
        let mut levels = vec![None; count];
        for (place, &level) in common.iter().enumerate() {
            levels[level] = Some(place);
        }
        let has_rare = cases.rows.iter().any(|&row| levels.get(slots[row] as usize) == Some(&None));
        let unknown = common.len() + usize::from(has_rare);
        let place = |&row: &usize| levels.get(slots[row] as usize).map_or(unknown, |at| at.unwrap_or(common.len()));
        let places = cases.rows.iter().map(|row| place(row) as u32).collect();
        let mut axis = Self::new(predictor, Marks::Levels(levels), common.len(), unknown, places, Vec::new(), cases);
        if common.len() <= MOST_SHAPED_LEVELS {
            let positions: Vec<f64> = common.iter().map(|&level| level as f64).collect();
            axis.shapes = if is_ordered {
                basis::ordered(&axis.shares, &positions, true)
            } else {
                basis::unordered(&axis.shares)
            };
        }
        Some(axis)
    }

    pub fn of_numbers(predictor: usize, numbers: &[f64], knots: &[f64], cases: &Cases) -> Self {
        let (mut places, mut along) = (Vec::with_capacity(cases.len()), Vec::with_capacity(cases.len()));
        for &row in &cases.rows {
            let (knot, share) =
                if numbers[row].is_nan() { (knots.len() - 1, 1.0) } else { locate(knots, numbers[row]) };
            places.push(knot as u32);
            along.push(share as f32);
        }
        if along.iter().all(|share| share.fract() == 0.0) {
            for (place, share) in places.iter_mut().zip(std::mem::take(&mut along)) {
                *place += share as u32;
            }
        }
        let marks = Marks::Knots(knots.to_vec());
        let mut axis = Self::new(predictor, marks, knots.len(), knots.len(), places, along, cases);
        axis.shapes = basis::ordered(&axis.shares, knots, false);
        axis
    }

    fn new(
        predictor: usize,
        marks: Marks,
        marked: usize,
        unknown: usize,
        places: Vec<u32>,
        along: Vec<f32>,
        cases: &Cases,
    ) -> Self {
        let (mut masses, mut overlaps) = (vec![0.0; unknown + 2], vec![0.0; unknown + 1]);
        let (mut missing, mut has_unknown) = (Witnesses::default(), false);
        for (case, (&place, &weight)) in places.iter().zip(&cases.weights).enumerate() {
            let (place, weight) = (place as usize, f64::from(weight).max(1e-30));
            let share = along.get(case).map_or(0.0, |&share| f64::from(share));
            masses[place] += weight * (1.0 - share);
            masses[place + 1] += weight * share;
            overlaps[place] += weight * share * (1.0 - share);
            if place + share as usize == unknown {
                has_unknown = true;
                missing.add(cases, case);
            }
        }
        let total: f64 = masses[..marked].iter().sum();
        Self {
            predictor,
            marks,
            shares: masses[..marked].iter().map(|mass| mass / total).collect(),
            size: unknown + usize::from(has_unknown),
            unknown: has_unknown.then_some(unknown),
            places,
            along,
            overlaps: overlaps[..marked].iter().map(|overlap| overlap / total).collect(),
            shapes: Vec::new(),
            unknown_share: if missing.are_enough() { masses[unknown] / masses.iter().sum::<f64>() } else { 0.0 },
        }
    }

    pub fn has_knots(&self) -> bool {
        matches!(self.marks, Marks::Knots(_))
    }

    pub fn can_join(&self) -> bool {
        !self.shapes.is_empty()
    }

    /// The basis for a term of `parts` predictors.
    pub fn basis(&self, parts: usize) -> Basis {
        if self.shapes.is_empty() {
            let variance = |place: usize| if place < self.shares.len() { LONE_LEVEL_VARIANCE as f32 } else { 0.0 };
            let (variances, kinds) = ((0..self.size).map(variance).collect(), vec![Kind::Plain; self.size]);
            return Basis { values: Vec::new(), squares: Vec::new(), variances, kinds };
        }
        let mut shapes = self.shapes.clone();
        if parts > 2 {
            shapes.push(Shape { values: vec![1.0; self.shares.len()], variance: 1.0, kind: Kind::Known });
        }
        if parts == 1 && self.unknown_share > 0.0 {
            let values = (0..self.size).map(|place| f64::from(Some(place) == self.unknown) - self.unknown_share);
            shapes.push(Shape { values: values.collect(), variance: 1.0, kind: Kind::Known });
        }
        self.basis_of(&shapes)
    }

    pub fn basis_of(&self, shapes: &[Shape]) -> Basis {
        // A case between two knots sees less of a shape that swings between them.
        let seen = |shape: &Shape| {
            let swings = shape.values.windows(2).map(|pair| (pair[1] - pair[0]) * (pair[1] - pair[0]));
            let lost: f64 = swings.zip(&self.overlaps).map(|(swing, overlap)| swing * overlap).sum();
            1.0 - lost / shape.values.iter().zip(&self.shares).map(|(value, share)| value * value * share).sum::<f64>()
        };
        let seen: Vec<f64> = shapes.iter().map(seen).collect();
        let (mut values, mut squares) = (Vec::new(), Vec::new());
        for place in 0..self.size {
            for (shape, seen) in shapes.iter().zip(&seen) {
                let value = shape.values.get(place).unwrap_or(&0.0);
                values.push(*value as f32);
                squares.push((value * value * seen) as f32);
            }
        }
        let variances = shapes.iter().map(|shape| shape.variance as f32).collect();
        Basis { values, squares, variances, kinds: shapes.iter().map(|shape| shape.kind).collect() }
    }
}
