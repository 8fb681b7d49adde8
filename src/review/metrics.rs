//! How good some posteriors were.

use serde::Serialize;

use crate::plan::likeliest;

/// A posterior of 0 for the true outcome costs this much, not infinity.
const LEAST_POSTERIOR: f64 = 1e-15;
const CALIBRATION_BINS: usize = 10;
const ROC_POINTS: usize = 100;

/// Posteriors with the outcomes that came true.
#[derive(Default)]
pub struct Scored {
    pub outcomes: Vec<u32>,
    /// A row for each case. It is NaN where no outcome was possible.
    pub posteriors: Vec<f64>,
}

#[derive(Serialize)]
pub struct Metrics {
    pub accuracy: f64,
    pub accuracy_error: f64,
    pub log_loss: f64,
    pub log_loss_error: f64,
    pub brier: f64,
    /// The mean over outcomes, each against the rest.
    pub auc: Option<f64>,
    /// The mean gap between the probability stated and the share that came true.
    pub calibration_error: f64,
    /// Cases in which no outcome was possible. They count as wrong.
    pub impossible: usize,
    /// A row for each true outcome, with a count for each predicted one.
    pub confusion: Vec<Vec<usize>>,
    pub by_outcome: Vec<OutcomeMetrics>,
    pub calibration: Vec<CalibrationBin>,
}

#[derive(Serialize)]
pub struct OutcomeMetrics {
    pub outcome: String,
    pub cases: usize,
    pub sensitivity: Option<f64>,
    pub specificity: Option<f64>,
    pub auc: Option<f64>,
    /// Points of (1 − specificity, sensitivity).
    pub roc: Vec<[f64; 2]>,
}

/// Cases whose likeliest outcome was given about the same probability.
#[derive(Serialize, Default, Clone)]
pub struct CalibrationBin {
    pub cases: usize,
    pub stated: f64,
    pub came_true: f64,
}

impl Scored {
    pub fn extend(&mut self, other: Self) {
        self.outcomes.extend(other.outcomes);
        self.posteriors.extend(other.posteriors);
    }

    pub fn metrics(mut self, names: &[String]) -> Metrics {
        let (width, cases) = (names.len(), self.outcomes.len() as f64);
        let mut impossible = 0;
        for row in self.posteriors.chunks_mut(width).filter(|row| row[0].is_nan()) {
            row.fill(0.0);
            impossible += 1;
        }
        let rows = || self.posteriors.chunks(width).zip(self.outcomes.iter().map(|&outcome| outcome as usize));
        let (mut confusion, mut calibration) =
            (vec![vec![0; width]; width], vec![CalibrationBin::default(); CALIBRATION_BINS]);
        for (row, outcome) in rows().filter(|(row, _)| row.iter().any(|&posterior| posterior > 0.0)) {
            let predicted = likeliest(row);
            confusion[outcome][predicted] += 1;
            let bin = &mut calibration[((row[predicted] * CALIBRATION_BINS as f64) as usize).min(CALIBRATION_BINS - 1)];
            *bin = CalibrationBin {
                cases: bin.cases + 1,
                stated: bin.stated + row[predicted],
                came_true: bin.came_true + f64::from(predicted == outcome),
            };
        }
        calibration.retain(|bin| bin.cases > 0);
        let calibration_error = calibration.iter().map(|bin| (bin.stated - bin.came_true).abs()).sum::<f64>() / cases;
        calibration.iter_mut().for_each(|bin| {
            (bin.stated, bin.came_true) = (bin.stated / bin.cases as f64, bin.came_true / bin.cases as f64)
        });
        let losses = || rows().map(|(row, outcome)| -libm::log(row[outcome].max(LEAST_POSTERIOR)));
        let log_loss = losses().sum::<f64>() / cases;
        let accuracy = (0..width).map(|outcome| confusion[outcome][outcome]).sum::<usize>() as f64 / cases;
        let squared_error = |(row, outcome): (&[f64], usize)| {
            row.iter()
                .enumerate()
                .map(|(other, posterior)| (posterior - f64::from(other == outcome)).powi(2))
                .sum::<f64>()
        };
        let by_outcome: Vec<OutcomeMetrics> =
            (0..width).map(|outcome| self.against_the_rest(outcome, names, &confusion)).collect();
        let aucs: Vec<f64> = by_outcome.iter().filter_map(|outcome| outcome.auc).collect();
        Metrics {
            accuracy_error: (accuracy * (1.0 - accuracy) / cases).sqrt(),
            log_loss_error: losses().map(|loss| (loss - log_loss).powi(2)).sum::<f64>().sqrt() / cases,
            // With two outcomes the usual score counts one of them.
            brier: rows().map(squared_error).sum::<f64>() / cases / if width == 2 { 2.0 } else { 1.0 },
            auc: ratio(aucs.iter().sum(), aucs.len()),
            accuracy,
            log_loss,
            calibration_error,
            impossible,
            confusion,
            by_outcome,
            calibration,
        }
    }

    fn against_the_rest(&self, outcome: usize, names: &[String], confusion: &[Vec<usize>]) -> OutcomeMetrics {
        let posteriors = self.posteriors.iter().skip(outcome).step_by(names.len());
        let mut ranked: Vec<(f64, bool)> =
            posteriors.zip(&self.outcomes).map(|(&posterior, &truth)| (posterior, truth as usize == outcome)).collect();
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0));
        let cases = ranked.iter().filter(|(_, is_it)| *is_it).count();
        let others = ranked.len() - cases;
        let (mut found, mut false_alarms, mut area, mut roc) = (0, 0, 0.0, vec![[0.0, 0.0]]);
        for tied in ranked.chunk_by(|a, b| a.0 == b.0).filter(|_| cases > 0 && others > 0) {
            let hits = tied.iter().filter(|(_, is_it)| *is_it).count();
            area += (tied.len() - hits) as f64 * (found as f64 + hits as f64 / 2.0);
            (found, false_alarms) = (found + hits, false_alarms + tied.len() - hits);
            let (point, last) =
                ([false_alarms as f64 / others as f64, found as f64 / cases as f64], roc[roc.len() - 1]);
            if point[0] + point[1] - last[0] - last[1] >= 2.0 / ROC_POINTS as f64 || point == [1.0, 1.0] {
                roc.push(point);
            }
        }
        let mistaken_for_it = confusion.iter().map(|row| row[outcome]).sum::<usize>() - confusion[outcome][outcome];
        OutcomeMetrics {
            outcome: names[outcome].clone(),
            sensitivity: ratio(confusion[outcome][outcome] as f64, cases),
            specificity: ratio((others - mistaken_for_it) as f64, others),
            auc: ratio(area, cases * others),
            cases,
            roc,
        }
    }
}

fn ratio(part: f64, whole: usize) -> Option<f64> {
    (whole > 0).then(|| part / whole as f64)
}
