//! An evaluation as text.

use std::fmt;

use super::evaluate::{Entry, Findings};
use crate::text::{Grid, count_of, quoted};

fn percent(share: Option<f64>) -> String {
    share.map_or_else(|| "-".to_owned(), |share| format!("{:.1}%", 100.0 * share))
}

fn decimal(figure: Option<f64>) -> String {
    figure.map_or_else(|| "-".to_owned(), |figure| format!("{figure:.3}"))
}

impl fmt::Display for Findings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WIDEST_CONFUSION: usize = 30;
        let mut overview = Grid::new(
            1,
            ["model", "accuracy", "± s.e.", "log loss", "half hidden", "Brier", "AUC", "calibration gap", "figures"],
        );
        let baseline = (format!("always {}", quoted(&self.commonest)), &self.baseline, None, String::new());
        let models = self
            .models
            .iter()
            .map(|model| (model.kind.clone(), &model.metrics, model.log_loss_half_hidden, model.size.to_string()));
        for (kind, metrics, half, size) in [baseline].into_iter().chain(models) {
            let [accuracy, error, gap] =
                [metrics.accuracy, metrics.accuracy_error, metrics.calibration_error].map(Some).map(percent);
            let [loss, half, brier, auc] =
                [Some(metrics.log_loss), half, Some(metrics.brier), metrics.auc].map(decimal);
            overview.push([kind, accuracy, error, loss, half, brier, auc, gap, size]);
        }
        writeln!(out, "{}: {}; {}\n\n{overview}", self.name, count_of(self.cases as f64, "case"), self.method)?;
        if let Some(Entry { kind, metrics, actions, .. }) = self.models.iter().find(|model| model.kind == self.chosen) {
            let predicted =
                &self.outcomes[..if self.outcomes.len() <= WIDEST_CONFUSION { self.outcomes.len() } else { 0 }];
            let mut outcomes = Grid::new(
                1,
                ["true outcome", "cases", "sensitivity", "specificity", "AUC"]
                    .map(str::to_owned)
                    .into_iter()
                    .chain(predicted.iter().map(|name| format!("as {name}"))),
            );
            for (outcome, row) in metrics.by_outcome.iter().zip(&metrics.confusion) {
                let figures = [
                    outcome.outcome.clone(),
                    outcome.cases.to_string(),
                    percent(outcome.sensitivity),
                    percent(outcome.specificity),
                    decimal(outcome.auc),
                ];
                outcomes.push(figures.into_iter().chain(row.iter().take(predicted.len()).map(usize::to_string)));
            }
            let mut calibration = Grid::new(0, ["cases", "stated", "came true"]);
            metrics.calibration.iter().for_each(|bin| {
                calibration.push([bin.cases.to_string(), percent(Some(bin.stated)), percent(Some(bin.came_true))])
            });
            write!(
                out,
                "{kind}: each outcome, and the confusion matrix\n{outcomes}\n{kind}: calibration of the likeliest outcome\n{calibration}"
            )?;
            if !actions.is_empty() {
                let mut grid = Grid::new(1, ["action".to_owned()].into_iter().chain(self.outcomes.clone()));
                for taken in actions {
                    grid.push([taken.action.clone()].into_iter().chain(taken.cases.iter().map(usize::to_string)));
                }
                write!(out, "\n{kind}: the cases of each true outcome that got each action\n{grid}")?;
            }
            if metrics.impossible > 0 {
                writeln!(
                    out,
                    "\nIn {} no outcome was possible. They count as wrong.",
                    count_of(metrics.impossible as f64, "case")
                )?;
            }
        }
        self.warnings.iter().try_for_each(|warning| writeln!(out, "\nwarning: {warning}"))
    }
}
