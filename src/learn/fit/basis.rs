//! The shapes that one predictor's evidence is built from, and how large each is expected to be.
//!
//! Shapes are uncorrelated over the cases and average 0, so an unknown answer counts as an average one, and each
//! shape's worth can be judged by itself.

use super::knots::mid_ranks;

/// The variance of a level's own figure, beside 1 for a standardised line.
const LEVEL_VARIANCE: f64 = 1.5;
/// How much of a skewed number's line follows its rank, which tames its tail, and not its value.
const LINE_BY_RANK: f64 = 0.85;
/// The correlations of value with rank at which a number is not skewed at all, and wholly so.
const NORMAL_CORRELATION: f64 = 0.99;
const SKEWED_CORRELATION: f64 = 0.95;
/// A curve departs from its line in three ways: by that choice of scale, by slow bends, and by quick ones.
const SKEW_VARIANCE: f64 = 1.0;
const BEND_VARIANCE: f64 = 2.0;
const BEND_LENGTH: f64 = 0.5;
const KINK_VARIANCE: f64 = 0.6;
/// Ordered levels may also each go their own way.
const STEP_VARIANCE: f64 = 0.3;
/// Shapes with less variance than this could never be told from 0.
const LEAST_VARIANCE: f64 = 1e-5;
const MOST_BENDS: usize = 20;

/// Shapes of one kind in one term grow and shrink together.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Kind {
    /// A straight line, or unordered levels.
    Plain,
    Curved,
    /// That the answer is known at all. In a product of shapes, it leaves the predictor out.
    Known,
}

pub const KINDS: usize = 3;

#[derive(Clone)]
pub struct Shape {
    /// A value for each knot or level.
    pub values: Vec<f64>,
    pub variance: f64,
    pub kind: Kind,
}

/// Shapes for levels with these shares of the cases, which add up to 1.
pub fn unordered(shares: &[f64]) -> Vec<Shape> {
    let constant = vec![1.0; shares.len()];
    principal_shapes(shares, &[&constant], Kind::Plain, |a, b| if a == b { LEVEL_VARIANCE } else { 0.0 })
}

/// A line and then ever quicker bends, for knots or ordered levels at these rising positions.
pub fn ordered(shares: &[f64], positions: &[f64], is_stepped: bool) -> Vec<Shape> {
    if shares.len() == 2 {
        return unordered(shares);
    }
    let (first, last) = (positions[0], positions[positions.len() - 1]);
    let distances: Vec<f64> = positions.iter().map(|position| (position - first) / (last - first)).collect();
    let ranks = mid_ranks(shares);
    let (by_value, by_rank) = (standardised(&distances, shares), standardised(&normal_scores(shares), shares));
    let mix = |a: &[f64], b: &[f64], part: f64| a.iter().zip(b).map(|(a, b)| a + part * (b - a)).collect::<Vec<_>>();
    let correlation: f64 = by_value.iter().zip(&by_rank).zip(shares).map(|((a, b), share)| a * b * share).sum();
    let skew = ((NORMAL_CORRELATION - correlation) / (NORMAL_CORRELATION - SKEWED_CORRELATION)).clamp(0.0, 1.0);
    let line = standardised(&mix(&by_value, &by_rank, skew * LINE_BY_RANK), shares);
    let places = mix(&distances, &ranks, 0.5);
    let covariance = |a: usize, b: usize| {
        let gap = (places[a] - places[b]).abs() / BEND_LENGTH;
        SKEW_VARIANCE * (by_value[a] - by_rank[a]) * (by_value[b] - by_rank[b]) + BEND_VARIANCE * libm::exp(-gap * gap)
            - KINK_VARIANCE * gap
            + if is_stepped && a == b { STEP_VARIANCE } else { 0.0 }
    };
    let mut shapes = principal_shapes(shares, &[&vec![1.0; shares.len()], &line], Kind::Curved, covariance);
    shapes.insert(0, Shape { values: line, variance: 1.0, kind: Kind::Plain });
    shapes
}

/// A shape for the rise after each knot but the last.
pub fn steps(shares: &[f64]) -> Vec<Shape> {
    let step = |last_low: usize| {
        let above: f64 = shares[last_low + 1..].iter().sum();
        let values = (0..shares.len()).map(|knot| f64::from(knot > last_low) - above).collect();
        Shape { values, variance: 1.0, kind: Kind::Plain }
    };
    (0..shares.len() - 1).map(step).collect()
}

