//! A normal curve for each outcome, about a line in another predictor.

use super::Problem;
use crate::model::{Curves, WeightedEntry};

const BORROWED_CASES: f64 = 20.0;

/// One outcome's sums about its own means.
#[derive(Clone, Copy, Default)]
struct Sums {
    cases: f64,
    mean: f64,
    given_mean: f64,
    squares: f64,
    given_squares: f64,
    products: f64,
}

struct Line {
    sums: Sums,
    slope: f64,
    /// The sum of squares of the given predictor that the slope rests on, borrowed cases included.
    leverage_base: f64,
    /// The variance about the line is `squares / freedom`.
    squares: f64,
    freedom: f64,
}

pub struct Regression {
    predictor: usize,
    given: Option<usize>,
    lines: Vec<Line>,
}

impl Regression {
    /// Each outcome borrows a few cases' worth of slope and spread from all of them or, if shared, nothing else counts.
    pub fn new(problem: &Problem, predictor: usize, given: Option<usize>, is_shared: bool) -> Self {
        let mut by_outcome = vec![Sums::default(); problem.outcomes];
        let cases = || {
            pairs(problem.counted, predictor, given)
                .zip(&problem.counted.outcomes)
                .filter(|((x, z), _)| !(x + z).is_nan())
        };
        for ((x, z), &outcome) in cases() {
            let sums = &mut by_outcome[outcome as usize];
            (sums.cases, sums.mean, sums.given_mean) = (sums.cases + 1.0, sums.mean + x, sums.given_mean + z);
        }
        let total = |by_outcome: &[Sums], figure: fn(&Sums) -> f64| by_outcome.iter().map(figure).sum::<f64>();
        let count = total(&by_outcome, |sums| sums.cases).max(1.0);
        let overall =
            (total(&by_outcome, |sums| sums.mean) / count, total(&by_outcome, |sums| sums.given_mean) / count);
        for sums in &mut by_outcome {
            (sums.mean, sums.given_mean) =
                if sums.cases > 0.0 { (sums.mean / sums.cases, sums.given_mean / sums.cases) } else { overall };
        }
        for ((x, z), &outcome) in cases() {
            let sums = &mut by_outcome[outcome as usize];
            let (x, z) = (x - sums.mean, z - sums.given_mean);
            (sums.squares, sums.given_squares, sums.products) =
                (sums.squares + x * x, sums.given_squares + z * z, sums.products + x * z);
        }
        let borrowed = if is_shared { 1e9 } else { BORROWED_CASES };
        let pooled = |figure: fn(&Sums) -> f64| total(&by_outcome, figure) / count;
        let (pooled_given, pooled_products) = (pooled(|sums| sums.given_squares), pooled(|sums| sums.products));
        let slope_of = |sums: &Sums| {
            Some((sums.products + borrowed * pooled_products) / (sums.given_squares + borrowed * pooled_given))
                .filter(|slope| slope.is_finite())
                .unwrap_or(0.0)
        };
        let residue = |sums: &Sums| {
            (sums.squares - 2.0 * slope_of(sums) * sums.products + slope_of(sums).powi(2) * sums.given_squares).max(0.0)
        };
        let between = by_outcome.iter().map(|sums| sums.cases * (sums.mean - overall.0).powi(2)).sum::<f64>() / count;
        // A predictor that another fixes exactly must not get a curve of no width.
        let floor = (1e-4 * (between + pooled(|sums| sums.squares))).max(1e-200);
        let pooled_variance = (by_outcome.iter().map(residue).sum::<f64>() / count).max(floor);
        let line = |sums: &Sums| Line {
            sums: *sums,
            slope: slope_of(sums),
            leverage_base: sums.given_squares + borrowed.min(count) * pooled_given,
            squares: residue(sums) + borrowed * pooled_variance,
            freedom: (sums.cases - 1.0).max(0.0) + borrowed,
        };
        Self { predictor, given, lines: by_outcome.iter().map(line).collect() }
    }

