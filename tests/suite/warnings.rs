//! Input that can be read, and is probably not what its author meant.

use crate::support::{Dice, Folder, assert_close, fit, keys, posteriors, table_of};

fn ages(last: &str) -> String {
    table_of("age,class", 200, |row| {
        if row == 199 { format!("{last},A") } else { format!("{},{}", 20 + row % 60, ["A", "B"][row % 2]) }
    })
}

#[test]
fn a_number_far_from_the_rest_is_named_in_fitting_and_in_scoring() {
    for options in ["--numeric age", "--numeric age --numeric-model gaussian"] {
        fit(ages("999"), options).succeeds().says(&["\"age\" holds 999", "--missing 999"]);
        assert!(!fit(ages("95"), options).err.contains("far from"));
    }
    let folder = Folder::with(&[("t.csv", &ages("50")), ("c.csv", "age\n85\n385\n")]);
    folder
        .bayesc("predict t.csv c.csv")
        .succeeds()
        .says(&["1 number lay far from those that were fitted, such as \"385\""]);
}

#[test]
fn cuts_or_a_unit_on_another_scale() {
    let table = table_of("oxygen,class", 40, |row| format!("0.{},{}", 85 + row % 14, row % 2));
    let folder = Folder::with(&[
        ("t.csv", &table),
        ("m.yaml", "data: t.csv\npredictors: { oxygen: { unit: '%', cuts: [92, 95] } }"),
    ]);
    folder.bayesc("fit m.yaml").succeeds().says(&["every case is in one bin", "no number above 1"]);
}

#[test]
fn figures_in_the_wrong_order_are_refused() {
    let with = |figures: &str| {
        let model = format!("outcomes: [ill, well]\npriors: equal\npredictors:\n  x: {{ detects: ill, {figures} }}");
        Folder::with(&[("m.yaml", &model)]).bayesc("fit m.yaml")
    };
    with("cuts: [2], likelihood_ratios: { high: 11, low: 0.4 }").fails_with(&["\"high\" would mean up to 2"]);
    with("cuts: [30], likelihood_ratios: { overweight: 0.4, obese: 2 }").succeeds().says(&["overweight (up to 30)"]);
    with("sensitivity: 0.9, specificity: 0.8, levels: [Negative, Positive]")
        .fails_with(&["positive result comes first"]);
}

#[test]
fn diff_sees_bins_that_change_places() {
    let model = |ratios: &str| {
        format!(
            "name: m\noutcomes: [A, B]\npriors: equal\npredictors: {{ x: {{ detects: A, cuts: [2], likelihood_ratios: {{ {ratios} }} }} }}"
        )
    };
    let folder = Folder::with(&[("a.yaml", &model("p: 3, q: 0.5")), ("b.yaml", &model("q: 0.5, p: 3"))]);
    assert!(folder.bayesc("diff a.yaml b.yaml").succeeds().out.contains("lowest first: \"p\", \"q\" → \"q\", \"p\""));
}

#[test]
fn skipped_lines_and_changed_names_are_reported() {
    let folder = Folder::with(&[("t.csv", &ages("50"))]);
    folder.bayesc("fit t.csv --skip-lines 150").succeeds().says(&["line 150: skipped, as asked: 48,A"]);
    folder.bayesc("fit t.csv --name class").succeeds().says(&["named class_model"]);
}

#[test]
fn levels_that_other_programs_would_spell_differently() {
    let table = |levels: [&str; 2], outcomes: [&str; 2]| {
        table_of("x,class", 30, |row| format!("{},{}", levels[row % 3 / 2], outcomes[row % 2]))
    };
    fit(table(["0.50", "1.50"], ["A", "B"]), "--categorical x").succeeds().says(&["the number 0.5 does not match"]);
    let initials = table_of("x,class", 40, |row| format!("{},{}", ["Y", "yes", "n", "No"][row % 4], row / 20));
    fit(&initials, "").succeeds().says(&["2 levels: No, yes", "\"Y\" as \"yes\""]);
    fit(initials.replace("No", "maybe"), "").succeeds().says(&["both \"Y\" and \"yes\""]);

    let folder = Folder::with(&[
        ("words.csv", &table(["yes", "no"], ["1", "0"])),
        ("booleans.csv", &table(["true", "false"], ["TRUE", "FALSE"])),
        ("french.csv", &table(["oui", "non"], ["1", "0"])),
    ]);
    let scored = |cases: &str| folder.bayesc(&format!("predict words.csv {cases}")).succeeds().posteriors();
    assert_eq!(scored("booleans.csv"), scored("words.csv"));
    let like = |table: &str| folder.bayesc(&format!("fit {table} --like words.csv")).succeeds();
    let [words, booleans] = ["words.csv", "booleans.csv"].map(|table| keys(&like(table).out));
    assert_eq!(
        (&booleans["totals"], &booleans["predictors"]["x"]["counts"]),
        (&words["totals"], &words["predictors"]["x"]["counts"])
    );
    like("french.csv").says(&["none of the model's \"no\", \"yes\""]);
}

