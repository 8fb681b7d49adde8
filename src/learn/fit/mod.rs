//! A penalised multinomial regression on smooth tables, fitted for every fold at once.

pub mod axis;
pub mod basis;
pub mod grid;
pub mod knots;
pub mod link;
pub mod passes;
mod solver;

use std::ops::Range;
use std::sync::Mutex;

use basis::KINDS;
use grid::Grid;

use super::cases::Cases;
use crate::parallel;

/// Figures in the rows that one job takes. They should stay in the processor's cache.
const JOB_SIZE: usize = 16_384;
/// The intercept is all but free.
const INTERCEPT_SCALE: f32 = 25.0;

/// For one fold, the prior variance of each kind of shape in a term. With 0 that kind is left out.
pub type Scales = [f32; KINDS];

pub struct Term<'a> {
    pub grid: Grid<'a>,
    /// For each fold.
    pub scales: Vec<Scales>,
    /// For each coefficient and fold, a further factor in the prior variance. Empty if all are 1.
    pub emphasis: Vec<f32>,
    /// Its place among the coefficients.
    pub span: Range<usize>,
}

pub struct Fit<'a> {
    pub cases: &'a Cases,
    /// The first is the intercept.
    pub terms: Vec<Term<'a>>,
    /// These three have a row of lanes for each coefficient: its value, the log likelihood's slope, and its curvature.
    pub coefficients: Vec<f32>,
    pub slopes: Vec<f32>,
    pub information: Vec<f32>,
    /// A row of lanes for each case, priors included.
    pub scores: Vec<f32>,
}

impl<'a> Fit<'a> {
    pub fn new(cases: &'a Cases) -> Self {
        let (coefficients, slopes, information) = (Vec::new(), Vec::new(), Vec::new());
        let mut fit = Self { cases, terms: Vec::new(), coefficients, slopes, information, scores: Vec::new() };
        fit.add(Grid::new(Vec::new()), vec![[INTERCEPT_SCALE; KINDS]; cases.lanes.folds]);
        fit.rescore();
        fit
    }

    pub fn add(&mut self, grid: Grid<'a>, scales: Vec<Scales>) {
        let span = self.coefficients.len()..self.coefficients.len() + grid.kinds.len() * self.cases.lanes.width;
        self.coefficients.resize(span.end, 0.0);
        self.terms.push(Term { grid, scales, emphasis: Vec::new(), span });
    }

    /// The steps in one pass over the cases.
    pub fn pass_cost(&self) -> usize {
        self.terms.iter().map(|term| self.cost_of(&term.grid)).sum()
    }

    pub fn cost_of(&self, grid: &Grid) -> usize {
        let sides: usize = grid.axes.iter().map(|axis| axis.size).sum();
        let vectors = self.cases.lanes.width / 4;
        self.cases.len() * grid.corners() * (vectors + 1) + grid.kinds.len() * (sides + 16) * vectors
    }

    /// Each term's figures, with a row of lanes for each cell.
    pub fn tables(&self, coefficients: &[f32]) -> Vec<Vec<f32>> {
        self.each_term(|term| term.grid.expand(&coefficients[term.span.clone()], self.cases.lanes.width))
    }

    /// Adds the terms' tables to every case's scores. An empty table is skipped.
    pub fn add_tables(&self, tables: &[Vec<f32>], scores: &mut [f32]) {
        let is_used = |table: &Vec<f32>| table.iter().any(|&figure| figure != 0.0);
        let used: Vec<_> = self.terms.iter().zip(tables).filter(|(_, table)| is_used(table)).collect();
        self.each_block(scores, self.pass_cost(), |first, scores| {
            for (term, table) in &used {
                passes::gather(&term.grid, table, self.cases.lanes.width, first, scores);
            }
        });
    }

    fn rescore(&mut self) {
        let lanes = self.cases.lanes;
        let mut row: Vec<f32> = self
            .cases
            .prior_scores()
            .iter()
            .flat_map(|&score| std::iter::repeat_n(score as f32, lanes.folds))
            .collect();
        row.resize(lanes.width, 0.0);
        self.scores = Vec::new();
        let mut scores = row.repeat(self.cases.len());
        self.add_tables(&self.tables(&self.coefficients), &mut scores);
        self.scores = scores;
    }

    /// Each case's weighted residuals.
    pub fn residuals(&self) -> Vec<f32> {
        self.map_probabilities(link::to_residuals)
    }

    /// The variances of those.
    pub fn variances(&self) -> Vec<f32> {
        self.map_probabilities(link::to_variances)
    }

    fn map_probabilities(&self, convert: fn(&mut [f32], &Cases, usize)) -> Vec<f32> {
        let mut values = self.scores.clone();
        self.each_block(&mut values, 2 * self.scores.len(), |first, block| {
            link::to_probabilities(block, self.cases.lanes);
            convert(block, self.cases, first);
        });
        values
    }

    fn each_term<Out: Send>(&self, work: impl Fn(&Term) -> Out + Sync) -> Vec<Out> {
        parallel::map(&self.terms, self.cases.threads_for(self.pass_cost()), work)
    }

    /// Gives `work` each block of rows with the index of its first case.
    fn each_block<Out: Send>(
        &self,
        rows: &mut [f32],
        steps: usize,
        work: impl Fn(usize, &mut [f32]) -> Out + Sync,
    ) -> Vec<Out> {
        let width = self.cases.lanes.width;
        let size = JOB_SIZE.div_ceil(width);
        let blocks: Vec<_> = rows.chunks_mut(size * width).map(Mutex::new).enumerate().collect();
        parallel::map(&blocks, self.cases.threads_for(steps), |(index, block)| {
            work(index * size, &mut block.lock().expect("each block has one job"))
        })
    }
}
