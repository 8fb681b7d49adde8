//! A table whose typed cells are all in memory.

use std::sync::Arc;

use super::block::{Block, BlockColumn, Value};
use super::data::Values;
use crate::text::quoted;

pub enum Frame {
    Columns(Arc<[(String, Values)]>),
    #[cfg(feature = "workbooks")]
    Sheet(Box<super::workbook::Sheet>),
}

impl Frame {
    pub fn of_columns(columns: &Arc<[(String, Values)]>) -> Result<Self, String> {
        let (first, values) = columns.first().ok_or("there are no columns")?;
        if let Some((name, other)) = columns.iter().find(|(_, other)| other.len() != values.len()) {
            let (name, first) = (quoted(name), quoted(first));
            return Err(format!("column {name} has {} values, and {first} has {}", other.len(), values.len()));
        }
        Ok(Self::Columns(Arc::clone(columns)))
    }

    /// The names of the columns, unless they are to be found among the rows.
    pub fn names(&self) -> Option<Vec<String>> {
        match self {
            Self::Columns(columns) => Some(columns.iter().map(|(name, _)| name.clone()).collect()),
            #[cfg(feature = "workbooks")]
            Self::Sheet(_) => None,
        }
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Columns(columns) => columns[0].1.len(),
            #[cfg(feature = "workbooks")]
            Self::Sheet(sheet) => sheet.len(),
        }
    }

    pub fn width(&self) -> usize {
        match self {
            Self::Columns(columns) => columns.len(),
            #[cfg(feature = "workbooks")]
            Self::Sheet(sheet) => sheet.width(),
        }
    }

    pub fn line(&self, row: usize) -> u64 {
        match self {
            Self::Columns(_) => row as u64 + 1,
            #[cfg(feature = "workbooks")]
            Self::Sheet(sheet) => sheet.line(row),
        }
    }

    /// A row's cells as text.
    pub fn cells(&self, row: usize) -> Vec<String> {
        let block = self.block(&[row], 0..self.width());
        block.columns.iter().map(|column| column.texts().cell(0).to_owned()).collect()
    }

    pub fn block(&self, rows: &[usize], columns: impl Iterator<Item = usize>) -> Block {
        let column = |column: usize| match self {
            Self::Columns(columns) => match &columns[column].1 {
                Values::Numbers(numbers) => BlockColumn::of(rows.iter().map(|&row| Value::Number(numbers[row]))),
                Values::Text(cells) => {
                    BlockColumn::of(rows.iter().map(|&row| Value::Text(cells[row].as_deref().unwrap_or_default())))
                }
            },
            #[cfg(feature = "workbooks")]
            Self::Sheet(sheet) => BlockColumn::of(rows.iter().map(|&row| sheet.value(row, column))),
        };
        Block { columns: columns.map(column).collect(), lines: rows.iter().map(|&row| self.line(row)).collect() }
    }
}
