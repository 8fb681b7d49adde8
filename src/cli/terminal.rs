//! Standard output, standard error and the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::flags::with_flags;
use crate::error::{Error, Result};
use crate::table::Progress;
use crate::text::printable;

pub const STANDARD_OUTPUT: &str = "standard output";
/// A run that ends sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(400);

static BAR: LazyLock<ProgressBar> = LazyLock::new(|| {
    let style = ProgressStyle::with_template("reading {wide_bar} {bytes}/{total_bytes}, {eta} left");
    ProgressBar::hidden().with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
});

/// Feeds a bar on standard error, if that is a terminal.
pub fn progress() -> Option<Progress> {
    let start = Instant::now();
    let report = move |read: u64, size: u64| {
        if read >= size {
            return clear_progress();
        }
        if BAR.is_hidden() && start.elapsed() > PATIENCE {
            BAR.reset();
            BAR.set_draw_target(ProgressDrawTarget::stderr_with_hz(10));
        }
        BAR.set_length(size);
        BAR.set_position(read);
    };
    io::stderr().is_terminal().then(|| Arc::new(report) as Progress)
}

pub fn clear_progress() {
    if !BAR.is_hidden() {
        BAR.finish_and_clear();
        BAR.set_draw_target(ProgressDrawTarget::hidden());
    }
}

/// Lines for the user, on standard error. Nothing in them can drive the terminal.
pub fn say(message: impl Display) {
    clear_progress();
    let _ = writeln!(io::stderr(), "{}", harmless(with_flags(&message.to_string()).trim_end()));
}

fn harmless(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

pub fn print(result: impl Display) -> Result<()> {
    let mut out = standard_output();
    out.write_all(result.to_string().as_bytes()).and_then(|()| out.flush()).map_err(Error::io(STANDARD_OUTPUT))
}

/// Files and pipes get results exactly. A terminal gets them with control characters spelt out.
pub fn standard_output() -> Box<dyn Write + Send> {
    if io::stdout().is_terminal() { Box::new(Screen) } else { Box::new(io::stdout()) }
}

/// Must be given whole characters.
struct Screen;

impl Write for Screen {
    fn write(&mut self, text: &[u8]) -> io::Result<usize> {
        clear_progress();
        io::stdout().write_all(harmless(&String::from_utf8_lossy(text)).as_bytes()).map(|()| text.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}
