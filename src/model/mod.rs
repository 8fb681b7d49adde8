//! A model: raw statistics and the author's words, checked to make sense together.

mod decision;
mod evidence;
mod join;
mod learnt;
mod literature;
mod merge;
mod moments;
mod name;
mod predictor;
mod priors;
mod scale;

use foldhash::HashSet;

pub use decision::Decision;
pub use evidence::{EvidenceTerm, Part, StandIn};
pub use join::Join;
pub use learnt::{LearntShape, Term as LearntTerm, counts_hash};
pub use moments::Moments;
pub use name::name_of;
pub use predictor::{Evidence, Predictor, check_cuts, check_no_zero_count, column_sums};
pub use priors::{PriorSource, Priors};
pub use scale::{bin_labels, bin_of};

use crate::error::{Error, Fault, Faults, Result};
use crate::limits;
use crate::recipe::{FORMAT, Kind, Recipe, Smoothing};
use crate::text::{did_you_mean, list, quoted, same_word_key};

/// A fitted or typed model. It can be stored with [`to_yaml`](Self::to_yaml), and scores cases once it is
/// lowered to a [`Plan`](crate::Plan).
#[derive(Clone)]
pub struct Model {
    /// The model as its file states it. The other fields are that statement, resolved.
    pub(crate) recipe: Recipe,
    pub(crate) name: String,
    pub(crate) totals: Option<Vec<f64>>,
    pub(crate) priors: Priors,
    pub(crate) smoothing: Smoothing,
    pub(crate) predictors: Vec<Predictor>,
    pub(crate) joins: Vec<Join>,
    pub(crate) learnt: Option<Vec<LearntTerm>>,
    pub(crate) evidence: Option<Vec<EvidenceTerm>>,
    pub(crate) event: Option<usize>,
    pub(crate) decision: Decision,
}

impl Model {
    /// Checks a recipe that holds all its figures.
    pub(crate) fn new(mut recipe: Recipe) -> Result<Self> {
        let mut faults = Faults::default();
        faults.keep(check_outcomes(&recipe));
        faults.check()?;
        join::give_parts_their_counts(&mut recipe);
        let predictors: Vec<Predictor> = recipe
            .predictors
            .iter()
            .filter_map(|(name, entry)| faults.keep(Predictor::new(name, entry, &recipe)))
            .collect();
        if recipe.predictors.is_empty() && recipe.constants.is_empty() {
            faults.add(
                &["predictors"],
                "the model has no predictors. List them under `predictors:`, or name a table with `data:`",
            );
        }
        for (name, entry) in recipe.constants.iter() {
            faults.keep(Predictor::new(name, entry, &recipe));
        }
        let decision = faults.keep(Decision::new(&recipe));
        faults.keep(check_about(&recipe));
        faults.check()?;

        let joins = join::resolve(&recipe, &predictors, &mut faults);
        let learnt = faults.keep(learnt::resolve(&recipe, &predictors));
        let evidence = faults.keep(evidence::resolve(&recipe, &predictors)).flatten();
        let totals = faults.keep(priors::totals(&recipe, &predictors)).flatten();
        let priors = faults.keep(Priors::new(&recipe, totals.as_deref()));
        let smoothing = faults.keep(stated_smoothing(&recipe, &predictors, &joins));
        faults.check()?;
        let (Some(decision), Some(learnt), Some(priors), Some(smoothing)) = (decision, learnt, priors, smoothing)
        else {
            unreachable!("a missing part has a fault");
        };
        let event = match (&recipe.event, &decision) {
            _ if recipe.outcomes.len() != 2 => None,
            (Some(event), _) => Some(position("outcome", event, &recipe.outcomes, &["event"])?),
            (None, Decision::Bands { bands, .. }) => Some(bands[0].outcome),
            _ => Some(usize::from(priors.shares[1] <= priors.shares[0])),
        };
        let name = name_of(&recipe);
        (recipe.format, recipe.name, recipe.smoothing) = (Some(FORMAT), Some(name.clone()), Some(smoothing));
        recipe.totals = totals.clone().unwrap_or_default();
        Ok(Self { recipe, name, totals, priors, smoothing, predictors, joins, learnt, evidence, event, decision })
    }

    /// The name of the generated files.
    #[must_use]
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The outcomes, in the order of every list of figures.
    #[must_use]
    pub fn outcomes(&self) -> &[String] {
        &self.recipe.outcomes
    }

    /// The text of the model file, which needs no table beside it.
    #[must_use]
    pub fn to_yaml(&self) -> String {
        self.recipe.to_yaml()
    }