    /// The rows, logs and own corrections of a feature.
    pub fn evidence(&self, problem: &Problem) -> (Vec<u32>, Vec<f32>, Vec<f32>) {
        let (judged, width) = (&problem.judged, problem.outcomes.next_multiple_of(4));
        let unit = self.lines[0].squares / self.lines[0].freedom;
        let terms: Vec<[f64; 4]> = self
            .lines
            .iter()
            .map(|line| {
                [
                    line.intercept(),
                    line.slope,
                    0.5 * line.freedom / line.squares,
                    0.5 * libm::log(unit * line.freedom / line.squares),
                ]
            })
            .collect();
        let (mut logs, mut own) = (vec![0.0; judged.len() * width], vec![0.0; judged.len()]);
        let cases = pairs(judged, self.predictor, self.given)
            .zip(&judged.outcomes)
            .zip(logs.chunks_exact_mut(width).zip(&mut own));
        for (((x, z), &outcome), (logs, own)) in cases.filter(|(((x, z), _), _)| !(x + z).is_nan()) {
            let log = |&[intercept, slope, precision, offset]: &[f64; 4]| {
                offset - (x - intercept - slope * z).powi(2) * precision
            };
            let (line, own_log) = (&self.lines[outcome as usize], log(&terms[outcome as usize]));
            logs.iter_mut()
                .zip(&terms)
                .for_each(|(slot, term)| *slot = ((log(term) - own_log) as f32).clamp(-1e4, 1e4));
            *own = (line.change_when_left_out(x, z) as f32).max(-1e4);
        }
        ((0..judged.len() as u32).collect(), logs, own)
    }

    pub fn entry(&self, term: WeightedEntry) -> WeightedEntry {
        let sd = |line: &Line| (line.squares / line.freedom).sqrt();
        // Digits far below the spread are noise. The slope is rounded first, so that the line still passes through the means.
        let rounded = |figure: f64, spread: f64| {
            let decimals = 4 - libm::log10(spread.max(1e-100)).floor() as i32;
            format!("{:.0}e{}", figure * libm::pow(10.0, f64::from(decimals)), -decimals).parse().unwrap_or(figure)
                + 0.0
        };
        let slope = |line: &Line| rounded(line.slope, line.slope.abs());
        let each = |figure: &dyn Fn(&Line) -> f64| self.lines.iter().map(figure).collect::<Vec<f64>>();
        let mean = each(&|line| rounded(line.sums.mean - slope(line) * line.sums.given_mean, sd(line)));
        let gaussian = Curves { cases: Vec::new(), mean, sd: each(&|line| rounded(sd(line), sd(line))) };
        WeightedEntry {
            gaussian: Some(gaussian),
            slope: if self.given.is_some() { each(&slope) } else { Vec::new() },
            ..term
        }
    }
}

impl Line {
    fn intercept(&self) -> f64 {
        self.sums.mean - self.slope * self.sums.given_mean
    }

    /// What a case's log density under its own outcome changes by when the line and spread are found without it.
    fn change_when_left_out(&self, x: f64, z: f64) -> f64 {
        let from_slope =
            if self.leverage_base > 0.0 { (z - self.sums.given_mean).powi(2) / self.leverage_base } else { 0.0 };
        let kept = (1.0 - 1.0 / self.sums.cases - from_slope).max(0.25);
        let square = (x - self.intercept() - self.slope * z).powi(2);
        let precision = self.freedom / self.squares;
        let precision_without = (self.freedom - 1.0) / (self.squares - square / kept).max(0.1 * self.squares);
        0.5 * (f64::from(libm::logf((precision_without / precision) as f32))
            + square * (precision - precision_without / (kept * kept)))
    }
}

fn pairs(cases: &crate::fit::Cases, predictor: usize, given: Option<usize>) -> impl Iterator<Item = (f64, f64)> {
    let givens = given.map(|given| &cases.batch.columns[given].numbers);
    cases.batch.columns[predictor]
        .numbers
        .iter()
        .enumerate()
        .map(move |(row, &x)| (x, givens.map_or(0.0, |givens| givens[row])))
}
