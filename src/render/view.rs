//! The data that templates see. It is a public interface, which `docs/templates.md` describes.

use serde::Serialize;

use super::examples::{self, Case};
use super::terms::{Grouping, Step, TermView, Terms};
use crate::error::{Error, Result};
use crate::model::{Decision, Evidence, Model, Predictor, PriorSource};
use crate::plan::{Input, Loose, TIE};
use crate::recipe::{About, Dialect, PredictorEntry, Recipe};
use crate::text::{fold, seal};

#[derive(Serialize)]
pub struct View<'a> {
    name: &'a str,
    /// Changes whenever the model does.
    fingerprint: String,
    kind: &'static str,
    smoothing: String,
    /// The number of figures and labels.
    size: usize,
    about: &'a About,
    outcome: Option<&'a str>,
    outcomes: &'a [String],
    outcome_labels: Vec<&'a str>,
    totals: Option<&'a [f64]>,
    priors: &'a [f64],
    log_priors: Vec<f64>,
    prior_source: &'static str,
    prior_setting: Option<&'a str>,
    prior_settings: Vec<PriorSetting<'a>>,
    inputs: Vec<InputView<'a>>,
    other_names: Vec<String>,
    terms: Vec<TermView>,
    groupings: Vec<Grouping>,
    steps: Vec<Step>,
    tie: f64,
    costs: Option<&'a [f64]>,
    bands: Vec<BandView<'a>>,
    otherwise: Option<&'a str>,
    /// Every action that can result.
    actions: Vec<&'a str>,
    cases: Vec<Case>,
    pub(super) options: Options<'a>,
}

#[derive(Serialize)]
struct PriorSetting<'a> {
    name: &'a str,
    priors: &'a [f64],
}

#[derive(Serialize)]
struct BandView<'a> {
    outcome: usize,
    at_least: f64,
    /// `at_least`, less the tolerance of a tie.
    threshold: f64,
    action: &'a str,
}

#[derive(Serialize)]
pub(super) struct Options<'a> {
    pub with_tests: bool,
    dialect: Dialect,
    /// The parts of the table's name.
    from: Vec<&'a str>,
}

impl<'a> Options<'a> {
    pub fn new(recipe: &'a Recipe) -> Result<Self> {
        let from: Vec<&str> = recipe.from.as_deref().unwrap_or("cases").split('.').collect();
        if from.contains(&"") {
            return Err(Error::at(&["from"], "give a table's name, such as cases or clinic.visits"));
        }
        Ok(Self { with_tests: recipe.with_tests == Some(true), dialect: recipe.dialect.unwrap_or_default(), from })
    }
}

#[derive(Serialize)]
struct InputView<'a> {
    index: usize,
    name: &'a str,
    is_numeric: bool,
    /// Whether a term looks up its slot, and whether one takes its number.
    needs_slot: bool,
    needs_number: bool,
    levels: Vec<String>,
    /// The slots in the byte order of their levels, for a binary search.
    sorted_slots: Vec<usize>,
    cuts: Vec<f64>,
    range: Option<[f64; 2]>,
    missing: Vec<String>,
    missing_numbers: Vec<f64>,
    /// Every folded text that has a meaning, and those of them that are not just a folded level.
    loose: Vec<Spelling>,
    spellings: Vec<Spelling>,
    likelihoods: Vec<Vec<f64>>,
    counts: Option<&'a [Vec<f64>]>,
    curves: Option<Vec<CurveView>>,
    seen: Option<[f64; 2]>,
    question: Option<&'a str>,
    help: Option<&'a str>,
    unit: Option<&'a str>,
    stage: Option<&'a str>,
    source: Option<&'a str>,
    labels: Vec<String>,
}

#[derive(Serialize, Clone)]
struct Spelling {
    text: String,
    /// None where the text fits several levels.
    slot: Option<u32>,
}

#[derive(Serialize)]
struct CurveView {
    mean: f64,
    sd: f64,
    cases: Option<f64>,
}

