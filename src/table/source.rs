//! A file's bytes as UTF-8 text that can be read more than once.

use std::io::{self, Read, Seek};

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::ReadOptions;
use super::decode::{self, Decoded};
use super::store::Store;
use crate::error::{Error, Place, Result};

const GZIP: &[u8] = b"\x1f\x8b";
const ENCODING_SAMPLE_BYTES: u64 = 1 << 20;

pub struct Source {
    pub name: String,
    store: Store,
    is_gzip: bool,
    encoding: &'static Encoding,
}

impl Source {
    /// `start` is the first few bytes.
    pub fn open(
        name: &str,
        store: Store,
        start: &[u8],
        options: &ReadOptions,
        notes: &mut Vec<String>,
    ) -> Result<Self> {
        let mut source = Self { name: name.to_owned(), store, is_gzip: start.starts_with(GZIP), encoding: UTF_8 };
        let sample = source.first_bytes(ENCODING_SAMPLE_BYTES)?;
        source.encoding = match (Encoding::for_bom(&sample), options.encoding) {
            (Some((encoding, _)), _) | (None, Some(encoding)) => encoding,
            (None, None) if sample.contains(&0) => {
                return Err(source.error(
                    "this is not a text table: it holds zero bytes. If it is UTF-16, say so with `encoding=utf-16le`",
                ));
            }
            (None, None) => {
                let guess = decode::guess(&sample);
                if guess != UTF_8 {
                    notes.push(format!(
                        "read as {}; if its letters look wrong, name another with `encoding=…`",
                        guess.name()
                    ));
                }
                guess
            }
        };
        Ok(source)
    }

    /// The text from its start. UTF-8 passes through unchecked, to be checked in parallel.
    pub fn text(&self) -> Result<Box<dyn Read + Send>> {
        let bytes = self.bytes().map_err(Error::io(&self.name))?;
        Ok(if self.encoding == UTF_8 { bytes } else { Box::new(Decoded::new(bytes, self.encoding)) })
    }

    /// How far the file has been read, and its size.
    pub fn progress(&self) -> (u64, u64) {
        (self.store.clone().stream_position().unwrap_or(0), self.store.size())
    }

    pub fn undecodable(&self, line: u64) -> Error {
        Place::line(&self.name, line).error(format!(
            "a byte here is not {} text. Mend it, or name the file's encoding, such as `encoding=windows-1252`",
            self.encoding.name()
        ))
    }

    fn error(&self, message: &str) -> Error {
        Place::file(&self.name).error(message)
    }

    fn bytes(&self) -> io::Result<Box<dyn Read + Send>> {
        let file = self.store.rewound()?;
        Ok(if self.is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
    }

    fn first_bytes(&self, most: u64) -> Result<Vec<u8>> {
        let mut sample = Vec::new();
        self.bytes().and_then(|bytes| bytes.take(most).read_to_end(&mut sample)).map_err(Error::io(&self.name))?;
        Ok(sample)
    }
}
