//! Consecutive rows as typed columns: what every source gives, other than delimited text.

use std::cell::OnceCell;

use super::chunk::PADDING;
use super::rows::{Cells, Texts};
use super::split::Span;
use crate::text::{format_number, trim};

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// NaN is unknown.
    Number(f64),
    Text(&'a str),
}

pub struct Block {
    pub columns: Vec<BlockColumn>,
    /// The line of each row.
    pub lines: Vec<u64>,
}

pub enum BlockColumn {
    Text(TextColumn),
    /// Numbers are spelled only for a reader that asks for their text.
    Numbers(Vec<f64>, OnceCell<TextColumn>),
}

impl BlockColumn {
    /// Numbers, if that is what all the values are.
    pub fn of<'a>(values: impl Iterator<Item = Value<'a>> + Clone) -> Self {
        let number = |value: Value| match value {
            Value::Number(number) if !number.is_infinite() => Some(number),
            _ => None,
        };
        match values.clone().map(number).collect() {
            Some(numbers) => Self::Numbers(numbers, OnceCell::new()),
            None => Self::Text(TextColumn::of(values)),
        }
    }

    pub fn cells(&self) -> Cells<'_> {
        match self {
            Self::Text(_) => Cells::Text(self.texts()),
            Self::Numbers(numbers, _) => Cells::Numbers(numbers),
        }
    }

    pub fn texts(&self) -> Texts<'_> {
        let column = match self {
            Self::Text(column) => column,
            Self::Numbers(numbers, spelled) => {
                spelled.get_or_init(|| TextColumn::of(numbers.iter().copied().map(Value::Number)))
            }
        };
        Texts { text: &column.text, spans: &column.spans, width: 1, column: 0 }
    }

    pub fn is_blank(&self, row: usize) -> bool {
        match self.cells() {
            Cells::Text(texts) => trim(texts.cell(row)).is_empty(),
            Cells::Numbers(numbers) => numbers[row].is_nan(),
        }
    }
}

pub struct TextColumn {
    text: String,
    spans: Vec<Span>,
}

impl TextColumn {
    fn of<'a>(values: impl Iterator<Item = Value<'a>>) -> Self {
        let (mut text, mut spans) = (String::new(), Vec::with_capacity(values.size_hint().0));
        for value in values {
            let start = text.len();
            match value {
                Value::Number(number) if number.is_nan() => {}
                Value::Number(number) => text.push_str(&format_number(number)),
                Value::Text(cell) => text.push_str(cell),
            }
            spans.push(Span::new(start, text.len()));
        }
        text.extend(['\0'; PADDING]);
        Self { text, spans }
    }
}
