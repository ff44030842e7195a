//! Faults, the rules that they break, and their fixes.

pub mod reading;
pub mod spelling;

use crate::base::source::Span;

/// Whether a fault stops a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Severity {
    /// The pack cannot be built.
    Error,
    /// The pack can be built, but something is probably wrong.
    Warning,
}

impl Severity {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefaultLevel {
    /// An error that no setting turns off.
    Always,
    Error,
    Warn,
}

/// All that is known about one code. `explain`, the docs and SARIF are made from these.
#[derive(Debug)]
pub struct Rule {
    pub code: &'static str,
    pub level: DefaultLevel,
    /// The rule in one sentence, printed with each fault.
    pub rule: &'static str,
    pub why: &'static str,
    /// Packs that do and don't raise the code. A line `# file: NAME` starts a file.
    pub examples: Option<Examples>,
}

#[derive(Debug)]
pub struct Examples {
    pub bad: &'static str,
    pub good: &'static str,
}

impl Rule {
    pub fn severity(&self) -> Severity {
        if self.level == DefaultLevel::Warn {
            Severity::Warning
        } else {
            Severity::Error
        }
    }

    pub fn at(
        &'static self,
        span: Span,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic {
            rule: self,
            severity: self.severity(),
            span,
            message: message.into(),
            help: help.into(),
            label: None,
            related: Vec::new(),
            fixes: Vec::new(),
            lacking: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub help: String,
    pub label: Option<String>,
    /// The other side of a conflict.
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
    /// The key that is missing, where that is all that is wrong.
    pub lacking: Option<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// A safe fix is the one right answer, and `--fix` applies it. Others are only offered.
    pub safe: bool,
    /// In order, and apart.
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// `text`, which stands at `offset` in its file, after edits that are in order and apart.
pub fn edited<'a>(text: &str, offset: u32, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for Edit { span, text: new } in edits {
        result.extend([&text[done..(span.start - offset) as usize], new]);
        done = (span.end - offset) as usize;
    }
    result + &text[done..]
}

impl Diagnostic {
    pub fn label(mut self, label: impl Into<String>) -> Diagnostic {
        self.label = Some(label.into());
        self
    }

    pub fn lacking(mut self, key: &'static str) -> Diagnostic {
        self.lacking = Some(key);
        self
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Diagnostic {
        self.related.push((span, label.into()));
        self
    }

    /// Adds the one right replacement for `span`.
    pub fn fix(self, span: Span, text: impl Into<String>) -> Diagnostic {
        self.replacing(span, text.into(), true)
    }

    /// Adds a likely replacement for the fault's own text, if there is one.
    pub fn guess(self, text: Option<impl Into<String>>) -> Diagnostic {
        let span = self.span;
        match text {
            Some(text) => self.replacing(span, text.into(), false),
            None => self,
        }
    }

    fn replacing(self, span: Span, text: String, safe: bool) -> Diagnostic {
        let title = match text.as_str() {
            "" => "Remove it".into(),
            text => format!("Write {}", crate::base::words::quoted(text)),
        };
        self.with_fix(title, vec![Edit { span, text }], safe)
    }

    pub fn with_fix(
        mut self,
        title: impl Into<String>,
        edits: Vec<Edit>,
        safe: bool,
    ) -> Diagnostic {
        let title = title.into();
        self.fixes.push(Fix { title, safe, edits });
        self
    }

    pub fn safe_fix(&self) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.safe)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
