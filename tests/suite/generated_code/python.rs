use super::{built, files, passes};
use crate::support::{in_repository, python_tool};

const CALLER: &str = r#"
from ethnicity import Input, Outcome, classify, classify_many

case: Input = {"Hair": "Dark", "Eye": None}
outcome: Outcome = classify(case, priors="equal").outcome
figure: float = classify_many([case])[0].probabilities["French"]
classify({"Hair": "Red"})  # type: ignore[arg-type]
classify(case).probabilities["Spanish"]  # type: ignore[index]
"#;

#[test]
fn passes_mypy_ruff_and_its_own_tests() {
    let folder = built("python");
    let all = [files("{}.py"), files("test_{}.py")].concat();
    folder.write("caller.py", CALLER);
    passes(&folder, &python_tool("mypy"), "--strict caller.py", &all);
    passes(&folder, &python_tool("ruff"), "check --isolated --target-version py39", &all);
    passes(&folder, "python3", "-m unittest", &files("test_{}"));
}

#[test]
fn takes_pandas_rows_and_options() {
    let folder = built("python");
    for file in ["tests/drivers/python_calls.py", "examples/penguins.csv"] {
        std::fs::copy(in_repository(file), folder.path(file.rsplit('/').next().unwrap())).unwrap();
    }
    passes(&folder, &python_tool("python"), "python_calls.py", &[]);
}
