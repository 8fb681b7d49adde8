//! Merging, and adding cases, equal one fit of all the rows.

use serde_json::json;

use crate::support::{Folder, assert_close, keys};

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
    for options in ["", "--kind basic", "--join island,body_mass_g", "--numeric-model gaussian"] {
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
            assert!(options.contains("gaussian") || folder.read("merged.yaml") == folder.read("all.yaml"), "{options}");
        }
    }
}

#[test]
fn shards_that_lack_a_level_or_an_outcome_merge_as_they_are() {
    let (a, b) = ("Dark,Blue,F\nDark,Brown,G\nDark,Blue,G\n", "Light,blue,I\nDark,Amber,F\nLight,Amber,I\n");
    let table = |rows: &str| format!("Hair,Eye,class\n{rows}");
    let folder = Folder::with(&[("a.csv", &table(a)), ("b.csv", &table(b)), ("all.csv", &table(&format!("{a}{b}")))]);
    for name in ["a", "b", "all"] {
        folder.bayesc(&format!("fit {name}.csv --name m -o {name}.yaml")).succeeds();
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
    folder.write("m.yaml", "data: jan.csv\noutcomes: [A, B]\nabout: { title: Ward }\npredictors:\n  x: { question: Which? }\n  scan: { counts: { clear: [8, 1], cloudy: [2, 4] } }");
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
        ("plain", ""),
        ("bins", "--bins 3"),
        ("fewer", "--ignore sex"),
        ("auto", "--kind auto"),
        ("joined", "--join island,sex"),
    ] {
        folder.bayesc(&format!("fit penguins.csv --outcome species {options} -o {name}.yaml")).succeeds();
    }
    folder.bayesc("merge plain.yaml bins.yaml").fails_with(&["bill_length_mm", "cuts at", "--like"]);
    folder.bayesc("merge plain.yaml fewer.yaml").fails_with(&["\"sex\"", "only one"]);
    folder.bayesc("merge auto.yaml a.csv").fails_with(&["learnt weights", "Refit"]);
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
