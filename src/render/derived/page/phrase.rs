//! Text whose words and decimal mark are left to the templates, where they can be translated.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::text::format_number;

#[derive(Clone, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Phrase {
    /// The author's own.
    Text {
        text: String,
    },
    /// With a decimal point.
    Figure {
        text: String,
    },
    /// One of the page's strings, and what fills its placeholders.
    Words {
        key: String,
        values: BTreeMap<&'static str, Phrase>,
    },
    /// A figure, and the number of cases behind it.
    Counted {
        figure: Box<Phrase>,
        cases: Box<Phrase>,
    },
    List {
        parts: Vec<Phrase>,
        between: &'static str,
    },
}

impl Phrase {
    pub fn text(text: impl Into<String>) -> Self {
        Self::Text { text: text.into() }
    }

    pub fn exact(number: f64) -> Self {
        Self::Figure { text: format_number(number) }
    }

    pub fn rounded(number: f64, digits: usize) -> Self {
        Self::exact(significant(number, digits))
    }

    /// A count or a percentage, less the noise of its arithmetic.
    pub fn tidy(number: f64) -> Self {
        Self::rounded(number, 12)
    }

    pub fn word(key: &str) -> Self {
        Self::words(key, [])
    }

    pub fn words<const N: usize>(key: &str, values: [(&'static str, Self); N]) -> Self {
        Self::Words { key: key.to_owned(), values: values.into() }
    }

    pub fn list(parts: impl IntoIterator<Item = Self>, between: &'static str) -> Self {
        let mut parts: Vec<Self> = parts.into_iter().collect();
        if parts.len() == 1 { parts.remove(0) } else { Self::List { parts, between } }
    }

    /// Things that apply together.
    pub fn together(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::list(parts, " + ")
    }

    pub fn span(key: &str, [least, most]: [f64; 2]) -> Self {
        Self::words(key, [("least", Self::exact(least)), ("most", Self::exact(most))])
    }

    /// The numbers over one edge and up to another.
    pub fn band(over: Option<f64>, up_to: Option<f64>) -> Self {
        match (over, up_to) {
            (None, None) => Self::text("–"),
            (None, Some(most)) => Self::words("up_to", [("most", Self::exact(most))]),
            (Some(least), None) => Self::words("over", [("least", Self::exact(least))]),
            (Some(least), Some(most)) => Self::span("between", [least, most]),
        }
    }

    /// Every band that some cuts make.
    pub fn bands(cuts: &[f64]) -> Vec<Self> {
        let below = |band: usize| band.checked_sub(1).map(|cut| cuts[cut]);
        (0..=cuts.len()).map(|band| Self::band(below(band), cuts.get(band).copied())).collect()
    }
}

pub fn significant(number: f64, digits: usize) -> f64 {
    format!("{number:.*e}", digits - 1).parse().unwrap_or(number)
}
