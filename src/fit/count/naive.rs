//! Each predictor's own figures, from one survey of a table of cases.

use crate::encode::Binding;
use crate::error::Result;
use crate::fit::Design;
use crate::fit::assembly::Assembly;
use crate::fit::count::cuts::Buckets;
use crate::fit::count::survey::counts::to_cases;
use crate::fit::count::survey::{Case, Histogram, MANY_NUMBERS, Marker, OutcomeColumn, Survey, Tally, round_up};
use crate::fit::infer::levels::{Levels, Stated};
use crate::fit::infer::outcomes::Outcomes;
use crate::fit::infer::roles::Roles;
use crate::fit::infer::verdict::{Column, Verdict};
use crate::fit::summary::warnings;
use crate::fit::{Binning, Like, Spec, Summary};
use crate::model::{Curves, Feature, Field, LevelTable, Model, Moments, Predictor, bin_labels, bin_of, column_sums};
use crate::plan::Input;
use crate::settings::{Kind, Type};
use crate::table::{Table, doubtful_number};
use crate::text::{Mark, Notation, count_of, fold, list, quoted, trim};

/// A model with no joins, and what a further pass over its table needs.
pub struct Naive<'a> {
    pub model: Model,
    pub roles: Roles,
    pub outcome_column: OutcomeColumn<'a>,
    pub outcomes: Outcomes,
    /// Turns weights into a number of cases that says how much is known.
    pub scale: f64,
}

impl Naive<'_> {
    /// The marker's latest cases, each with its outcome.
    pub fn cases<'m>(&'m self, marker: &'m Marker) -> impl Iterator<Item = (&'m Case, usize)> {
        marker.cases.iter().filter_map(|case| Some((case, (*self.outcomes.of_spelling.get(case.outcome as usize)?)?)))
    }

    /// Binds the inputs that were fitted from the table. The others are unknown in it.
    pub fn bind<'p>(&self, inputs: &'p [Input]) -> Binding<'p> {
        let spec_of: foldhash::HashMap<&String, &(usize, Spec)> =
            self.roles.candidates.iter().map(|candidate| (&candidate.1.name, candidate)).collect();
        let found = inputs.iter().map(|input| spec_of.get(&input.name).map(|(column, spec)| (*column, spec.mark)));
        Binding::to_columns(inputs, found)
    }
}

pub fn fit<'a>(design: &Design, table: &'a Table, like: Option<&Like>, summary: &mut Summary) -> Result<Naive<'a>> {
    table.check_first_rows()?;
    let mut roles = Roles::new(design, table, like, summary)?;
    let outcome_column = OutcomeColumn::new(design, table, &roles);
    let (survey, scale, verdicts) = survey_until_settled(table, &mut roles, &outcome_column)?;
    let outcome_name = &table.columns()[roles.outcome];
    let outcomes = Outcomes::new(
        design,
        table,
        outcome_name,
        &outcome_column.spellings(),
        &survey.totals,
        like.is_some(),
        summary,
    )?;
    outcomes.check_last_row(table, &outcome_column.spellings(), &survey)?;
    if let (count, Some(first)) = survey.unlabelled {
        summary.notes.push(format!(
            "left out {} with no outcome; the first is {}",
            count_of(count as f64, "row"),
            table.place_of(first)
        ));
    }

    let mut assembly = Assembly::new(design, like, &outcomes, outcome_name)?;
    assembly.schema.columns.ignore.0.clone_from(&roles.ignored);
    for (((_, spec), (tally, moments)), verdict) in roles.candidates.iter().zip(&survey.columns).zip(verdicts) {
        match verdict {
            Verdict::Levels => {
                let (field, predictor) = from_cells(spec, design, table, tally, &outcomes, summary)?;
                assembly.add_counted(field, predictor);
            }
            Verdict::Numbers(histogram) => {
                check_range(spec, table, tally, &histogram)?;
                let (buckets, moments) = (outcomes.buckets(&histogram), outcomes.moments(moments));
                let extremes = [histogram.least, histogram.most];
                let (predictor, note) = from_numbers(spec, design.kind, &buckets, extremes, &moments, scale);
                summary.notes.extend(note);
                summary.warnings.extend(warnings::stray_extreme(&spec.name, &buckets, extremes, &moments));
                assembly.add_counted(spec.field.clone(), predictor);
            }
            Verdict::LeftOut(reason) => {
                summary.left_out.push((spec.name.clone(), reason));
                assembly.schema.columns.ignore.push(spec.name.clone());
            }
        }
    }
    assembly.add_uncounted(&roles.absent)?;
    if assembly.is_empty() {
        let reasons: Vec<String> =
            summary.left_out.iter().take(12).map(|(name, reason)| format!("\n  {}: {reason}", quoted(name))).collect();
        return Err(table.place().error(format!(
            "no column can be a predictor. Name one with `categorical=…` or `numeric=…` to use it anyway.{}",
            reasons.concat()
        )));
    }
    Ok(Naive { model: assembly.finish()?, roles, outcome_column, outcomes, scale })
}

