//! One pass over a table, on every core, with results gathered in the order of the file.

use std::ops::Range;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::chunk::{Chunk, Chunks, chunk_bytes};
use super::fingerprint::Fingerprint;
use super::frame::Frame;
use super::origin::Origin;
use super::rows::{self, Body, Line, Rows};
use super::source::Source;
use super::{Table, suspect};
use crate::error::{Error, Result};
use crate::parallel;

/// Cells per unit of work in a frame: about as many as a chunk of text has.
const BLOCK_CELLS: usize = 1 << 16;
/// A block is worked on a column at a time, so it needs some rows however wide it is.
const FEWEST_BLOCK_ROWS: usize = 64;
/// How much of a skipped line is shown.
const SHOWN_CHARACTERS: usize = 70;

impl Table {
    /// Hands each chunk of rows to `work`, with the state of the thread that took it. Then calls `gather` on that
    /// state, one chunk at a time in the order of the file. Gives back the threads' states, or the first error.
    pub fn scan<State: Send>(
        &self,
        start: impl Fn() -> State + Sync,
        work: impl Fn(&mut State, &Rows) -> Result<()> + Sync,
        gather: impl FnMut(&mut State) -> Result<()> + Send,
    ) -> Result<Vec<State>> {
        let feed = Mutex::new(Feed { table: self, part: 0, chunks: None, next_row: 0, taken: 0 });
        let is_first = self.fingerprints.get().is_none();
        let fingerprints: Vec<Fingerprint> = self.parts.iter().map(|_| Fingerprint::default()).collect();
        let turns = Turns {
            queue: Mutex::new(Queue { next: 0, gather, error: None, has_stopped: false }),
            changed: Condvar::new(),
        };
        let run = || {
            let _on_panic = StopOnPanic(&turns);
            let (mut state, mut chunk) = (start(), Chunk::default());
            loop {
                let Some((turn, piece)) = lock(&feed).next(&mut chunk) else { break };
                let worked = piece.and_then(|piece| {
                    self.with_rows(&piece, &mut chunk, |rows| {
                        if is_first {
                            fingerprints[piece.part].add(rows, &self.parts[0].head);
                        }
                        work(&mut state, rows)
                    })
                });
                if !turns.take(turn, |gather| worked.and_then(|()| gather(&mut state))) {
                    break;
                }
            }
            state
        };
        let states = parallel::on_threads(self.threads(), run);
        if let Some(error) = lock(&turns.queue).error.take() {
            return Err(error);
        }
        self.fingerprints.get_or_init(|| fingerprints);
        Ok(states)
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

    fn with_rows(&self, piece: &Piece, chunk: &mut Chunk, work: impl FnOnce(&Rows) -> Result<()>) -> Result<()> {
        let part = &self.parts[piece.part];
        let block;
        let body = match &part.origin {
            Origin::Text(source) => self.records(piece.part, source, chunk)?,
            Origin::Frame(frame) => {
                block = frame.block(&self.kept_rows(piece, frame), part.order.iter().copied());
                Body::Block(&block)
            }
        };
        let rows = Rows { part: piece.part as u32, body };
        if piece.is_last {
            suspect::last_rows(&rows, &part.head.sample, &part.name, &self.options)?;
        }
        work(&rows)
    }

    fn records<'c>(&self, index: usize, source: &Source, chunk: &'c mut Chunk) -> Result<Body<'c>> {
        let (part, first_line) = (&self.parts[index], chunk.first_line);
        let (text, split) = chunk.split(source, part.head.delimiter)?;
        for record in split.records.iter().filter(|_| !self.options.skip_lines.is_empty()) {
            let line = first_line + u64::from(record.line);
            if self.options.skip_lines.contains(&line) {
                self.note_skipped(index, line, &text[record.raw.range()]);
            }
        }
        let is_untouched = rows::conform(split, text, part, first_line, &self.options.skip_lines)?;
        let is_plain_csv = is_untouched && part.head.delimiter == b',';
        Ok(Body::Records { text, split, width: part.order.len(), first_line, is_plain_csv })
    }

    fn kept_rows(&self, piece: &Piece, frame: &Frame) -> Vec<usize> {
        let (skipped, kept): (Vec<usize>, _) =
            piece.rows.clone().partition(|&row| self.options.skip_lines.contains(&frame.line(row)));
        for row in skipped {
            self.note_skipped(piece.part, frame.line(row), &frame.cells(row).join(","));
        }
        kept
    }

    fn note_skipped(&self, part: usize, number: u64, text: &str) {
        lock(&self.skipped).insert(Line { part: part as u32, number }, text.chars().take(SHOWN_CHARACTERS).collect());
    }
}

/// A unit of work: a chunk of one file's text, or some rows of a frame.
struct Piece {
    part: usize,
    rows: Range<usize>,
    is_last: bool,
}

/// The pieces of all a table's files, numbered.
struct Feed<'a> {
    table: &'a Table,
    part: usize,
    chunks: Option<Chunks<'a>>,
    next_row: usize,
    taken: usize,
}

impl Feed<'_> {
    /// Gives the next piece with its number. If it is text, that is put in the chunk.
    fn next(&mut self, chunk: &mut Chunk) -> Option<(usize, Result<Piece>)> {
        if self.part >= self.table.parts.len() {
            return None;
        }
        let piece = self.take(chunk);
        match &piece {
            Ok(piece) if piece.is_last => (self.part, self.chunks, self.next_row) = (self.part + 1, None, 0),
            Ok(_) => {}
            Err(_) => self.part = usize::MAX,
        }
        self.taken += 1;
        Some((self.taken - 1, piece))
    }

    fn take(&mut self, chunk: &mut Chunk) -> Result<Piece> {
        let (part, options) = (&self.table.parts[self.part], &self.table.options);
        let (head, width) = (&part.head, part.order.len());
        let (rows, is_last, (done, size)) = match &part.origin {
            Origin::Text(source) => {
                let size = options.chunk_bytes.unwrap_or_else(|| chunk_bytes(width));
                let chunks = match &mut self.chunks {
                    Some(chunks) => chunks,
                    unopened => {
                        unopened.insert(Chunks::new(source, head.delimiter, head.body_offset, head.body_line, size)?)
                    }
                };
                chunks.next(chunk)?;
                (0..0, chunk.is_last, options.progress.as_ref().map_or((0, 0), |_| source.progress()))
            }
            Origin::Frame(frame) => {
                let start = self.next_row.max(head.body_offset);
                let end = frame.len().min(start + (BLOCK_CELLS / width).max(FEWEST_BLOCK_ROWS));
                self.next_row = end;
                (start..end, end == frame.len(), (end as u64, frame.len() as u64))
            }
        };
        if let Some(report) = &options.progress {
            report(done, size);
        }
        Ok(Piece { part: self.part, rows, is_last })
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
