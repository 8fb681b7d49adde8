//! Reads a model file.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;

use super::locate::ModelFile;
use super::{FORMAT, List, Recipe, schema, shapes};
use crate::error::{Error, Fault, Place, Result};
use crate::limits;

pub fn is_model_file(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("yaml") || extension.eq_ignore_ascii_case("yml"))
}

impl Recipe {
    /// Reads a model file (`.yaml` or `.yml`). Any other path gives the recipe that fits that table with defaults.
    ///
    /// # Errors
    /// If the model file cannot be read, is not YAML, or has a key or value that the format does not.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let name = path.display().to_string();
        if !is_model_file(path) {
            return Ok(Self { data: List(vec![name]), ..Self::default() });
        }
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(limits::MODEL_FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(Error::io(&name))?;
        if bytes.len() as u64 > limits::MODEL_FILE_BYTES {
            return Err(
                Place::file(&name).error(format!("a model file's limit is {} MiB", limits::MODEL_FILE_BYTES >> 20))
            );
        }
        let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        if is_damaged {
            let line = text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER)).unwrap_or(0);
            return Err(Place::line(&name, line as u64 + 1)
                .error(format!("a byte here is not {} text. Save the file as UTF-8", encoding.name())));
        }
        Self::from_yaml(&text, path)
    }

    /// Reads the text of a model file. `path` names it in messages, and is where its own paths start from.
    ///
    /// # Errors
    /// If the text is not YAML, or has a key or value that the format does not.
    pub fn from_yaml(text: &str, path: impl AsRef<Path>) -> Result<Self> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text).replace("\r\n", "\n").replace('\r', "\n");
        let file = ModelFile { path: path.as_ref().to_owned(), text };
        check_nesting(&file)?;
        let parsed = serde_yaml::from_str::<Self>(&file.text);
        let format = parsed.as_ref().map_or_else(
            |_| serde_yaml::from_str(&file.text).ok().and_then(|Format { format }| format),
            |recipe| recipe.format,
        );
        if let Some(format) = format.filter(|format| !(1..=FORMAT).contains(format)) {
            let message = format!(
                "this file is of format {format}, and this bayesc reads formats up to {FORMAT}. Install a newer bayesc"
            );
            return Err(file.locate(Fault::new(&["format"], message)).into());
        }
        let mut recipe = parsed.map_err(|error| explain(&error, &file))?;
        recipe.context.file = Some(Arc::new(file));
        Ok(recipe)
    }
}

#[derive(Deserialize)]
struct Format {
    format: Option<u32>,
}

/// The parser's time grows with the square of the depth of brackets, so a deep file is refused before it starts.
/// Brackets inside quotes are text.
fn check_nesting(file: &ModelFile) -> Result<()> {
    let mut depth: usize = 0;
    for (index, line) in file.text.lines().enumerate() {
        let (mut bytes, mut is_quoted) = (line.bytes(), false);
        while let Some(byte) = bytes.next() {
            match byte {
                b'\\' if is_quoted => drop(bytes.next()),
                b'"' => is_quoted = !is_quoted,
                b'[' | b'{' if !is_quoted => depth += 1,
                b']' | b'}' | b')' if !is_quoted => depth = depth.saturating_sub(1),
                _ => {}
            }
            if depth > limits::YAML_NESTING {
                let message = format!("brackets are nested deeper than the limit of {}", limits::YAML_NESTING);
                return Err(file.on_line(Fault::new(&[], message), Some(index + 1)).into());
            }
        }
    }
    Ok(())
}

/// Puts the parser's error in our words, with every unknown key of the file.
fn explain(error: &serde_yaml::Error, file: &ModelFile) -> Error {
    let mut faults: Vec<Fault> =
        schema::unknown_keys(&file.text).into_iter().take(20).map(|fault| file.locate(fault)).collect();
    let text = error.to_string();
    let mut line = error.location().map(|location| location.line());
    let mut message = text.split(" at line ").next().unwrap_or_default().to_owned();
    if let Some((parents, key)) = message.split_once("duplicate field `") {
        let path = parents.trim_end_matches(": ").split(['.', '[', ']']).filter(|key| !key.is_empty());
        let key = key.trim_end_matches('`');
        line = file.line_of(&path.chain([key]).map(str::to_owned).collect::<Vec<_>>(), 1).or(line);
        message = shapes::repeated(key);
    } else if text.contains(", while ") || text.contains("not allowed in this context") {
        message = format!(
            "this is not valid YAML: {text}. Indent with spaces, close each bracket, and put quotes around text that holds `:` or starts with a sign"
        );
    }
    if let Some(index) = file.text.lines().position(|line| line.starts_with('\u{a0}') || line.contains(":\u{a0}")) {
        let message = "this line has a no-break space, as text copied from a page can. YAML needs a plain space here";
        faults.push(file.on_line(Fault::new(&[], message), Some(index + 1)));
    }
    if faults.is_empty() || !message.contains("unknown field") {
        let words = [
            ("f64", "a number"),
            ("usize", "a whole number"),
            ("u64", "a whole number"),
            ("a sequence", "a list in brackets"),
            ("unknown variant", "unknown value"),
        ];
        let message = words.iter().fold(message, |message, (theirs, ours)| message.replace(theirs, ours));
        faults.push(file.on_line(Fault::new(&[], crate::text::printable(&message)), line));
    }
    faults.sort_by_key(|fault| fault.source.as_deref().and_then(|(place, _)| place.line));
    Error::Model(faults)
}
