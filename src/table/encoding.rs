//! Finds the encoding of text that does not state it.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use indexmap::IndexSet;

use crate::text::list;

/// The detector takes a region as a country's domain. The computer's own is not used, since a file must give
/// the same model everywhere.
const WESTERN: &[u8] = b"fr";
const OTHER_REGIONS: [&[u8]; 6] = [b"cz", b"ru", b"cn", b"tw", b"jp", b"kr"];
/// With this many different words beyond ASCII, the detector needs no hint.
const AMPLE_WORDS: usize = 20;

/// There is none if the answer depends on where the file comes from.
pub fn guess(sample: &[u8]) -> Option<&'static Encoding> {
    if is_utf8(sample) {
        return Some(UTF_8);
    }
    let words = words_beyond_ascii(sample);
    let [anywhere, western] = guesses(&words, [None, Some(WESTERN)])[..] else { return None };
    let is_plain = |word: &&[u8]| {
        let read = western.decode(word).0;
        read == anywhere.decode(word).0 && (western != WINDOWS_1252 || is_western(&read))
    };
    if words.iter().all(is_plain) { Some(western) } else { (words.len() >= AMPLE_WORDS).then_some(anywhere) }
}

/// The detector answers windows-1252 also where no encoding fits well. Then the words are such as `äà` and `cafŽ`.
fn is_western(word: &str) -> bool {
    let letters: Vec<char> = word.chars().collect();
    let has_no_plain_letter = !letters.iter().any(char::is_ascii_alphabetic);
    let is_odd = |pair: &[char]| {
        !pair[1].is_ascii()
            && ((pair[0].is_lowercase() && pair[1].is_uppercase()) || (has_no_plain_letter && pair[0].is_alphabetic()))
    };
    !word.contains(char::is_control) && !letters.windows(2).any(is_odd)
}

/// The likely encodings, each with some words as it would read them.
pub fn advice(sample: &[u8]) -> String {
    let words = words_beyond_ascii(sample);
    let regions = [Some(WESTERN), None].into_iter().chain(OTHER_REGIONS.map(Some));
    let likely: IndexSet<_> = guesses(&words, regions).into_iter().chain([encoding_rs::MACINTOSH]).collect();
    let mut advice = "say which of these reads right, or name another:".to_owned();
    let mut readings = IndexSet::new();
    for encoding in likely {
        let read: Vec<_> = words.iter().map(|word| encoding.decode(word).0).collect();
        let shown = list(read.iter().take(3));
        if readings.insert(read) {
            advice += &format!("\n  `encoding={}`: {shown}", encoding.name().to_lowercase());
        }
    }
    advice
}

/// Each cell counts once, so that a common one does not pass for much evidence.
fn words_beyond_ascii(sample: &[u8]) -> IndexSet<&[u8]> {
    let whole_lines = memchr::memrchr2(b'\n', b'\r', sample).map_or(sample, |end| &sample[..end]);
    let text = if whole_lines.is_ascii() { sample } else { whole_lines };
    text.split(|byte| b",;\t\r\n\"".contains(byte)).filter(|word| !word.is_ascii()).collect()
}

fn guesses<'a>(words: &IndexSet<&[u8]>, regions: impl IntoIterator<Item = Option<&'a [u8]>>) -> Vec<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    for word in words {
        detector.feed(word, false);
        detector.feed(b" ", false);
    }
    regions.into_iter().map(|region| detector.guess(region, Utf8Detection::Deny)).collect()
}

/// UTF-8 with a damaged byte is still UTF-8, so that the byte is an error and does not garble every accent.
fn is_utf8(sample: &[u8]) -> bool {
    // The sample may end in the middle of a character.
    if std::str::from_utf8(sample).err().is_none_or(|error| error.error_len().is_none()) {
        return true;
    }
    let valid = sample.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
    valid >= sample.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
}
