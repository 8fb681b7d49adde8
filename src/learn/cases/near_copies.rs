//! Finds rows that are too alike to be different people, such as visits in a table that names no patient.
//!
//! Related columns make some rows alike in any table, and ever more as the bar is lowered. Near copies stand apart:
//! there is a bar that they all pass, and below it a gap; or most rows are joined before any long chain forms.

use super::rarity::{Ranked, Rarity};
use crate::learn::Sample;

/// Rows are sorted by this many of the most varied columns in turn, and compared with those just before them.
const SORTS: usize = 4;
/// Comparisons of one value for each sort. A small table can afford to look further back.
const WORK_PER_SORT: usize = 1_000_000;
const NEAREST_BACK: usize = 2;
const FURTHEST_BACK: usize = 32;
/// Most tables have no near copies, which a look at this many rows shows.
const PROBED_ROWS: usize = 100;
/// The nats by which unrelated rows are alike in each column.
const CHANCE_PER_COLUMN: f32 = 0.6;
/// Near copies share at least this much of what sets a row apart.
const LEAST_LIKENESS: f32 = 0.25;
/// There is a gap where lowering the bar by the first factor raises the joins by less than the second.
const BAR_STEP: f32 = 1.1;
const MOST_GROWTH: f64 = 1.03;
/// Without a gap, the share of rows that must be copies of another.
const MOSTLY_COPIES: f64 = 0.7;
/// Fewer near copies than one row in this many do no harm.
const COPIED_ONE_IN: usize = 5;
/// With fewer columns, different people are as alike as copies.
const FEWEST_COLUMNS: usize = 4;
/// Cohen's kappa for the outcomes of near copies.
const LEAST_AGREEMENT: f64 = 0.5;
/// A longer chain of like rows is a dense part of the population, not one person.
pub const MOST_ROWS: usize = 30;

struct Pair {
    rows: [usize; 2],
    surprise: f32,
}

/// The sample's groups, with those that hold near copies joined. A group is named by one of its rows.
pub fn join_near_copies(sample: &Sample, rarity: &Rarity) -> Vec<u32> {
    let rows = sample.labels.len();
    let mut first_rows = foldhash::HashMap::default();
    let mut best: Vec<u32> =
        sample.groups.iter().zip(0..).map(|(&group, row)| *first_rows.entry(group).or_insert(row)).collect();
    // The likest of all the other rows is so by about the log of their number more than most.
    let by_chance = CHANCE_PER_COLUMN * rarity.columns.len() as f32 + libm::logf(rows as f32);
    let mut pairs = alike_pairs(rows, rarity, by_chance);
    pairs.sort_by(|a, b| a.surprise.total_cmp(&b.surprise));

    let mut bar = by_chance;
    while pairs.last().is_some_and(|likest| likest.surprise > bar) {
        bar *= BAR_STEP;
    }
    let (mut parents, mut joins) = (best.clone(), 0);
    while bar > by_chance * BAR_STEP.sqrt() {
        bar /= BAR_STEP;
        let before = joins;
        while let Some(pair) = pairs.pop_if(|pair| pair.surprise >= bar) {
            let [a, b] = pair.rows.map(|row| root(&mut parents, row));
            parents[a.max(b)] = a.min(b) as u32;
            joins += usize::from(a != b);
        }
        let is_gap = before * COPIED_ONE_IN >= rows && joins as f64 <= MOST_GROWTH * before as f64;
        if is_gap || joins as f64 > MOSTLY_COPIES * rows as f64 {
            let groups: Vec<u32> = (0..rows).map(|row| root(&mut parents, row) as u32).collect();
            let sizes = super::group_sizes(&groups);
            if sizes.iter().filter(|&&size| size > MOST_ROWS).sum::<usize>() * COPIED_ONE_IN < rows
                && share_outcomes(sample, &groups)
            {
                best = groups;
            }
        }
    }
    best
}

/// Whether a group's rows mostly have one outcome, beyond chance. If not, holding them out apart gives little away.
fn share_outcomes(sample: &Sample, groups: &[u32]) -> bool {
    let by_chance: f64 = sample.outcome_shares().iter().map(|share| share * share).sum();
    let copies = || groups.iter().enumerate().filter(|&(row, &first)| row != first as usize);
    let agreeing = copies().filter(|&(row, &first)| sample.labels[row] == sample.labels[first as usize]).count();
    agreeing as f64 / copies().count() as f64 > by_chance + LEAST_AGREEMENT * (1.0 - by_chance)
}

fn alike_pairs(rows: usize, rarity: &Rarity, by_chance: f32) -> Vec<Pair> {
    if rarity.columns.len() < FEWEST_COLUMNS {
        return Vec::new();
    }
    let own: Vec<f32> = (0..rows).map(|row| rarity.of_row(row)).collect();
    let variety = |column: &Ranked| (0..rows).map(|row| rarity.of_value(column, row)).sum::<f32>();
    let mut columns: Vec<(&Ranked, f32)> = rarity.columns.iter().map(|column| (column, variety(column))).collect();
    columns.sort_by(|a, b| b.1.total_cmp(&a.1));
    let reach = (WORK_PER_SORT / (rows * columns.len()).max(1)).clamp(NEAREST_BACK, FURTHEST_BACK);

    let mut order: Vec<usize> = (0..rows).filter(|&row| own[row] > by_chance).collect();
    let mut orders = Vec::new();
    // Each stable sort leaves ties in the order of the sorts before.
    for (column, _) in columns.iter().take(SORTS).rev() {
        order.sort_by_key(|&row| column.ties[row].start);
        orders.push(order.clone());
    }
    let pairs_at = |step: usize| {
        let mut pairs = Vec::new();
        for order in &orders {
            for (place, &row) in order.iter().enumerate().step_by(step) {
                for &other in &order[place.saturating_sub(reach)..place] {
                    let surprise = rarity.of_pair(row, other);
                    if surprise > by_chance && surprise > LEAST_LIKENESS * own[row].max(own[other]) {
                        pairs.push(Pair { rows: [row, other], surprise });
                    }
                }
            }
        }
        pairs
    };
    let step = rows.div_ceil(PROBED_ROWS).max(1);
    if pairs_at(step).len() * step * COPIED_ONE_IN < rows { Vec::new() } else { pairs_at(1) }
}

fn root(parents: &mut [u32], mut row: usize) -> usize {
    while parents[row] as usize != row {
        parents[row] = parents[parents[row] as usize];
        row = parents[row] as usize;
    }
    row
}
