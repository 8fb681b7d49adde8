//! Published figures, and the results of two other implementations.

use crate::support::{Folder, Run, assert_close, in_repository, posteriors, table_of};

const PRIORS: &str = "--priors French=3,German=2,Italian=1";
const BASIC: &str =
    ".6923 .1538 .1538 .3750 .2500 .3750 .5000 .3333 .1667 .2143 .7143 .0714 .6000 .2000 .2000 .6667 .2222 .1111";
const NAIVE: &str =
    ".5263 .3158 .1579 .5172 .1379 .3448 .6522 .1739 .1739 .3846 .5385 .0769 .4839 .3011 .2151 .5556 .3457 .0988";
const BASIC_EQUAL: &str =
    ".5000 .1667 .3333 .2000 .2000 .6000 .3333 .3333 .3333 .1429 .7143 .1429 .4000 .2000 .4000 .5000 .2500 .2500";
const NAIVE_EQUAL: &str =
    ".3571 .3214 .3214 .2941 .1176 .5882 .4545 .1818 .3636 .2703 .5676 .1622 .3061 .2857 .4082 .4054 .3784 .2162";

/// The figures in `show`'s table of posteriors, as printed but for the leading 0.
fn shown(run: Run) -> String {
    let run = run.succeeds();
    let words = run.out.split_once("Posteriors").unwrap().1.split_whitespace();
    words.filter_map(|word| word.trim_start_matches('*').strip_prefix('0')).collect::<Vec<_>>().join(" ")
}

#[test]
fn ethnicity_from_each_starting_point() {
    let folder = Folder::with_examples();
    folder.write("pasted.txt", folder.read("ethnicity.csv").split_once('\n').unwrap().1.replace(',', "\t"));
    let patterns = folder
        .read("ethnicity-counts.txt")
        .lines()
        .skip(1)
        .map(|line| {
            let words: Vec<&str> = line.split_whitespace().collect();
            let (hair, eye) = words[0].split_at(words[0].rfind(char::is_uppercase).unwrap());
            format!("{{ levels: [{hair}, {eye}], counts: [{}] }},", words[1..].join(", "))
        })
        .collect::<String>();
    folder.write(
        "joined.yaml",
        format!("outcomes: [French, German, Italian]\njoins: [{{ predictors: [Hair, Eye], patterns: [{patterns}] }}]"),
    );
    let basic =
        ["pasted.txt --no-header --kind basic --smoothing 0", "ethnicity-counts.txt --layout counts", "joined.yaml"];
    let naive = [
        "ethnicity.csv --outcome Ethnicity --smoothing 0",
        "ethnicity-coefficients.txt --layout coefficients",
        "ethnicity.yaml",
    ];
    for (sources, with_priors, with_equal) in [(basic, BASIC, BASIC_EQUAL), (naive, NAIVE, NAIVE_EQUAL)] {
        for source in sources {
            assert_eq!(shown(folder.bayesc(&format!("show {source} {PRIORS}"))), with_priors, "{source}");
            assert_eq!(shown(folder.bayesc(&format!("show {source} --priors equal"))), with_equal, "{source}");
        }
    }
}

#[test]
fn the_sites_rounded_priors_give_its_figures_digit_for_digit() {
    let folder = Folder::with_examples();
    let show = |kind: &str| {
        shown(folder.bayesc(&format!("show ethnicity.csv --outcome Ethnicity --smoothing 0 --kind {kind} --priors French=.5,German=.3333,Italian=.1667")))
    };
    assert_eq!(show("basic"), BASIC.replace(".1538 .1538", ".1538 .1539").replace(".2500 .3750", ".2500 .3751"));
    assert_eq!(
        show("naive"),
        NAIVE.replace(".3448", ".3449").replace(".5385", ".5384").replace(".3011", ".3010").replace(".3457", ".3456")
    );
}

#[test]
fn basic_breaks_a_tie_by_order_and_sums_over_an_unknown() {
    let folder = Folder::with_examples();
    folder.write("cases.csv", "Hair,Eye\nDark,Brown\nDark,\n");
    let source = format!("ethnicity.csv --outcome Ethnicity --kind basic --smoothing 0 {PRIORS}");
    let run = folder.bayesc(&format!("predict {source} cases.csv")).succeeds();
    assert_eq!(run.rows()[0], ["Hair", "Eye", "predicted", "p_French", "p_German", "p_Italian"]);
    assert_eq!(run.rows()[1][2], "French");
    assert_close(&run.posteriors()[1], &[5.0 / 9.0, 2.0 / 9.0, 2.0 / 9.0], 1e-15);
    assert!(folder.bayesc(&format!("show {source}")).out.contains("*0.3750   0.2500  *0.3750"));
}

