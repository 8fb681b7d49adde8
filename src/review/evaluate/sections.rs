//! An evaluation's tables, which the text and the report both print.

use std::fmt;

use serde::Serialize;

use super::event::{CalibrationLine, Threshold};
use super::findings::Findings;
use super::interval::Estimate;
use super::metrics::Metrics;
use crate::text::{Grid, count_of, format_number, quoted};

/// With more outcomes, the matrix is left to the JSON form.
pub const WIDEST_CONFUSION: usize = 50;
const PREDICTORS_DESCRIBED: usize = 60;

#[derive(Serialize)]
pub struct Section {
    pub id: &'static str,
    title: String,
    /// How to read it, for the report.
    hint: &'static str,
    /// How many of the first columns hold words.
    labels: usize,
    header: Vec<String>,
    pub rows: Vec<SectionRow>,
}

#[derive(Serialize)]
pub struct SectionRow {
    pub cells: Vec<String>,
    /// The model to use, or one of the model's own thresholds.
    is_marked: bool,
}

impl Section {
    fn new<T: ToString>(
        id: &'static str,
        title: impl ToString,
        hint: &'static str,
        header: impl IntoIterator<Item = T>,
    ) -> Self {
        let header = header.into_iter().map(|name| name.to_string()).collect();
        Self { id, title: title.to_string(), hint, labels: 1, header, rows: Vec::new() }
    }

    fn push(&mut self, is_marked: bool, cells: impl IntoIterator<Item = String>) {
        self.rows.push(SectionRow { cells: cells.into_iter().collect(), is_marked });
    }
}

impl fmt::Display for Section {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut grid = Grid::new(self.labels, &self.header);
        self.rows.iter().for_each(|row| grid.push(&row.cells));
        write!(out, "{}\n{grid}", self.title)
    }
}

/// Only a perfect score is shown as one.
pub fn percent(share: f64) -> String {
    match share {
        _ if share > 0.0 && share < 0.0005 => "<0.1%".to_owned(),
        0.9995..1.0 if share < 1.0 - 1e-12 => ">99.9%".to_owned(),
        _ => format!("{:.1}%", 100.0 * share + 0.0),
    }
}

pub fn decimal(figure: f64) -> String {
    format!("{:.3}", (figure * 1e3).round() / 1e3 + 0.0)
}

fn or_dash(figure: Option<f64>, spell: fn(f64) -> String) -> String {
    figure.map_or_else(|| "-".to_owned(), spell)
}

fn ranged(estimate: Option<Estimate>, spell: fn(f64) -> String) -> String {
    let Some(Estimate { value, low, high }) = estimate else { return "-".to_owned() };
    format!("{} ({} to {})", spell(value), spell(low).trim_end_matches('%'), spell(high).trim_end_matches('%'))
}

pub fn heading(findings: &Findings) -> String {
    let worth = match findings.independent_cases {
        cases if cases < findings.cases => format!(", worth about {cases} independent ones"),
        _ => String::new(),
    };
    format!("{}: {}{worth}; {}", findings.name, count_of(findings.cases as f64, "case"), findings.method)
}

/// Those that have any rows.
pub fn all(findings: &Findings) -> Vec<Section> {
    let makers =
        [overview, intervals, outcomes, confusion, calibration, thresholds, benefit, actions, subgroups, description];
    makers.iter().map(|make| make(findings)).filter(|section| !section.rows.is_empty()).collect()
}

fn overview(findings: &Findings) -> Section {
    let hint = "Higher is better for accuracy and AUC, and lower for the rest. Half hidden is the log loss with half of the \
                answers unknown. Figures is the size of the model’s tables. The bold row is the one to use.";
    let header = ["model", "accuracy", "log loss", "half hidden", "Brier", "AUC", "calibration gap", "figures"];
    let mut section = Section::new("metrics", "Models side by side", hint, header);
    let cells = |kind: String, own: &Metrics, half_hidden: Option<f64>, size: String| {
        let [half_hidden, auc] = [half_hidden, own.auc].map(|figure| or_dash(figure, decimal));
        let (loss, brier) = (decimal(own.log_loss), decimal(own.brier));
        [kind, percent(own.accuracy), loss, half_hidden, brier, auc, percent(own.calibration_error), size]
    };
    section.push(
        false,
        cells(format!("always {}", quoted(&findings.commonest)), &findings.baseline, None, "-".to_owned()),
    );
    for model in &findings.models {
        let row = cells(model.kind.clone(), &model.metrics, model.log_loss_half_hidden, model.size.to_string());
        section.push(findings.best.as_ref() == Some(&model.kind), row);
    }
    section
}

