//! Breaks the long lines of a query, outside its quotes and comments.

const WIDTH: usize = 120;
/// A break this near the start of a line gains nothing.
const SHORTEST_PIECE: usize = 24;
const CONTINUATION: &str = "  ";
/// What a new line may start with, the best first. A break after a comma or a bracket ranks with the last.
const STARTERS: [&[&str]; 4] = [
    &["WHEN ", "ELSE ", "FROM ", "WHERE "],
    &["THEN ", "AS "],
    &["AND ", "OR ", "+ ", "|| "],
    &["IN ", "RLIKE ", "~ ", "* ", "/ "],
];

/// A place in a line, by its byte.
struct Break {
    at: usize,
    depth: i32,
    rank: usize,
}

#[derive(Clone, Copy)]
struct Quote {
    mark: u8,
    has_backslashes: bool,
}

/// `backslashes` says whether they escape in every string, and not only in `E'...'`.
pub fn wrap(query: &str, backslashes: bool) -> String {
    let (mut wrapped, mut open_quote) = (String::with_capacity(query.len()), None);
    for line in query.split_inclusive('\n') {
        let breaks = breaks_in(line, backslashes, &mut open_quote);
        let margin = line.len() - line.trim_start_matches(' ').len();
        let (mut start, mut room, mut rest) = (0, WIDTH, &breaks[..]);
        while line.trim_end_matches('\n').len() - start > room && !rest.is_empty() {
            let fitting = &rest[..rest.partition_point(|place| place.at - start <= room)];
            let worthwhile = fitting.iter().filter(|place| place.at >= start.max(margin) + SHORTEST_PIECE);
            let best = worthwhile.rev().min_by_key(|place| (place.depth, place.rank));
            let at = best.or(fitting.last()).unwrap_or(&rest[0]).at;
            wrapped.extend([line[start..at].trim_end_matches(' '), "\n", &line[..margin], CONTINUATION]);
            (start, room) = (at, WIDTH.saturating_sub(margin + CONTINUATION.len()));
            rest = &rest[rest.partition_point(|place| place.at <= at)..];
        }
        wrapped.push_str(&line[start..]);
    }
    wrapped
}

/// A quote may stay open from one line to the next. A doubled mark closes it and opens it again.
fn breaks_in(line: &str, backslashes: bool, open_quote: &mut Option<Quote>) -> Vec<Break> {
    let (bytes, margin) = (line.as_bytes(), line.len() - line.trim_start_matches(' ').len());
    let (mut breaks, mut depth, mut is_escaped, mut has_backslashes) = (Vec::new(), 0, false, backslashes);
    for (at, &byte) in bytes.iter().enumerate() {
        if let Some(quote) = *open_quote {
            if byte == quote.mark && !is_escaped {
                *open_quote = None;
            }
            is_escaped = quote.has_backslashes && byte == b'\\' && !is_escaped;
            continue;
        }
        let before = &bytes[..at];
        if bytes[at..].starts_with(b"--") {
            break;
        }
        let starter =
            STARTERS.iter().position(|words| words.iter().any(|word| bytes[at..].starts_with(word.as_bytes())));
        let follows_mark = before.ends_with(b", ") || matches!(before.last(), Some(b'(' | b'['));
        let rank = starter.filter(|_| before.ends_with(b" ")).or(follows_mark.then_some(STARTERS.len() - 1));
        if let Some(rank) = rank.filter(|_| at > margin && byte != b'\n') {
            breaks.push(Break { at, depth, rank });
        }
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth -= 1,
            b'"' | b'`' => *open_quote = Some(Quote { mark: byte, has_backslashes: false }),
            b'\'' => {
                if !before.ends_with(b"'") {
                    has_backslashes = backslashes || before.ends_with(b"E");
                }
                *open_quote = Some(Quote { mark: byte, has_backslashes });
            }
            _ => {}
        }
    }
    breaks
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_breaks_outside_its_quotes() {
        let words = "a, b THEN (c ".repeat(12);
        for (open, backslashes) in [("'\\", false), ("'it''s", false), ("E'it''s\\'", false), ("'\\'", true)] {
            let text = format!("{open} {words}'");
            assert_eq!(wrap(&format!("  WHEN {text} THEN 1\n"), backslashes), format!("  WHEN {text}\n    THEN 1\n"));
        }
        for whole in [format!("-- {words}\n"), format!("\"one\n{words}\"\n")] {
            assert_eq!(wrap(&whole, false), whole);
        }
    }
}
