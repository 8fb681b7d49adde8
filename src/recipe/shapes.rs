//! Values that a model file may spell in more than one way.
//!
//! These have visitors of their own because serde's untagged enums lose line numbers, and turn `1.10` into 1.1.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::str::FromStr;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize, Serializer};

use crate::text::{format_number, parse_plain, quoted, trim};

/// A map that keeps its order and refuses a repeated key.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
#[schemars(inline)]
pub struct Entries<T>(IndexMap<String, T>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(IndexMap::new())
    }
}

impl<T> Deref for Entries<T> {
    type Target = IndexMap<String, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T> DerefMut for Entries<T> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<T> FromIterator<(String, T)> for Entries<T> {
    fn from_iter<I: IntoIterator<Item = (String, T)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct EntriesVisitor<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for EntriesVisitor<T> {
            type Value = Entries<T>;

            fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.write_str("entries of the form `name: value`")
            }

            fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
                let mut entries = Entries::default();
                let new_key = |entries: &Entries<T>, key: &str| {
                    if entries.contains_key(key) { Err(repeated(key)) } else { Ok(key.to_owned()) }
                };
                while let Some(key) = map.next_key_seed(Text(|key: &str| new_key(&entries, key)))? {
                    entries.insert(key, map.next_value()?);
                }
                Ok(entries)
            }
        }
        input.deserialize_map(EntriesVisitor(PhantomData))
    }
}

pub(super) fn repeated(key: &str) -> String {
    format!("the key {} is repeated; keep one", quoted(key))
}

/// Reads a scalar as the text that was typed. An error from the function gets that scalar's line.
pub(super) struct Text<F>(pub F);

impl<'de, T, F: FnOnce(&str) -> Result<T, String>> DeserializeSeed<'de> for Text<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        input.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, String>> Visitor<'_> for Text<F> {
    type Value = T;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("one word or number")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.0)(text).map_err(E::custom)
    }
}

/// A word, a list of words or a map, whichever the file holds.
enum Shape<T> {
    Word(String),
    Words(Vec<String>),
    Map(Entries<T>),
}

impl<T> Shape<T> {
    fn read<'de, D: Deserializer<'de>, Out>(
        input: D,
        expected: &'static str,
        accept: fn(Self) -> Option<Out>,
    ) -> Result<Out, D::Error>
    where
        T: Deserialize<'de>,
    {
        input.deserialize_any(ShapeVisitor { expected, accept })
    }
}

struct ShapeVisitor<T, Out> {
    expected: &'static str,
    accept: fn(Shape<T>) -> Option<Out>,
}

impl<T, Out> ShapeVisitor<T, Out> {
    fn take<E: de::Error>(self, shape: Shape<T>) -> Result<Out, E> {
        (self.accept)(shape).ok_or_else(|| E::custom(format!("expected {}", self.expected)))
    }
}

impl<'de, T: Deserialize<'de>, Out> Visitor<'de> for ShapeVisitor<T, Out> {
    type Value = Out;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Out, E> {
        self.take(Shape::Word(word.to_owned()))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Out, E> {
        self.take(Shape::Words(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, words: A) -> Result<Out, A::Error> {
        self.take(Shape::Words(Vec::deserialize(SeqAccessDeserializer::new(words))?))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Out, A::Error> {
        self.take(Shape::Map(Entries::deserialize(MapAccessDeserializer::new(map))?))
    }
}

/// Labels. One word may stand without brackets.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct List(pub Vec<String>);

impl Deref for List {
    type Target = Vec<String>;

    fn deref(&self) -> &Vec<String> {
        &self.0
    }
}

impl DerefMut for List {
    fn deref_mut(&mut self) -> &mut Vec<String> {
        &mut self.0
    }
}

impl FromIterator<String> for List {
    fn from_iter<I: IntoIterator<Item = String>>(labels: I) -> Self {
        Self(labels.into_iter().collect())
    }
}

impl<'de> Deserialize<'de> for List {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Shape::<de::IgnoredAny>::read(input, "a list in brackets, such as [a, b]", |shape| match shape {
            Shape::Word(word) => Some(Self(vec![word])),
            Shape::Words(words) => Some(Self(words)),
            Shape::Map(_) => None,
        })
    }
}

/// The targets to build, each with its folder if it has one.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Targets(pub Vec<(String, Option<String>)>);

impl<'de> Deserialize<'de> for Targets {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Shape::<String>::read(input, "a list such as [js, rust], or folders such as { js: web/src }", |shape| {
            Some(Self(match shape {
                Shape::Word(target) => vec![(target, None)],
                Shape::Words(targets) => targets.into_iter().map(|target| (target, None)).collect(),
                Shape::Map(folders) => folders.0.into_iter().map(|(target, folder)| (target, Some(folder))).collect(),
            }))
        })
    }
}

impl Serialize for Targets {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        if self.0.iter().all(|(_, folder)| folder.is_none()) {
            return out.collect_seq(self.0.iter().map(|(target, _)| target));
        }
        out.collect_map(self.0.iter().map(|(target, folder)| (target, folder)))
    }
}

