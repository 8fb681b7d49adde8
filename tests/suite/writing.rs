//! Files are written whole or not at all, and never over a person's work.

use crate::support::{BAYESC, Folder, table_of};

const BUILD: &str = "build ethnicity.yaml -t js,python -o out";

fn files_in(folder: &Folder, name: &str) -> Vec<String> {
    let mut names: Vec<String> = std::fs::read_dir(folder.path(name))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn build_writes_the_default_targets() {
    let folder = Folder::with_examples();
    assert!(folder.bayesc("build penguins.csv --outcome species -o out").succeeds().out.is_empty());
    assert_eq!(
        files_in(&folder, "out"),
        ["penguins.d.ts", "penguins.html", "penguins.js", "penguins.py", "penguins.rs"]
    );
}

#[test]
fn a_files_name_becomes_one_that_every_target_can_import() {
    let folder = Folder::with_examples();
    for (stem, name) in [
        ("Ward Données (v2)", "ward_donnees_v2"),
        ("2024", "model_2024"),
        ("class", "class_model"),
        ("math", "math_model"),
        ("日本", "model"),
        ("email", "email_model"),
        ("features", "features_model"),
        ("fetch", "fetch_model"),
        ("CON", "con_model"),
    ] {
        folder.write(&format!("{stem}.csv"), "x,class\na,A\nb,B\n");
        folder.run(BAYESC, &["build", &format!("{stem}.csv"), "-t", "python", "--kind", "naive"]).succeeds();
        folder
            .run("python3", &["-c", &format!("import {name}; assert {name}.classify({{'x': 'b'}}).outcome == 'B'")])
            .succeeds();
    }
}

#[test]
fn an_edited_file_stops_the_whole_build() {
    let folder = Folder::with_examples();
    folder.bayesc(BUILD).succeeds();
    let js = folder.read("out/ethnicity.js");
    folder.write("out/ethnicity.js", js.replace('\n', "\r\n"));
    folder.bayesc(&format!("{BUILD} --check")).succeeds();
    folder.bayesc(&format!("{BUILD} --name ethnicity --smoothing 1e-9")).succeeds();
    folder.bayesc(BUILD).succeeds();

    let edited = folder.read("out/ethnicity.py") + "# mine\n";
    folder.write("out/ethnicity.py", &edited);
    folder.bayesc(&format!("{BUILD} --smoothing 1e-9")).fails_with(&["ethnicity.py", "edited", "--force"]);
    assert_eq!((folder.read("out/ethnicity.js"), folder.read("out/ethnicity.py")), (js, edited));
    folder.bayesc(&format!("{BUILD} --force")).succeeds();
    assert!(!folder.read("out/ethnicity.py").contains("# mine"));
}

#[test]
fn inputs_and_peoples_files_are_never_overwritten() {
    let folder = Folder::with_examples();
    let before = ["tax.csv", "tax.yaml", "penguins.csv"].map(|name| folder.read(name));
    folder.bayesc("fit tax.yaml -o ./tax.yaml --force").fails_with(&["input"]);
    folder.bayesc("fit tax.yaml -o tax.csv --force").fails_with(&["input"]);
    folder.bayesc("predict ethnicity.yaml ethnicity.csv -o ethnicity.csv --force").fails_with(&["input"]);
    folder.bayesc("fit ethnicity.yaml -o tax.yaml").fails_with(&["--force"]);
    folder.bayesc("predict tax.yaml tax.csv -o penguins.csv").fails_with(&["--force"]);
    assert_eq!(["tax.csv", "tax.yaml", "penguins.csv"].map(|name| folder.read(name)), before);

    let predict = "predict tax.yaml tax.csv -o scored.csv";
    folder.bayesc(predict).succeeds();
    folder.bayesc(predict).succeeds();
    folder.write("scored.csv", folder.read("scored.csv").replace('\n', ",my note\n"));
    folder.bayesc(predict).fails_with(&["--force"]);
}

#[test]
fn check_shows_what_is_stale_and_a_model_file_is_the_whole_recipe() {
    let folder = Folder::with_examples();
    let recipe = folder.read("meningitis.yaml") + "with_tests: true\ntargets: { js: ../web, rust: src }\n";
    folder.write("models/m.yaml", &recipe);
    let missing = folder.bayesc("build models/m.yaml --check");
    assert_eq!(
        (missing.status, missing.out.contains("m.js is missing"), folder.path("web").exists()),
        (Some(1), true, false)
    );
    folder.bayesc("build models/m.yaml").succeeds();
    assert_eq!(
        (files_in(&folder, "web"), files_in(&folder, "models/src")),
        (vec!["m.d.ts".into(), "m.js".into(), "m.test.js".into()], vec!["m.rs".into(), "m_test.rs".into()])
    );
    folder.bayesc("build models/m.yaml --check").succeeds();
    folder.bayesc("fit models/m.yaml -o fitted.yaml").succeeds();
    folder.bayesc("build fitted.yaml --check").succeeds();

    folder.write("models/m.yaml", recipe.replace("49999", "49998"));
    let stale = folder.bayesc("build models/m.yaml --check");
    assert!(
        stale.status == Some(1) && stale.out.contains("\n-const PRIORS") && stale.out.contains("\n+const PRIORS"),
        "{}",
        stale.out
    );
}

#[test]
fn build_checks_the_authors_examples() {
    let folder = Folder::with_examples();
    folder.bayesc("build ethnicity.yaml --priors equal").fails_with(&["line 12", "example 1", "0.35714, not 0.5263"]);
    assert!(!folder.path("ethnicity.js").exists());
}

fn with_many_cases() -> Folder {
    let folder = Folder::with_examples();
    folder.write("many.csv", table_of("Hair,Eye", 400_000, |_| "Dark,Blue".to_owned()));
    folder.bayesc("predict ethnicity.yaml ethnicity.csv -o out/scored.csv").succeeds();
    folder
}

#[test]
fn a_run_that_fails_leaves_earlier_output_alone() {
    let folder = with_many_cases();
    let before = folder.read("out/scored.csv");
    folder.write("bad.csv", folder.read("many.csv") + "Dark\n");
    folder.bayesc("predict ethnicity.yaml bad.csv -o out/scored.csv").fails_with(&["line 400002"]);
    let with_little_room =
        "trap '' XFSZ; ulimit -f 100; exec \"$BAYESC\" predict ethnicity.yaml many.csv -o out/scored.csv";
    folder.run("sh", &["-c", with_little_room]).fails_with(&["out/scored.csv"]);
    assert_eq!((files_in(&folder, "out"), folder.read("out/scored.csv")), (vec!["scored.csv".to_owned()], before));
}

#[test]
fn an_interrupt_leaves_no_partial_file() {
    let folder = with_many_cases();
    let arguments = ["predict", "ethnicity.yaml", "many.csv", "--explain", "--force", "-o", "out/new.txt"];
    let mut child = std::process::Command::new(BAYESC).args(arguments).current_dir(folder.path("")).spawn().unwrap();
    while files_in(&folder, "out").len() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    // Not INT, which a shell's background jobs ignore.
    folder.run("sh", &["-c", &format!("kill -TERM {}", child.id())]).succeeds();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(files_in(&folder, "out"), ["scored.csv"]);
}

#[test]
fn a_closed_pipe_is_no_error_and_a_full_device_is_one() {
    let folder = with_many_cases();
    let run = folder
        .run("bash", &["-c", "set -o pipefail; \"$BAYESC\" predict ethnicity.yaml many.csv | head -1"])
        .succeeds();
    assert_eq!((run.out.lines().count(), run.err.as_str()), (1, ""));
    if cfg!(target_os = "linux") {
        folder
            .run("sh", &["-c", "\"$BAYESC\" fit ethnicity.yaml > /dev/full"])
            .fails_with(&["standard output", "No space"]);
    }
}

#[test]
fn the_locale_and_the_folder_change_no_byte() {
    let (here, there) = (Folder::with_examples(), Folder::with_examples());
    let build =
        "\"$BAYESC\" build \"$PWD/penguins.csv\" --outcome species --kind auto -t js,rust,python,html,c,sql -o out";
    here.run("sh", &["-c", build]).succeeds();
    there.run("sh", &["-c", &format!("LC_ALL=de_DE.UTF-8 TZ=Asia/Tokyo {build}")]).succeeds();
    assert!(
        files_in(&here, "out")
            .iter()
            .all(|name| here.read(&format!("out/{name}")) == there.read(&format!("out/{name}")))
    );
}

#[cfg(unix)]
#[test]
fn the_guard_is_about_the_file_that_a_path_really_leads_to() {
    let folder = Folder::with_examples();
    folder.write("deep/er/notes.txt", "mine");
    for (target, link) in [("tax.csv", "link"), ("deep/er", "door"), ("nodir/../tax.csv", "dangling"), ("loop", "loop")]
    {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    let before = folder.read("tax.csv");
    for path in ["nodir/../tax.csv", "a/b/../../link", "door/../../tax.csv", "dangling"] {
        folder.bayesc(&format!("fit tax.yaml -o {path} --force")).fails_with(&["input"]);
        folder.bayesc(&format!("predict tax.yaml tax.csv -o {path} --force")).fails_with(&["input"]);
    }
    folder.bayesc("fit tax.yaml -o nodir/../door/notes.txt").fails_with(&["--force"]);
    folder.bayesc("fit tax.yaml -o loop").fails_with(&["circle"]);
    assert_eq!((folder.read("tax.csv"), folder.read("deep/er/notes.txt")), (before, "mine".to_owned()));
    assert!(!folder.path("nodir").exists());

    std::os::unix::fs::symlink("new/model.yaml", folder.path("ahead")).unwrap();
    folder.bayesc("fit tax.yaml -o ahead").succeeds();
    assert!(folder.path("ahead").is_symlink() && folder.read("new/model.yaml").contains("Refund"));
}

#[test]
fn a_command_replaces_only_a_file_of_its_own_kind() {
    let folder = Folder::with_examples();
    folder.bayesc("build tax.yaml -t html,sql").succeeds();
    let commands = [
        ("fit tax.yaml -o", "model"),
        ("fit tax.yaml --query -o", "query"),
        ("evaluate tax.yaml --report", "report"),
        ("predict tax.yaml tax.csv -o", "results"),
        ("init tax.csv --outcome Evade -o", "start"),
    ];
    for (command, file) in commands {
        folder.bayesc(&format!("{command} {file}")).succeeds();
    }
    for (command, own) in commands {
        for file in ["model", "query", "report", "results", "start", "tax.html", "tax.sql"] {
            let (before, run) = (folder.read(file), folder.bayesc(&format!("{command} {file}")));
            if file == own {
                run.succeeds()
            } else {
                run.fails_with(&["--force"])
            };
            assert_eq!(folder.read(file), before);
        }
    }
    folder.bayesc("fit tax.yaml --query --dialect spark -o query").succeeds();
    folder.bayesc("evaluate tax.yaml --seed 2 --report report").succeeds();
    folder.write("out/tax.sql", folder.read("query"));
    folder.bayesc("build tax.yaml -t sql -o out").fails_with(&["counting query"]);
}

#[test]
fn results_are_replaced_until_someone_writes_in_them() {
    let folder = Folder::with_examples();
    folder.write("a.csv", "Hair,Eye,notes\nDark,Blue,\n");
    folder.write("b.csv", "Hair,Eye,notes\nLight,Blue,\nDark,Brown,\n");
    for options in ["a.csv", "b.csv", "b.csv --explain", "a.csv --priors equal"] {
        folder.bayesc(&format!("predict ethnicity.yaml {options} -o scored.csv")).succeeds();
    }
    let untouched = folder.read("scored.csv");
    for edited in [untouched.replace("Blue,,", "Blue,rang her,"), untouched.replace("Dark", "Fair")] {
        folder.write("scored.csv", &edited);
        folder.bayesc("predict ethnicity.yaml a.csv --priors equal -o scored.csv").fails_with(&["edited", "--force"]);
        assert_eq!(folder.read("scored.csv"), edited);
    }
    folder.write("copy.csv", &untouched);
    folder.bayesc("predict ethnicity.yaml a.csv --priors equal -o copy.csv").succeeds();
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let folder = with_many_cases();
    let arguments = [BAYESC, "predict", "ethnicity.yaml", "many.csv", "--explain", "-o", "out/new.txt"];
    let mut child = std::process::Command::new("nohup").args(arguments).current_dir(folder.path("")).spawn().unwrap();
    while files_in(&folder, "out").len() < 2 && child.try_wait().unwrap().is_none() {
        std::thread::yield_now();
    }
    folder.run("sh", &["-c", &format!("kill -HUP {}", child.id())]).succeeds();
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(files_in(&folder, "out"), ["new.txt", "scored.csv"]);
}

#[test]
fn check_fails_while_a_renamed_models_old_files_are_there() {
    let folder = Folder::with_examples();
    folder.write("twin.yaml", folder.read("ethnicity.yaml").replace("name: ethnicity\n", ""));
    folder.write("elsewhere/m.yaml", folder.read("meningitis.yaml"));
    for model in ["ethnicity.yaml", "twin.yaml", "elsewhere/m.yaml"] {
        folder.bayesc(&format!("build {model} -t js,python -o out")).succeeds();
    }
    folder.bayesc(&format!("{BUILD} --check")).succeeds();

    folder.write("origin.yaml", folder.read("twin.yaml") + "about: { title: Edited too }\n");
    std::fs::remove_file(folder.path("twin.yaml")).unwrap();
    folder.bayesc("build origin.yaml -t js,python -o out").succeeds().says(&["twin.js", "earlier name"]);
    let stale = folder.bayesc("build origin.yaml -t js,python -o out --check").says(&["twin.d.ts", "twin.py"]);
    assert!(stale.status == Some(1) && !stale.err.contains("m.js") && !stale.err.contains("ethnicity.js"));
    for file in ["twin.js", "twin.d.ts", "twin.py"] {
        std::fs::remove_file(folder.path("out").join(file)).unwrap();
    }
    folder.bayesc("build origin.yaml -t js,python -o out --check").succeeds();
}

#[cfg(unix)]
#[test]
fn a_build_waits_for_another_that_is_writing_to_its_folder() {
    let folder = Folder::with_examples();
    std::fs::create_dir(folder.path("out")).unwrap();
    let other_build = std::fs::File::open(folder.path("out")).unwrap();
    other_build.lock().unwrap();
    let mut command = std::process::Command::new(BAYESC);
    let mut child = command.args(BUILD.split(' ')).current_dir(folder.path("")).spawn().unwrap();
    // The same work, done meanwhile in another folder, shows that the first build has had its time.
    for _ in 0..3 {
        folder.bayesc("build ethnicity.yaml -t js,python -o other").succeeds();
    }
    assert!(files_in(&folder, "out").is_empty());
    other_build.unlock().unwrap();
    assert!(child.wait().unwrap().success() && files_in(&folder, "out") == files_in(&folder, "other"));
}
