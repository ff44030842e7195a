//! Diagnostics with their lines of source, drawn by miette.

use std::fmt;
use std::ops::Range;

use miette::{
    GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteError, MietteSpanContents,
    SourceSpan, SpanContents,
};

use super::Finding;
use crate::base::diagnostic::Severity;
use crate::base::source::Span;
use crate::base::words::printable;
use crate::publish::render::terminal::Style;

const MOST_SHOWN: usize = 100;

pub fn human(findings: &[Finding<'_>], style: Style) -> String {
    let theme = if style.colour {
        GraphicalTheme::unicode()
    } else {
        GraphicalTheme::unicode_nocolor()
    };
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_width(style.width)
        .with_links(false)
        .with_context_lines(0);
    let handler = handler
        .with_break_words(false)
        .with_word_splitter(textwrap::WordSplitter::NoHyphenation)
        .with_word_separator(textwrap::WordSeparator::AsciiSpace);
    let mut out = String::new();
    for finding in findings.iter().take(MOST_SHOWN) {
        let mut report = String::new();
        let _ = handler.render_report(&mut report, &Report::new(*finding, style.width));
        // miette leaves a line empty under the code.
        out += &report.replacen("\n\n", "\n", 1);
        out += &style.dim(
            style
                .wrapped("  rule: ", finding.fault.rule.rule)
                .trim_end(),
        );
        out += "\n\n";
    }
    if findings.len() > MOST_SHOWN {
        out += &format!(
            "… and {} more. `--format short` lists them all.\n\n",
            findings.len() - MOST_SHOWN
        );
    }
    out
}

/// A diagnostic with only the pieces of lines that it points at. miette is slow in large files,
/// cannot draw a very long line, and would pass terminal escapes through.
#[derive(Debug)]
struct Report {
    code: String,
    severity: Severity,
    message: String,
    help: String,
    /// The excerpts, one after another.
    text: String,
    excerpts: Vec<Excerpt>,
}

#[derive(Debug)]
struct Excerpt {
    path: String,
    /// Counted from 0.
    line: usize,
    column: usize,
    whole: Range<usize>,
    marked: Range<usize>,
    label: Option<String>,
}

impl Report {
    fn new(finding: Finding<'_>, width: usize) -> Report {
        let fault = finding.fault;
        let mut report = Report {
            code: format!("{}[{}]", fault.severity.word(), fault.rule.code),
            severity: fault.severity,
            message: printable(&fault.message),
            help: printable(&fault.help),
            text: String::new(),
            excerpts: Vec::new(),
        };
        report.add(finding, fault.span, fault.label.as_deref(), width);
        for (span, label) in &fault.related {
            report.add(finding, *span, Some(label), width);
        }
        report
    }

    fn add(&mut self, finding: Finding<'_>, span: Span, label: Option<&str>, width: usize) {
        let place = finding.place(span);
        let (text, line) = (&place.file.text, place.file.line_range(place.start.line));
        let start = (span.start as usize).min(line.end);
        let end = (span.end as usize).min(line.end);
        let room = width.saturating_sub(12).max(40);
        let marked = head(&text[start..end], room);
        let room = room.saturating_sub(marked.chars().count());
        let after_len = text[end..line.end].chars().take(room).count();
        let before = tail(&text[line.start..start], (room / 2).max(room - after_len));
        let after = head(
            &text[end..line.end],
            room.saturating_sub(before.chars().count()).max(1),
        );
        let whole_start = self.text.len();
        self.text += &before;
        let marked_start = self.text.len();
        self.text += &marked;
        let marked = marked_start..self.text.len();
        self.text.extend([&after, " \n"]);
        let (line, column) = (place.start.line - 1, place.start.column - 1);
        self.excerpts.push(Excerpt {
            path: printable(&place.path),
            line,
            column,
            whole: whole_start..self.text.len(),
            marked,
            label: label.map(printable),
        });
    }
}

fn head(text: &str, most: usize) -> String {
    printable(&crate::base::words::shortened(text, most))
}

fn tail(text: &str, most: usize) -> String {
    match text.char_indices().nth_back(most) {
        Some((at, c)) => printable(&format!("…{}", &text[at + c.len_utf8()..])),
        None => printable(text),
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Report {}

impl miette::Diagnostic for Report {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(&self.code))
    }

    fn severity(&self) -> Option<miette::Severity> {
        Some(if self.severity == Severity::Error {
            miette::Severity::Error
        } else {
            miette::Severity::Warning
        })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(&self.help))
    }

    fn source_code(&self) -> Option<&dyn miette::SourceCode> {
        Some(self)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        Some(Box::new(self.excerpts.iter().map(|excerpt| {
            LabeledSpan::new_with_span(excerpt.label.clone(), excerpt.marked.clone())
        })))
    }
}

impl miette::SourceCode for Report {
    /// Refusing a span that crosses excerpts keeps miette from joining them.
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        _: usize,
        _: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        let holds = |excerpt: &&Excerpt| {
            excerpt.whole.contains(&span.offset()) && span.offset() + span.len() < excerpt.whole.end
        };
        let excerpt = self
            .excerpts
            .iter()
            .find(holds)
            .ok_or(MietteError::OutOfBounds)?;
        let bytes = &self.text.as_bytes()[excerpt.whole.clone()];
        Ok(Box::new(MietteSpanContents::new_named(
            excerpt.path.clone(),
            bytes,
            excerpt.whole.clone().into(),
            excerpt.line,
            excerpt.column,
            1,
        )))
    }
}
