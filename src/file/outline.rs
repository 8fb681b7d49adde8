//! A YAML document as a tree with line numbers, which serde does not give.

use std::rc::Rc;

use foldhash::HashMap;
use saphyr_parser::{Event, Parser, ScalarStyle};

use super::entries::ROW_MARK;
use super::write::scalar;
use crate::limits;
use crate::text::parse_plain;

/// Aliases may repeat this many values in all. More is no shorthand, and would fill the memory.
const MOST_REPEATED_VALUES: usize = 1_000_000;
/// With more figures than this, serde_yaml is given each row as one text: it keeps 130 bytes for every value.
const MANY_FIGURES: usize = 100_000;
const KEYS_OF_TABLES: [&str; 3] = ["counts", "probabilities", "logs"];

#[derive(Clone)]
pub struct Node {
    pub line: usize,
    /// How many values it holds, with its aliases spelt out.
    size: usize,
    pub value: Rc<Content>,
}

pub enum Content {
    Scalar {
        text: String,
        is_plain: bool,
    },
    /// A row of a table of figures, with commas between.
    Row(String),
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
}

pub struct Outline {
    pub root: Node,
    /// Whether serde_yaml should read [`Node::to_yaml`] in place of the text: for its size, or for a `<<` key.
    pub needs_rewriting: bool,
}

pub enum Failure {
    /// serde_yaml has the last word on syntax, since it is the more lenient about indents.
    Syntax,
    PastLimit {
        line: usize,
        message: String,
    },
}

/// A list or map whose end is yet to come.
struct Open {
    line: usize,
    anchor: usize,
    is_map: bool,
    items: Vec<Node>,
}

#[derive(Default)]
struct Builder {
    open: Vec<Open>,
    anchors: HashMap<usize, Node>,
    repeated: usize,
    figures: usize,
    has_merge_key: bool,
}

impl Outline {
    pub fn read(text: &str) -> Result<Self, Failure> {
        let (mut builder, mut root) = (Builder::default(), None);
        for event in Parser::new_from_str(text) {
            let (event, span) = event.map_err(|error| match error.info() {
                "recursion limit exceeded" => too_deep(error.marker().line()),
                _ => Failure::Syntax,
            })?;
            let Some(node) = builder.take(event, span.start.line())? else { continue };
            match builder.open.last_mut() {
                Some(parent) => parent.items.push(node),
                None if root.is_none() => root = Some(node),
                None => return Err(Failure::Syntax),
            }
        }
        let needs_rewriting = builder.has_merge_key || builder.figures > MANY_FIGURES;
        Ok(Self { root: root.ok_or(Failure::Syntax)?, needs_rewriting })
    }
}

fn too_deep(line: usize) -> Failure {
    Failure::PastLimit {
        line,
        message: format!("brackets are nested deeper than the limit of {}", limits::YAML_NESTING),
    }
}

