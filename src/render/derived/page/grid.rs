//! A table as the page prints it.

use foldhash::HashMap;
use serde::Serialize;

use super::names::Names;
use super::phrase::Phrase;

/// As many as fit across a sheet of paper.
const MOST_COLUMNS: usize = 6;

#[derive(Serialize)]
pub struct Grid {
    pub title: Phrase,
    /// Headings for the cells, if they need any.
    pub columns: Vec<Phrase>,
    pub rows: Vec<Row>,
    pub notes: Vec<Phrase>,
}

#[derive(Serialize)]
pub struct Row {
    pub label: Phrase,
    pub cells: Vec<Phrase>,
}

impl Row {
    pub fn new(label: Phrase, cells: impl IntoIterator<Item = Phrase>) -> Self {
        Self { label, cells: cells.into_iter().collect() }
    }
}

impl Grid {
    pub fn new(title: Phrase, columns: Vec<Phrase>, rows: Vec<Row>) -> Self {
        Self { title, columns, rows, notes: Vec::new() }
    }

    /// Each row has a cell for each outcome.
    pub fn by_outcome(title: Phrase, names: &Names, rows: Vec<Row>) -> Self {
        Self::new(title, names.outcomes.iter().map(Phrase::text).collect(), rows)
    }

    fn turned(self) -> Self {
        let row = |(column, label)| Row::new(label, self.rows.iter().map(|row| Phrase::clone(&row.cells[column])));
        let rows = self.columns.into_iter().enumerate().map(row).collect();
        Self { columns: self.rows.into_iter().map(|row| row.label).collect(), rows, ..self }
    }

    /// A wide table is turned if that makes it narrower, and then split. Its notes follow the last part.
    fn into_parts(self) -> Vec<Self> {
        if self.columns.len() <= MOST_COLUMNS {
            return vec![self];
        }
        let whole = if self.rows.len() < self.columns.len() { self.turned() } else { self };
        let mut parts = Vec::new();
        for start in (0..whole.columns.len()).step_by(MOST_COLUMNS) {
            let end = whole.columns.len().min(start + MOST_COLUMNS);
            let rows = whole.rows.iter().map(|row| Row::new(row.label.clone(), row.cells[start..end].to_vec()));
            parts.push(Self::new(whole.title.clone(), whole.columns[start..end].to_vec(), rows.collect()));
        }
        if let Some(last) = parts.last_mut() {
            last.notes = whole.notes;
        }
        parts
    }
}

/// Makes each table fit across paper, and numbers those that share a title.
pub fn laid_out(grids: impl IntoIterator<Item = Grid>) -> Vec<Grid> {
    let mut grids: Vec<Grid> = grids.into_iter().flat_map(Grid::into_parts).collect();
    let mut namesakes: HashMap<Phrase, Vec<usize>> = HashMap::default();
    for (index, grid) in grids.iter().enumerate() {
        namesakes.entry(grid.title.clone()).or_default().push(index);
    }
    for (title, indexes) in namesakes.into_iter().filter(|(_, indexes)| indexes.len() > 1) {
        let total = Phrase::exact(indexes.len() as f64);
        for (count, index) in (1..).zip(indexes) {
            let values = [("name", title.clone()), ("count", Phrase::exact(count.into())), ("total", total.clone())];
            grids[index].title = Phrase::words("nth_table", values);
        }
    }
    grids
}
