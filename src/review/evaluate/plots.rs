//! The report's square plots, as positions in their drawing.

use serde::Serialize;

use super::findings::Findings;
use super::metrics::OutcomeMetrics;
use super::sections::{calibrated, decimal, percent};
use crate::text::{format_number, quoted};

/// The plotted square within the drawing, which is 376 by 356.
const LEFT: f64 = 56.0;
const BOTTOM: f64 = 312.0;
const SIDE: f64 = 300.0;
const TICKS: usize = 5;
const OUTCOMES_NAMED: usize = 5;
const MOST_FAINT_CURVES: usize = 100;
/// A band with fewer cases says little.
const FEWEST_CASES: usize = 10;

#[derive(Serialize)]
pub struct Plot {
    id: &'static str,
    title: &'static str,
    hint: String,
    across: String,
    up: &'static str,
    ticks: Vec<Tick>,
    /// What to compare the curves with.
    references: Vec<String>,
    faint: Vec<String>,
    series: Vec<Series>,
}

#[derive(Serialize)]
struct Tick {
    x: i32,
    y: i32,
    across: String,
    up: String,
}

#[derive(Serialize)]
struct Series {
    name: String,
    note: String,
    points: String,
    dots: Vec<Dot>,
}

#[derive(Serialize)]
struct Dot {
    x: i32,
    y: i32,
    radius: i32,
    is_hollow: bool,
    title: String,
}

fn place([across, up]: [f64; 2]) -> [f64; 2] {
    [LEFT + SIDE * across, BOTTOM - SIDE * up]
}

fn polyline(points: impl IntoIterator<Item = [f64; 2]>) -> String {
    Vec::from_iter(points.into_iter().map(place).map(|[x, y]| format!("{x:.1},{y:.1}"))).join(" ")
}

fn ticks(up: impl Fn(f64) -> String) -> Vec<Tick> {
    let tick = |step: usize| {
        let share = step as f64 / TICKS as f64;
        let [x, y] = place([share; 2]).map(|position| position.round() as i32);
        Tick { x, y, across: whole_percent(share), up: up(share) }
    };
    (0..=TICKS).map(tick).collect()
}

fn whole_percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn diagonal() -> Vec<String> {
    vec![polyline([[0.0, 0.0], [1.0, 1.0]])]
}

pub fn all(findings: &Findings) -> Vec<Plot> {
    [calibration(findings), roc(findings)].into_iter().chain(decision_curve(findings)).collect()
}

fn calibration(findings: &Findings) -> Plot {
    let mut series = Vec::new();
    for model in &findings.models {
        let (bins, mut dots) = (&model.metrics.calibration, Vec::new());
        for bin in bins {
            let [x, y] = place([bin.stated, bin.came_true]).map(|position| position.round() as i32);
            let radius = (3.0 + 7.0 * (bin.cases as f64 / findings.cases.max(1) as f64).sqrt()).round() as i32;
            let (stated, came_true) = (percent(bin.stated), percent(bin.came_true));
            let title = format!("{}: stated {stated}, true {came_true}, cases {}", model.kind, bin.cases);
            dots.push(Dot { x, y, radius, is_hollow: bin.cases < FEWEST_CASES, title });
        }
        let points =
            polyline(bins.iter().filter(|bin| bin.cases >= FEWEST_CASES).map(|bin| [bin.stated, bin.came_true]));
        let note = format!("gap {}", percent(model.metrics.calibration_error));
        series.push(Series { name: model.kind.clone(), note, points, dots });
    }
    Plot {
        id: "calibration",
        title: "Calibration",
        hint: format!(
            "On the diagonal, what a model states comes true. Larger dots hold more cases; hollow ones hold under {FEWEST_CASES}, and say little."
        ),
        across: format!("Probability stated for {}", calibrated(findings)),
        up: "Share that came true",
        ticks: ticks(whole_percent),
        references: diagonal(),
        faint: Vec::new(),
        series,
    }
}

fn roc(findings: &Findings) -> Plot {
    let curve = |name: &String, own: &OutcomeMetrics| Series {
        name: name.clone(),
        note: own.auc.map(|auc| format!("AUC {}", decimal(auc))).unwrap_or_default(),
        points: polyline(own.roc.iter().copied()),
        dots: Vec::new(),
    };
    let (subject, mut series): (String, Vec<Series>) = match &findings.event {
        Some(event) => {
            let position = usize::from(findings.outcomes[1] == *event);
            let series = findings.models.iter().map(|model| curve(&model.kind, &model.metrics.by_outcome[position]));
            (format!("Each model at finding {}.", quoted(event)), series.collect())
        }
        None => {
            let mut ranked =
                Vec::from_iter(findings.chosen_entry().metrics.by_outcome.iter().filter(|own| own.auc.is_some()));
            ranked.sort_by(|a, b| a.auc.unwrap_or_default().total_cmp(&b.auc.unwrap_or_default()));
            let series = ranked.into_iter().take(MOST_FAINT_CURVES).map(|own| curve(&own.outcome, own));
            (
                format!("Each outcome against the rest, for {}, with the weakest named.", findings.chosen),
                series.collect(),
            )
        }
    };
    Plot {
        id: "roc",
        title: "ROC",
        hint: format!(
            "{subject} The nearer a curve comes to the top left corner, the better; the diagonal is guessing."
        ),
        across: "False positive rate (1 − specificity)".to_owned(),
        up: "Sensitivity",
        ticks: ticks(whole_percent),
        references: diagonal(),
        faint: series.split_off(series.len().min(OUTCOMES_NAMED)).into_iter().map(|own| own.points).collect(),
        series,
    }
}

/// The plot runs from a round figure just above the event's share down to a quarter of that below 0.
fn decision_curve(findings: &Findings) -> Option<Plot> {
    let curve = &findings.chosen_entry().decision_curve;
    let highest = curve.iter().map(|point| point.model.max(point.act_on_all)).reduce(f64::max)?;
    let steps = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.15, 0.2];
    let step = steps.into_iter().find(|step| 4.0 * step >= highest).unwrap_or(0.25);
    let line = |points: &mut dyn Iterator<Item = (f64, f64)>| {
        polyline(points.map(|(threshold, benefit)| [threshold, (benefit / step + 1.0).max(0.0) / TICKS as f64]))
    };
    let series = findings.models.iter().map(|model| Series {
        name: model.kind.clone(),
        note: String::new(),
        points: line(&mut model.decision_curve.iter().map(|point| (point.threshold, point.model))),
        dots: Vec::new(),
    });
    let act_on_all = line(&mut curve.iter().map(|point| (point.threshold, point.act_on_all)));
    Some(Plot {
        id: "decisions",
        title: "Decision curve",
        hint: "A model helps at thresholds where it is above both grey lines. The falling one is acting on every case, and the level one on none."
            .to_owned(),
        across: format!("Threshold for {}", calibrated(findings)),
        up: "Net benefit",
        ticks: ticks(|share| format_number(((TICKS as f64 * share - 1.0) * step * 1e4).round() / 1e4)),
        references: vec![act_on_all, line(&mut [(0.0, 0.0), (1.0, 0.0)].into_iter())],
        faint: Vec::new(),
        series: series.collect(),
    })
}
