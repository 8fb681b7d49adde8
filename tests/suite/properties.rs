//! Seeded property tests of the readers, through the library.

use bayesc::{Data, Recipe, Templates};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{Dice, Folder, in_repository, to_csv};

const TRIES: u32 = 400;

/// A test whose inputs were all refused would have tried nothing, so each says how many must be accepted.
#[track_caller]
fn assert_accepts<Input: Strategy>(least: u32, inputs: &Input, is_accepted: impl Fn(Input::Value) -> bool) {
    let config = Config { cases: TRIES, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let accepted = std::cell::Cell::new(0);
    let count = |input| {
        accepted.set(accepted.get() + u32::from(is_accepted(input)));
        Ok(())
    };
    TestRunner::new(config).run(inputs, count).unwrap();
    assert!((least..TRIES).contains(&accepted.get()), "{} of {TRIES} were accepted", accepted.get());
}

/// Fits, and takes a model through every stage. An error is fine; a panic, a NaN or a model that changes is not.
/// Says whether the input was accepted.
fn exercise(recipe: bayesc::Result<Recipe>) -> bool {
    let Ok(fitted) = recipe.and_then(|recipe| recipe.fit()) else { return false };
    let text = fitted.model.to_yaml();
    let again = Recipe::from_yaml(&text, "again.yaml")
        .and_then(|recipe| recipe.fit())
        .unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(again.model.to_yaml(), text);
    assert!(again.model.lower().classify(&[]).unwrap().probabilities.iter().all(|probability| probability.is_finite()));
    if let Err(error @ bayesc::Error::Template(_)) = Templates::built_in().render(&again.model, "js") {
        panic!("{error}\n{text}");
    }
    true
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

fn fit_bytes(bytes: &[u8], setting: &str) -> bool {
    let recipe =
        Recipe::from_yaml(&format!("letter_case: merge\npriors: equal\nsmoothing: balanced\n{setting}"), "m.yaml");
    exercise(recipe.map(|recipe| recipe.with_data(vec![Data::bytes("t.csv", bytes)])))
}

#[test]
fn any_table_is_refused_or_survives_being_stored() {
    let pools = prop::collection::vec(prop::collection::vec(select(CELLS), 1..5), 3);
    let picks = prop::collection::vec([0..4usize, 0..4, 0..4], 0..25);
    assert_accepts(100, &(pools, picks, select(CELLS), select(SETTINGS)), |(pools, picks, name, setting)| {
        let row = |picks: &[usize; 3]| picks.iter().zip(&pools).map(|(pick, pool)| pool[pick % pool.len()]).collect();
        let rows: Vec<_> = [vec!["x", name, "class"]].into_iter().chain(picks.iter().map(row)).collect();
        fit_bytes(to_csv(&rows).as_bytes(), setting)
    });
}

#[test]
fn no_damage_makes_the_table_reader_panic() {
    let damage = (any::<prop::sample::Index>(), select(&b"ab1.,,;\t\"\" \n\n\r#\xff\xc3\xa9\0"[..]), any::<bool>());
    assert_accepts(40, &(prop::collection::vec(damage, 1..4), select(SETTINGS)), |(damages, setting)| {
        let mut bytes = b"x,z,class\n1.5,\"a, b\",A\n2,b,B\n3,,A\n1,b,B\n2.5,a,A\n4,b,B\n".to_vec();
        for (index, byte, is_added) in damages {
            let at = index.index(bytes.len());
            bytes.splice(at..at + usize::from(!is_added), [byte]);
        }
        fit_bytes(&bytes, setting)
    });
}

#[test]
fn no_edit_makes_the_model_reader_panic() {
    let stored = ["naive", "gaussian", "joined", "auto", "typed"].map(|kind| format!("stored/format-1/{kind}"));
    let files = select([&stored[..], &["models/curves".to_owned()]].concat());
    let edits = prop::collection::vec((any::<prop::sample::Index>(), select(CELLS)), 1..3);
    assert_accepts(20, &(files, edits), |(file, edits)| {
        let text = std::fs::read_to_string(in_repository(&format!("tests/{file}.yaml"))).unwrap();
        let mut words: Vec<String> = text.split_inclusive([' ', ',', '[', ']', '\n']).map(str::to_owned).collect();
        for (index, cell) in edits {
            let word = index.get_mut(&mut words);
            *word = format!("{cell}{}", word.chars().last().unwrap());
        }
        exercise(Recipe::from_yaml(&words.concat(), "m.yaml"))
    });
}

/// Large enough for many chunks, and for the histogram to coarsen.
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
    for options in
        ["--kind naive --weight w", "--kind basic --bins 4", "--kind auto", "--numeric-model gaussian --weight w"]
    {
        let fit = |file: &str, threads: u8| {
            folder.bayesc(&format!("fit {file} --name m {options} --threads {threads}")).succeeds().out
        };
        let model = fit("t.csv", 1);
        assert!(fit("t.csv", 5) == model, "{options}");
        assert!(options.contains("gaussian") || fit("reversed.csv", 3) == model, "{options}");
    }
    assert!(
        folder.bayesc("predict t.csv t.csv --kind naive --threads 1").succeeds().out
            == folder.bayesc("predict t.csv t.csv --kind naive --threads 5").out
    );
}
