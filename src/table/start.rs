//! Where a file's records start, and what parts their cells.

use std::io::Read;

use super::ReadOptions;
use super::chunk::{BYTE_ORDER_MARK, CHUNK_BYTES};
use super::source::Source;
use super::split::count_lines;
use crate::error::{Error, Result};

/// The delimiters that text seldom holds, with their names.
pub const RARE_DELIMITERS: [(u8, &str); 3] = [(b';', "semicolon"), (b'\t', "tab"), (b'|', "pipe")];

/// The place past a byte order mark and Excel's `sep=` line.
pub struct Start {
    pub delimiter: u8,
    /// Whether the delimiter was found from the text, and so may be wrong.
    pub is_guessed: bool,
    pub offset: usize,
    pub line: u64,
}

impl Start {
    pub fn read(source: &Source, options: &ReadOptions) -> Result<Self> {
        let mut bytes = Vec::new();
        source.text()?.take(CHUNK_BYTES as u64).read_to_end(&mut bytes).map_err(Error::io(&source.name))?;
        let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
        let (declared, text) = match text {
            [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', delimiter, rest @ ..]
            | [b'"', b's', b'e', b'p', b'=', delimiter, b'"', rest @ ..]
                if delimiter.is_ascii() && rest.starts_with(b"\n") | rest.starts_with(b"\r") =>
            {
                (Some(*delimiter), rest)
            }
            _ => (None, text),
        };
        let stated = options.delimiter.or(declared);
        let delimiter = stated.unwrap_or_else(|| sniff_delimiter(below_titles(text)));
        let offset = bytes.len() - text.len();
        Ok(Self { delimiter, is_guessed: stated.is_none(), offset, line: 1 + count_lines(&bytes[..offset]) })
    }
}

/// A title is no evidence of the delimiter, and would count against the right one for being ragged.
fn below_titles(mut text: &[u8]) -> &[u8] {
    const MOST_TITLES: usize = 10;
    let signs = |line: &[u8]| line.iter().filter(|byte| b",;\t|".contains(byte)).count();
    let lines: Vec<&[u8]> = text.split_inclusive(|&byte| byte == b'\n').take(MOST_TITLES + 1).collect();
    for (index, pair) in lines.windows(2).enumerate() {
        let is_title = signs(pair[0]) <= usize::from(pair[1].trim_ascii().is_empty()) || pair[0].starts_with(b"# ");
        if !is_title || lines[index + 1..].iter().all(|line| signs(line) == 0) {
            break;
        }
        text = &text[pair[0].len()..];
    }
    text
}

#[cfg(feature = "detect")]
fn sniff_delimiter(text: &[u8]) -> u8 {
    let is_other = |byte: &u8| b";\t| ".contains(byte);
    // With no other delimiter in sight there is nothing to choose, and the sniffer is slow to start.
    if !text.iter().any(is_other) || is_one_column_with_units(text) {
        return b',';
    }
    let sniffed = csv_nose::Sniffer::new().sample_size(csv_nose::SampleSize::Records(50)).sniff_bytes(text);
    sniffed.map(|found| found.dialect.delimiter).ok().filter(is_other).unwrap_or(b',')
}

/// The space in `70 kg` is no delimiter.
#[cfg(feature = "detect")]
fn is_one_column_with_units(text: &[u8]) -> bool {
    use crate::text::{Quantity, is_known_unit};
    let cells =
        text.split(|&byte| byte == b'\n').skip(1).take(50).map(|line| std::str::from_utf8(line).unwrap_or_default());
    let mut spaced = cells.map(str::trim).filter(|cell| cell.contains([' ', ';', '\t', '|'])).peekable();
    spaced.peek().is_some()
        && spaced.all(|cell| Quantity::of(cell).is_some_and(|read| read.unit.len() > 1 && is_known_unit(read.unit)))
}

#[cfg(not(feature = "detect"))]
fn sniff_delimiter(_: &[u8]) -> u8 {
    b','
}
