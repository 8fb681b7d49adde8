//! Finds the line of a model file that a fault is about.

use std::path::PathBuf;

use super::outline::Outline;
use crate::error::{Error, Fault, Place};
use crate::text::printable;

/// How much of a line a message shows.
const CHARACTERS_SHOWN: usize = 160;

/// A model file as it was read.
pub struct FileText {
    pub path: PathBuf,
    pub(super) text: String,
}

impl FileText {
    /// Adds the file, line and source text to each fault, unless it is about one of the keys that options gave.
    pub fn locate(&self, error: Error, given: &[String]) -> Error {
        let Error::Model(faults) = error else { return error };
        let outline = Outline::read(&self.text).ok();
        let locate = |fault: Fault| {
            if fault.source.is_some() || fault.keys.first().is_some_and(|key| given.contains(key)) {
                return fault;
            }
            let line = outline.as_ref().and_then(|outline| outline.root.line_of(&fault.keys));
            self.on_line(fault, line)
        };
        Error::Model(faults.into_iter().map(locate).collect())
    }

    pub(super) fn on_line(&self, fault: Fault, line: Option<usize>) -> Fault {
        let text = line.and_then(|line| self.text.lines().nth(line.checked_sub(1)?)).unwrap_or_default();
        let text: String = text.chars().take(CHARACTERS_SHOWN).collect();
        let place = Place { line: line.map(|line| line as u64), ..Place::file(&self.path.display().to_string()) };
        Fault { source: Some(Box::new((place, printable(&text).into_owned()))), ..fault }
    }
}
