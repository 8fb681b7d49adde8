//! Values that a model file may spell in more than one way.
//!
//! These have visitors of their own because serde's untagged enums lose line numbers, and turn `1.10` into 1.1.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};

use crate::text::{format_number, quoted};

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

impl<T> IntoIterator for Entries<T> {
    type Item = (String, T);
    type IntoIter = indexmap::map::IntoIter<String, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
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

pub fn repeated(key: &str) -> String {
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
pub(super) enum Spelt<T> {
    Word(String),
    Words(Vec<String>),
    Map(Entries<T>),
}

impl<T> Spelt<T> {
    pub(super) fn read<'de, D: Deserializer<'de>, Out>(
        input: D,
        expected: &'static str,
        accept: fn(Self) -> Option<Out>,
    ) -> Result<Out, D::Error>
    where
        T: Deserialize<'de>,
    {
        input.deserialize_any(SpeltVisitor { expected, accept })
    }
}

struct SpeltVisitor<T, Out> {
    expected: &'static str,
    accept: fn(Spelt<T>) -> Option<Out>,
}

impl<T, Out> SpeltVisitor<T, Out> {
    fn take<E: de::Error>(self, shape: Spelt<T>) -> Result<Out, E> {
        (self.accept)(shape).ok_or_else(|| E::custom(format!("expected {}", self.expected)))
    }
}

impl<'de, T: Deserialize<'de>, Out> Visitor<'de> for SpeltVisitor<T, Out> {
    type Value = Out;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.expected)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Out, E> {
        self.take(Spelt::Word(word.to_owned()))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Out, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Out, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Out, E> {
        self.visit_str(&format_number(number))
    }

    fn visit_unit<E: de::Error>(self) -> Result<Out, E> {
        self.take(Spelt::Words(Vec::new()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, words: A) -> Result<Out, A::Error> {
        self.take(Spelt::Words(Vec::deserialize(SeqAccessDeserializer::new(words))?))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Out, A::Error> {
        self.take(Spelt::Map(Entries::deserialize(MapAccessDeserializer::new(map))?))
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
        Spelt::<de::IgnoredAny>::read(input, "a list in brackets, such as [a, b]", |shape| match shape {
            Spelt::Word(word) => Some(Self(vec![word])),
            Spelt::Words(words) => Some(Self(words)),
            Spelt::Map(_) => None,
        })
    }
}

macro_rules! schema {
    ($shape:ident, $schema:tt) => {
        impl schemars::JsonSchema for $shape {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($shape).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!($schema)
            }
        }
    };
}
pub(super) use schema;

schema!(List, { "type": ["array", "string", "null"], "items": { "type": "string" } });