/// A survey assumes a decimal mark for each column, and keeps few numbers as text. Where the whole of a
/// column shows that to be wrong, the table is read again.
fn survey_until_settled(
    table: &Table,
    roles: &mut Roles,
    outcome: &OutcomeColumn,
) -> Result<(Survey, f64, Vec<Verdict>)> {
    loop {
        let survey = Survey::take(table, roles, outcome)?;
        let scale = (survey.rows as f64 / to_cases(survey.totals.iter().sum())).max(1.0);
        let columns = roles.candidates.iter().zip(&survey.columns);
        let verdicts: Vec<Verdict> = columns
            .map(|((index, spec), (tally, _))| Column::new(table, *index, spec, tally, scale).verdict())
            .collect::<Result<_>>()?;
        let mut all = Notation::default();
        for ((tally, _), _) in
            survey.columns.iter().zip(&verdicts).filter(|(_, verdict)| matches!(verdict, Verdict::Numbers(_)))
        {
            all.merge(&tally.notation);
        }
        let mut is_settled = true;
        for (((_, spec), (tally, _)), verdict) in roles.candidates.iter_mut().zip(&survey.columns).zip(&verdicts) {
            match verdict {
                Verdict::Levels if tally.numeric_cells > MANY_NUMBERS => {
                    (spec.stated_type, is_settled) = (Some(Type::Categorical), false)
                }
                Verdict::Numbers(_) if tally.notation.depends_on_mark() => {
                    let mark = decimal_mark(table, spec, tally, &all)?;
                    is_settled &= std::mem::replace(&mut spec.mark, mark) == mark;
                }
                _ => {}
            }
        }
        if is_settled {
            return Ok((survey, scale, verdicts));
        }
    }
}

fn decimal_mark(table: &Table, spec: &Spec, tally: &Tally, all: &Notation) -> Result<Mark> {
    match (table.decimal_mark(&tally.notation, all), tally.notation.doubt_if_undecided(table.has_semicolons())) {
        (None, Some(cell)) => {
            let is_doubtful = |&id: &usize| {
                let mut notation = Notation::default();
                notation.read(tally.cells.text(id)).is_some() && notation.depends_on_mark()
            };
            let first = (0..tally.cells.len()).filter(is_doubtful).min_by_key(|&id| tally.details[id].0);
            let place = first.map_or_else(|| table.place(), |id| table.place_of(tally.details[id].0));
            Err(place.column(&spec.name).error(doubtful_number(first.map_or(cell, |id| trim(tally.cells.text(id))))))
        }
        (mark, _) => Ok(mark.unwrap_or_default()),
    }
}

/// A number that scoring would refuse must not shape the model.
fn check_range(spec: &Spec, table: &Table, tally: &Tally, histogram: &Histogram) -> Result<()> {
    const LARGEST: f64 = 1e100;
    let [least, most] = spec.field.range.unwrap_or(if spec.binning == Binning::Gaussian {
        [-LARGEST, LARGEST]
    } else {
        [f64::MIN, f64::MAX]
    });
    let Some(value) = [histogram.least, histogram.most]
        .into_iter()
        .find(|value| value.is_finite() && !(least..=most).contains(value))
    else {
        return Ok(());
    };
    let first = tally.details.iter().filter(|(_, other)| *other == value).map(|&(line, _)| line).min();
    let place = first.map_or_else(|| table.place(), |line| table.place_of(line)).column(&spec.name);
    let [value, least, most] = [value, least, most].map(crate::text::format_number);
    Err(place.error(format!("{value} is outside the valid range, {least} to {most}. Mend it, widen `range`, or read it as unknown with `missing={value}`")))
}

pub fn declared<'a>(spec: &'a Spec, design: &Design) -> Stated<'a> {
    Stated {
        levels: &spec.stated.levels,
        spellings: &spec.field.spellings,
        missing: &spec.missing,
        letter_case: spec.field.letter_case.or(design.schema.columns.letter_case),
    }
}

