//! The tables of what comes before the evidence and after it: the priors, and the actions.

use super::grid::{Grid, Row, laid_out};
use super::names::Names;
use super::phrase::Phrase;
use crate::render::view::View;

const PRIOR_DIGITS: usize = 4;

/// The priors that the page starts with, and then the other settings.
pub fn settings<'a>(view: &View<'a>) -> Vec<(Phrase, &'a [f64])> {
    let own = view.prior_setting.map_or_else(|| Phrase::word(&format!("priors_{}", view.prior_source)), Phrase::text);
    let others = view.prior_settings.iter().filter(|setting| Some(setting.name) != view.prior_setting);
    std::iter::once((own, view.priors)).chain(others.map(|other| (Phrase::text(other.name), other.priors))).collect()
}

pub fn priors(view: &View, names: &Names) -> Vec<Grid> {
    let mut rows = Vec::new();
    for (name, priors) in settings(view) {
        let sum: f64 = priors.iter().sum();
        rows.push(Row::new(name, priors.iter().map(|prior| Phrase::rounded(100.0 * prior / sum, PRIOR_DIGITS))));
    }
    if let Some(totals) = view.totals {
        rows.push(Row::new(Phrase::word("cases"), totals.iter().copied().map(Phrase::tidy)));
    }
    laid_out([Grid::by_outcome(Phrase::word("priors"), names, rows)])
}

pub fn actions(view: &View, names: &Names) -> Vec<Grid> {
    if let Some(costs) = view.costs {
        let row = Row::new(Phrase::word("cost"), costs.iter().copied().map(Phrase::exact));
        return laid_out([Grid::by_outcome(Phrase::word("costs"), names, vec![row])]);
    }
    let mut rows = Vec::new();
    for band in &view.bands {
        let values = [("outcome", names.outcome(band.outcome)), ("count", Phrase::tidy(100.0 * band.at_least))];
        rows.push(Row::new(Phrase::words("at_least", values), [Phrase::text(band.action)]));
    }
    rows.extend(view.otherwise.map(|action| Row::new(Phrase::word("otherwise"), [Phrase::text(action)])));
    if rows.is_empty() { Vec::new() } else { vec![Grid::new(Phrase::word("actions"), Vec::new(), rows)] }
}
