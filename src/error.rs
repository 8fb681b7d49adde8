//! The library's errors. Each message names its place and, where there is one, the remedy.

use std::fmt;

use crate::text::quoted;

/// The result of anything in this library that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a model could not be read, fitted or rendered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A file could not be read or written.
    #[error("{path}: {source}")]
    Io {
        /// The file, as the user named it.
        path: String,
        /// What the system said.
        source: std::io::Error,
    },
    /// A table is malformed, ambiguous or past a limit.
    #[error("{place}: {message}")]
    Table {
        /// Where the trouble is.
        place: Place,
        /// The cause and the remedy.
        message: String,
    },
    /// A model file or an option states something that cannot be right.
    #[error("{}", .0.iter().map(Fault::to_string).collect::<Vec<_>>().join("\n"))]
    Model(Vec<Fault>),
    /// A target is missing, or one of its templates failed.
    #[error("{0}")]
    Template(String),
    /// A file was not written, to protect what is there.
    #[error("{path}: {message}")]
    Protected {
        /// The file that was left alone.
        path: String,
        /// The cause and the remedy.
        message: String,
    },
}

impl Error {
    /// For `map_err`: names the file that an I/O error is about.
    pub(crate) fn io(path: impl fmt::Display) -> impl FnOnce(std::io::Error) -> Self {
        move |source| Self::Io { path: path.to_string(), source }
    }

    /// One fault at the given keys of the model file.
    pub(crate) fn at(keys: &[&str], message: impl Into<String>) -> Self {
        Self::Model(vec![Fault::new(keys, message)])
    }
}

/// A place in a table.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// The file, as the user named it.
    pub file: String,
    /// The line, or a workbook's row, counted from 1.
    pub line: Option<u64>,
    /// The column's name.
    pub column: Option<String>,
}

impl Place {
    pub(crate) fn file(file: &str) -> Self {
        Self { file: file.to_owned(), line: None, column: None }
    }

    pub(crate) fn line(file: &str, line: u64) -> Self {
        Self { line: Some(line), ..Self::file(file) }
    }

    pub(crate) fn column(self, name: &str) -> Self {
        Self { column: Some(name.to_owned()), ..self }
    }

    pub(crate) fn error(self, message: impl Into<String>) -> Error {
        Error::Table { place: self, message: message.into() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.file)?;
        if let Some(line) = self.line {
            write!(out, ", line {line}")?;
        }
        if let Some(column) = &self.column {
            write!(out, ", column {}", quoted(column))?;
        }
        Ok(())
    }
}

/// One thing that is wrong in a model file or an option.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fault {
    /// The keys and list positions that lead to it.
    pub keys: Vec<String>,
    /// The cause and the remedy.
    pub message: String,
    /// Its place, with the text of that line, when it stands in a file.
    pub source: Option<Box<(Place, String)>>,
}

impl Fault {
    pub(crate) fn new(keys: &[&str], message: impl Into<String>) -> Self {
        let keys = keys.iter().map(|&key| key.to_owned()).collect();
        Self { keys, message: message.into(), source: None }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source.as_deref() {
            Some((place @ Place { line: Some(line), .. }, text)) => {
                write!(out, "{place}: {}\n{line:>5} | {text}", self.message)
            }
            Some((place, _)) => write!(out, "{place}: {}", self.message),
            None => out.write_str(&self.message),
        }
    }
}

/// Gathers faults, so that they are reported all at once.
#[derive(Default)]
pub(crate) struct Faults(Vec<Fault>);

impl Faults {
    const MOST_REPORTED: usize = 20;

    pub fn add(&mut self, keys: &[&str], message: impl Into<String>) {
        self.keep::<()>(Err(Fault::new(keys, message)));
    }

    /// Notes a failure and carries on.
    pub fn keep<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        let has_room = self.0.len() < Self::MOST_REPORTED;
        result.map_err(|fault| self.0.extend(has_room.then_some(fault))).ok()
    }

    /// Fails if anything was noted.
    pub fn check(&mut self) -> Result<()> {
        if self.0.is_empty() { Ok(()) } else { Err(Error::Model(std::mem::take(&mut self.0))) }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Model(vec![fault])
    }
}
