//! The labels of two models as one list.

use foldhash::HashMap;

use crate::settings::{Entries, List};
use crate::text::{natural_sort, same_word_key};

/// The labels of two models as one list, and the position in it of each model's own.
pub struct Union {
    pub labels: Vec<String>,
    pub positions: [Vec<usize>; 2],
    pub spellings: Entries<List>,
}

impl Union {
    /// Labels in natural order stay so. An order of the author's own is kept, with new labels after it.
    pub fn of(own: [&[String]; 2], spellings: [&Entries<List>; 2]) -> Self {
        let own = own.map(Vec::from_iter);
        let mut merged = spellings[0].clone();
        let mut by_word: HashMap<String, Option<&String>> = HashMap::default();
        let alternatives =
            spellings[0].iter().flat_map(|(label, others)| others.iter().map(move |other| (other, label)));
        for (spelling, label) in own[0].iter().map(|&label| (label, label)).chain(alternatives) {
            by_word
                .entry(same_word_key(spelling))
                .and_modify(|only| *only = only.filter(|only| *only == label))
                .or_insert(Some(label));
        }
        let exact: foldhash::HashSet<&String> = own[0].iter().copied().collect();
        let others: foldhash::HashSet<&String> = own[1].iter().copied().collect();
        let same = |label: &String| {
            by_word
                .get(&same_word_key(label))
                .copied()
                .flatten()
                .filter(|same| !exact.contains(label) && !others.contains(same))
        };
        let renamed: Vec<&String> = own[1].iter().map(|&label| same(label).unwrap_or(label)).collect();
        for (&label, &name) in own[1].iter().zip(&renamed) {
            for spelling in spellings[1].get(label).into_iter().flat_map(|others| others.iter()).chain([label]) {
                if spelling != name && merged.get(name).is_none_or(|known| !known.contains(spelling)) {
                    let known = merged.entry(name.clone()).or_default();
                    known.push(spelling.clone());
                    known.sort_unstable();
                }
            }
        }
        let mut sorted = own[0].clone();
        natural_sort(&mut sorted, |label| label);
        let all: indexmap::IndexSet<&String> = own[0].iter().chain(&renamed).copied().collect();
        let mut labels: Vec<String> = all.into_iter().cloned().collect();
        if sorted == own[0] {
            natural_sort(&mut labels, |label| label);
        }
        let position: HashMap<&String, usize> = labels.iter().zip(0..).collect();
        let positions = [&own[0], &renamed].map(|own| own.iter().map(|label| position[label]).collect());
        Self { labels, positions, spellings: merged }
    }

    /// For two lists that are the same by position, as bins are.
    pub fn same(labels: &[String]) -> Self {
        let own: Vec<usize> = (0..labels.len()).collect();
        Self { labels: labels.to_vec(), positions: [own.clone(), own], spellings: Entries::default() }
    }

    /// Whether model `side` has all the labels, in this order.
    pub fn is_as_in(&self, side: usize) -> bool {
        self.positions[side].iter().copied().eq(0..self.labels.len())
    }

    /// Adds a row of figures, in the order of model `side`, to one in the merged order.
    pub fn add(&self, sums: &mut Vec<f64>, side: usize, row: &[f64]) {
        sums.resize(self.labels.len(), 0.0);
        self.positions[side].iter().zip(row).for_each(|(&position, figure)| sums[position] += figure);
    }
}