#[test]
fn an_empty_cell_of_a_join_of_independent_parts_proves_little() {
    let mut dice = Dice(1);
    let table = table_of("fever,sex,class", 400, |row| {
        format!(
            "{},{},{}",
            if row < 16 { "yes" } else { "no" },
            ["f", "m"][dice.below(2)],
            ["ill", "well"][usize::from(row >= 88)]
        )
    });
    let odds = |options: &str| {
        let row = &posteriors(&table, "fever,sex\nyes,m\n", options)[0];
        row[0] / row[1]
    };
    assert!(
        odds("--kind basic") < 10.0 * odds("--kind naive"),
        "{} and {}",
        odds("--kind basic"),
        odds("--kind naive")
    );
}

#[test]
fn scoring_a_scored_file_repeats_no_column_name() {
    let folder = Folder::with_examples();
    folder.bayesc("predict tax.yaml tax.csv -o once.csv").succeeds();
    let run = folder.bayesc("predict tax.yaml once.csv --priors equal").succeeds();
    assert_eq!(run.rows()[0][4..], ["input_predicted", "input_p_No", "input_p_Yes", "predicted", "p_No", "p_Yes"]);
    assert_close(
        &run.posteriors().concat(),
        &folder.bayesc("predict tax.yaml tax.csv --priors equal").posteriors().concat(),
        0.0,
    );
}

#[test]
fn a_table_of_counts_keeps_its_header_however_it_is_spaced() {
    let rows = "Dark\t5\t3\t6\nLight 5  7 4\nRed\t1\t1\t1\n";
    for rows in [rows.to_owned(), rows.replace('\t', " "), rows.replace("  ", " ").replace(' ', "\t")] {
        let model = keys(&fit(format!("Attribute French German Italian\n{rows}"), "--layout counts").succeeds().out);
        assert_eq!(model["totals"], serde_json::json!([11, 11, 11]));
        fit(rows, "--layout counts").fails_with(&["needs a header"]);
    }
    fit("Attribute A B\nDark 1 2\n".replace(' ', "\u{a0}"), "--layout counts").fails_with(&["no-break spaces"]);
    Folder::with(&[("m.yaml", "name:\u{a0}m\noutcomes: [A, B]\n")])
        .bayesc("fit m.yaml")
        .fails_with(&["line 1", "no-break space"]);
}

#[test]
fn evaluate_says_what_it_measured() {
    let model =
        "data: t.csv\npriors: { A: 1, B: 9 }\nactions: [{ outcome: A, at_least: 0.5, action: Call }, { action: Wait }]
predictors: { swab: { detects: A, sensitivity: 0.9, specificity: 0.8 } }";
    let table = table_of("x,class", 100, |row| ["a,A", "b,B"][row % 2].to_owned()).replacen("a,A", "b,A", 5);
    let folder = Folder::with(&[("t.csv", &table), ("m.yaml", model)]);
    let result: serde_json::Value =
        serde_json::from_str(&folder.bayesc("evaluate m.yaml --format json --report r.html").succeeds().out).unwrap();
    let taken = serde_json::json!([{ "action": "Call", "cases": [45, 0] }, { "action": "Wait", "cases": [5, 50] }]);
    assert_eq!(result["models"][0]["actions"], taken);
    assert!(folder.read("r.html").split_whitespace().collect::<String>().contains("Call<td>45<td>0"));
    let warnings = result["warnings"].to_string();
    assert!(warnings.contains("10.0%, and it is 50.0%") && warnings.contains("does not test them"), "{warnings}");
}
