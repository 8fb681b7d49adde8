//! Tells what format some data has, and opens it. A new format is a new arm here.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::ReadOptions;
use super::data::{Content, Data};
use super::frame::Frame;
use super::source::Source;
use super::store::Store;
use crate::error::{Error, Place, Result};

const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";
const PARQUET: &[u8] = b"PAR1";

pub enum Origin {
    /// Delimited text, which is split as it is read.
    Text(Source),
    /// Typed cells in memory.
    Frame(Frame),
}

impl Origin {
    /// Adds to `notes` what was decided that the user might not expect.
    pub fn open(data: &Data, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Self> {
        let name = data.name();
        let refused = |message: String| Place::file(name).error(message);
        let store = match &data.content {
            Content::File(path) => Store::open(path).map_err(Error::io(name))?,
            Content::Bytes(bytes) => Store::Memory(Cursor::new(Arc::clone(bytes))),
            Content::Columns(columns) => return Frame::of_columns(columns).map(Self::Frame).map_err(refused),
        };
        let mut start = Vec::new();
        store.rewound().and_then(|bytes| bytes.take(4).read_to_end(&mut start)).map_err(Error::io(name))?;
        match &start[..] {
            ZIP | OLD_OFFICE => open_workbook(&store, options, notes).map(Self::Frame).map_err(refused),
            PARQUET => Err(refused(
                "this is a Parquet file. Count it in your own engine with `bayesc fit --query`, or save it as CSV"
                    .into(),
            )),
            _ => {
                if options.sheet.is_some() {
                    notes.push("it is no workbook, so `sheet=…` has no effect".to_owned());
                }
                Source::open(name, store, &start, options, notes).map(Self::Text)
            }
        }
    }
}

#[cfg(feature = "workbooks")]
fn open_workbook(store: &Store, options: &ReadOptions, notes: &mut Vec<String>) -> Result<Frame, String> {
    super::workbook::read(store, options.sheet.as_deref(), notes).map(Frame::Sheet)
}

#[cfg(not(feature = "workbooks"))]
fn open_workbook(_: &Store, _: &ReadOptions, _: &mut Vec<String>) -> Result<Frame, String> {
    Err("this is a workbook. Turn on bayesc's `workbooks` feature, or save it as CSV".to_owned())
}
