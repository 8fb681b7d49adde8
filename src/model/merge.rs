//! Adds one model's cases to another's.

use foldhash::HashMap;

use super::{Model, Moments};
use crate::error::{Error, Result};
use crate::recipe::{Entries, GaussianEntry, JoinEntry, List, Pattern, PredictorEntry, Recipe};
use crate::text::{list, natural_sort, quoted, same_word_key};

const USE_LIKE: &str = "Fit each shard with `like=FIRST.yaml`, which pins columns, types, spellings and cuts";

impl Model {
    /// The model that one fit of both models' cases would give, with this one's settings and words.
    ///
    /// # Errors
    /// If they cannot be combined exactly: their predictors, cuts or joins differ, or one has learnt weights.
    pub fn merge(&self, other: &Self) -> Result<Self> {
        self.merge_adding(other, &[])
    }

    /// Also takes the named predictors from `other`. They are unknown for this model's cases.
    pub(crate) fn merge_adding(&self, other: &Self, added: &[String]) -> Result<Self> {
        let mut first = self.recipe.clone();
        for (name, entry) in
            other.recipe.predictors.iter().filter(|(name, entry)| added.contains(name) && entry.is_counted())
        {
            first.predictors.entry(name.clone()).or_insert_with(|| entry.emptied(self.outcomes().len()));
        }
        Self::new(merge(&first, &other.recipe).map_err(|message| Error::at(&[], message))?)
    }
}

/// The labels of two models as one list, and the position in it of each model's own.
struct Union {
    labels: Vec<String>,
    positions: [Vec<usize>; 2],
    spellings: Entries<List>,
}

impl Union {
    /// Labels in natural order stay so. An order of the author's own is kept, with new labels after it.
    fn of(own: [Vec<&String>; 2], spellings: [&Entries<List>; 2]) -> Self {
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

    /// Adds a row of figures, in the order of model `side`, to one in the merged order.
    fn add(&self, sums: &mut Vec<f64>, side: usize, row: &[f64]) {
        sums.resize(self.labels.len(), 0.0);
        self.positions[side].iter().zip(row).for_each(|(&position, figure)| sums[position] += figure);
    }
}

fn merge(first: &Recipe, second: &Recipe) -> Result<Recipe, String> {
    let both = [first, second];
    if both.iter().any(|recipe| recipe.learnt.is_some()) {
        return Err(
            "learnt weights cannot be added up. Refit with `kind=auto` from all the cases, or merge naive models"
                .to_owned(),
        );
    }
    if both.iter().any(|recipe| recipe.totals.is_empty()) {
        return Err(
            "only models with cases can be merged. Give each its `totals:`, the number of cases of each outcome"
                .to_owned(),
        );
    }
    let outcomes =
        Union::of(both.map(|recipe| recipe.outcomes.iter().collect()), both.map(|recipe| &recipe.outcome_spellings));
    let mut merged =
        Recipe { totals: Vec::new(), predictors: Entries::default(), constants: Entries::default(), ..first.clone() };
    (merged.outcomes, merged.outcome_spellings) = (List(outcomes.labels.clone()), outcomes.spellings.clone());
    merged.context.file = None;
    both.iter().enumerate().for_each(|(side, recipe)| outcomes.add(&mut merged.totals, side, &recipe.totals));

    let names: indexmap::IndexSet<&String> =
        [&first.predictors, &second.predictors, &first.constants, &second.constants]
            .iter()
            .flat_map(|entries| entries.keys())
            .collect();
    let mut levels = HashMap::default();
    for name in names {
        let entries = both.map(|recipe| recipe.predictors.get(name).or_else(|| recipe.constants.get(name)));
        let (entry, union) =
            predictor(entries, &outcomes).map_err(|message| format!("predictor {}: {message}", quoted(name)))?;
        let is_constant = entry.counts.len() == 1 && both.iter().all(|recipe| !recipe.predictors.contains_key(name));
        if is_constant { &mut merged.constants } else { &mut merged.predictors }.insert(name.clone(), entry);
        levels.extend(union.map(|union| (name, (entries, union))));
    }
    merged.ignore.retain(|name| !merged.predictors.contains_key(name));
    let parts = |recipe: &Recipe| recipe.joins.iter().map(|join| join.predictors.clone()).collect::<Vec<_>>();
    if parts(first) != parts(second) {
        return Err(format!("the models join different predictors. {USE_LIKE}"));
    }
    merged.joins = first
        .joins
        .iter()
        .zip(&second.joins)
        .map(|(a, b)| join([a, b], &levels, &outcomes))
        .collect::<Option<_>>()
        .ok_or("a join names a level that its predictor spells differently")?;
    Ok(merged)
}

type Sides<'a> = [Option<&'a PredictorEntry>; 2];

