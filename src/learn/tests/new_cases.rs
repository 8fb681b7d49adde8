//! A model takes new cases without being fitted again.

use super::made_up::{Table, assert_near};
use super::{UNKNOWN, mixed};
use crate::learn::{Counts, Trend, adapt, follow_counts};
use crate::model::EvidenceTerm;

fn adapted(table: &Table, old: &[EvidenceTerm]) -> Vec<EvidenceTerm> {
    table.with_sample(|sample| adapt(sample, old, Some(1)))
}

#[test]
fn averaging_with_as_many_new_cases_is_near_a_refit() {
    let (first, mut both, fresh) = (mixed(1, 600), mixed(2, 600), mixed(3, 5000));
    let old = first.learn().terms;
    let mut averaged = adapted(&both, &old);
    for (index, term) in averaged.iter_mut().enumerate() {
        assert!(old.get(index).is_none_or(|old| old.parts == term.parts && old.stand_ins == term.stand_ins));
        for (cell, figure) in term.logs.iter_mut().enumerate() {
            *figure = figure.midpoint(old.get(index).map_or(0.0, |old| old.logs[cell]));
        }
    }
    for row in 0..600 {
        both.push(&first.row(row), first.labels[row], 1.0);
    }
    assert_near(both.log_loss(&averaged, &fresh), both.log_loss(&both.learn().terms, &fresh), 0.015);
}

#[test]
fn a_handful_of_cases_or_one_outcome_changes_nothing() {
    let old = mixed(1, 600).learn().terms;
    assert_eq!(adapted(&mixed(2, 6), &old), old);
    assert_eq!(adapted(&Table { labels: vec![1; 300], ..mixed(2, 300) }, &old), old);
}

#[test]
fn a_model_with_no_terms_gains_them() {
    let table = mixed(1, 600);
    assert_eq!(adapted(&table, &[]), table.learn().terms);
}

#[test]
fn counts_move_a_level_fill_a_new_one_and_keep_a_trend() {
    let mut table = Table::logistic(1, 800, &[2, 0], |x| 1.5 * x[0] + 0.4 * x[1] - 0.75);
    table.levels[0] = 3;
    table.trends[1] = Some(Trend::Up);
    let old = table.learn().terms;
    let counts = |levels: [f64; 6], bins: [f64; 4]| {
        [Counts { cuts: None, rows: levels.to_vec() }, Counts { cuts: Some(vec![0.0]), rows: bins.to_vec() }]
    };
    let before = counts([270.0, 130.0, 130.0, 270.0, 0.0, 0.0], [230.0, 170.0, 170.0, 230.0]);
    let after = counts([640.0, 160.0, 260.0, 540.0, 10.0, 190.0], [100.0, 800.0, 800.0, 100.0]);
    let follow = |new: &[Counts]| follow_counts(&old, &before, new, &[None, Some(Trend::Up)], 1, 2);
    assert_eq!(follow(&before), old);

    let new = follow(&after);
    assert!(table.risk(&new, &[0.0, UNKNOWN]) < table.risk(&old, &[0.0, UNKNOWN]) - 0.04);
    assert!(table.risk(&new, &[2.0, UNKNOWN]) > 0.75);
    assert!(table.risk(&new, &[0.0, -2.0]) <= table.risk(&new, &[0.0, 2.0]));
}
