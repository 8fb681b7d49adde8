//! A file that takes its name only when it is finished.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempPath;

use super::interrupt;

pub struct Draft {
    pub file: File,
    /// None for a device or a pipe, which is written to directly.
    temporary: Option<TempPath>,
}

impl Draft {
    /// `path` must be real.
    pub fn new(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { file: File::options().write(true).open(path)?, temporary: None });
        }
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut unfinished = interrupt::unfinished();
        let draft = tempfile::Builder::new().prefix(".bayesc-").make_in(folder, |name| File::create_new(name))?;
        unfinished.push(draft.path().to_owned());
        let (file, temporary) = draft.into_parts();
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        Ok(Self { file, temporary: Some(temporary) })
    }

    /// Where it is for now, unless it is a device or a pipe.
    pub fn temporary(&self) -> Option<&Path> {
        self.temporary.as_deref()
    }

    pub fn finish(self, path: &Path) -> io::Result<()> {
        drop(self.file);
        self.temporary.map_or(Ok(()), |temporary| temporary.persist(path).map_err(|error| error.error))
    }
}