fn predictor(entries: Sides, outcomes: &Union) -> Result<(PredictorEntry, Option<Union>), String> {
    let is_counted = PredictorEntry::is_counted;
    let keeps_outcomes = |side: usize| outcomes.positions[side].iter().copied().eq(0..outcomes.labels.len());
    let figures = |entry: &PredictorEntry| {
        serde_json::json!([
            entry.counts,
            entry.probabilities,
            entry.gaussian,
            entry.sensitivity,
            entry.specificity,
            entry.likelihood_ratios,
            entry.cuts
        ])
    };
    let (first, second) = match entries {
        [Some(first), Some(second)] if is_counted(first) && is_counted(second) => (first, second),
        [Some(first), Some(second)] if figures(first) != figures(second) => {
            return Err("the models give it different figures, which cannot be added up. Make them the same".to_owned());
        }
        [Some(typed), _] if !is_counted(typed) && keeps_outcomes(0) => return Ok((typed.clone(), None)),
        [None, Some(typed)] if !is_counted(typed) && keeps_outcomes(1) => return Ok((typed.clone(), None)),
        [Some(typed), _] | [_, Some(typed)] if !is_counted(typed) => {
            return Err("it has no figures for a new outcome. Add that outcome to its model first".to_owned());
        }
        _ => {
            return Err(format!(
                "only one of the models has it. {USE_LIKE}. To add a predictor that the older cases lack, name it with `add=…`"
            ));
        }
    };
    if first.cuts != second.cuts || first.gaussian.is_some() != second.gaussian.is_some() {
        let describe = |entry: &PredictorEntry| match (&entry.cuts, &entry.gaussian) {
            (Some(cuts), _) => format!("cuts at {}", list(cuts.iter().map(f64::to_string)).replace('"', "")),
            (_, Some(_)) => "a Gaussian".to_owned(),
            _ => "levels".to_owned(),
        };
        return Err(format!("one model has {}, and the other has {}. {USE_LIKE}", describe(first), describe(second)));
    }
    let mut merged = with_words_of_both(first, second);
    merged.seen = first.seen.into_iter().chain(second.seen).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    if let (Some(a), Some(b)) = (&first.gaussian, &second.gaussian) {
        merged.gaussian = Some(gaussian([a, b], outcomes));
        return Ok((merged, None));
    }
    let sides = [first, second];
    let mut levels = Union::of(sides.map(|entry| entry.counts.keys().collect()), sides.map(|entry| &entry.spellings));
    if first.cuts.is_some() {
        let bins: Vec<usize> = (0..first.counts.len()).collect();
        levels = Union {
            labels: first.counts.keys().cloned().collect(),
            positions: [bins.clone(), bins],
            spellings: Entries::default(),
        };
    }
    let mut rows = vec![Vec::new(); levels.labels.len()];
    for (side, entry) in sides.iter().enumerate() {
        entry
            .counts
            .values()
            .zip(&levels.positions[side])
            .for_each(|(row, &level)| outcomes.add(&mut rows[level], side, row));
    }
    (merged.counts, merged.spellings) = (levels.labels.iter().cloned().zip(rows).collect(), levels.spellings.clone());
    Ok((merged, Some(levels)))
}

fn with_words_of_both(first: &PredictorEntry, second: &PredictorEntry) -> PredictorEntry {
    let either = |word: fn(&PredictorEntry) -> &Option<String>| word(first).clone().or_else(|| word(second).clone());
    PredictorEntry {
        question: either(|entry| &entry.question),
        help: either(|entry| &entry.help),
        unit: either(|entry| &entry.unit),
        stage: either(|entry| &entry.stage),
        source: either(|entry| &entry.source),
        range: first.range.or(second.range),
        labels: second
            .labels
            .iter()
            .chain(first.labels.iter())
            .map(|(level, label)| (level.clone(), label.clone()))
            .collect(),
        ..first.clone()
    }
}

fn gaussian(sides: [&GaussianEntry; 2], outcomes: &Union) -> GaussianEntry {
    let mut merged = vec![Moments::default(); outcomes.labels.len()];
    for (curves, positions) in sides.iter().zip(&outcomes.positions) {
        Moments::from_entry(curves)
            .into_iter()
            .zip(positions)
            .for_each(|(moments, &outcome)| merged[outcome].merge(moments));
    }
    Moments::to_entry(&merged)
}

fn join(sides: [&JoinEntry; 2], levels: &HashMap<&String, (Sides, Union)>, outcomes: &Union) -> Option<JoinEntry> {
    let parts: Vec<&(Sides, Union)> = sides[0].predictors.iter().map(|name| levels.get(name)).collect::<Option<_>>()?;
    let mut counts = std::collections::BTreeMap::<Vec<usize>, Vec<f64>>::new();
    for (side, join) in sides.iter().enumerate() {
        for pattern in join.patterns.iter().flatten() {
            let slot = |(level, (entries, union)): (&String, &&(Sides, Union))| {
                Some(union.positions[side][entries[side]?.counts.get_index_of(level)?])
            };
            let slots = pattern.levels.iter().zip(&parts).map(slot).collect::<Option<_>>()?;
            outcomes.add(counts.entry(slots).or_default(), side, &pattern.counts);
        }
    }
    let named = |slots: Vec<usize>| {
        slots.into_iter().zip(&parts).map(|(slot, (_, union))| union.labels[slot].clone()).collect()
    };
    let patterns = counts.into_iter().map(|(slots, counts)| Pattern { levels: named(slots), counts }).collect();
    Some(JoinEntry { predictors: sides[0].predictors.clone(), patterns: Some(patterns) })
}
