//! Tells untouched results from those that a person has written in.
//!
//! CSV has no place for a hash, and a file beside it would be litter. So the hash is kept in the fraction of a second
//! of the file's time of change, which any edit replaces. A copy loses it, and so counts as someone's own.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use xxhash_rust::xxh3::Xxh3;

/// Windows keeps times to 100 nanoseconds, so a second has this many.
const TICKS: u64 = 10_000_000;

pub fn hash_of(path: &Path) -> io::Result<u64> {
    let (mut file, mut hash, mut buffer) = (File::open(path)?, Xxh3::new(), vec![0; 1 << 17]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hash.digest()),
            length => hash.update(&buffer[..length]),
        }
    }
}

fn nanoseconds(hash: u64) -> u32 {
    (1 + hash % (TICKS - 1)) as u32 * 100
}

fn changed_at(file: &File) -> io::Result<Duration> {
    file.metadata()?.modified()?.duration_since(UNIX_EPOCH).map_err(io::Error::other)
}

/// Moves the file's time back by less than a second.
pub fn stamp(file: &File, hash: u64) -> io::Result<()> {
    let now = changed_at(file)?;
    let stamped = Duration::new(now.as_secs(), nanoseconds(hash));
    file.set_modified(UNIX_EPOCH + if stamped > now { stamped - Duration::from_secs(1) } else { stamped })
}

/// `hash` is that of the file as it is now.
pub fn is_stamped(path: &Path, hash: u64) -> bool {
    File::open(path).and_then(|file| changed_at(&file)).is_ok_and(|time| time.subsec_nanos() == nanoseconds(hash))
}