#[test]
fn tax_evasion_under_each_smoothing() {
    let folder = Folder::with_examples();
    folder.write("case.csv", "Refund,Status,Income\nNo,Married,75\n");
    let expected = [
        ("0", [0.1866, 0.0], 1.0),
        ("balanced", [0.1464, 0.0918], 0.7881),
        ("1", [0.1543, 0.1067], 0.7715),
        ("classes", [0.1715, 0.1280], 0.7576),
        ("floor", [0.1866, 0.00001], 0.999_977),
    ];
    for (smoothing, likelihoods, posterior) in expected {
        let run = folder.bayesc(&format!("predict tax.yaml case.csv --smoothing {smoothing}")).succeeds();
        assert_close(&run.posteriors()[0][..1], &[posterior], if smoothing == "floor" { 5e-7 } else { 5e-5 });
        let working =
            folder.bayesc(&format!("predict tax.yaml case.csv --smoothing {smoothing} --explain")).succeeds().out;
        let factors = |outcome: usize| {
            working
                .lines()
                .filter(|line| line.contains('×'))
                .map(move |line| line.split_whitespace().nth_back(1 - outcome).unwrap().parse::<f64>().unwrap())
        };
        assert_close(&[factors(0).product(), factors(1).product()], &likelihoods, 1e-4);
    }
}

#[test]
fn a_small_table_keeps_its_numbers() {
    let run = Folder::with_examples().bayesc("fit tax.csv --outcome Evade").succeeds();
    assert!(crate::support::keys(&run.out)["predictors"]["Income"]["cuts"][0].is_number(), "{}", run.out);
}

#[test]
fn meningitis() {
    let folder = Folder::with_examples();
    folder.write("case.csv", "stiff_neck\nyes\n");
    assert_close(
        &folder.bayesc("predict meningitis.yaml case.csv").succeeds().posteriors()[0],
        &[0.0002, 0.9998],
        1e-10,
    );
}

#[test]
fn four_binary_features() {
    let ones = [[5, 2, 1, 4], [1, 1, 4, 2]];
    let table = table_of("a,b,c,d,class", 10, |row| {
        ones[row / 5].map(|ones| format!("{},", u8::from(row % 5 < ones))).concat() + &(row / 5).to_string()
    });
    assert_eq!(posteriors(&table, "a,b,c,d\n0,0,1,1\n", "--smoothing 0"), [[0.0, 1.0]]);
    // With a zero of 0.00001, class 0 has .00001 × .6 × .2 × .8 beside the .2048 of class 1.
    let floored = &posteriors(&table, "a,b,c,d\n0,0,1,1\n", "--smoothing floor")[0];
    assert_close(&[floored[1] / floored[0] * 0.00001 * 0.6 * 0.2 * 0.8], &[0.2048], 1e-12);
}

#[test]
fn the_tutorials_numerator_is_an_eighth() {
    let model = "{ outcomes: [X, Y], priors: { X: 3, Y: 1 }, smoothing: 0, predictors: {
        colour: { counts: { blue: [3, 2], red: [3, 0] } }, feel: { counts: { smooth: [2, 2], rough: [4, 0] } } } }";
    let run = Folder::with(&[("m.yaml", model), ("c.csv", "colour,feel\nblue,smooth\n")])
        .bayesc("predict m.yaml c.csv")
        .succeeds();
    assert_close(&run.posteriors()[0][..1], &[0.125 / (0.125 + 0.25)], 1e-15);
}

#[test]
fn agrees_with_scikit_learn_and_r() {
    let read = |name: &str| std::fs::read_to_string(in_repository(&format!("tests/reference/{name}.csv"))).unwrap();
    for (table, reference) in [("complete", "sklearn"), ("complete", "e1071-complete"), ("gaps", "e1071-gaps")] {
        let expected: Vec<f64> = read(reference)
            .lines()
            .skip(1)
            .flat_map(|line| line.split(','))
            .map(|cell| cell.parse().unwrap())
            .collect();
        assert_eq!(expected.len(), 360);
        assert_close(
            &posteriors(&read(table), &read(table), "--smoothing 1 --numeric-model gaussian").concat(),
            &expected,
            1e-9,
        );
    }
}

#[test]
fn show_streams_every_pattern_on_request() {
    let folder = Folder::with_examples();
    let patterns = |options: &str| {
        folder.bayesc(&format!("show penguins.csv --outcome species {options}")).succeeds().out.matches("*0.").count()
    };
    let winners = |options: &str| {
        patterns(options)
            + folder.bayesc(&format!("show penguins.csv --outcome species {options}")).out.matches("*1.").count()
    };
    assert_eq!(winners("--kind naive --bins 3"), 100);
    assert_eq!(winners("--kind naive --bins 3 --all"), 3 * 81 * 2 * 3);
}
