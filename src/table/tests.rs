//! The rows read are those of the `csv` crate, wherever a chunk ends.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::split::{Split, whole_records};
use super::{Data, ReadOptions, Table, Values};

type Rows = Vec<(u64, Vec<String>)>;

fn read(text: &[u8], delimiter: u8, chunk_bytes: usize, threads: usize) -> Result<Rows, String> {
    let options = ReadOptions {
        delimiter: Some(delimiter),
        chunk_bytes: Some(chunk_bytes),
        threads: Some(threads),
        ..ReadOptions::default()
    };
    let rows = Table::open(&[Data::bytes("t.csv", text)], options)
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

fn fingerprint(data: Data) -> (u64, u64) {
    let table = Table::open(&[data], ReadOptions::default()).unwrap();
    table.all_rows().unwrap();
    let (_, hash, rows) = table.fingerprints().remove(0);
    (hash, rows)
}

fn columns() -> Data {
    let words = Values::Text(vec![Some("Yes".to_owned()), None, Some("no".to_owned())]);
    Data::columns("frame", [("body mass", Values::Numbers(vec![1.5, 2.0, f64::NAN])), ("smoker", words)])
}

#[test]
fn columns_in_memory_are_rows() {
    let table = Table::open(&[columns()], ReadOptions::default()).unwrap();
    assert_eq!(table.columns(), ["body mass", "smoker"]);
    let rows: Vec<String> = table.all_rows().unwrap().iter().map(|(_, cells)| cells.join("|")).collect();
    assert_eq!(rows, ["1.5|Yes", "2|", "|no"]);
    let uneven = Data::columns("frame", [("a", Values::Numbers(vec![1.0])), ("b", Values::Numbers(Vec::new()))]);
    let error = Table::open(&[uneven], ReadOptions::default()).err().unwrap();
    assert_eq!(error.to_string(), "frame: column \"b\" has 0 values, and \"a\" has 1");
}

#[test]
fn a_small_table_has_one_fingerprint_however_it_is_saved() {
    let of = |text: &str| fingerprint(Data::bytes("t.csv", text));
    let plain = of("body_mass,smoker\n1.5,Yes\n2,\n,no\n");
    assert_eq!(plain.1, 3);
    assert_eq!(plain, of("Survey\r\nSmoker;Body mass\r\nNO;NA\r\n;\r\n\"yes\";1,50\r\n;2,0\r\n"));
    assert_eq!(plain, fingerprint(columns()));
    assert_ne!(plain, of("body_mass,smoker\n1.5,no\n2,\n,Yes\n"));
}

#[test]
fn a_large_table_has_one_fingerprint_in_any_order() {
    let mut lines: Vec<String> = (0..60_000).map(|row| format!("{row},\"a\nb\",{}\n", row % 2)).collect();
    let of = |lines: &[String], end: &str| {
        fingerprint(Data::bytes("t.csv", format!("x,y,z\n{}", lines.concat()).replace('\n', end)))
    };
    let plain = of(&lines, "\n");
    lines.reverse();
    assert_eq!(of(&lines, "\r\n"), (plain.0, 60_000));
    lines[30_000] = "1,a,0\n".to_owned();
    assert_ne!(of(&lines, "\n"), plain);
}

#[test]
fn an_excerpt_follows_from_the_rows_alone() {
    let excerpt = |lines: &[String], threads: usize| {
        let options = ReadOptions { threads: Some(threads), chunk_bytes: Some(9000), ..ReadOptions::default() };
        let table = Table::open(&[Data::bytes("t.csv", format!("x,y\n{}", lines.concat()))], options).unwrap();
        table.all_rows().unwrap();
        table.excerpt().map(|excerpt| excerpt.all_rows().unwrap())
    };
    let mut lines: Vec<String> = (0..30_000).map(|row| format!("{},a\n", row % 10_000)).collect();
    let rows = excerpt(&lines, 1).unwrap();
    assert_eq!(rows.len(), 3 * 2500);
    lines.reverse();
    assert_eq!(excerpt(&lines, 3), Some(rows));
    assert_eq!(excerpt(&lines[..20_000], 1), None);
    let skewed: Vec<String> = (0..80_000).map(|row| format!("{},a\n", u8::from(row % 4 == 0))).collect();
    assert_eq!(excerpt(&skewed, 2).unwrap().iter().filter(|(_, cells)| cells[0] == "1").count(), 5000);
}

proptest! {
    #![proptest_config(Config { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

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
    fn any_text_splits_the_same_wherever_it_is_cut(text in "[ab\"\", \t\n\r]{0,24}\n", delimiter in select(&b", \t"[..])) {
        let text = text.as_bytes();
        let whole = cells(text, delimiter);
        for end in (1..text.len()).filter_map(|length| whole_records(&text[..length], delimiter)) {
            let in_two = cells(&text[..end], delimiter).zip(cells(&text[end..], delimiter)).map(|(first, second)| [first, second].concat());
            prop_assert_eq!(&in_two, &whole, "cut at {}", end);
        }
    }
}
