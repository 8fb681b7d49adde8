//! One pass over a table, on every core, with results gathered in the order of the file.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::chunk::{Chunk, Chunks, chunk_bytes};
use super::rows::{self, Line, Rows};
use super::{Table, suspect};
use crate::error::{Error, Result};
use crate::parallel;

impl Table {
    /// Hands each chunk of rows to `work`, with the state of the thread that took it. Then calls `gather` on that
    /// state, one chunk at a time in the order of the file. Gives back the threads' states, or the first error.
    pub fn scan<State: Send>(
        &self,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Rows) -> Result<()> + Sync,
        gather: impl FnMut(&mut State) -> Result<()> + Send,
    ) -> Result<Vec<State>> {
        let feed = Mutex::new(Feed { table: self, part: 0, chunks: None, taken: 0 });
        let turns = Turns {
            queue: Mutex::new(Queue { next: 0, gather, error: None, has_stopped: false }),
            changed: Condvar::new(),
        };
        let run = || {
            let _on_panic = StopOnPanic(&turns);
            let (mut state, mut chunk) = (start(), Chunk::default());
            loop {
                let Some((turn, part)) = lock(&feed).next(&mut chunk) else { break };
                let worked = part.and_then(|part| self.with_rows(part, &mut chunk, |rows| work(&mut state, rows)));
                if !turns.take(turn, |gather| worked.and_then(|()| gather(&mut state))) {
                    break;
                }
            }
            state
        };
        let states = parallel::on_threads(self.threads(), run);
        lock(&turns.queue).error.take().map_or(Ok(states), Err)
    }

    /// Every row that is not blank, for tables that are small by nature.
    pub fn all_rows(&self) -> Result<Vec<(Line, Vec<String>)>> {
        let mut all = Vec::new();
        let copy = |latest: &mut Vec<_>, rows: &Rows| {
            let filled = (0..rows.len()).filter(|&row| !rows.is_blank(row));
            latest.extend(filled.map(|row| (rows.line(row), rows.cells(row).map(str::to_owned).collect())));
            Ok(())
        };
        self.scan(Vec::new, copy, |latest| {
            all.append(latest);
            Ok(())
        })?;
        Ok(all)
    }

    fn threads(&self) -> usize {
        if self.options.chunk_bytes.is_none() && self.parts.iter().all(|part| part.head.is_whole_file) {
            return 1;
        }
        parallel::thread_count(self.options.threads)
    }

    fn with_rows(&self, index: usize, chunk: &mut Chunk, work: impl FnOnce(&Rows) -> Result<()>) -> Result<()> {
        let (part, first_line, is_last) = (&self.parts[index], chunk.first_line, chunk.is_last);
        let (text, split) = chunk.split(&part.source, part.head.delimiter)?;
        for record in split.records.iter().filter(|_| !self.options.skip_lines.is_empty()) {
            let line = Line { part: index as u32, number: first_line + u64::from(record.line) };
            if self.options.skip_lines.contains(&line.number) {
                lock(&self.skipped).insert(line, text[record.raw.range()].chars().take(70).collect());
            }
        }
        let is_untouched = rows::conform(split, text, part, first_line, &self.options.skip_lines)?;
        let rows = Rows {
            text,
            split,
            width: part.order.len(),
            first_line: Line { part: index as u32, number: first_line },
            is_plain_csv: is_untouched && part.head.delimiter == b',',
        };
        if is_last {
            suspect::last_rows(&rows, &part.head.sample, &part.source.name, &self.options)?;
        }
        work(&rows)
    }
}

/// The chunks of all a table's files, numbered.
struct Feed<'a> {
    table: &'a Table,
    part: usize,
    chunks: Option<Chunks<'a>>,
    taken: usize,
}

impl Feed<'_> {
    /// Fills the chunk, and gives its number and its file.
    fn next(&mut self, chunk: &mut Chunk) -> Option<(usize, Result<usize>)> {
        let part = self.fill(chunk).inspect_err(|_| self.part = usize::MAX).transpose()?;
        self.taken += 1;
        Some((self.taken - 1, part))
    }

    fn fill(&mut self, chunk: &mut Chunk) -> Result<Option<usize>> {
        let options = &self.table.options;
        while let Some(part) = self.table.parts.get(self.part) {
            let (head, size) = (&part.head, options.chunk_bytes.unwrap_or_else(|| chunk_bytes(part.order.len())));
            let chunks = match &mut self.chunks {
                Some(chunks) => chunks,
                unopened => {
                    unopened.insert(Chunks::new(&part.source, head.delimiter, head.body_offset, head.body_line, size)?)
                }
            };
            if chunks.next(chunk)? {
                if let Some(report) = &options.progress {
                    let (read, size) = part.source.progress();
                    report(read, size);
                }
                return Ok(Some(self.part));
            }
            (self.part, self.chunks) = (self.part + 1, None);
        }
        Ok(None)
    }
}

struct Turns<Gather> {
    queue: Mutex<Queue<Gather>>,
    changed: Condvar,
}

struct Queue<Gather> {
    next: usize,
    gather: Gather,
    error: Option<Error>,
    has_stopped: bool,
}

impl<Gather> Turns<Gather> {
    /// Waits until all earlier chunks are gathered, then acts. Says whether the scan goes on.
    fn take(&self, turn: usize, act: impl FnOnce(&mut Gather) -> Result<()>) -> bool {
        let waiting = self.changed.wait_while(lock(&self.queue), |queue| queue.next != turn && !queue.has_stopped);
        let mut queue = waiting.unwrap_or_else(PoisonError::into_inner);
        if !queue.has_stopped {
            queue.error = act(&mut queue.gather).err();
            queue.has_stopped = queue.error.is_some();
            queue.next += 1;
            self.changed.notify_all();
        }
        !queue.has_stopped
    }
}

/// Keeps the other threads from waiting for a turn that will never be taken.
struct StopOnPanic<'a, Gather>(&'a Turns<Gather>);

impl<Gather> Drop for StopOnPanic<'_, Gather> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.queue).has_stopped = true;
            self.0.changed.notify_all();
        }
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
