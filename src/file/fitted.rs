//! What marks a file as written by `fit`: its first lines, and its last.

use crate::text::seal;

pub const FITTED_NOTICE: &str = "# Fitted by bayesc.";
/// Ends the notice of a file that has a last line to look for. Those of format 1 have none.
const KEEP_THE_END: &str = "Keep its last line.";
const END: &str = "# End of the model";

/// The whole text of a file with these keys, with a hash of that text.
pub fn framed(keys: &str) -> String {
    let notice = "You may edit this file: bayesc then replaces it only with --force.";
    seal::seal(&format!("{FITTED_NOTICE} {notice} {KEEP_THE_END}\n# {}\n{keys}{END}\n", seal::BLANK))
}

/// The start of a model is a valid model with fewer predictors, so only the last line shows that a file is whole.
pub fn check_is_whole(text: &str) -> Result<(), String> {
    let notice = text.lines().find(|line| line.starts_with(FITTED_NOTICE)).unwrap_or_default();
    if notice.trim_end().ends_with(KEEP_THE_END) && !text.lines().rev().any(|line| line.trim() == END) {
        return Err(format!(
            "this fitted model has been cut short. Copy or fit it again or, if you cut it yourself, end it with the line `{END}`"
        ));
    }
    Ok(())
}
