//! What the preview shows: the last good page, and the present faults.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::sync::{Arc, LazyLock};

use regex::Regex;
use serde_json::json;

use crate::base::files::Files;
use crate::base::words::printable;
use crate::compile::pipeline::Input;
use crate::publish::build::{Target, build, checked};
use crate::publish::render::terminal::Style;
use crate::publish::report;

const PAGE_SCRIPT: &str = include_str!("../../../templates/preview.js");
pub const POLL_SCRIPT: &str = include_str!("../../../templates/preview-poll.js");

const BLANK: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>eemc</title>\n\
    <link rel=\"icon\" href=\"data:,\">\n<p>The book will be here once it has no errors.</p>\n";

const PLAIN: Style = Style {
    colour: false,
    width: 100,
};

#[derive(Clone, Default)]
pub struct Preview {
    /// As it is served.
    page: Option<Arc<str>>,
    /// Empty until there is a page.
    page_version: String,
    /// The diagnostics, as a terminal would show them.
    pub report: String,
    /// "2 errors", or nothing.
    pub tally: String,
    pub has_errors: bool,
}

impl Preview {
    pub(super) fn rebuilt(&self, input: io::Result<Input>, files: &dyn Files) -> Preview {
        let mut next = self.clone();
        if let Err(error) = input.and_then(|input| next.build(&input, files)) {
            next.report = format!("error: {}\n", printable(&error.to_string()));
            next.tally = "1 error".into();
            next.has_errors = true;
        }
        next
    }

    fn build(&mut self, input: &Input, files: &dyn Files) -> io::Result<()> {
        let mut analysis = checked(input, files)?;
        if !analysis.has_errors() {
            let built = build(&analysis, &[Target::Html], &|_| {});
            analysis.add(built.faults);
            if let Some(page) = built.outputs.first()
                && !analysis.has_errors()
            {
                let page = String::from_utf8_lossy(&page.bytes);
                self.page_version = fingerprint(&page);
                self.page = Some(with_script(&page, &self.page_version).into());
            }
        }

        let findings = report::findings(&analysis, input.folder());
        self.report = report::human(&findings, PLAIN);
        self.tally = report::tally(&findings);
        self.has_errors = analysis.has_errors();
        Ok(())
    }

    pub(super) fn page(&self) -> Arc<str> {
        match &self.page {
            Some(page) => page.clone(),
            None => with_script(BLANK, "").into(),
        }
    }

    pub(super) fn status(&self) -> String {
        let status = json!({
            "page": self.page_version,
            "report": self.report,
            "tally": self.tally,
            "failed": self.has_errors,
        });
        status.to_string()
    }
}

/// The script comes before all of the author's markup, which therefore cannot swallow it. Only the
/// doctype must stay first, or browsers lay the page out differently.
fn with_script(page: &str, version: &str) -> String {
    static DOCTYPE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)\A(\s|<!--([^>]|[^-]>)*?-->|<\?[^>]*>)*<!doctype[^>]*>")
            .expect("the pattern is fixed")
    });
    let (doctype, rest) = page.split_at(DOCTYPE.find(page).map_or(0, |found| found.end()));
    format!("{doctype}<script data-page=\"{version}\">\n{PAGE_SCRIPT}</script>{rest}")
}

fn fingerprint(page: &str) -> String {
    let mut hasher = DefaultHasher::new();
    page.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::with_script;

    #[test]
    fn the_script_follows_a_doctype_and_nothing_else() {
        for (before, after) in [
            ("<!doctype html>", "<!-- never closed"),
            ("<!-- Mine, <b>all</b> -->\n<!DOCTYPE html>", "<p>"),
            ("", "<p>No doctype"),
            ("", "<!-- <!doctype html>"),
            ("", "<!-- a --><textarea><!-- b --><!doctype html>"),
        ] {
            let page = with_script(&[before, after].concat(), "1");
            assert!(page.starts_with(&format!("{before}<script ")), "{after}");
            assert!(page.ends_with(&format!("</script>{after}")), "{after}");
        }
    }
}
