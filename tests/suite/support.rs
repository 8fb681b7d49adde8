//! A scratch folder to run bayesc and other tools in.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");
pub const BAYESC: &str = env!("CARGO_BIN_EXE_bayesc");

pub fn in_repository(path: &str) -> String {
    format!("{ROOT}/{path}")
}

/// A program that `scripts/test` installs with pip.
pub fn python_tool(name: &str) -> String {
    in_repository(&format!("target/tools/python/bin/{name}"))
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with these files in it.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self::new();
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// A folder with a copy of the files in `examples/`.
    pub fn with_examples() -> Self {
        let folder = Self::new();
        for path in fs::read_dir(in_repository("examples")).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_file() {
                fs::copy(&path, folder.path(path.file_name().unwrap())).unwrap();
            }
        }
        folder
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Runs bayesc with arguments that are parted by spaces.
    pub fn bayesc(&self, arguments: &str) -> Run {
        self.run(BAYESC, &arguments.split_whitespace().collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn passes_node_tests(&self, file: &str) {
        let run = self.run("node", &["--test", "--test-reporter=spec", &in_repository(file)]);
        assert_eq!(run.status, Some(0), "{}\n{}", run.out, run.err);
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> Run {
        self.run_with_input(program, arguments, b"")
    }

    pub fn run_with_input(&self, program: &str, arguments: &[&str], input: &[u8]) -> Run {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path()).env("BAYESC", BAYESC).env("PYTHONDONTWRITEBYTECODE", "1");
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = started.unwrap_or_else(|error| panic!("cannot run {program}: {error}. Run scripts/test"));
        let mut pipe = child.stdin.take().unwrap();
        let output = std::thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(input));
            child.wait_with_output().unwrap()
        });
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Run { status: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn succeeds(self) -> Self {
        let start = |text: &str| text.chars().take(6000).collect::<String>();
        assert_eq!(self.status, Some(0), "{}\n{}", start(&self.out), start(&self.err));
        self
    }

    /// Checks for exit status 2, and for each of the phrases on standard error.
    #[track_caller]
    pub fn fails_with(self, phrases: &[&str]) -> Self {
        assert_eq!(self.status, Some(2), "{}", self.err);
        self.says(phrases)
    }

    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Self {
        phrases.iter().for_each(|phrase| assert!(self.err.contains(phrase), "no {phrase:?} in:\n{}", self.err));
        self
    }

    /// The CSV on standard output, header first.
    pub fn rows(&self) -> Vec<Vec<String>> {
        let records = csv::ReaderBuilder::new().has_headers(false).from_reader(self.out.as_bytes()).into_records();
        records.map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
    }

    /// The probabilities in the output of `predict`. A row with no result has none.
    pub fn posteriors(&self) -> Vec<Vec<f64>> {
        let rows = self.rows();
        let first = rows[0].iter().rposition(|name| name == "predicted").unwrap() + 1;
        let count = rows[0][first..].iter().filter(|name| name.starts_with("p_")).count();
        rows[1..]
            .iter()
            .map(|row| row[first..][..count].iter().filter_map(|cell| cell.parse().ok()).collect())
            .collect()
    }
}

pub fn to_csv<T: AsRef<str>>(rows: &[Vec<T>]) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row.iter().map(T::as_ref)).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[track_caller]
pub fn assert_close(actual: &[f64], expected: &[f64], tolerance: f64) {
    let is_close =
        actual.len() == expected.len() && actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(is_close, "{actual:?} is not within {tolerance} of {expected:?}");
}

/// Seeded random numbers for made-up data.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        (self.unit() * limit as f64) as usize
    }

    pub fn unit(&mut self) -> f64 {
        self.0 += 1;
        (xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes()) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// About normal, with mean 0 and spread 1.
    pub fn normal(&mut self) -> f64 {
        (0..12).map(|_| self.unit()).sum::<f64>() - 6.0
    }
}

/// The posteriors of each case, for a table that is fitted with these options. The outcome's column is `class`.
pub fn posteriors(table: &str, cases: &str, options: &str) -> Vec<Vec<f64>> {
    Folder::with(&[("t.csv", table), ("c.csv", cases)])
        .bayesc(&format!("predict t.csv c.csv {options}"))
        .succeeds()
        .posteriors()
}

/// Runs `fit` on a file of these bytes.
pub fn fit(bytes: impl AsRef<[u8]>, options: &str) -> Run {
    let folder = Folder::new();
    folder.write("t.csv", bytes);
    folder.bayesc(&format!("fit t.csv {options}"))
}

/// A model file's keys, without its comments.
pub fn keys(model_file: &str) -> serde_json::Value {
    serde_yaml::from_str(model_file).unwrap()
}

/// A table with a header, and a row for each number below `count`.
pub fn table_of(header: &str, count: usize, row: impl FnMut(usize) -> String) -> String {
    [header.to_owned()].into_iter().chain((0..count).map(row)).map(|line| line + "\n").collect()
}
