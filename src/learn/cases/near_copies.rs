//! Finds rows that are too alike to be different people, such as visits in a table that names no patient.

use super::rarity::{Ranked, Rarity};
use crate::learn::Sample;

/// Rows are sorted by this many of the most varied columns in turn, and compared with those just before them.
const SORTS: usize = 4;
/// Comparisons of one value for each sort. A small table can afford to look further back.
const WORK_PER_SORT: usize = 2_000_000;
const NEAREST_BACK: usize = 2;
const FURTHEST_BACK: usize = 24;
/// Most tables have no near copies, which a look at this many rows shows.
const PROBED_ROWS: usize = 200;
/// Near copies share at least this much of what sets a row apart.
const LEAST_LIKENESS: f32 = 0.55;
/// A longer chain of like rows is a dense part of the population, not one person.
const MOST_ROWS: usize = 30;
/// Related columns make some rows alike in any table. So near copies are believed only if one row in so many has one,
/// and more where there are long chains too.
const COPIED_ONE_IN: usize = 8;
const CHAIN_PENALTY: usize = 3;

/// The sample's groups, with those that hold near copies joined. A group is named by one of its rows.
pub fn join_near_copies(sample: &Sample, rarity: &Rarity) -> Vec<u32> {
    let rows = sample.labels.len();
    let mut first_rows = foldhash::HashMap::default();
    let stated: Vec<u32> =
        sample.groups.iter().zip(0..).map(|(&group, row)| *first_rows.entry(group).or_insert(row)).collect();
    let mut parents = stated.clone();
    for (first, second) in alike_pairs(rows, rarity) {
        let (a, b) = (root(&mut parents, first), root(&mut parents, second));
        parents[a.max(b)] = a.min(b) as u32;
    }
    let roots: Vec<usize> = (0..rows).map(|row| root(&mut parents, row)).collect();
    let mut sizes = vec![0; rows];
    for &root in &roots {
        sizes[root] += 1;
    }
    let rows_in = |least: usize, most: usize| sizes.iter().filter(|size| (least..=most).contains(*size)).sum::<usize>();
    let (copied, chained) = (rows_in(2, MOST_ROWS), rows_in(MOST_ROWS + 1, rows));
    if copied < rows / COPIED_ONE_IN + CHAIN_PENALTY * chained {
        return stated;
    }
    roots
        .iter()
        .zip(stated)
        .map(|(&root, stated)| if sizes[root] <= MOST_ROWS { root as u32 } else { stated })
        .collect()
}

fn alike_pairs(rows: usize, rarity: &Rarity) -> Vec<(usize, usize)> {
    let own: Vec<f32> = (0..rows).map(|row| rarity.of_row(row)).collect();
    // Any two rows are alike by about a nat a column, and the luckiest of all pairs by the log of their number more.
    let by_chance = rarity.columns.len() as f32 + 2.0 * libm::logf(rows as f32);
    let mut columns: Vec<_> = rarity
        .columns
        .iter()
        .map(|column| (column, (0..rows).map(|row| rarity.of_value(column, row)).sum::<f32>()))
        .collect();
    columns.sort_by(|a, b| b.1.total_cmp(&a.1));
    let reach = (WORK_PER_SORT / (rows * columns.len()).max(1)).clamp(NEAREST_BACK, FURTHEST_BACK);

    let mut order: Vec<usize> = (0..rows).filter(|&row| own[row] > by_chance).collect();
    // Each stable sort leaves ties in the order of the sorts before.
    let sorted = |(column, _): &(&Ranked, f32)| {
        order.sort_by_key(|&row| column.ties[row].start);
        order.clone()
    };
    let orders: Vec<Vec<usize>> = columns.iter().take(SORTS).rev().map(sorted).collect();
    let pairs_at = |step: usize| {
        let mut pairs = Vec::new();
        for order in &orders {
            for (place, &row) in order.iter().enumerate().step_by(step) {
                for &other in &order[place.saturating_sub(reach)..place] {
                    if rarity.of_pair(row, other) > by_chance.max(LEAST_LIKENESS * own[row].max(own[other])) {
                        pairs.push((row, other));
                    }
                }
            }
        }
        pairs
    };
    let step = rows.div_ceil(PROBED_ROWS).max(1);
    if pairs_at(step).len() * step * 2 * COPIED_ONE_IN < rows { Vec::new() } else { pairs_at(1) }
}

fn root(parents: &mut [u32], mut row: usize) -> usize {
    while parents[row] as usize != row {
        parents[row] = parents[parents[row] as usize];
        row = parents[row] as usize;
    }
    row
}
