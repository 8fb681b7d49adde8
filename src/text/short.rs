//! Reads a decimal of up to eight bytes with no branch on its length, which is what a general parser loses most to.

const ONES: u64 = u64::from_le_bytes([1; 8]);
const ZEROS: u64 = ONES * b'0' as u64;
/// The last is for a number with no mark.
const POWERS: [f64; 9] = [1.0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1.0];
pub const NO_MARK: u32 = 8;

/// The first `length` bytes as a number, with how many digits follow its `mark`, or else `NO_MARK`.
/// It is exact: the digits and the power of ten are both floats, so their quotient is rounded once.
#[inline(always)]
pub fn short_decimal(bytes: [u8; 8], length: usize, mark: u8) -> Option<(f64, u32)> {
    if !(1..=8).contains(&length) {
        return None;
    }
    let is_negative = bytes[0] == b'-';
    let unsigned = u64::from_le_bytes(bytes) ^ if is_negative { u64::from(b'-' ^ b'0') } else { 0 };
    // The digits' values move to the end of the word, which leaves zeros before them.
    let word = (unsigned ^ ZEROS) << (64 - 8 * length);
    let others = word ^ (ONES * u64::from(mark ^ b'0'));
    let marks = others.wrapping_sub(ONES) & !others & (ONES << 7);
    let through_mark = if marks == 0 { 0 } else { marks ^ (marks - 1) };
    let digits = (word & !through_mark) | ((word << 8) & through_mark);
    let has_digit = length > usize::from(is_negative) + usize::from(marks != 0);
    if (digits | digits.wrapping_add(ONES * 6)) & (ONES * 0xf0) != 0 || !has_digit {
        return None;
    }
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let whole = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as u32;
    let decimals = through_mark.leading_zeros() / 8;
    let size = f64::from(whole) / POWERS[decimals as usize];
    Some((f64::from_bits(size.to_bits() | (u64::from(is_negative) << 63)), decimals))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_the_standard_parser_whatever_follows_the_text() {
        const ALPHABET: &[u8] = b"0123456789019..--/:+e \xff";
        let mut taken = 0;
        for seed in 0..400_000u64 {
            let hash = xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes());
            let bytes = hash.to_le_bytes().map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]);
            let text = String::from_utf8_lossy(&bytes[..seed as usize % 9]);
            let expected = text.parse::<f64>().ok().filter(|_| !text.contains(['e', '+']));
            let decimals = text.split_once('.').map_or(NO_MARK, |(_, fraction)| fraction.len() as u32);
            let actual = short_decimal(bytes, seed as usize % 9, b'.');
            assert_eq!(
                actual.map(|(value, decimals)| (value.to_bits(), decimals)),
                expected.map(|value| (value.to_bits(), decimals)),
                "{text:?}"
            );
            taken += usize::from(actual.is_some());
        }
        assert!(taken > 50_000);
    }
}