    pub(crate) fn kind(&self) -> Kind {
        self.recipe.kind.unwrap_or(if self.learnt.is_some() { Kind::Auto } else { Kind::Naive })
    }

    /// Refuses to go on where a join's table is, in effect, the rows it was fitted from.
    pub(crate) fn check_discloses_no_cases(&self) -> Result<()> {
        match self.joins.iter().find(|join| join.is_mostly_single_cases()) {
            Some(join) if self.recipe.allow_single_cases != Some(true) => Err(Error::at(
                &["joins"],
                format!(
                    "most patterns of the join of {} hold a single case, so code made from it would disclose those cases. \
                     Join fewer predictors, use `kind=auto` or, if the cases are no secret, say `allow_single_cases=true`",
                    list(join.parts.iter().map(|&part| &self.predictors[part].name))
                ),
            )),
            _ => Ok(()),
        }
    }
}

fn check_outcomes(recipe: &Recipe) -> Result<(), Fault> {
    let (outcomes, mut seen) = (&recipe.outcomes, HashSet::default());
    let fault = |message: String| Err(Fault::new(&["outcomes"], message));
    match outcomes.iter().find(|&outcome| !seen.insert(outcome) || outcome.is_empty()) {
        Some(outcome) => fault(format!("the outcome {} is empty or repeated", quoted(outcome))),
        None if outcomes.len() < 2 => fault("a model needs two or more outcomes, as in `outcomes: [yes, no]`, or a table to fit, as in `data: cases.csv`".to_owned()),
        None if outcomes.len() > limits::OUTCOMES => fault(format!("there are {} outcomes, and the limit is {}", outcomes.len(), limits::OUTCOMES)),
        None => Ok(()),
    }
}

fn check_about(recipe: &Recipe) -> Result<(), Fault> {
    let about = &recipe.about;
    if let Some(date) = about.review_by.as_deref().filter(|date| !is_iso_date(date)) {
        return Err(Fault::new(
            &["about", "review_by"],
            format!("{} is not a day in the form 2030-01-31", quoted(date)),
        ));
    }
    for outcome in about.outcome_labels.keys() {
        position("outcome", outcome, &recipe.outcomes, &["about", "outcome_labels", outcome])?;
    }
    for (name, entry) in recipe.predictors.iter().filter(|_| !about.stages.is_empty()) {
        entry
            .stage
            .iter()
            .try_for_each(|stage| position("stage", stage, &about.stages, &["predictors", name, "stage"]).map(drop))?;
    }
    Ok(())
}

fn is_iso_date(text: &str) -> bool {
    let number = |range: std::ops::Range<usize>| {
        text.get(range).filter(|part| part.bytes().all(|byte| byte.is_ascii_digit()))?.parse::<u32>().ok()
    };
    let (Some(year), Some(month), Some(day)) = (number(0..4), number(5..7), number(8..10)) else { return false };
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let days = if month == 2 { 28 + u32::from(is_leap) } else { 31 - u32::from([4, 6, 9, 11].contains(&month)) };
    text == format!("{year:04}-{month:02}-{day:02}") && (1..=12).contains(&month) && (1..=days).contains(&day)
}

/// Finds a name that the author typed: exactly or, if only one fits, as the same word.
pub fn position(noun: &str, name: &str, names: &[String], keys: &[&str]) -> Result<usize, Fault> {
    let same_word = || {
        let key = same_word_key(name);
        let mut fits = (0..names.len()).filter(|&index| same_word_key(&names[index]) == key);
        fits.next().filter(|_| fits.next().is_none())
    };
    let found = names.iter().position(|other| other == name).or_else(same_word);
    found.ok_or_else(|| Fault::new(keys, format!("there is no {noun} {}; {}", quoted(name), did_you_mean(name, names))))
}

/// Typed counts are not smoothed. A zero among them would rule an outcome out for good, so that must be a choice.
fn stated_smoothing(recipe: &Recipe, predictors: &[Predictor], joins: &[Join]) -> Result<Smoothing, Fault> {
    if let Some(smoothing) = recipe.smoothing {
        return Ok(smoothing);
    }
    for (name, entry) in recipe.predictors.iter().filter(|(_, entry)| entry.smoothing.is_none()) {
        check_no_zero_count(name, &entry.counts)?;
    }
    match joins.iter().position(|join| join.has_zero(predictors)) {
        Some(index) => Err(Fault::new(
            &["joins", &index.to_string()],
            format!("a pattern of this join has a count of 0. {}", predictor::STATE_THE_SMOOTHING),
        )),
        None => Ok(Smoothing::Constant(0.0)),
    }
}
