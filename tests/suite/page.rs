//! The frontline page and the evaluation report, in Chromium. The tests themselves are in `tests/web`.

use crate::support::{Folder, in_repository};

#[track_caller]
fn passes_in_chromium(file: &str) {
    let run = Folder::new().run("node", &["--test", "--test-reporter=spec", &in_repository(file)]);
    assert_eq!(run.status, Some(0), "{}\n{}", run.out, run.err);
}

#[test]
fn serves_a_person_at_the_form() {
    passes_in_chromium("tests/web/page-use.test.js");
}

#[test]
fn never_misleads() {
    passes_in_chromium("tests/web/page-never.test.js");
}

#[test]
fn agrees_with_predict() {
    passes_in_chromium("tests/web/page-numbers.test.js");
}

#[test]
fn reports_an_evaluation() {
    passes_in_chromium("tests/web/page-report.test.js");
}
