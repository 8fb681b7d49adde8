//! Memory follows the size of the table, and not the number of values times the number of outcomes.

use crate::support::{Dice, Folder, table_of};

/// Fits a table of random numbers with no more address space than this.
fn fits_within(mebibytes: usize, rows: usize, columns: usize, outcomes: usize) {
    let mut dice = Dice(1);
    let header: String = (0..columns).map(|column| format!("x{column},")).collect();
    let table = table_of(&format!("{header}class"), rows, |row| {
        let numbers: String = (0..columns).map(|_| format!("{:.2},", 100.0 * dice.unit())).collect();
        format!("{numbers}c{}", row % outcomes)
    });
    // The C library would reserve 64 MiB for each thread.
    let limit = format!("export MALLOC_ARENA_MAX=1; ulimit -v {}", mebibytes << 10);
    let command = format!("{limit}; exec \"$BAYESC\" fit t.csv --kind naive --bins 4 --threads 2");
    Folder::with(&[("t.csv", &table)]).run("sh", &["-c", &command]).succeeds();
}

#[test]
fn many_outcomes() {
    fits_within(200, 18_000, 10, 2000);
    fits_within(200, 8000, 50, 200);
}

#[test]
fn many_columns() {
    fits_within(250, 500, 4000, 2);
}
