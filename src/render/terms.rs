//! A plan's terms as templates see them: in rows, with labels.

use serde::Serialize;

use crate::model::bin_labels;
use crate::plan::{Axis, Curve, Input, Patterns, Plan, Table, Takes, Term};

pub struct Terms {
    pub terms: Vec<TermView>,
    pub groupings: Vec<Grouping>,
    pub steps: Vec<Step>,
    pub needs_slot: Vec<bool>,
    pub needs_number: Vec<bool>,
}

#[derive(Serialize)]
pub struct TermView {
    index: usize,
    step: usize,
    /// The names of its inputs.
    title: String,
    inputs: Vec<usize>,
    #[serde(flatten)]
    shape: Shape,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Shape {
    Table { axes: Vec<AxisView>, rows: Vec<Row> },
    Curve,
    Gaussian { input: usize, given: Option<usize>, bounds: [f64; 2], given_bounds: [f64; 2], curves: Vec<Curve> },
    Patterns { patterns: Vec<Pattern>, log_backoff: Vec<f64>, parts: Vec<Vec<Vec<f64>>> },
}

/// A case's row is the sum over the axes of its position times the stride.
#[derive(Serialize)]
struct AxisView {
    input: usize,
    size: usize,
    stride: usize,
    /// Which grouping gives the position. With none, the position is the slot.
    grouping: Option<usize>,
}

#[derive(Serialize)]
struct Row {
    label: String,
    logs: Vec<f64>,
}

#[derive(Serialize)]
struct Pattern {
    slots: Vec<u32>,
    shares: Vec<f64>,
}

/// A position for each of an input's slots.
#[derive(Serialize, PartialEq)]
pub struct Grouping {
    input: usize,
    title: String,
    positions: Vec<u32>,
}

/// The terms on the same inputs, which `explain` reports as one.
#[derive(Serialize)]
pub struct Step {
    inputs: Vec<usize>,
    names: Vec<String>,
    terms: Vec<usize>,
}

impl Terms {
    pub fn new(plan: &Plan) -> Self {
        let unneeded = vec![false; plan.inputs.len()];
        let mut all = Self {
            terms: Vec::new(),
            groupings: Vec::new(),
            steps: Vec::new(),
            needs_slot: unneeded.clone(),
            needs_number: unneeded,
        };
        for (index, term) in plan.terms.iter().enumerate() {
            let inputs = term.inputs();
            let names: Vec<String> = inputs.iter().map(|&input| plan.inputs[input].name.clone()).collect();
            let needs = if matches!(term, Term::Gaussian(_)) { &mut all.needs_number } else { &mut all.needs_slot };
            inputs.iter().for_each(|&input| needs[input] = true);
            let title = if names.len() > 4 {
                format!("{} with {} more", names[0], names.len() - 1)
            } else {
                names.join(" with ")
            };
            match all.steps.last_mut().filter(|step| step.inputs == inputs) {
                Some(step) => step.terms.push(index),
                None => all.steps.push(Step { inputs: inputs.clone(), names, terms: vec![index] }),
            }
            let shape = match term {
                Term::Table(table) => all.table(plan, table),
                Term::Curve(_) => Shape::Curve,
                Term::Gaussian(term) => Shape::Gaussian {
                    input: term.input,
                    given: term.given,
                    bounds: term.bounds,
                    given_bounds: term.given_bounds,
                    curves: term.curves.clone(),
                },
                Term::Patterns(join) => patterns(join, plan.outcomes.len()),
            };
            all.terms.push(TermView { index, step: all.steps.len() - 1, title, inputs, shape });
        }
        all
    }

    fn table(&mut self, plan: &Plan, table: &Table) -> Shape {
        let (mut axes, mut labels, mut stride) =
            (Vec::new(), Vec::<String>::new(), table.logs.len() / plan.outcomes.len());
        for axis in &table.axes {
            let input = &plan.inputs[axis.input];
            stride /= axis.size();
            axes.push(AxisView {
                input: axis.input,
                size: axis.size(),
                stride,
                grouping: (axis.size() < axis.positions.len()).then(|| self.grouping(input, axis)),
            });
            let own = position_labels(input, axis);
            labels = if labels.is_empty() {
                own
            } else {
                labels.iter().flat_map(|before| own.iter().map(move |label| format!("{before}; {label}"))).collect()
            };
        }
        Shape::Table {
            axes,
            rows: labels
                .into_iter()
                .zip(table.logs.chunks(plan.outcomes.len()))
                .map(|(label, logs)| Row { label, logs: logs.to_vec() })
                .collect(),
        }
    }

    fn grouping(&mut self, input: &Input, axis: &Axis) -> usize {
        let grouping = Grouping {
            input: axis.input,
            title: format!("{} in {}", input.name, axis.size() - 1),
            positions: axis.positions.clone(),
        };
        self.groupings.iter().position(|other| *other == grouping).unwrap_or_else(|| {
            self.groupings.push(grouping);
            self.groupings.len() - 1
        })
    }
}

fn position_labels(input: &Input, axis: &Axis) -> Vec<String> {
    let mut labels = match &input.takes {
        Takes::Number { cuts } if axis.size() < axis.positions.len() => {
            let kept = cuts.iter().zip(axis.positions.windows(2)).filter(|(_, sides)| sides[0] != sides[1]);
            bin_labels(&kept.map(|(&cut, _)| cut).collect::<Vec<_>>())
        }
        _ => input.levels.clone(),
    };
    labels.push("(unknown)".to_owned());
    labels
}

fn patterns(join: &Patterns, outcomes: usize) -> Shape {
    let rows = join.slots.chunks(join.inputs.len()).zip(join.shares.chunks(outcomes));
    Shape::Patterns {
        patterns: rows.map(|(slots, shares)| Pattern { slots: slots.to_vec(), shares: shares.to_vec() }).collect(),
        log_backoff: join.log_backoff.clone(),
        parts: join.part_logs.iter().map(|logs| logs.chunks(outcomes).map(<[f64]>::to_vec).collect()).collect(),
    }
}
