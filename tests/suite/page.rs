//! The frontline page and the evaluation report, in Chromium. The tests themselves are in `tests/web`.

use crate::support::Folder;

#[test]
fn serves_a_person_at_the_form() {
    Folder::new().passes_node_tests("tests/web/page-use.test.js");
}

#[test]
fn never_misleads() {
    Folder::new().passes_node_tests("tests/web/page-never.test.js");
}

#[test]
fn agrees_with_predict() {
    Folder::new().passes_node_tests("tests/web/page-numbers.test.js");
}

#[test]
fn reports_an_evaluation() {
    Folder::new().passes_node_tests("tests/web/page-report.test.js");
}
