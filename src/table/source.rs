//! A file's bytes as UTF-8 text that can be read more than once.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};
use flate2::read::MultiGzDecoder;

use super::decode::{self, Decoded};
use super::{ReadOptions, is_standard_input};
use crate::error::{Error, Place, Result};

const GZIP: &[u8] = b"\x1f\x8b";
const ZIP: &[u8] = b"PK\x03\x04";
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";
const PARQUET: &[u8] = b"PAR1";
const ENCODING_SAMPLE_BYTES: u64 = 1 << 20;

pub struct Source {
    pub name: String,
    pub notes: Vec<String>,
    /// Known already when the text was made from a workbook.
    pub delimiter: Option<u8>,
    file: Arc<File>,
    is_gzip: bool,
    encoding: &'static Encoding,
}

impl Source {
    pub fn open(path: &Path, options: &ReadOptions) -> Result<Self> {
        let name = if is_standard_input(path) { "standard input".to_owned() } else { path.display().to_string() };
        let file = Arc::new(open_seekable(path).map_err(Error::io(&name))?);
        let mut source = Self { name, notes: Vec::new(), delimiter: None, file, is_gzip: false, encoding: UTF_8 };
        match &source.first_bytes(4)?[..] {
            ZIP | OLD_OFFICE => return source.into_sheet(options),
            PARQUET => {
                return Err(source.error(
                    "this is a Parquet file. Count it in your own engine with `bayesc fit --query`, or save it as CSV",
                ));
            }
            magic => source.is_gzip = magic.starts_with(GZIP),
        }
        if options.sheet.is_some() {
            source.notes.push("it is no workbook, so `sheet=…` has no effect".to_owned());
        }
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
                    source.notes.push(format!(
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
        ((&*self.file).stream_position().unwrap_or(0), self.file.metadata().map_or(0, |file| file.len()))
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
        let mut file = Arc::clone(&self.file);
        file.rewind()?;
        Ok(if self.is_gzip { Box::new(MultiGzDecoder::new(file)) } else { Box::new(file) })
    }

    fn first_bytes(&self, most: u64) -> Result<Vec<u8>> {
        let mut sample = Vec::new();
        self.bytes().and_then(|bytes| bytes.take(most).read_to_end(&mut sample)).map_err(Error::io(&self.name))?;
        Ok(sample)
    }

    #[cfg(feature = "workbooks")]
    fn into_sheet(mut self, options: &ReadOptions) -> Result<Self> {
        let sheet =
            super::workbook::to_csv(&self.file, options.sheet.as_deref()).map_err(|message| self.error(&message))?;
        self.notes.extend(sheet.note);
        Ok(Self { file: Arc::new(sheet.csv), delimiter: Some(b','), ..self })
    }

    #[cfg(not(feature = "workbooks"))]
    fn into_sheet(self, _: &ReadOptions) -> Result<Self> {
        Err(self.error("this is a workbook. Turn on bayesc's `workbooks` feature, or save it as CSV"))
    }
}

/// Opens a file. A pipe is copied to a temporary file that has no name, since some fits read twice.
fn open_seekable(path: &Path) -> io::Result<File> {
    let spool = |pipe: &mut dyn Read| {
        let mut file = tempfile::tempfile()?;
        io::copy(&mut io::BufReader::with_capacity(1 << 16, pipe), &mut file).map(|_| file)
    };
    if is_standard_input(path) {
        return spool(&mut io::stdin().lock());
    }
    let mut file = File::open(path)?;
    if file.metadata()?.is_file() { Ok(file) } else { spool(&mut file) }
}
