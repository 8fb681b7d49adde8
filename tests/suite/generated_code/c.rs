use super::{built, files, passes};
use crate::support::{Folder, in_repository};

const STRICT: &str = "-Wall -Wextra -pedantic -Werror -I.";

fn compiles_and_runs(folder: &Folder, compiler: &str, options: &str, file: &str) {
    passes(folder, compiler, &format!("{STRICT} {options} -o program"), &[file.to_owned(), "-lm".to_owned()]);
    passes(folder, &folder.path("program").display().to_string(), "", &[]);
}

#[test]
fn passes_its_own_tests_and_typed_calls_as_c_and_cpp() {
    let folder = built("c");
    for file in files("{}_test.c").into_iter().chain([in_repository("tests/drivers/c_calls.c")]) {
        compiles_and_runs(&folder, "cc", "-std=c99 -O2", &file);
        compiles_and_runs(&folder, "c++", "-std=c++11 -x c++", &file);
    }
}

#[test]
#[ignore = "run by scripts/test --all"]
fn compiles_for_an_avr() {
    let folder = built("c");
    for name in ["ethnicity", "curves", "costs", "decisions"] {
        let call = format!("{name}_classify_text(0, 0, 0, &result)");
        folder.write(
            "use.c",
            format!("#include \"{name}.h\"\nint main(void) {{ {name}_result result; return {call}; }}\n"),
        );
        passes(&folder, "avr-gcc", &format!("{STRICT} -std=c99 -mmcu=atmega2560 -Os use.c -lm"), &[]);
    }
}

#[test]
#[ignore = "run by scripts/test --all"]
fn fits_a_cortex_m_with_no_writable_data() {
    let folder = built("c");
    for name in files("{}") {
        let call =
            format!("int run(const {name}_input *in, {name}_result *out) {{ return {name}_classify(in, NULL, out); }}");
        folder.write("use.c", format!("#include \"{name}.h\"\n{call}\n"));
        passes(&folder, "arm-none-eabi-gcc", &format!("{STRICT} -std=c99 -mcpu=cortex-m4 -mthumb -Os -c use.c"), &[]);
        let sizes = passes(&folder, "arm-none-eabi-size", "use.o", &[]);
        let [flash, data, zeroed] =
            [6, 7, 8].map(|at| sizes.split_whitespace().nth(at).unwrap().parse::<u32>().unwrap());
        assert_eq!((data, zeroed), (0, 0), "{name}");
        assert!(name != "ethnicity" || flash < 2048, "{flash} bytes");
        assert!(!passes(&folder, "arm-none-eabi-nm", "-u use.o", &[]).contains("alloc"));
    }
}
