//! Keeps an author's text and file names from giving orders to GitHub Actions.
//!
//! Its runner reads all that a step prints. It obeys `::name::` at the start of a line, after any
//! blanks, and `##[name]` anywhere.

/// Changes one sign of each command for a look-alike, so that columns stay in line.
pub fn text(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for line in text.split_inclusive(['\n', '\r']) {
        let words = line.trim_start();
        match words.strip_prefix("::") {
            Some(rest) if rest.contains("::") => {
                out.extend([&line[..line.len() - words.len()], "∶:", rest]);
            }
            _ => out.push_str(line),
        }
    }
    out.replace("##[", "#♯[")
}

/// Spells the same values another way. No line of JSON starts with a colon.
pub fn json(json: &str) -> String {
    json.replace("##[", "#\\u0023[")
}