fn line_rows(line: &CalibrationLine) -> [(&'static str, String); 3] {
    let figures = [
        ("calibration slope", line.slope),
        ("calibration intercept", line.intercept),
        ("calibration in the large", line.in_the_large),
    ];
    figures.map(|(name, figure)| (name, ranged(figure, decimal)))
}

fn intervals(findings: &Findings) -> Section {
    let hint = "A slope of 1 and an intercept of 0 are right; a slope below 1 means that the probabilities are too extreme. \
                In the large is the intercept with the slope held at 1.";
    let header = ["figure"].into_iter().chain(findings.models.iter().map(|model| model.kind.as_str()));
    let hint = if findings.event.is_some() { hint } else { "" };
    let mut section = Section::new("intervals", "With 95% confidence intervals", hint, header);
    for model in &findings.models {
        let own = &model.metrics.intervals;
        let mut rows = vec![
            ("accuracy", ranged(own.accuracy, percent)),
            ("log loss", ranged(Some(own.log_loss), decimal)),
            ("Brier", ranged(Some(own.brier), decimal)),
        ];
        if let Some(line) = &model.calibration_line {
            rows.push(("AUC", ranged(own.auc, decimal)));
            rows.extend(line_rows(line));
        }
        for (index, (name, figure)) in rows.into_iter().enumerate() {
            if index == section.rows.len() {
                section.push(false, [name.to_owned()]);
            }
            section.rows[index].cells.push(figure);
        }
    }
    section
}

fn outcomes(findings: &Findings) -> Section {
    let hint = "Sensitivity is the share of an outcome’s cases in which it came out likeliest. Specificity is the share of the \
                other cases in which it did not.";
    let header = ["true outcome", "cases", "sensitivity", "specificity", "AUC"];
    let mut section = Section::new("outcomes", format!("Each outcome, for {}", findings.chosen), hint, header);
    for own in &findings.chosen_entry().metrics.by_outcome {
        let [sensitivity, specificity] = [own.sensitivity, own.specificity].map(|share| or_dash(share, percent));
        let auc = ranged(own.auc_interval, decimal);
        section.push(false, [own.outcome.clone(), own.cases.to_string(), sensitivity, specificity, auc]);
    }
    section
}

fn confusion(findings: &Findings) -> Section {
    let hint =
        "Cases by true and predicted outcome. Those that were right are in bold; a darker cell is more of its row.";
    let header =
        ["true outcome".to_owned()].into_iter().chain(findings.outcomes.iter().map(|name| format!("as {name}")));
    let mut section = Section::new("confusion", format!("Confusion matrix, for {}", findings.chosen), hint, header);
    if findings.outcomes.len() <= WIDEST_CONFUSION {
        for (outcome, row) in findings.outcomes.iter().zip(&findings.chosen_entry().metrics.confusion) {
            section.push(false, [outcome.clone()].into_iter().chain(row.iter().map(usize::to_string)));
        }
    }
    section
}

/// What the calibration bands are of.
pub fn calibrated(findings: &Findings) -> String {
    findings.event.as_deref().map_or("the likeliest outcome".to_owned(), quoted)
}

fn calibration(findings: &Findings) -> Section {
    let title = format!("Calibration of {}, for {}", calibrated(findings), findings.chosen);
    let mut section = Section { labels: 0, ..Section::new("bands", title, "", ["stated", "came true", "cases"]) };
    for bin in &findings.chosen_entry().metrics.calibration {
        section.push(false, [percent(bin.stated), percent(bin.came_true), bin.cases.to_string()]);
    }
    section
}

fn threshold_name(own: &Threshold) -> String {
    format!("{} at {}%", own.outcome, format_number((own.at_least * 1e6).round() / 1e4))
}

fn thresholds(findings: &Findings) -> Section {
    let hint = "A case is flagged when the outcome is at least this likely. The model’s own thresholds are in bold. PPV is the \
                share of flagged cases that had the outcome, and NPV the share of the others that did not.";
    let mut header = vec!["threshold", "action", "flagged", "sensitivity", "specificity", "PPV", "NPV"];
    let all = &findings.chosen_entry().thresholds;
    let has_actions = all.iter().any(|own| own.action.is_some());
    header.retain(|&name| has_actions || name != "action");
    let mut section = Section::new("thresholds", format!("Thresholds, for {}", findings.chosen), hint, header);
    section.labels += usize::from(has_actions);
    for own in all {
        let mut cells = vec![threshold_name(own)];
        cells.extend(has_actions.then(|| own.action.clone().unwrap_or_default()));
        cells.push(percent(own.flagged));
        let figures = [own.sensitivity, own.specificity, own.positive_predictive_value, own.negative_predictive_value];
        section.push(own.action.is_some(), cells.into_iter().chain(figures.map(|figure| ranged(figure, percent))));
    }
    section
}

fn benefit(findings: &Findings) -> Section {
    const PERCENTS_LISTED: [usize; 7] = [1, 2, 5, 10, 20, 30, 50];
    let hint = "Acting on no case has a net benefit of 0.";
    let header = ["threshold", "act on all"].into_iter().chain(findings.models.iter().map(|model| model.kind.as_str()));
    let mut section = Section::new("benefit", "Net benefit", hint, header);
    for percent in PERCENTS_LISTED {
        let Some(point) = findings.chosen_entry().decision_curve.get(percent - 1) else { break };
        let of_models = findings.models.iter().map(|model| decimal(model.decision_curve[percent - 1].model));
        section.push(false, [format!("{percent}%"), decimal(point.act_on_all)].into_iter().chain(of_models));
    }
    section
}

fn actions(findings: &Findings) -> Section {
    let title = format!("The cases of each true outcome that got each action, for {}", findings.chosen);
    let header = ["action"].into_iter().chain(findings.outcomes.iter().map(String::as_str));
    let mut section = Section::new("actions", title, "", header);
    for taken in &findings.chosen_entry().actions {
        section.push(false, [taken.action.clone()].into_iter().chain(taken.cases.iter().map(usize::to_string)));
    }
    section
}

fn subgroups(findings: &Findings) -> Section {
    let mut header = Vec::from(["subgroup", "cases", "accuracy", "log loss", "AUC"].map(str::to_owned));
    if let Some(event) = &findings.event {
        header.extend([format!("had {}", quoted(event)), "stated".to_owned(), "calibration slope".to_owned()]);
    }
    let own_thresholds = findings.subgroups.first().map_or(&[][..], |first| &first.thresholds);
    header.extend(own_thresholds.iter().map(|own| format!("sensitivity, {}", threshold_name(own))));
    let mut section = Section::new("subgroups", format!("Subgroups, for {}", findings.chosen), "", header);
    for own in &findings.subgroups {
        let (metrics, intervals) = (&own.metrics, &own.metrics.intervals);
        let auc = if intervals.auc.is_some() { ranged(intervals.auc, decimal) } else { or_dash(metrics.auc, decimal) };
        let mut cells = vec![
            own.subgroup.clone(),
            own.cases.to_string(),
            percent(metrics.accuracy),
            decimal(metrics.log_loss),
            auc,
        ];
        if let Some(line) = &own.calibration_line {
            cells.extend([
                ranged(own.event_share, percent),
                or_dash(own.event_stated, percent),
                ranged(line.slope, decimal),
            ]);
        }
        cells.extend(own.thresholds.iter().map(|threshold| ranged(threshold.sensitivity, percent)));
        section.push(false, cells);
    }
    section
}

fn description(findings: &Findings) -> Section {
    let hint = "Shares are of all the cases. A level with under three cases is not listed.";
    let mut section = Section::new("cases", "The cases", hint, ["predictor", "unknown", "values"]);
    section.labels = section.header.len();
    let share = |cases: usize| format!("{cases} ({})", percent(cases as f64 / findings.cases.max(1) as f64));
    let brief = |figure: f64| format_number(format!("{figure:.3e}").parse().unwrap_or(figure));
    for own in findings.description.iter().take(PREDICTORS_DESCRIBED) {
        let values = match own.mean.zip(own.sd) {
            Some((mean, sd)) => format!("mean {}, sd {}", brief(mean), brief(sd)),
            None => {
                Vec::from_iter(own.levels.iter().map(|own| format!("{}: {}", own.level, share(own.cases)))).join(", ")
            }
        };
        section.push(false, [own.predictor.clone(), share(own.unknown), values]);
    }
    if let Some(more) = findings.description.len().checked_sub(PREDICTORS_DESCRIBED).filter(|&more| more > 0) {
        section.push(false, [format!("and {more} more"), String::new(), "the JSON form has them all".to_owned()]);
    }
    section
}
