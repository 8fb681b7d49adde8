//! Removes temporary files when a run is interrupted.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once};

use crate::cli::terminal;
use crate::table::lock;

const INTERRUPTED: i32 = 130;

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The files to remove. While this is held, an interrupt waits.
pub fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    static ONCE: Once = Once::new();
    // Without a handler an interrupt leaves a hidden temporary file, and still no partial output.
    ONCE.call_once(|| drop(listen()));
    lock(&UNFINISHED)
}

fn stop() {
    let unfinished = lock(&UNFINISHED);
    for path in unfinished.iter() {
        let _ = std::fs::remove_file(path);
    }
    terminal::clear_progress();
    std::process::exit(INTERRUPTED);
}

/// A signal that the caller set to be ignored, as `nohup` does, stays ignored.
#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let bit = |signal: i32| 1u64 << (signal - 1);
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Where the system does not say, a hang-up is left as it is.
    let ignored = mask.unwrap_or(bit(SIGHUP));
    let heeded = [SIGHUP, SIGINT, SIGTERM].into_iter().filter(|&signal| ignored & bit(signal) == 0);
    let mut signals = signal_hook::iterator::Signals::new(heeded)?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(|_| stop())).map(drop)
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    ctrlc::set_handler(stop)
}
