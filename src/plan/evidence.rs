//! Lowers the terms of a default model.

use super::{Axis, CurveTerm, Input, Scale, Table, Term};
use crate::model::EvidenceTerm;

pub(super) fn lower(term: &EvidenceTerm, inputs: &[Input]) -> Term {
    let (mut axes, mut scales) = (Vec::new(), Vec::new());
    for part in &term.parts {
        match &part.knots {
            Some(knots) => scales.push(Scale { input: part.predictor, knots: knots.clone() }),
            None => axes.push(Axis::plain(part.predictor, inputs[part.predictor].levels.len())),
        }
    }
    let (logs, stand_ins) = (with_unknown_rows(&term.logs, &axes), term.stand_ins.clone());
    if scales.is_empty() {
        Term::Table(Table { axes, logs, stand_ins })
    } else {
        Term::Curve(CurveTerm { axes, scales, logs, stand_ins })
    }
}

/// Gives each axis its last position, which is for unknown and adds nothing.
fn with_unknown_rows(logs: &[f64], axes: &[Axis]) -> Vec<f64> {
    let Some((first, rest)) = axes.split_first() else { return logs.to_vec() };
    let levels = first.size() - 1;
    let mut all = Vec::new();
    for block in logs.chunks(logs.len() / levels) {
        all.extend(with_unknown_rows(block, rest));
    }
    all.resize(all.len() + all.len() / levels, 0.0);
    all
}
