//! Curves and figures that a clinician would accept.

use super::made_up::{Table, assert_near};
use crate::learn::Trend;
use crate::model::EvidenceTerm;

/// The risk as the first answer runs from -3 to 3.
fn risks(table: &Table, terms: &[EvidenceTerm], others: &[f64]) -> Vec<f64> {
    (-60..=60).map(|step| table.risk(terms, &[&[f64::from(step) / 20.0], others].concat())).collect()
}

#[test]
fn a_steady_risk_seldom_turns() {
    for (rows, slope) in [(300, 1.0), (800, 0.4)] {
        let is_steady = |&seed: &u64| {
            let table = Table::logistic(seed, rows, &[0, 2], |x| slope * x[0] + 1.5 * x[1] - 0.75);
            let risks = risks(&table, &table.learn().terms, &[f64::NAN]);
            risks.windows(2).all(|pair| pair[0] <= pair[1] + 1e-6)
        };
        let steady = (0..20).filter(is_steady).count();
        assert!(steady >= 18, "{steady} of 20");
    }
}

#[test]
fn a_real_turn_is_kept() {
    let table = Table::logistic(1, 1500, &[0], |x| x[0] * x[0] - 1.5);
    let terms = table.learn().terms;
    for (x, truth) in [(-1.8, 0.85), (0.0, 0.18), (1.8, 0.85)] {
        assert_near(table.risk(&terms, &[x]), truth, 0.08);
    }
}

#[test]
fn a_threshold_is_sharp() {
    let table = Table::logistic(1, 2000, &[0, 0], |x| if x[0] > 0.5 { 3.0 } else { -3.0 });
    let terms = table.learn().terms;
    assert!(table.risk(&terms, &[0.4, 0.0]) < 0.15 && table.risk(&terms, &[0.6, 0.0]) > 0.85);
}

#[test]
fn a_trend_holds_against_a_turn_and_an_interaction() {
    for (trend, sign) in [(Trend::Up, 1.0), (Trend::Down, -1.0)] {
        let mut table =
            Table::logistic(1, 1500, &[0, 0], |x| sign * x[0] + 0.7 * x[0] * x[0] + x[0] * x[1] + x[1] - 1.0);
        table.trends[0] = Some(trend);
        let terms = table.learn().terms;
        for other in [-2.0, 0.0, 2.0, f64::NAN] {
            let risks: Vec<f64> = risks(&table, &terms, &[other]).iter().map(|risk| sign * risk).collect();
            assert!(risks.windows(2).all(|pair| pair[0] <= pair[1] + 1e-6) && risks[0] + 0.1 < risks[120]);
        }
    }
}

#[test]
fn a_score_of_three_values_keeps_each() {
    let truths = [0.33, 0.59, 0.95];
    let table = Table::new(1, 1500, &[0], |random| {
        let step = random.below(3);
        (vec![step as f64 / 2.0], u32::from(random.uniform() < truths[step]))
    });
    let table = table.merged();
    let terms = table.learn().terms;
    for (score, truth) in [0.0, 0.5, 1.0].into_iter().zip(truths) {
        assert_near(table.risk(&terms, &[score]), truth, 0.05);
    }
}

#[test]
fn knots_are_round_and_hide_an_extreme_person() {
    let mut table = Table::logistic(1, 500, &[0], |x| 1.5 * x[0]);
    for _ in 0..4 {
        table.push(&[123.456], 1, 1.0);
    }
    table.groups[500..].fill(500);
    let knots = table.learn().terms[0].parts[0].knots.clone().unwrap();
    assert!(knots[0] < -2.0 && (2.0..4.0).contains(knots.last().unwrap()), "{knots:?}");
    assert!(knots.iter().all(|knot| knot.to_string().len() <= 6), "{knots:?}");
}

#[test]
fn a_level_of_two_people_tells_nothing_of_them() {
    let mut table =
        Table::logistic(1, 600, &[3, 2], |x| if (x[0] == 1.0) == (x[1] == 1.0) { 3.0 } else { -3.0 } + x[0]);
    // Level 3 has two cases, and level 4 has none.
    table.levels[0] = 5;
    table.push(&[3.0, 0.0], 1, 1.0);
    table.push(&[3.0, 0.0], 1, 1.0);
    let table = table.merged();
    let terms = table.learn().terms;
    assert!(terms.iter().any(|term| term.parts.len() == 2));
    for other in [0.0, 1.0] {
        assert_eq!(table.risk(&terms, &[3.0, other]), table.risk(&terms, &[4.0, other]));
    }
}
