//! The parts of a model file that hold statistics.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::NumericModel;
use super::shapes::{Entries, List, Smoothing};

/// One predictor: how to fit it, its figures, and the words that ask for it.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "keys such as `counts:`, `cuts:` or `question:`")]
pub struct PredictorEntry {
    /// What the page asks. The default is the predictor's name.
    pub question: Option<String>,
    /// A hint under the question.
    pub help: Option<String>,
    /// The unit of a number.
    pub unit: Option<String>,
    /// The least and greatest valid number. Any other is an error.
    pub range: Option<[f64; 2]>,
    /// What the page calls each level.
    pub labels: Entries<String>,
    /// The stage of work at which this is asked, such as Triage.
    pub stage: Option<String>,
    /// Where the figures come from.
    pub source: Option<String>,

    /// Whether the column holds levels or numbers.
    #[serde(rename = "type")]
    pub column_type: Option<Type>,
    /// How this column's numbers are modelled.
    pub numeric_model: Option<NumericModel>,
    /// Cut this column into this many bins of equal size.
    pub bins: Option<usize>,
    /// The edges of the bins. A bin includes its upper edge.
    pub cuts: Option<Vec<f64>>,
    /// The levels, in order. With a sensitivity: the positive result, then the negative.
    pub levels: List,
    /// Other spellings of each level.
    pub spellings: Entries<List>,
    /// The spellings that mean "unknown" here, in place of the usual ones. An empty cell always does.
    pub missing: Option<List>,
    /// Whether short codes that differ only in letter case are different levels here.
    pub letter_case: Option<LetterCase>,
    /// The smoothing of this predictor's counts, in place of the model's.
    pub smoothing: Option<Smoothing>,
    /// Round bounds of the numbers that were fitted.
    pub seen: Option<[f64; 2]>,
    /// The figures are not from this model's cases, so refits and merges leave them alone.
    pub fixed: Option<bool>,

    /// For each level or bin, the number of cases of each outcome.
    pub counts: Entries<Vec<f64>>,
    /// For each level or bin, P(level | outcome) for each outcome.
    pub probabilities: Entries<Vec<f64>>,
    /// A normal curve for each outcome.
    pub gaussian: Option<GaussianEntry>,
    /// The outcome that a sensitivity or likelihood ratios are about.
    pub detects: Option<String>,
    /// P(positive | the outcome detected), from 0 to 1.
    pub sensitivity: Option<f64>,
    /// P(negative | the other outcome), from 0 to 1.
    pub specificity: Option<f64>,
    /// For each level, its likelihood ratio in favour of the outcome detected.
    pub likelihood_ratios: Entries<f64>,
}

impl PredictorEntry {
    /// The keys that give this predictor's figures. A valid entry has one at most.
    pub fn figure_keys(&self) -> Vec<&'static str> {
        let keys = [
            ("counts", !self.counts.is_empty()),
            ("probabilities", !self.probabilities.is_empty()),
            ("gaussian", self.gaussian.is_some()),
            ("sensitivity", self.sensitivity.is_some() || self.specificity.is_some()),
            ("likelihood_ratios", !self.likelihood_ratios.is_empty()),
        ];
        keys.into_iter().filter_map(|(key, is_given)| is_given.then_some(key)).collect()
    }

    pub fn has_figures(&self) -> bool {
        !self.figure_keys().is_empty()
    }

    /// Whether its figures come from the model's own cases, so that more cases can be added to them.
    pub fn is_counted(&self) -> bool {
        self.fixed != Some(true)
            && (!self.counts.is_empty() || self.gaussian.as_ref().is_some_and(|curves| !curves.cases.is_empty()))
    }

    /// The same predictor with no cases counted.
    pub fn emptied(&self, outcomes: usize) -> Self {
        let zeros = || vec![0.0; outcomes];
        Self {
            counts: self.counts.keys().map(|level| (level.clone(), zeros())).collect(),
            gaussian: self.gaussian.as_ref().map(|_| GaussianEntry { cases: zeros(), mean: zeros(), sd: zeros() }),
            seen: None,
            ..self.clone()
        }
    }
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    /// Levels
    Categorical,
    /// Numbers
    Numeric,
}

/// What to do with short codes that differ only in letter case.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Serialize, JsonSchema)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum LetterCase {
    /// They are different levels
    Keep,
    /// They are one level
    Merge,
}

/// A normal curve for each outcome.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "the lists `mean:` and `sd:`")]
pub struct GaussianEntry {
    /// The number of cases behind each curve.
    #[serde(default)]
    pub cases: Vec<f64>,
    /// The means.
    pub mean: Vec<f64>,
    /// The sample standard deviations.
    pub sd: Vec<f64>,
}

/// Predictors that are counted together.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a join such as `predictors: [Hair, Eye]`")]
pub struct JoinEntry {
    /// Their names.
    pub predictors: List,
    /// The counts of each combination of their levels. With `data`, leave it out.
    pub patterns: Option<Vec<Pattern>>,
}

/// One combination of levels.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a pattern such as { levels: [Dark, Blue], counts: [3, 1, 2] }")]
pub struct Pattern {
    /// A level or bin of each predictor in the join.
    pub levels: Vec<String>,
    /// The number of cases of each outcome.
    pub counts: Vec<f64>,
}

/// What `kind: auto` learnt.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Learnt {
    /// A hash of the counts that the weights were learnt with.
    pub counts_hash: String,
    /// The terms. Each adds its weight times its evidence, when all its predictors are known.
    pub terms: Vec<LearntTerm>,
}

/// One weighted piece of evidence.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct LearntTerm {
    /// One predictor, for its own evidence; or several, for what they show together beyond that.
    pub predictors: List,
    /// How much the term counts. Naive Bayes gives each predictor 1.
    pub weight: f64,
    /// For numeric predictors, the edges of the coarser bins that this term uses.
    pub cuts: Entries<Vec<f64>>,
    /// The counts of each combination of levels or bins. The last predictor changes fastest.
    pub counts: Vec<Vec<f64>>,
    /// In place of counts: the first predictor's curve, about a line in the second if there is one.
    pub gaussian: Option<GaussianEntry>,
    /// The slope of that line, for each outcome.
    pub slope: Vec<f64>,
}

/// What the answers to one or a few predictors add to each outcome's log score, when all of them are known.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct EvidenceEntry {
    /// Their names. Those with knots come last.
    pub predictors: List,
    /// For a number, the values that have a row. Evidence runs in straight lines between them, and is level beyond.
    pub knots: Entries<Vec<f64>>,
    /// The term counts once, plus this much for each of these other predictors that is unknown.
    pub when_unknown: Entries<f64>,
    /// A row for each combination of levels and knots, with a figure for each outcome. The last changes fastest.
    pub logs: Vec<Vec<f64>>,
}

/// How a model did on cases that it was not fitted from.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HeldOut {
    /// The mean probability that it stated for its likeliest outcome.
    pub stated: f64,
    /// How often that outcome came true.
    pub came_true: f64,
    /// Its log loss.
    pub log_loss: f64,
    /// The log loss of guessing from the priors.
    pub guessing: f64,
}
