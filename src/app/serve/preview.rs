//! What the preview shows: the last good page, and the present faults.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use crate::app::disk::Disk;
use crate::compile::pipeline::Input;
use crate::publish::build::checked;
use crate::publish::render::html;
use crate::publish::render::terminal::Style;
use crate::publish::report::{self, Finding};
use crate::publish::view::book::BookView;

const BLANK: &str = "<!doctype html>\n<meta charset=\"utf-8\">\n<title>eemc</title>\n<link rel=\"icon\" href=\"data:,\">\n\
    <p>The book will be here once it has no errors.</p>\n";

#[derive(Clone, Default)]
pub struct Preview {
    page: Option<Arc<str>>,
    page_version: String,
    /// The diagnostics, as a terminal would show them.
    pub report: Arc<str>,
    /// "2 errors", or nothing.
    pub tally: String,
    pub has_errors: bool,
    /// Changes whenever the page or the report does.
    pub version: String,
    /// Those outside the pack that hold its dependencies' files.
    pub(super) folders: BTreeSet<PathBuf>,
}

fn fingerprint(value: impl Hash) -> String {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

impl Preview {
    pub(super) fn rebuilt(&self, input: &Input) -> Preview {
        let mut next = self.clone();
        match checked(input, &Disk) {
            Ok(analysis) => {
                let finding = |fault| Finding {
                    fault,
                    sources: &analysis.sources,
                    base: input.folder(),
                };
                let findings: Vec<Finding<'_>> = analysis.diagnostics.iter().map(finding).collect();
                next.report = report::human(
                    &findings,
                    Style {
                        colour: false,
                        width: 100,
                    },
                )
                .into();
                (next.tally, next.has_errors) = (report::tally(&findings), analysis.has_errors());
                if let Some(Ok(page)) =
                    (!next.has_errors).then(|| html::page(&BookView::new(&analysis.book)))
                {
                    (next.page_version, next.page) = (fingerprint(&page), Some(page.into()));
                }
                let folders = analysis
                    .other_inputs
                    .iter()
                    .filter_map(|path| path.parent());
                next.folders.extend(
                    folders
                        .filter(|folder| !folder.starts_with(input.folder()))
                        .map(PathBuf::from),
                );
            }
            Err(error) => {
                (next.report, next.tally) = (
                    crate::base::words::printable(&error.to_string()).into(),
                    "1 error".into(),
                );
                next.has_errors = true;
            }
        }
        next.version = fingerprint((&next.page_version, &next.report));
        next
    }

    /// Browsers run a script that follows the end of the page, so any theme's page will do.
    pub(super) fn page(&self) -> String {
        let script = include_str!("../../../templates/preview.js");
        format!(
            "{}<script data-page=\"{}\">\n{script}</script>\n",
            self.page.as_deref().unwrap_or(BLANK),
            self.page_version
        )
    }

    pub(super) fn status(&self) -> String {
        serde_json::json!({ "page": self.page_version, "report": self.report, "tally": self.tally, "failed": self.has_errors }).to_string()
    }
}
