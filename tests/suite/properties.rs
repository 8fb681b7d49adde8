//! Seeded property tests of the readers, through the library.

use bayesc::{Recipe, Templates};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::support::{Dice, Folder, in_repository, to_csv};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Fits, and takes a model through every stage. An error is fine; a panic, a NaN or a model that changes is not.
fn exercise(recipe: bayesc::Result<Recipe>) {
    let Ok(fitted) = recipe.and_then(|recipe| recipe.fit()) else { return };
    let text = fitted.model.to_yaml();
    let again = Recipe::from_yaml(&text, "again.yaml")
        .and_then(|recipe| recipe.fit())
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(again.model.to_yaml(), text);
    assert!(again.model.lower().classify(&[]).unwrap().probabilities.iter().all(|probability| probability.is_finite()));
    if let Err(error @ bayesc::Error::Template(_)) = Templates::built_in().render(&again.model, "js") {
        panic!("{error}\n{text}");
    }
}

const CELLS: &[&str] = &[
    "",
    "a",
    "A",
    "b",
    "Yes",
    "no",
    "1",
    "1.0",
    "2",
    "-3.5",
    "010",
    "1e300",
    "-1e308",
    "1e-320",
    "0",
    "1,5",
    "1,234",
    "NA",
    "é",
    "e\u{301}",
    "'=x",
    "#",
    "x\ny",
    "\"",
    ": ",
    "- [",
    "null",
    "~",
    "\u{feff}",
    "\u{85}",
    "\t",
    "2024-01-01",
    "Total",
    "up to 1",
    "😀",
];
const SETTINGS: &[&str] = &[
    "kind: naive",
    "kind: basic",
    "kind: auto",
    "numeric_model: gaussian",
    "bins: 3",
    "weight: x",
    "header: false",
    "layout: counts",
    "layout: coefficients",
];

fn fit_bytes(bytes: &[u8], setting: &str) {
    let folder = Folder::new();
    folder.write("t.csv", bytes);
    exercise(Recipe::from_yaml(
        &format!("data: t.csv\nletter_case: merge\npriors: equal\nsmoothing: balanced\n{setting}"),
        folder.path("m.yaml"),
    ));
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn any_table_is_refused_or_survives_being_stored(
        pools in prop::collection::vec(prop::collection::vec(select(CELLS), 1..5), 3),
        picks in prop::collection::vec([0..4usize, 0..4, 0..4], 0..25),
        name in select(CELLS),
        setting in select(SETTINGS),
    ) {
        let rows = picks.iter().map(|picks| picks.iter().zip(&pools).map(|(pick, pool)| pool[pick % pool.len()]).collect());
        fit_bytes(to_csv(&[vec!["x", name, "class"]].into_iter().chain(rows).collect::<Vec<_>>()).as_bytes(), setting);
    }

    #[test]
    fn no_bytes_make_the_table_reader_panic(bytes in prop::collection::vec(select(&b"ab1.,,;\t\"\" \n\n\r#\xff\xc3\xa9\0"[..]), 0..60), has_header: bool, setting in select(SETTINGS)) {
        fit_bytes(&[if has_header { &b"x,class\n"[..] } else { b"" }, &bytes].concat(), setting);
    }

    #[test]
    fn no_edit_makes_the_model_reader_panic(kind in select(&["naive", "gaussian", "joined", "auto", "typed"][..]), edits in prop::collection::vec((any::<prop::sample::Index>(), select(CELLS)), 1..3)) {
        let text = std::fs::read_to_string(in_repository(&format!("tests/stored/format-1/{kind}.yaml"))).unwrap();
        let mut words: Vec<String> = text.split_inclusive([' ', ',', '[', ']', '\n']).map(str::to_owned).collect();
        for (index, cell) in edits {
            let word = index.get_mut(&mut words);
            *word = format!("{cell}{}", word.chars().last().unwrap());
        }
        exercise(Recipe::from_yaml(&words.concat(), "m.yaml"));
    }
}

/// Large enough for many chunks, for the histogram to coarsen, and for `auto` to sample.
fn large_rows() -> Vec<String> {
    let mut dice = Dice(1);
    let row = |_| {
        let (outcome, shared) = (dice.below(3), dice.normal());
        format!(
            "\n\"v{}\n\",{},{:.0},{:.1},c{outcome}",
            dice.below(5 + outcome),
            shared + outcome as f64,
            (shared + dice.normal()).exp() * 900.0,
            0.5 + dice.unit()
        )
    };
    (0..70_000).map(row).collect()
}

#[test]
fn thread_count_changes_no_byte_and_row_order_no_count() {
    let mut rows = large_rows();
    let folder = Folder::with(&[("t.csv", &format!("word,x,z,w,class{}", rows.concat()))]);
    rows.reverse();
    folder.write("reversed.csv", format!("word,x,z,w,class{}", rows.concat()));
    for options in ["--weight w", "--kind basic --bins 4", "--kind auto", "--numeric-model gaussian --weight w"] {
        let fit = |file: &str, threads: u8| {
            folder.bayesc(&format!("fit {file} --name m {options} --threads {threads}")).succeeds().out
        };
        let model = fit("t.csv", 1);
        assert!(fit("t.csv", 5) == model, "{options}");
        assert!(options.contains("gaussian") || fit("reversed.csv", 3) == model, "{options}");
    }
    assert!(
        folder.bayesc("predict t.csv t.csv --threads 1").succeeds().out
            == folder.bayesc("predict t.csv t.csv --threads 5").out
    );
}
