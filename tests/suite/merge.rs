//! Merging, and adding cases, equal one fit of all the rows.

use serde_json::json;

use crate::support::{Folder, assert_close, in_repository, keys};

/// The penguins in two shards: the first has only one species, and the second lacks it and an island.
fn shards() -> Folder {
    let folder = Folder::with_examples();
    let table = folder.read("penguins.csv");
    let lines: Vec<&str> = table.lines().collect();
    folder.write("a.csv", lines[..153].join("\n"));
    folder.write("b.csv", [&lines[..1], &lines[153..]].concat().join("\n"));
    folder
}

#[test]
fn shards_fitted_like_a_model_merge_to_it() {
    for options in ["--kind naive", "--kind basic", "--join island,body_mass_g", "--numeric-model gaussian"] {
        let folder = shards();
        folder.bayesc(&format!("fit penguins.csv --outcome species {options} -o all.yaml")).succeeds();
        for shard in ["a", "b"] {
            folder.bayesc(&format!("fit {shard}.csv --like all.yaml -o {shard}.yaml")).succeeds();
        }
        let scored =
            |model: &str| folder.bayesc(&format!("predict {model} penguins.csv")).succeeds().posteriors().concat();
        for sources in ["a.yaml b.yaml", "b.yaml a.csv"] {
            folder.bayesc(&format!("merge {sources} -o merged.yaml")).succeeds();
            assert_close(&scored("merged.yaml"), &scored("all.yaml"), 1e-12);
            let [merged, all] = ["merged.yaml", "all.yaml"].map(|name| keys(&folder.read(name)));
            for key in ["totals", "predictors", "joins"] {
                assert!(options.contains("gaussian") || merged[key] == all[key], "{options}");
            }
        }
    }
}

#[test]
fn shards_that_lack_a_level_or_an_outcome_merge_as_they_are() {
    let (a, b) = ("Dark,Blue,F\nDark,Brown,G\nDark,Blue,G\n", "Light,blue,I\nDark,Amber,F\nLight,Amber,I\n");
    let table = |rows: &str| format!("Hair,Eye,class\n{rows}");
    let folder = Folder::with(&[("a.csv", &table(a)), ("b.csv", &table(b)), ("all.csv", &table(&format!("{a}{b}")))]);
    for name in ["a", "b", "all"] {
        folder.bayesc(&format!("fit {name}.csv --kind naive --name m -o {name}.yaml")).succeeds();
    }
    for second in ["b.yaml", "b.csv"] {
        folder.bayesc(&format!("merge a.yaml {second} -o merged.yaml")).succeeds();
        let scored = |model: &str| folder.bayesc(&format!("predict {model} all.csv")).succeeds();
        assert_close(&scored("merged.yaml").posteriors().concat(), &scored("all.yaml").posteriors().concat(), 1e-15);
        assert_eq!(keys(&folder.read("merged.yaml"))["predictors"], keys(&folder.read("all.yaml"))["predictors"]);
    }
}

#[test]
fn new_cases_keep_the_authors_words_and_typed_figures() {
    let folder = Folder::with(&[
        ("jan.csv", "x,class\na,A\nb,B\n"),
        ("feb.csv", "x,class,lactate\na,A,low\nb,B,high\nb,B,high\n"),
        ("study.csv", "crp,class\nup,B\ndown,A\n"),
    ]);
    folder.write("m.yaml", "data: jan.csv\nkind: naive\noutcomes: [A, B]\nabout: { title: Ward }\npredictors:\n  x: { question: Which? }\n  scan: { counts: { clear: [8, 1], cloudy: [2, 4] } }");
    folder.bayesc("fit m.yaml -o jan.yaml").succeeds();
    folder.bayesc("merge jan.yaml feb.csv").succeeds().says(&["left out \"lactate\""]);
    folder.bayesc("merge jan.yaml feb.csv --add lactate -o feb.yaml").succeeds();
    let model = keys(&folder.bayesc("merge feb.yaml study.csv --add crp").succeeds().out);
    let predictors = &model["predictors"];
    assert_eq!(
        (&model["about"]["title"], &predictors["x"]["question"], &model["totals"]),
        (&json!("Ward"), &json!("Which?"), &json!([3, 4]))
    );
    assert_eq!(predictors["x"]["counts"], json!({ "a": [2, 0], "b": [0, 3] }));
    assert_eq!(predictors["scan"]["counts"]["clear"], json!([8, 1]));
    assert_eq!(
        (&predictors["lactate"]["counts"]["high"], &predictors["crp"]["counts"]["up"]),
        (&json!([0, 2]), &json!([0, 1]))
    );
}

#[test]
fn what_cannot_be_combined_exactly_is_an_error() {
    let folder = shards();
    for (name, options) in [
        ("plain", "--kind naive"),
        ("bins", "--bins 3 --kind naive"),
        ("fewer", "--ignore sex --kind naive"),
        ("auto", "--kind auto"),
        ("joined", "--join island,sex"),
    ] {
        folder.bayesc(&format!("fit penguins.csv --outcome species {options} -o {name}.yaml")).succeeds();
    }
    folder.bayesc("merge plain.yaml bins.yaml").fails_with(&["bill_length_mm", "cuts at", "--like"]);
    folder.bayesc("merge plain.yaml fewer.yaml").fails_with(&["\"sex\"", "only one"]);
    folder.bayesc("merge auto.yaml plain.yaml").fails_with(&["--like"]);
    folder.bayesc("merge plain.yaml joined.yaml").fails_with(&["join different predictors"]);
    folder.bayesc("merge plain.yaml a.csv ./a.csv").fails_with(&["twice"]);
    folder.bayesc("merge plain.yaml a.csv -o plain.yaml --force").fails_with(&["input"]);
}