impl<'a> View<'a> {
    pub fn new(model: &'a Model) -> Result<Self> {
        let (plan, recipe) = (model.lower(), &model.recipe);
        let Terms { terms, groupings, steps, needs_slot, needs_number } = Terms::new(&plan);
        let (prior_source, prior_setting) = match &model.priors.source {
            PriorSource::Data => ("data", None),
            PriorSource::Equal => ("equal", None),
            PriorSource::Given => ("given", None),
            PriorSource::Setting(name) => ("setting", Some(name.as_str())),
        };
        let (costs, bands, otherwise) = match &model.decision {
            Decision::None => (None, &[][..], None),
            Decision::Costs(costs) => (Some(&costs[..]), &[][..], None),
            Decision::Bands { bands, otherwise } => (None, &bands[..], otherwise.as_deref()),
        };
        let by_cost = model.outcomes().iter().filter(|_| costs.is_some());
        let actions: indexmap::IndexSet<&str> =
            by_cost.chain(bands.iter().map(|band| &band.action)).map(String::as_str).chain(otherwise).collect();
        let entries = model.predictors.iter().zip(recipe.predictors.values()).zip(&plan.inputs).enumerate();
        let inputs = entries.map(|(index, ((predictor, entry), input))| InputView {
            needs_slot: needs_slot[index],
            needs_number: needs_number[index],
            ..InputView::new(index, predictor, entry, input)
        });
        Ok(Self {
            name: &model.name,
            fingerprint: seal::fingerprint(&recipe.clone().without_build_settings().to_yaml())[..12].to_owned(),
            kind: model.kind().name(),
            smoothing: model.smoothing.to_string(),
            size: plan.size()
                + plan.inputs.iter().map(|input| (input.levels.len() + 10) * plan.outcomes.len()).sum::<usize>(),
            about: &recipe.about,
            outcome: recipe.outcome.as_deref(),
            outcomes: model.outcomes(),
            outcome_labels: model
                .outcomes()
                .iter()
                .map(|outcome| label_of(outcome, &recipe.about.outcome_labels))
                .collect(),
            totals: model.totals.as_deref(),
            priors: &model.priors.shares,
            log_priors: model.priors.shares.iter().map(|&prior| libm::log(prior)).collect(),
            prior_settings: model.priors.settings.iter().map(|(name, priors)| PriorSetting { name, priors }).collect(),
            inputs: inputs.collect(),
            other_names: plan.other_names.clone(),
            tie: TIE,
            bands: bands
                .iter()
                .map(|band| BandView {
                    outcome: band.outcome,
                    at_least: band.at_least,
                    threshold: band.at_least * TIE,
                    action: &band.action,
                })
                .collect(),
            actions: actions.into_iter().collect(),
            cases: examples::cases(model, &plan)?,
            options: Options::new(recipe)?,
            prior_source,
            prior_setting,
            terms,
            groupings,
            steps,
            costs,
            otherwise,
        })
    }
}

/// The author may have typed the name in another letter case.
fn label_of<'a>(name: &'a str, labels: &'a crate::recipe::Entries<String>) -> &'a str {
    let same_word = || {
        labels
            .iter()
            .find(|(other, _)| crate::text::same_word_key(other) == crate::text::same_word_key(name))
            .map(|(_, label)| label)
    };
    labels.get(name).or_else(same_word).map_or(name, String::as_str)
}

impl<'a> InputView<'a> {
    fn new(index: usize, predictor: &'a Predictor, entry: &'a PredictorEntry, input: &Input) -> Self {
        let slot_of = |meaning: &Loose| if let Loose::Level(slot) = meaning { Some(*slot) } else { None };
        let loose: Vec<Spelling> =
            input.loose.iter().map(|(text, meaning)| Spelling { text: text.clone(), slot: slot_of(meaning) }).collect();
        let is_a_folded_level =
            |spelling: &Spelling| spelling.slot.is_some_and(|slot| fold(&input.levels[slot as usize]) == spelling.text);
        let mut sorted_slots: Vec<usize> = (0..input.levels.len()).collect();
        sorted_slots.sort_by_key(|&slot| &input.levels[slot]);
        let curves = match &predictor.evidence {
            Evidence::Gaussian(curves) => Some(
                curves
                    .iter()
                    .map(|curve| CurveView {
                        mean: curve.mean,
                        sd: curve.sd(),
                        cases: entry.is_counted().then_some(curve.cases),
                    })
                    .collect(),
            ),
            _ => None,
        };
        Self {
            name: &predictor.name,
            is_numeric: input.cuts.is_some(),
            needs_slot: true,
            needs_number: false,
            levels: input.levels.clone(),
            cuts: input.cuts.clone().unwrap_or_default(),
            range: input.range,
            missing: input.missing.clone(),
            missing_numbers: input.missing_numbers.clone(),
            spellings: loose.iter().filter(|spelling| !is_a_folded_level(spelling)).cloned().collect(),
            likelihoods: input.likelihoods.clone(),
            counts: predictor.counts(),
            seen: entry.seen,
            question: entry.question.as_deref(),
            help: entry.help.as_deref(),
            unit: entry.unit.as_deref(),
            stage: entry.stage.as_deref(),
            source: entry.source.as_deref(),
            labels: input.levels.iter().map(|level| label_of(level, &entry.labels).to_owned()).collect(),
            index,
            sorted_slots,
            loose,
            curves,
        }
    }
}
