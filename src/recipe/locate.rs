//! Finds the line of a model file that a fault is about.

use std::path::PathBuf;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::Recipe;
use super::shapes::Text;
use crate::error::{Error, Fault, Place};
use crate::text::printable;

pub struct ModelFile {
    pub path: PathBuf,
    pub text: String,
}

impl ModelFile {
    /// Gives a fault its line: that of its last key that the file has.
    pub(super) fn locate(&self, fault: Fault) -> Fault {
        let line = (1..=fault.keys.len()).rev().find_map(|depth| self.line_of(&fault.keys[..depth], 0));
        self.on_line(fault, line)
    }

    pub(super) fn on_line(&self, fault: Fault, line: Option<usize>) -> Fault {
        let text = line.and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default();
        let place = Place { line: line.map(|line| line as u64), ..Place::file(&self.path.display().to_string()) };
        Fault {
            source: Some(Box::new((place, printable(&text.chars().take(160).collect::<String>()).into_owned()))),
            ..fault
        }
    }

    /// The parser gives positions only with errors, so this fails on purpose at the key, passing over `repeats` of it.
    pub(super) fn line_of(&self, keys: &[String], repeats: usize) -> Option<usize> {
        let error = Seek { keys, repeats }.deserialize(serde_yaml::Deserializer::from_str(&self.text)).err()?;
        error.to_string().contains(FOUND).then(|| error.location().map(|location| location.line()))?
    }
}

impl Recipe {
    /// Adds the file, line and source text to faults that are about this recipe's model file.
    pub(crate) fn locate(&self, error: Error) -> Error {
        let (Error::Model(faults), Some(file)) = (&error, &self.context.file) else { return error };
        let is_the_files = |fault: &Fault| {
            fault.source.is_none()
                && !fault.keys.first().is_some_and(|key| self.context.replaced_keys.contains(&key.as_str()))
        };
        Error::Model(
            faults.iter().cloned().map(|fault| if is_the_files(&fault) { file.locate(fault) } else { fault }).collect(),
        )
    }
}

const FOUND: &str = "the key sought";

#[derive(Clone, Copy)]
struct Seek<'a> {
    keys: &'a [String],
    repeats: usize,
}

impl<'de> DeserializeSeed<'de> for Seek<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<(), D::Error> {
        input.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seek<'_> {
    type Value = ();

    /// A scalar is unexpected everywhere, so this is how a scalar in a list is found.
    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(if self.keys.is_empty() { FOUND } else { "more keys" })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Some((first, keys)) = self.keys.split_first() else { return Err(serde::de::Error::custom(FOUND)) };
        for _ in 0..first.parse().map_err(serde::de::Error::custom)? {
            items.next_element::<IgnoredAny>()?;
        }
        items.next_element_seed(Self { keys, ..self }).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Some((first, keys)) = self.keys.split_first() else { return Err(serde::de::Error::custom(FOUND)) };
        let mut repeats = self.repeats;
        let mut leads_on = |key: &str| {
            if key == first && keys.is_empty() {
                repeats = repeats.checked_sub(1).ok_or(FOUND)?;
            }
            Ok(key == first && !keys.is_empty())
        };
        while let Some(leads_on) = entries.next_key_seed(Text(&mut leads_on))? {
            if leads_on {
                return entries.next_value_seed(Self { keys, ..self });
            }
            entries.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}