#[test]
fn diff_counts_the_cases_that_change() {
    let folder = Folder::with_examples();
    let typed = folder.read("ethnicity.yaml") + "actions: [{ outcome: Italian, at_least: 0.3, action: Ciao }]\n";
    folder.write("old.yaml", &typed);
    folder.write("new.yaml", typed.replace("French: 3, German: 2, Italian: 1", "French: 1, German: 1, Italian: 1"));
    let out = folder.bayesc("diff old.yaml new.yaml ethnicity.csv").succeeds().out;
    for phrase in [
        "priors: \"French\" 0.5 → 0.3333",
        "10 of 30 cases change outcome",
        "10 from \"French\" to \"Italian\"",
        "14 of 30 cases change action",
    ] {
        assert!(out.contains(phrase), "{phrase} is not in {out}");
    }
    assert_eq!(folder.bayesc("diff old.yaml old.yaml").succeeds().out, "The models are the same.\n");
}

fn months() -> Folder {
    let (march, april) = ("a,1.50,A\nb,2,B\na,3,A\nb,1,B\n", "a,2,B\nb,1.50,A\nb,7,B\n");
    let folder =
        Folder::with(&[("march.csv", &format!("x,z,class\n{march}")), ("april.csv", &format!("x,z,class\n{april}"))]);
    folder.bayesc("fit march.csv --kind naive -o m.yaml").succeeds();
    folder.bayesc("merge m.yaml april.csv -o all.yaml").succeeds();
    folder
}

#[test]
fn no_table_is_counted_twice() {
    let folder = months();
    folder.write("saved-again.csv", "class;x;z\r\nB;b;7\r\nB;a;2\r\nA;b;1,5\r\n");
    folder.write("copy.yaml", folder.read("m.yaml"));
    for command in [
        "merge all.yaml april.csv",
        "merge all.yaml saved-again.csv",
        "merge all.yaml m.yaml",
        "merge m.yaml copy.yaml",
        "merge m.yaml april.csv april.csv",
        "fit march.csv march.csv",
    ] {
        folder.bayesc(command).fails_with(&["count twice"]);
    }
    folder.bayesc("fit april.csv march.csv --kind naive -o both.yaml").succeeds();
    folder.bayesc("merge both.yaml april.csv").fails_with(&["count twice"]);

    let sources = keys(&folder.read("all.yaml"))["sources"].clone();
    assert_eq!(sources, keys(&folder.read("both.yaml"))["sources"]);
    let april = sources.as_array().unwrap().iter().find(|table| table["rows"] == 3).unwrap();
    let april = format!("{} (3 rows)", april["hash"].as_str().unwrap());
    assert!(folder.bayesc("show all.yaml").succeeds().out.contains(&april));
    assert!(folder.bayesc("diff m.yaml all.yaml").succeeds().out.contains(&format!("tables added: \"{april}\"")));
}

#[test]
fn a_model_of_format_1_is_known_by_its_counts() {
    let folder = Folder::with_examples();
    let old = std::fs::read_to_string(in_repository("tests/stored/format-1/naive.yaml")).unwrap();
    folder.write("old.yaml", &old);
    folder.write("copy.yaml", &old);
    folder.write("few.csv", folder.read("penguins.csv").lines().step_by(20).collect::<Vec<_>>().join("\n"));
    folder.bayesc("merge old.yaml copy.yaml").fails_with(&["count twice"]);
    folder.bayesc("merge old.yaml few.csv -o more.yaml").succeeds();
    folder.bayesc("merge more.yaml copy.yaml").fails_with(&["count twice"]);
    folder.bayesc("fit few.csv --outcome species -o old.yaml").fails_with(&["may have been", "--force"]);
    folder.bayesc("fit penguins.csv --outcome species -o old.yaml").succeeds();
}

#[test]
fn a_merged_model_gives_way_only_to_one_with_all_its_cases() {
    let folder = months();
    let before = folder.read("all.yaml");
    folder.bayesc("fit april.csv -o all.yaml").fails_with(&["merged", "--force"]);
    assert_eq!(folder.read("all.yaml"), before);
    folder.bayesc("merge m.yaml april.csv -o all.yaml").succeeds();
    folder.bayesc("fit march.csv april.csv -o all.yaml").succeeds();
    folder.bayesc("fit april.csv -o m.yaml").succeeds();
}

#[test]
fn models_of_different_outcome_columns_do_not_merge() {
    let folder = Folder::with(&[("a.csv", "x,sepsis\na,yes\nb,no\n"), ("b.csv", "x,died\na,no\nb,yes\n")]);
    folder.bayesc("fit a.csv --outcome sepsis --kind naive -o a.yaml").succeeds();
    folder.bayesc("fit b.csv --outcome died --kind naive -o b.yaml").succeeds();
    folder.bayesc("merge a.yaml b.yaml").fails_with(&["\"sepsis\"", "\"died\""]);
}

#[test]
fn a_stop_in_new_cases_can_be_obeyed() {
    let folder = months();
    folder.write("may.csv", "x,z,class\nA,lost,A\na,2,B\nb,3.5,B\nb,4.5,A\n");
    folder.bayesc("merge m.yaml may.csv").fails_with(&["--missing \"lost\""]);
    let merged = folder.bayesc("merge m.yaml may.csv --missing lost --letter-case merge").succeeds();
    assert_eq!(keys(&merged.out)["predictors"]["x"]["counts"]["a"], json!([3, 1]));
}
