//! The `bayesc` command.

fn main() -> std::process::ExitCode {
    bayesc::cli::main()
}
