use serde_json::json;

use super::{clean, reads_as_clean, with_lines};
use crate::support::{Folder, fit, keys, table_of};

#[test]
fn spellings_of_one_level_are_merged_reported_and_kept() {
    let untidy = with_lines(|index, line| match index % 7 {
        1 => line.to_lowercase(),
        2 => line.to_uppercase(),
        3 => line.replace('è', "e\u{300}"),
        4 => format!("\u{a0}{}  ", line.replace(',', " ,\t")),
        _ => line.to_owned(),
    });
    reads_as_clean(&untidy, "");
    let run = fit(&untidy, "").says(&["read \"NO\", \"no\" as \"No\""]);
    assert_eq!(keys(&run.out)["predictors"]["café"]["spellings"]["crème"], json!(["CRÈME", "cre\u{300}me"]));
}

#[test]
fn one_and_one_point_nought_are_one_level_but_codes_are_not() {
    let levels = |cells: &[&str], options: &str| {
        let run = fit(table_of("x;class", 60, |row| format!("{};{}", cells[row % cells.len()], row / 30)), options)
            .succeeds();
        keys(&run.out)["predictors"]["x"]["counts"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(levels(&["1", "1.0", "2.00", "2,0", "true", "TRUE", "true"], ""), ["1", "2", "true"]);
    assert_eq!(levels(&["010", "10", "007"], ""), ["007", "010", "10"]);
    assert_eq!(levels(&["250.10", "250.1"], "--categorical x"), ["250.1", "250.10"]);
}

#[test]
fn genotypes_are_ambiguous() {
    let table = table_of("gene,class", 30, |row| format!("{},{}", ["AA", "Aa", "aa", "bb"][row % 4], row % 2));
    fit(&table, "").fails_with(&["column \"gene\"", "\"AA\", \"Aa\", \"aa\"", "--letter-case keep"]);
    fit(&table, "--letter-case merge").succeeds().says(&["2 levels"]);
    let folder = Folder::with(&[("t.csv", &table), ("c.csv", "gene\nAa\naA\n")]);
    folder.bayesc("predict t.csv c.csv --letter-case keep").fails_with(&["4 levels", "line 3", "more than one level"]);
}

#[test]
fn decimal_commas() {
    reads_as_clean(clean().replace(',', ";").replace('.', ","), "");
    reads_as_clean(clean().replace(',', "\t").replace('.', ","), "");
    reads_as_clean(
        with_lines(|index, line| {
            let cells: Vec<&str> = line.split(',').collect();
            if index == 0 {
                line.to_owned()
            } else {
                format!("{},{},\"{}\",{}", cells[0], cells[1], cells[2].replace('.', ","), cells[3])
            }
        }),
        "",
    );
}

#[test]
fn thousands_marks() {
    let table = |delimiter: &str, mark: &str, other: &str| {
        table_of(&["mass", "other", "class"].join(delimiter), 600, |row| {
            [&format!("\"{}{mark}{:03}\"", 3 + row % 2, row), &format!("{}{other}", row % 30), ["A", "B"][row % 2]]
                .join(delimiter)
        })
    };
    let model = |text: String, options: &str| keys(&fit(text, options).succeeds().out)["predictors"]["mass"].clone();
    let plain = model(table(",", "", "x"), "");
    for mark in [" ", "'", "\u{202f}"] {
        assert_eq!(model(table(",", mark, "x"), ""), plain);
    }
    fit(table(",", ",", "x"), "").fails_with(&["line 2, column \"mass\"", "\"3,000\"", "--decimal"]);
    fit(table(";", ".", "x"), "").fails_with(&["\"3.000\"", "--decimal"]);
    assert_eq!(model(table(",", ",", "x"), "--decimal point"), plain);
    assert_eq!(model(table(",", ",", ".5"), ""), plain);
    assert_eq!(model(table(";", ".", ",5"), ""), plain);

    let folder = Folder::with(&[("t.csv", &table(",", "", "x")), ("c.csv", "other,mass\n1x,\"4,100\"\n1x,4100\n")]);
    folder.bayesc("predict t.csv c.csv").fails_with(&["line 2", "--decimal", "1 of 2 rows"]);
    let posteriors = folder.bayesc("predict t.csv c.csv --decimal point").succeeds().posteriors();
    assert_eq!(posteriors[0], posteriors[1]);
}

#[test]
fn missing_spellings() {
    let with = |spelling: &str, options: &str| {
        super::figures(&fit(format!("{}{spelling},{spelling},{spelling},ill\n", clean()), options).succeeds().out)
    };
    for spelling in ["NA", "n/a", "?", "NaN", "NULL", "#N/A", " "] {
        assert_eq!(with(spelling, ""), with("", ""), "{spelling}");
    }
    assert_eq!(with("-999.0", "--missing -999,refused"), with("", ""));
    assert_eq!(with("Refused", "--missing -999,refused"), with("", ""));
}

#[test]
fn a_stray_word_among_numbers_is_named_wherever_it_stands() {
    for (stray, place) in [("<LOD", 3), ("12 kg", 20_000), ("n.d.", 59_999)] {
        let table = table_of("x,class", 60_000, |row| {
            if row == place { format!("{stray},1") } else { format!("{}.5,{}", row % 300, row % 2) }
        });
        fit(&table, "").fails_with(&[
            &format!("line {}, column \"x\": \"{stray}\" is not a number", place + 2),
            "--ignore",
            "--categorical",
        ]);
    }
    fit(table_of("doors,class", 60, |row| format!("{},{}", ["2", "3", "4", "5more"][row % 4], row % 3)), "")
        .succeeds()
        .says(&["4 levels"]);
}

#[test]
fn a_number_outside_its_range_is_an_error() {
    let folder = Folder::with(&[("t.csv", &clean()), ("c.csv", "smoker,café,weight\nNo,noir,700\n")]);
    folder.write("m.yaml", "data: t.csv\npredictors:\n  weight: { range: [2, 300] }\n");
    folder.bayesc("predict m.yaml c.csv").fails_with(&["line 2", "from 2 to 300"]);
    folder.write("t.csv", clean() + "No,noir,700,ill\n");
    folder.bayesc("fit m.yaml").fails_with(&["line 62", "700 is outside"]);
}

#[test]
fn no_cell_of_the_output_runs_as_a_formula() {
    let folder = Folder::with(&[
        ("t.csv", "x,class\n+ve,=bad()\n-ve,ok\n"),
        ("c.csv", "x,@note,n\n+ve, =1+1,-3\n-ve,\"-2,a\",+1.5\n"),
    ]);
    let run = folder.bayesc("predict t.csv c.csv --kind naive").succeeds();
    let cells: Vec<Vec<String>> = run.rows().into_iter().map(|row| row[..4].to_vec()).collect();
    assert_eq!(
        cells,
        [["x", "'@note", "n", "predicted"], ["'+ve", "' =1+1", "-3", "'=bad()"], ["'-ve", "'-2,a", "+1.5", "ok"]]
    );
    assert_eq!(folder.bayesc("predict t.csv c.csv --raw").rows()[1][..4], ["+ve", " =1+1", "-3", "=bad()"]);
    folder.write("again.csv", &run.out);
    assert_eq!(folder.bayesc("predict t.csv again.csv --kind naive").succeeds().posteriors(), run.posteriors());
    folder.bayesc("fit again.csv --outcome predicted").succeeds().says(&["=bad() 1", "+ve, -ve"]);
}

#[test]
fn labels_cannot_drive_the_terminal() {
    let folder = Folder::with(&[(
        "t.csv",
        &table_of("x\u{1b}[1m,class", 20, |row| format!("\u{1b}[2J{}\u{202e},\u{9b}{}", row % 2, row % 2)),
    )]);
    for command in [
        "fit t.csv",
        "show t.csv",
        "init t.csv",
        "evaluate t.csv",
        "predict t.csv t.csv --explain",
        "fit t.csv --ignore z",
    ] {
        let run = folder.bayesc(command);
        assert!(
            run.err.contains("\\u{1b}") && !(run.out + &run.err).contains(['\u{1b}', '\u{9b}', '\u{202e}']),
            "{command}"
        );
    }
}

#[test]
fn a_full_stop_or_wide_letters_make_no_new_level_and_a_typo_is_named() {
    let with = |odd: &str| {
        fit(
            table_of("x,class", 40, |row| {
                format!("{},{}", row % 3, if row == 0 { odd } else { ["sepsis", "other"][row % 2] })
            }),
            "",
        )
    };
    for odd in ["sepsis.", "ｓｅｐｓｉｓ"] {
        assert_eq!(keys(&with(odd).succeeds().out)["totals"], serde_json::json!([20, 20]));
    }
    with("spesis").succeeds().says(&["\"spesis\" has 1 case, and may be a typo for \"sepsis\""]);
    assert!(!with("stroke").err.contains("typo"));
}

/// Past its first chunk, a column of many numbers is read by other code.
#[test]
fn numbers_late_in_a_large_file_are_read_as_early_ones_are() {
    let table = |last: &str| {
        let mut dice = crate::support::Dice(1);
        let rows = table_of("x;class", 60_000, |row| {
            format!("{:.*};{}", row % 4, 9.0 * dice.normal() + (row % 2) as f64, row % 2)
        });
        format!("{rows}{last};1\n")
    };
    for options in ["", "--numeric-model gaussian"] {
        let model = |text: String, more: &str| {
            keys(&fit(text, &format!("{options} {more}")).succeeds().out)["predictors"].clone()
        };
        assert_eq!(model(table("1.234").replace('.', ","), ""), model(table("1.234"), ""));
        assert_eq!(model(table("-999"), "--missing=-999"), model(table("    "), ""));
    }
    let early =
        keys(&fit(table("1"), "--cuts x=-0.5,3").succeeds().out)["predictors"]["x"]["counts"]["up to -0.5"][0].as_u64();
    let low = table("1")
        .lines()
        .filter(|line| line.strip_suffix(";0").is_some_and(|x| x.parse::<f64>().unwrap() <= -0.5))
        .count();
    assert_eq!(early, Some(low as u64));
    fit(table("010"), "").fails_with(&["line 60002", "\"010\""]);
}
