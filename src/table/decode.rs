//! Turns other encodings into UTF-8.

use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding};

/// A decoding reader. Where the input is malformed it gives a byte that is never UTF-8, and
/// no replacement character, so that the one check of UTF-8 finds the line.
pub struct Decoded<R> {
    bytes: BufReader<R>,
    decoder: Decoder,
    text: io::Cursor<Vec<u8>>,
    is_done: bool,
}

impl<R: Read> Decoded<R> {
    pub fn new(bytes: R, encoding: &'static Encoding) -> Self {
        let bytes = BufReader::with_capacity(1 << 16, bytes);
        Self { bytes, decoder: encoding.new_decoder_with_bom_removal(), text: io::Cursor::default(), is_done: false }
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let bytes = self.bytes.fill_buf()?;
        self.is_done = bytes.is_empty();
        self.text.set_position(0);
        let text = self.text.get_mut();
        text.resize(3 * bytes.len() + 16, 0);
        let (result, read, written) = self.decoder.decode_to_utf8_without_replacement(bytes, text, self.is_done);
        text.truncate(written);
        if matches!(result, DecoderResult::Malformed(..)) {
            text.push(0xff);
        }
        self.bytes.consume(read);
        Ok(())
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.text.fill_buf()?.is_empty() && !self.is_done {
            self.decode_more()?;
        }
        self.text.read(out)
    }
}