/// Where each share would lie on a normal curve, near enough: Tukey's lambda distribution.
fn normal_scores(shares: &[f64]) -> Vec<f64> {
    const LAMBDA: f64 = 0.14;
    let mut below: f64 = 0.0;
    let score = |share: &f64| {
        let middle: f64 = (below + share / 2.0).min(1.0);
        below += share;
        libm::pow(middle, LAMBDA) - libm::pow(1.0 - middle, LAMBDA)
    };
    shares.iter().map(score).collect()
}

fn standardised(values: &[f64], shares: &[f64]) -> Vec<f64> {
    let mean: f64 = values.iter().zip(shares).map(|(value, share)| value * share).sum();
    let variance: f64 = values.iter().zip(shares).map(|(value, share)| (value - mean) * (value - mean) * share).sum();
    values.iter().map(|value| (value - mean) / variance.sqrt()).collect()
}

/// The principal components of a random function, once the standardised shapes in `without` are taken out of it.
fn principal_shapes(
    shares: &[f64],
    without: &[&[f64]],
    kind: Kind,
    covariance: impl Fn(usize, usize) -> f64,
) -> Vec<Shape> {
    let size = shares.len();
    let roots: Vec<f64> = shares.iter().map(|share| share.sqrt()).collect();
    let mut matrix: Vec<Vec<f64>> =
        (0..size).map(|a| (0..size).map(|b| roots[a] * covariance(a, b) * roots[b]).collect()).collect();
    for shape in without {
        let unit: Vec<f64> = shape.iter().zip(&roots).map(|(value, root)| value * root).collect();
        let along = |row: &[f64]| row.iter().zip(&unit).map(|(a, b)| a * b).sum::<f64>();
        let image: Vec<f64> = matrix.iter().map(|row| along(row)).collect();
        let both = along(&image);
        for (a, row) in matrix.iter_mut().enumerate() {
            for (b, entry) in row.iter_mut().enumerate() {
                *entry += both * unit[a] * unit[b] - unit[a] * image[b] - image[a] * unit[b];
            }
        }
    }
    let mut shapes = Vec::new();
    for (index, vector) in diagonalise(&mut matrix).iter().enumerate() {
        let variance = matrix[index][index];
        if variance > LEAST_VARIANCE {
            shapes.push(Shape {
                values: vector.iter().zip(&roots).map(|(a, root)| a / root).collect(),
                variance,
                kind,
            });
        }
    }
    shapes.sort_by(|a, b| b.variance.total_cmp(&a.variance));
    if kind == Kind::Curved {
        shapes.truncate(MOST_BENDS);
    }
    shapes
}

/// Jacobi's method. Leaves a symmetric matrix's eigenvalues on its diagonal, and returns its eigenvectors.
fn diagonalise(matrix: &mut [Vec<f64>]) -> Vec<Vec<f64>> {
    const SWEEPS: usize = 12;
    const NEGLIGIBLE: f64 = 1e-9;
    let size = matrix.len();
    let mut vectors: Vec<Vec<f64>> = (0..size).map(|a| (0..size).map(|b| f64::from(a == b)).collect()).collect();
    for _ in 0..SWEEPS {
        for (a, b) in (0..size).flat_map(|b| (0..b).map(move |a| (a, b))) {
            if matrix[a][b].abs() < NEGLIGIBLE {
                continue;
            }
            let ratio = (matrix[b][b] - matrix[a][a]) / (2.0 * matrix[a][b]);
            let tangent = 1f64.copysign(ratio) / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
            let cosine = 1.0 / (tangent * tangent + 1.0).sqrt();
            let turn = |x: f64, y: f64| (cosine * (x - tangent * y), cosine * (y + tangent * x));
            for row in matrix.iter_mut() {
                (row[a], row[b]) = turn(row[a], row[b]);
            }
            for rows in [&mut *matrix, &mut vectors[..]] {
                let (before, after) = rows.split_at_mut(b);
                for (x, y) in before[a].iter_mut().zip(&mut after[0]) {
                    (*x, *y) = turn(*x, *y);
                }
            }
        }
    }
    vectors
}
