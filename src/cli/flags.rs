//! The library's messages name settings, as in `` `skip_lines=5` ``. The command's name flags.

use std::sync::LazyLock;

use clap::CommandFactory;
use foldhash::HashSet;

/// Stands for a value that is the user's to choose.
const ANY_VALUE: &str = "…";

static FLAGS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let command = super::Arguments::command();
    let arguments = command.get_subcommands().flat_map(clap::Command::get_arguments);
    arguments.filter_map(|argument| argument.get_long().map(str::to_owned)).collect()
});

pub fn with_flags(message: &str) -> String {
    let (mut text, mut rest) = (String::new(), message);
    while let Some((before, after)) = rest.split_once('`') {
        text += before;
        match first_setting(after) {
            Some((flag, later)) => {
                text += &flag;
                rest = later;
            }
            None => {
                text.push('`');
                rest = after;
            }
        }
    }
    text + rest
}

/// The flag for a setting at the start of the text, and what follows the setting's closing backtick.
fn first_setting(text: &str) -> Option<(String, &str)> {
    let (key, rest) = text.split_once('=')?;
    let flag = key.replace('_', "-");
    if flag.contains([' ', '`']) || !FLAGS.contains(&flag) {
        return None;
    }
    // A quoted value is the user's text, which may hold a backtick itself.
    let end = if rest.starts_with('"') { rest.find("\"`")? + 1 } else { rest.find('`')? };
    let flag = match &rest[..end] {
        "true" | ANY_VALUE => format!("--{flag}"),
        "false" => format!("--no-{flag}"),
        value if value.starts_with('-') => format!("--{flag}={value}"),
        value => format!("--{flag} {value}"),
    };
    Some((flag, &rest[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::with_flags;

    #[test]
    fn settings_become_flags_and_other_text_stays() {
        let message = "`skip_lines=5`, `header=false`, `ignore=\"a`b\"`, `missing=-9`, `sheet=…`; `kind: auto`, `a=b`";
        let expected = "--skip-lines 5, --no-header, --ignore \"a`b\", --missing=-9, --sheet; `kind: auto`, `a=b`";
        assert_eq!(with_flags(message), expected);
    }
}