impl Builder {
    /// Gives the node that the event completes, if any.
    fn take(&mut self, event: Event, line: usize) -> Result<Option<Node>, Failure> {
        let (anchor, node) = match event {
            Event::Scalar(text, style, anchor, tag) => {
                let is_plain = style == ScalarStyle::Plain && tag.is_none();
                (anchor, Node { line, size: 1, value: Rc::new(Content::Scalar { text: text.into_owned(), is_plain }) })
            }
            Event::Alias(anchor) => (0, self.alias(anchor, line)?),
            Event::SequenceStart(..) | Event::MappingStart(..) if self.open.len() >= limits::YAML_NESTING => {
                return Err(too_deep(line));
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                self.open.push(Open {
                    line,
                    anchor,
                    is_map: matches!(event, Event::MappingStart(..)),
                    items: Vec::new(),
                });
                return Ok(None);
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Open { line, anchor, is_map, items } = self.open.pop().ok_or(Failure::Syntax)?;
                let size = 1 + items.iter().map(|item| item.size).sum::<usize>();
                let value = if is_map { self.map(items) } else { self.list(items, anchor) };
                (anchor, Node { line, size, value: Rc::new(value) })
            }
            _ => return Ok(None),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn alias(&mut self, anchor: usize, line: usize) -> Result<Node, Failure> {
        let node = self.anchors.get(&anchor).ok_or(Failure::Syntax)?;
        self.repeated += node.size;
        if self.repeated > MOST_REPEATED_VALUES {
            let message =
                format!("aliases of anchors from here on repeat over {MOST_REPEATED_VALUES} values, the limit");
            let line = self.anchors.values().map(|anchored| anchored.line).fold(line, usize::min);
            return Err(Failure::PastLimit { line, message });
        }
        Ok(Node { line, ..node.clone() })
    }

    fn list(&mut self, items: Vec<Node>, anchor: usize) -> Content {
        let figures: Option<Vec<&str>> =
            items.iter().map(|item| item.plain().filter(|text| parse_plain(text).is_some())).collect();
        match figures {
            Some(figures) if !figures.is_empty() && anchor == 0 && self.is_in_table() => {
                self.figures += figures.len();
                Content::Row(figures.join(","))
            }
            _ => Content::List(items),
        }
    }

    /// Whether the list that has just ended is a row of a predictor's table, a pattern's counts or a term's logs.
    fn is_in_table(&self) -> bool {
        let key = |depth: usize| self.open.get(depth)?.items.last()?.text();
        let is_table =
            key(if key(0) == Some("joins") { 4 } else { 2 }).is_some_and(|key| KEYS_OF_TABLES.contains(&key));
        is_table && self.open.len() >= 4 && key(0) != Some("examples")
    }

    /// A map's own keys beat those that `<<` brings in, and of those the earlier beat the later.
    fn map(&mut self, items: Vec<Node>) -> Content {
        let (mut entries, mut merged) = (Vec::new(), Vec::new());
        for [key, value] in items.as_chunks::<2>().0 {
            match (key.plain(), value.entries_to_merge()) {
                (Some("<<"), Some(more)) => merged.extend(more),
                _ => entries.push((key.clone(), value.clone())),
            }
        }
        self.has_merge_key |= !merged.is_empty();
        if merged.is_empty() {
            return Content::Map(entries);
        }
        let mut taken: foldhash::HashSet<Option<&str>> = items.iter().step_by(2).map(Node::text).collect();
        merged.retain(|(key, _)| taken.insert(key.text()));
        Content::Map(merged.into_iter().cloned().chain(entries).collect())
    }
}

impl Node {
    pub fn text(&self) -> Option<&str> {
        if let Content::Scalar { text, .. } = &*self.value { Some(text) } else { None }
    }

    /// Its text, if that has no quotes and so may be a number or the like.
    pub fn plain(&self) -> Option<&str> {
        if let Content::Scalar { text, is_plain: true } = &*self.value { Some(text) } else { None }
    }

    fn entries_to_merge(&self) -> Option<Vec<&(Self, Self)>> {
        match &*self.value {
            Content::Map(entries) => Some(entries.iter().collect()),
            Content::List(maps) => Some(maps.iter().map(Self::entries_to_merge).collect::<Option<Vec<_>>>()?.concat()),
            _ => None,
        }
    }

    /// The line of the last of these keys and list positions that the document has.
    pub fn line_of(&self, keys: &[String]) -> Option<usize> {
        let (first, rest) = keys.split_first()?;
        let (line, inner) = match &*self.value {
            Content::Map(entries) => {
                let (key, value) = entries.iter().find(|(key, _)| key.text() == Some(first))?;
                (key.line, value)
            }
            Content::List(items) => items.get(first.parse::<usize>().ok()?).map(|item| (item.line, item))?,
            _ => return None,
        };
        Some(inner.line_of(rest).unwrap_or(line))
    }

    /// The same document in brackets, with no alias, and with each value on the line that it had.
    pub fn to_yaml(&self) -> String {
        let mut text = String::new();
        self.write(&mut text, &mut 1);
        text
    }

    fn write(&self, out: &mut String, line: &mut usize) {
        out.extend((*line..self.line).map(|_| "\n "));
        *line = self.line.max(*line);
        match &*self.value {
            Content::Scalar { text, is_plain } => {
                let is_simple = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"+-._~".contains(&byte));
                *out += &if *is_plain && is_simple && text != "-" { text.clone() } else { scalar(text) };
            }
            Content::Row(figures) => *out += &format!("\"\\u{:x}{figures}\"", u32::from(ROW_MARK)),
            Content::List(items) => {
                out.push('[');
                for item in items {
                    item.write(out, line);
                    out.push_str(", ");
                }
                out.push(']');
            }
            Content::Map(entries) => {
                out.push('{');
                for (key, value) in entries {
                    out.push_str("? ");
                    key.write(out, line);
                    out.push_str(" : ");
                    value.write(out, line);
                    out.push_str(", ");
                }
                out.push('}');
            }
        }
    }
}
