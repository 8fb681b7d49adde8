use super::{clean, reads_as_clean, with_lines};
use crate::support::{Folder, fit, keys, table_of};

#[test]
fn titles_and_comments_above_the_header() {
    for above in [
        "Ward survey\n\n",
        "Ward survey,,,\n,,,\n",
        "Ward survey, spring\nMade-up data\n",
        "# made, by, hand\n# in 2024\n",
        "\n\n",
    ] {
        reads_as_clean(format!("{above}{}", clean()), "");
    }
    fit(format!("Ward survey\n{}", clean()), "").says(&["line 1 is a title"]);
}

#[test]
fn empty_rows_and_columns() {
    reads_as_clean(with_lines(|index, line| format!("{line}{}", ["", "\n", "\n,,,", "\n  "][index % 4])), "");
    reads_as_clean(with_lines(|_, line| format!(",{}", line.replacen(',', ",,", 1))), "");
}

#[test]
fn workings_beside_the_table_are_left_out() {
    let side = ["class,count,share", "ill,30,0.5", "well,30,0.5", "total,60,1"];
    for first in [0, 2, 57] {
        let beside = |index: usize| {
            index.checked_sub(first).and_then(|row| side.get(row)).unwrap_or(&",,").replace("class", "kind")
        };
        let table = with_lines(|index, line| format!("{line},,{}", beside(index)));
        reads_as_clean(&table, "");
        fit(table, "").says(&["workings beside the table"]);
    }
}

#[test]
fn a_trailing_separator() {
    reads_as_clean(with_lines(|_, line| format!("{line},")), "");
    reads_as_clean(with_lines(|index, line| format!("{line}{}", if index == 0 { "," } else { "" })), "");
    reads_as_clean(with_lines(|index, line| format!("{line}{}", if index == 0 { "" } else { "," })), "");
}

#[test]
fn row_names_from_r_and_pandas() {
    for header in [",", "\"\",", "Unnamed: 0,", ""] {
        reads_as_clean(
            with_lines(|index, line| if index == 0 { format!("{header}{line}") } else { format!("{index},{line}") }),
            "",
        );
    }
}

#[test]
fn repeated_and_blank_names() {
    let run = fit("x,x,,class\na,p,m,A\nb,q,n,B\nb,p,m,B\n", "").succeeds().says(&["\"x\" names 2 columns"]);
    assert_eq!(keys(&run.out)["predictors"].as_object().unwrap().keys().collect::<Vec<_>>(), ["x", "x_2", "Col3"]);
}

#[test]
fn no_header() {
    let text = clean();
    let body = text.split_once('\n').unwrap().1;
    for table in [body, "y,n,A\nn,n,B\ny,y,A\nn,y,B\n", "1.5,7,0\n2.5,8,1\n3.5,9,1\n"] {
        fit(table, "").fails_with(&["line 1", "--no-header"]);
    }
    fit(body, "--no-header").succeeds().says(&["60 cases", "outcome \"Col4\""]);
    fit("0,1,2\n5,7,0\n6,8,1\n", "--header --outcome 2").succeeds().says(&["2 cases"]);
    Folder::with(&[("t.csv", &text), ("c.csv", body)])
        .bayesc("predict t.csv c.csv")
        .fails_with(&["c.csv, line 1", "--no-header"]);
}

#[test]
fn a_totals_or_units_row_is_named() {
    let with_units = with_lines(|index, line| if index == 0 { format!("{line}\ny/n,,kg,") } else { line.to_owned() });
    fit(&with_units, "").fails_with(&["line 2", "units", "--skip-lines 2"]);
    reads_as_clean(&with_units, "--skip-lines 2");
    for last in ["Total,,4321,", "TOTAL:,60,4321,60", ",Mean,72.1,", "Source: the ward's own records,,,"] {
        fit(format!("{}{last}\n", clean()), "").fails_with(&["line 62", "--skip-lines 62"]);
        reads_as_clean(format!("{}{last}\n", clean()), "--skip-lines 62");
    }
    fit(format!("{}Total,noir,70,ill\n", clean()), "--keep-lines 62").succeeds().says(&["61 cases"]);
    fit(table_of("x,class", 20, |row| format!("{},{}", row % 3, row % 2)) + "19,10\n", "")
        .fails_with(&["line 22", "totals"]);
}

#[test]
fn a_row_with_no_outcome_is_reported() {
    fit(clean() + "Yes,noir,70,\nNo,noir,71,NA\n", "").succeeds().says(&[
        "60 cases",
        "left out 2 rows with no outcome",
        "line 62",
    ]);
}

#[test]
fn a_malformed_row_names_its_line() {
    let with =
        |row: &str| fit(with_lines(|index, line| if index == 30 { row.to_owned() } else { line.to_owned() }), "");
    with("Yes,noir,70").fails_with(&["t.csv, line 31", "3 cells", "4 columns"]);
    with("Yes,noir,70,5,ill").fails_with(&["line 31", "5 cells"]);
    with("Yes,noir,70,5,").fails_with(&["line 31", "5 cells"]);
    with("Yes,\"noir,70,ill").fails_with(&["line 31", "quote"]);
    with("Yes,\"noir,70,ill\nNo,\"noir\",71,ill").fails_with(&["line 31", "quote"]);
    with("Yes,\"two\nlines\",70,ill\nNo").fails_with(&["line 33"]);
    with("smoker,café,weight,class").fails_with(&["line 31", "repeats the header"]);
}

#[test]
fn files_with_nothing_to_fit() {
    fit("", "").fails_with(&["no table"]);
    fit("x,class\n", "").fails_with(&["nothing to fit"]);
    Folder::new().bayesc("fit gone.csv").fails_with(&["gone.csv", "No such file"]);
}

#[test]
fn counts_are_not_taken_for_cases() {
    let folder = Folder::with_examples();
    for source in ["ethnicity-counts.txt", "ethnicity-counts.txt --outcome French", "ethnicity-coefficients.txt"] {
        folder.bayesc(&format!("fit {source}")).fails_with(&["--layout counts"]);
    }
    let frequencies = "Sex,Survived,Freq\nMale,No,1364\nFemale,No,126\nMale,Yes,367\nFemale,Yes,344\n";
    fit(frequencies, "--outcome Survived").fails_with(&["--weight \"Freq\""]);
    fit(frequencies, "--outcome Survived --weight Freq").succeeds().says(&["2201 cases"]);
}