/// Where the priors come from.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Priors {
    /// `data`, `equal`, or a prior setting.
    Named(String),
    Given(Entries<f64>),
}

impl<'de> Deserialize<'de> for Priors {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Shape::<f64>::read(
            input,
            "data, equal, a setting's name, or figures by outcome such as { French: 3, German: 2 }",
            |shape| match shape {
                Shape::Word(word) => word.parse().ok(),
                Shape::Map(figures) => Some(Self::Given(figures)),
                Shape::Words(_) => None,
            },
        )
    }
}

impl FromStr for Priors {
    type Err = String;

    /// Reads a name, or `French=3,German=2`. An outcome may hold commas and `=` itself.
    fn from_str(text: &str) -> Result<Self, String> {
        if !text.contains('=') {
            return Ok(Self::Named(text.to_owned()));
        }
        let (mut figures, mut start) = (Entries::default(), 0);
        for end in text.match_indices(',').map(|(at, _)| at).chain([text.len()]) {
            let figure = text[start..end]
                .rsplit_once('=')
                .and_then(|(outcome, figure)| Some((trim(outcome), parse_plain(trim(figure))?)));
            if let Some((outcome, figure)) = figure {
                if figures.insert(outcome.to_owned(), figure).is_some() {
                    return Err(repeated(outcome));
                }
                start = end + 1;
            }
        }
        if start < text.len() {
            Err("expected data, equal, or figures such as French=3,German=2".to_owned())
        } else {
            Ok(Self::Given(figures))
        }
    }
}

/// How counts become probabilities.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Smoothing {
    /// Adds, for each outcome, the number of outcomes times its share of the cases.
    Balanced,
    /// Adds this much to every count.
    Constant(f64),
    /// Adds 1 to each count, and the number of outcomes to their total.
    Classes,
    /// Puts a small probability in place of a zero.
    Floor,
}

impl FromStr for Smoothing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "balanced" => Ok(Self::Balanced),
            "classes" => Ok(Self::Classes),
            "floor" => Ok(Self::Floor),
            "none" => Ok(Self::Constant(0.0)),
            _ => parse_plain(text).filter(|constant| (0.0..=1e12).contains(constant)).map(Self::Constant).ok_or_else(
                || {
                    format!(
                        "{} is no smoothing. Give balanced, classes, floor, or a number that is 0 or more",
                        quoted(text)
                    )
                },
            ),
        }
    }
}

impl fmt::Display for Smoothing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Balanced => out.write_str("balanced"),
            Self::Constant(constant) => out.write_str(&format_number(*constant)),
            Self::Classes => out.write_str("classes"),
            Self::Floor => out.write_str("floor"),
        }
    }
}

impl<'de> Deserialize<'de> for Smoothing {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Text(Self::from_str).deserialize(input)
    }
}

impl Serialize for Smoothing {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Constant(constant) => out.serialize_f64(*constant),
            word => out.collect_str(word),
        }
    }
}

macro_rules! schema {
    ($shape:ident, $schema:tt) => {
        impl JsonSchema for $shape {
            fn schema_name() -> Cow<'static, str> {
                stringify!($shape).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

schema!(List, { "type": ["array", "string", "null"], "items": { "type": "string" } });
schema!(Targets, { "type": ["array", "object", "string"], "items": { "type": "string" }, "additionalProperties": { "type": "string" } });
schema!(Priors, { "type": ["object", "string"], "additionalProperties": { "type": "number", "minimum": 0 } });
schema!(Smoothing, { "anyOf": [{ "enum": ["balanced", "classes", "floor", "none"] }, { "type": "number", "minimum": 0 }] });
