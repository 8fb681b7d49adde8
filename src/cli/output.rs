//! Writes files whole or not at all, and never over a person's work.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once};

use tempfile::TempPath;

use super::terminal;
use crate::error::{Error, Result};
use crate::table::lock;
use crate::text::seal;

/// The temporary files to remove if the run is interrupted.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// What a command may replace.
pub struct Guard {
    pub inputs: Vec<PathBuf>,
    pub force: bool,
}

impl Guard {
    /// `is_ours` says whether the file that is there now is bayesc's own work, untouched.
    pub fn check(&self, path: &Path, is_ours: impl FnOnce() -> io::Result<bool>) -> Result<()> {
        let refuse =
            |message: &str| Err(Error::Protected { path: path.display().to_string(), message: message.to_owned() });
        let Ok(existing) = fs::metadata(path) else { return Ok(()) };
        if existing.is_dir() {
            return refuse("this is a folder; give a file's name");
        }
        let real = |path: &Path| {
            fs::canonicalize(if crate::table::is_standard_input(path) { Path::new("/dev/stdin") } else { path }).ok()
        };
        if existing.is_file() && self.inputs.iter().any(|input| real(input) == real(path)) {
            return refuse("this is an input of the command, and is never overwritten. Write to another name");
        }
        if self.force || !existing.is_file() || existing.len() == 0 || is_ours().map_err(Error::io(path.display()))? {
            return Ok(());
        }
        refuse("this file was not written by bayesc, or has been edited since. Move it, or replace it with --force")
    }

    /// Writes all the files or, if one cannot be written, none. Says for each whether it changed.
    pub fn write_all(&self, files: &[(PathBuf, String)]) -> Result<Vec<bool>> {
        let mut is_new = Vec::new();
        for (path, text) in files {
            let existing = if path.is_file() { fs::read(path).map_err(Error::io(path.display()))? } else { Vec::new() };
            is_new.push(existing != text.as_bytes());
            self.check(path, || {
                Ok(existing == text.as_bytes() || std::str::from_utf8(&existing).is_ok_and(seal::is_intact))
            })?;
        }
        let changed = files.iter().zip(&is_new).filter(|(_, is_new)| **is_new).map(|((path, text), _)| {
            let mut draft = Draft::new(path)?;
            draft.file.write_all(text.as_bytes()).map_err(Error::io(path.display())).map(|()| draft)
        });
        changed.collect::<Result<Vec<Draft>>>()?.into_iter().try_for_each(Draft::finish)?;
        Ok(is_new)
    }

    /// Writes one result to a file or, with no path, to standard output.
    pub fn write_or_print(&self, path: Option<&Path>, text: String) -> Result<()> {
        let Some(path) = path.filter(|path| !crate::table::is_standard_input(path)) else {
            return terminal::print(text);
        };
        self.write_all(&[(path.to_owned(), text)])?;
        terminal::say(format_args!("wrote {}", path.display()));
        Ok(())
    }
}

/// A file that takes its name only when it is finished.
pub struct Draft {
    pub file: File,
    /// None for a device or a pipe, which is written to directly.
    temporary: Option<TempPath>,
    path: PathBuf,
}

impl Draft {
    pub fn new(path: &Path) -> Result<Self> {
        Self::open(path).map_err(Error::io(path.display()))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, temporary: None, path: path.to_owned() });
        }
        // Through a link, the file that it leads to is the one replaced.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        clean_up_on_interrupt();
        let mut unfinished = lock(&UNFINISHED);
        let draft = tempfile::Builder::new().prefix(".bayesc-").make_in(folder, |name| File::create_new(name))?;
        unfinished.push(draft.path().to_owned());
        let (file, temporary) = draft.into_parts();
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(Self { file, temporary: Some(temporary), path })
    }

    pub fn finish(self) -> Result<()> {
        drop(self.file);
        self.temporary.map_or(Ok(()), |temporary| {
            temporary.persist(&self.path).map_err(|error| Error::io(self.path.display())(error.error))
        })
    }
}

fn clean_up_on_interrupt() {
    const INTERRUPTED: i32 = 130;
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        // Without a handler an interrupt leaves a hidden temporary file, and still no partial output.
        let _ = ctrlc::set_handler(|| {
            let unfinished = lock(&UNFINISHED);
            unfinished.iter().for_each(|path| drop(fs::remove_file(path)));
            terminal::clear_progress();
            std::process::exit(INTERRUPTED);
        });
    });
}

/// A path as a model file at `file` must spell it, since its paths start from its own folder.
pub fn as_seen_from(file: Option<&Path>, path: &Path) -> String {
    let absolute = |path: &Path| fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_default();
    let Some(folder) = file.and_then(Path::parent).filter(|folder| *folder != Path::new("") && path.is_relative())
    else {
        return path.display().to_string();
    };
    let (folder, path) = (absolute(folder), absolute(path));
    let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| "..".into());
    let parts: Vec<_> =
        up.chain(path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy())).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}
