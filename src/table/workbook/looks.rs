//! What a sheet shows besides its values. The `calamine` crate gives little of it, so each format has a reader here.

use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::rc::Rc;

use calamine::Dimensions;
use foldhash::HashMap;
use quick_xml::events::{BytesStart, Event};

use super::format::Format;
use super::{Archive, Failure};

/// A row and a column, from 0.
pub type Position = (u32, u32);

#[derive(Default)]
pub struct Looks {
    /// For the cells whose format is not plain, unless it comes with their value.
    pub formats: HashMap<Position, Rc<Format>>,
    pub merged: Vec<Dimensions>,
    pub hidden: Hidden,
    /// Formulas that have no saved value.
    pub uncalculated: Vec<Position>,
}

#[derive(Default)]
pub struct Hidden {
    /// In rising order.
    pub rows: Vec<Range<u32>>,
    pub columns: Vec<Range<u32>>,
}

/// What an XML part holds, with names that have no prefix.
pub enum Node<'a> {
    Open(&'a str, Element<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let attribute =
            self.0.attributes().with_checks(false).flatten().find(|it| it.key.local_name().as_ref() == name)?;
        quick_xml::escape::unescape(&attribute.value).ok().map(Into::into)
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }

    pub fn is_true(&self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }
}

/// Visits the nodes of one part of an archive. A part that is not there has none.
pub fn walk(archive: &mut Archive, part: &str, visit: impl FnMut(Node)) -> Result<(), Failure> {
    match archive.by_name(part) {
        Ok(xml) => walk_xml(BufReader::new(xml), visit),
        Err(zip::result::ZipError::FileNotFound) => Ok(()),
        Err(error) => Err(error.into()),
    }
}

fn walk_xml(xml: impl BufRead, mut visit: impl FnMut(Node)) -> Result<(), Failure> {
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(xml), Vec::new());
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().check_end_names = false;
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer)? {
            Event::Start(element) => visit(Node::Open(element.local_name().as_ref(), Element(&element))),
            Event::Text(text) => visit(Node::Text(text.as_ref())),
            Event::End(element) => visit(Node::Close(element.local_name().as_ref())),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
