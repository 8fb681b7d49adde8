//! The author's words, decisions and examples.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::shapes::{Entries, List};

/// What the page says about the model.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "keys such as `title:` and `owner:`")]
pub struct About {
    /// The page's heading.
    pub title: Option<String>,
    /// A sentence or two under the heading.
    pub description: Option<String>,
    /// Who the model is for.
    pub use_for: Option<String>,
    /// Who the model is not for.
    pub not_for: Option<String>,
    /// The author's own version number.
    pub version: Option<String>,
    /// Who answers for the model.
    pub owner: Option<String>,
    /// The day, as 2030-01-31, after which the page says that a review is overdue.
    pub review_by: Option<String>,
    /// Where the figures come from.
    pub sources: List,
    /// The order of the stages that predictors name.
    pub stages: List,
    /// What the page calls each outcome.
    pub outcome_labels: Entries<String>,
    /// The page's language, such as en or ar.
    pub language: Option<String>,
    /// The direction of the page's text.
    pub direction: Option<Direction>,
    /// Replacements for the page's own words. `bayesc templates copy html` shows their names.
    pub strings: Entries<String>,
}

/// The direction of text.
#[derive(Clone, Copy, Deserialize, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Direction {
    /// Left to right
    Ltr,
    /// Right to left
    Rtl,
}

/// What to do when an outcome is likely enough.
#[derive(Clone, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a band such as { outcome: sepsis, at_least: 0.1, action: Call the doctor }")]
pub struct ActionBand {
    /// The outcome to watch. A last band without one applies when no other does.
    pub outcome: Option<String>,
    /// The least probability, from 0 to 1.
    pub at_least: Option<f64>,
    /// What to do.
    pub action: String,
}

/// A case with the result it must give.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(deny_unknown_fields, default, expecting = "an example such as { input: { Hair: Dark }, outcome: French }")]
pub struct Example {
    /// An answer for each predictor that is known.
    pub input: Entries<String>,
    /// The likeliest outcome.
    pub outcome: Option<String>,
    /// The action.
    pub action: Option<String>,
    /// Probabilities, which must be right to the decimals given, and to at least two.
    pub probabilities: Entries<f64>,
}