fn from_cells(
    spec: &Spec,
    design: &Design,
    table: &Table,
    tally: &Tally,
    outcomes: &Outcomes,
    summary: &mut Summary,
) -> Result<(Field, Predictor)> {
    let cells: Vec<_> =
        (0..tally.cells.len()).map(|id| (tally.cells.text(id), tally.counts.row(id).iter().sum())).collect();
    let ambiguous =
        |(cell, message): (usize, String)| table.place_of(tally.details[cell].0).column(&spec.name).error(message);
    let levels = Levels::new(&cells, &declared(spec, design)).map_err(ambiguous)?;
    let mut missing: Vec<&str> = cells
        .iter()
        .zip(&levels.of_cell)
        .filter(|(_, level)| level.is_none())
        .map(|((cell, _), _)| trim(cell))
        .collect();
    missing.sort_unstable();
    missing.dedup();
    if missing.iter().any(|cell| fold(cell) == "na")
        && levels
            .labels
            .iter()
            .all(|label| label.len() <= 3 && *label == label.to_uppercase() && label.contains(char::is_alphabetic))
    {
        summary.notes.push(format!("column {}: \"NA\" was read as unknown. If it is a code like the others, list it under `levels:` for this predictor", quoted(&spec.name)));
    }
    missing.retain(|cell| !cell.is_empty());
    summary.unknown_spellings.insert(spec.name.clone(), list(missing));
    let rows = levels.table(outcomes.labels.len(), |cell, sums| outcomes.add(sums, tally.counts.row(cell)));
    Ok(from_levels(spec, levels, rows, summary))
}

pub fn from_levels(spec: &Spec, levels: Levels, rows: Vec<Vec<f64>>, summary: &mut Summary) -> (Field, Predictor) {
    summary.note_levels(&spec.name, &levels);
    let field = Field { spellings: levels.spellings, ..spec.field.clone() };
    (field, spec.predictor(Feature::Levels(LevelTable::of_counts(levels.labels, rows))))
}

/// Under `auto` the bins are for people and for the counting query. More cases can fill more of them.
fn bins_to_show(cases: f64) -> usize {
    match cases {
        ..300.0 => 8,
        ..3000.0 => 12,
        _ => 16,
    }
}

/// A numeric predictor, and a note if its bins are a guess.
pub fn from_numbers(
    spec: &Spec,
    kind: Option<Kind>,
    buckets: &Buckets,
    [least, most]: [f64; 2],
    moments: &[Moments],
    scale: f64,
) -> (Predictor, Option<String>) {
    // Rounded outwards, the bounds disclose no case, and shards still merge to the same bounds.
    let seen = (least <= most).then(|| [-round_up(-least, 2) + 0.0, round_up(most, 2)]);
    let scaled = || Buckets {
        counts: buckets.counts.iter().map(|row| row.iter().map(|count| count * scale).collect()).collect(),
        edges: buckets.edges.clone(),
        ..*buckets
    };
    let mut note = None;
    let cuts = match spec.binning_for(kind) {
        Binning::Gaussian => return (spec.predictor(Feature::Gaussian { curves: Curves::new(moments), seen }), None),
        Binning::Given(cuts) => cuts.clone(),
        Binning::Quantiles(bins) => buckets.cuts(&buckets.quantiles(*bins)),
        Binning::Fine => {
            buckets.cuts(&buckets.quantiles(bins_to_show(buckets.counts.iter().flatten().sum::<f64>() * scale)))
        }
        Binning::Supervised => {
            let (boundaries, has_passed) = scaled().supervised();
            note = (!has_passed).then(|| {
                format!(
                    "column {}: no cut is clearly better than chance, so it has just its best one",
                    quoted(&spec.name)
                )
            });
            buckets.cuts(&boundaries)
        }
    };
    let mut rows = vec![vec![0.0; moments.len()]; cuts.len() + 1];
    let placed: Vec<(usize, &Vec<f64>)> =
        buckets.edges.iter().map(|&edge| bin_of(&cuts, edge)).zip(&buckets.counts).collect();
    for bin in placed.chunk_by(|a, b| a.0 == b.0) {
        rows[bin[0].0] = column_sums(&bin.iter().map(|(_, counts)| (*counts).clone()).collect::<Vec<_>>());
    }
    let names = if spec.stated.levels.len() == rows.len() { spec.stated.levels.to_vec() } else { bin_labels(&cuts) };
    (spec.predictor(Feature::Bins { cuts, seen, table: LevelTable::of_counts(names, rows) }), note)
}
