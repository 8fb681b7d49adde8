//! Where a path really leads.

use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that writing to `path` would reach once its missing folders were made, with no link or `..` left in it.
/// The guard and the write both use this, so they cannot be about different files.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    // The links that name a pipe or a terminal lead to no path.
    if fs::metadata(path).is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Ok(path.to_owned());
    }
    let mut real = PathBuf::new();
    follow(&mut real, &std::env::current_dir()?.join(path), &mut 0)?;
    // This settles letter case too, where the file system ignores it.
    Ok(fs::canonicalize(&real).unwrap_or(real))
}

fn follow(real: &mut PathBuf, path: &Path, links: &mut usize) -> io::Result<()> {
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(real.pop()),
            Component::Prefix(_) | Component::RootDir => real.push(part),
            Component::Normal(name) => match fs::read_link(real.join(name)) {
                Ok(_) if *links == MOST_LINKS => return Err(io::Error::other("its links go round in a circle")),
                Ok(target) => {
                    *links += 1;
                    follow(real, &target, links)?;
                }
                Err(_) => real.push(name),
            },
        }
    }
    Ok(())
}

/// A path as a model file at `file` must spell it, since its paths start from its own folder.
pub fn as_seen_from(file: Option<&Path>, path: &Path) -> String {
    let folder = file.and_then(Path::parent).filter(|folder| *folder != Path::new("") && path.is_relative());
    let Some((Ok(folder), Ok(path))) = folder.map(|folder| (real_path(folder), real_path(path))) else {
        return path.display().to_string();
    };
    let shared = folder.components().zip(path.components()).take_while(|(a, b)| a == b).count();
    let up = folder.components().skip(shared).map(|_| "..".into());
    let parts: Vec<_> =
        up.chain(path.components().skip(shared).map(|part| part.as_os_str().to_string_lossy())).collect();
    if parts.is_empty() { ".".to_owned() } else { parts.join("/") }
}
