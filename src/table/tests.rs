//! The rows read are those of the `csv` crate, wherever a chunk ends.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::split::{Split, whole_records};
use super::{ReadOptions, Table};

type Rows = Vec<(u64, Vec<String>)>;

fn read(text: &[u8], delimiter: u8, chunk_bytes: usize, threads: usize) -> Result<Rows, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let options = ReadOptions {
        delimiter: Some(delimiter),
        chunk_bytes: Some(chunk_bytes),
        threads: Some(threads),
        ..ReadOptions::default()
    };
    let rows = Table::open(&[file.path().to_owned()], options)
        .and_then(|table| table.all_rows())
        .map_err(|error| error.to_string())?;
    Ok(rows.into_iter().map(|(line, cells)| (line.number, cells)).collect())
}

fn cells(text: &[u8], delimiter: u8) -> Option<Vec<Vec<Vec<u8>>>> {
    let mut split = Split::default();
    split.read(text, delimiter).ok()?;
    let all = [text, &split.unescaped].concat();
    Some(
        split
            .records
            .iter()
            .map(|record| split.cells[record.cells.range()].iter().map(|cell| all[cell.range()].to_vec()).collect())
            .collect(),
    )
}

proptest! {
    #![proptest_config(Config { cases: 500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn rows_are_those_that_the_csv_crate_wrote(
        rows in prop::collection::vec(["[a\"\n\r,; é]{0,6}", "[a\",\n]{0,70}"], 1..20),
        delimiter in select(&b",;\t|"[..]),
        line_end in select(&[csv::Terminator::CRLF, csv::Terminator::Any(b'\n'), csv::Terminator::Any(b'\r')][..]),
        chunk_bytes in 1..200usize,
        threads in 1..4usize,
    ) {
        let rows: Vec<Vec<String>> = rows.into_iter().map(|[a, b]| vec![a, "k".to_owned(), b]).collect();
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).terminator(line_end).from_writer(Vec::new());
        writer.write_record(["x", "y", "z"]).unwrap();
        rows.iter().for_each(|row| writer.write_record(row).unwrap());
        let text = writer.into_inner().unwrap();
        let in_chunks = read(&text, delimiter, chunk_bytes, threads).unwrap();
        prop_assert_eq!(&in_chunks, &read(&text, delimiter, 1 << 20, 1).unwrap());
        prop_assert_eq!(in_chunks.into_iter().map(|(_, cells)| cells).collect::<Vec<_>>(), rows);
    }

    /// Stray quotes and blanks too: text that no writer would make.
    #[test]
    fn any_text_splits_the_same_wherever_it_is_cut(text in "[ab\"\", \t\n\r]{0,24}\n", delimiter in select(&b", "[..])) {
        let text = text.as_bytes();
        let whole = cells(text, delimiter);
        for end in (1..text.len()).filter_map(|length| whole_records(&text[..length], delimiter)) {
            let in_two = cells(&text[..end], delimiter).zip(cells(&text[end..], delimiter)).map(|(first, second)| [first, second].concat());
            prop_assert_eq!(&in_two, &whole, "cut at {}", end);
        }
    }
}
