//! The built-in templates, a pack's replacements for them, and the running of either.

use minijinja::syntax::SyntaxConfig;
use minijinja::value::Kwargs;
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value};

use super::filters;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{INPUT_LIMIT, TEMPLATE};
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::source::Span;
use crate::base::words::{printable, quoted};
use crate::game::model::labels::LABELS_FILE;
use crate::game::model::theme::Theme;
use crate::publish::labels;

pub struct Builtin {
    pub name: &'static str,
    pub purpose: &'static str,
    pub text: &'static str,
}

macro_rules! builtins {
    ($($name:literal: $purpose:literal,)+) => {
        &[$(Builtin {
            name: $name,
            purpose: $purpose,
            text: include_str!(concat!("../../../templates/", $name)),
        }),+]
    };
}

pub const BUILTINS: &[Builtin] = builtins![
    "extra.css": "styles that are added to the HTML's own",
    "style.css": "all of the HTML's styles",
    "entry.html": "one entry of the HTML",
    "page.html": "the whole HTML page",
    "search.js": "starts the HTML's search and filters",
    "entry.md": "one entry of the Markdown",
    "page.md": "the whole Markdown file",
    "parts.typ": "the colours, prose and stat blocks of the PDF and cards",
    "entry.typ": "the frame of an entry in the PDF and its picture",
    "book.typ": "the PDF's pages and order",
    "cover.typ": "the PDF's cover, and the printed one",
    "cards.typ": "the cards",
];

/// Each file that an author can copy into `theme/`, with what it is for.
pub fn offered() -> impl Iterator<Item = (&'static str, &'static str)> {
    let builtins = BUILTINS.iter().map(|it| (it.name, it.purpose));
    builtins.chain([(LABELS_FILE, "every word that eemc adds to a book")])
}

/// The text that the author's copy of one of those starts with.
pub fn first_copy(name: &str, language: &str) -> Option<String> {
    if name == LABELS_FILE {
        return Some(labels::file_for(language));
    }
    text(name, &Theme::default()).map(String::from)
}

/// The pack's own version of a template, or else the built-in one.
pub fn text<'a>(name: &str, theme: &'a Theme) -> Option<&'a str> {
    let own = theme
        .templates
        .get(name)
        .map(|template| template.text.as_str());
    own.or(BUILTINS
        .iter()
        .find(|builtin| builtin.name == name)
        .map(|builtin| builtin.text))
}

/// The same, with the line ends that the page has.
pub fn unix_text(name: &str, theme: &Theme) -> String {
    text(name, theme).unwrap_or_default().replace("\r\n", "\n")
}

pub fn is_changed(name: &str, theme: &Theme) -> bool {
    unix_text(name, theme) != unix_text(name, &Theme::default())
}

/// Files in the theme that would be ignored because of a slip in their name.
pub fn misnamed(theme: &Theme) -> impl Iterator<Item = Diagnostic> {
    theme.templates.iter().filter_map(|(name, template)| {
        let meant = nearest(name, BUILTINS.iter().map(|builtin| builtin.name))
            .filter(|meant| meant != name)?;
        let is_included = theme
            .templates
            .values()
            .any(|other| other.text.contains(name.as_str()));
        if is_included {
            return None;
        }
        let message = format!("nothing uses a template called {}", quoted(name));
        let help = did_you_mean(Some(meant), "`eemc template` lists the names.");
        Some(TEMPLATE.at(Span::start_of(template.file), message, help))
    })
}

pub struct Templates<'a> {
    environment: Environment<'a>,
    theme: &'a Theme,
}

impl<'a> Templates<'a> {
    /// Loads the templates whose names end in `extension`. Any value that is not marked safe passes
    /// through `escape`. `pieces`, the number of things to print, bounds a template's work.
    pub fn new(
        theme: &'a Theme,
        extension: &str,
        escape: fn(&str) -> String,
        pieces: usize,
    ) -> Result<Templates<'a>, Box<Diagnostic>> {
        let mut environment = Environment::new();
        environment.set_syntax(
            SyntaxConfig::builder()
                .trim_blocks(true)
                .lstrip_blocks(true)
                .keep_trailing_newline(true)
                .build()
                .expect("the delimiters are the default ones"),
        );
        let language = theme.labels.language.clone();
        let fill = move |label: Value, values: Kwargs| filters::fill(label, values, &language);
        environment.add_filter("fill", fill);
        environment.add_filter("markdown_table", filters::markdown_table);
        environment.set_undefined_behavior(UndefinedBehavior::Strict);
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        environment.set_formatter(move |out, _, value| {
            match value.as_str() {
                _ if value.is_none() => Ok(()),
                Some(text) if value.is_safe() => out.write_str(text),
                Some(text) => out.write_str(&escape(text)),
                None => out.write_str(&escape(&value.to_string())),
            }
            .map_err(Into::into)
        });
        if !theme.templates.is_empty() {
            environment.set_recursion_limit(100);
            environment.set_fuel(Some(
                crate::base::limits::TEMPLATE_STEPS
                    + crate::base::limits::TEMPLATE_STEPS_PER_PIECE * pieces as u64,
            ));
        }
        let mut templates = Templates { environment, theme };
        let names = BUILTINS
            .iter()
            .map(|builtin| builtin.name)
            .chain(theme.templates.keys().map(String::as_str));
        for name in names.filter(|name| name.ends_with(extension)) {
            let added = templates
                .environment
                .add_template(name, text(name, theme).unwrap_or_default());
            added.map_err(|error| templates.fault(name, &error))?;
        }
        Ok(templates)
    }

    pub fn render(&self, name: &str, variables: Value) -> Result<String, Box<Diagnostic>> {
        let mut page = Bounded(Vec::with_capacity(2048));
        let rendered = self
            .environment
            .get_template(name)
            .and_then(|template| template.render_captured_to(variables, &mut page).map(drop));
        rendered.map_err(|error| self.fault(name, &error))?;
        Ok(String::from_utf8(page.0).unwrap_or_default())
    }

    /// Blames the pack's own templates only if it has some.
    pub fn too_long(&self) -> Diagnostic {
        let mut own = self.theme.templates.iter();
        let own = own.find(|(name, _)| self.environment.get_template(name).is_ok());
        let (file, help) = match own {
            Some((_, template)) => (
                template.file,
                "Look in theme/ for a loop that is far too long, or split the pack into several.",
            ),
            None => (0, "Split the pack into several."),
        };
        let message = format!(
            "the book would be larger than {} MB as one file",
            crate::base::limits::PAGE_BYTES >> 20
        );
        INPUT_LIMIT.at(Span::start_of(file), message, help)
    }

    fn fault(&self, name: &str, outer: &minijinja::Error) -> Box<Diagnostic> {
        let causes = std::iter::successors(Some(outer), |error| {
            std::error::Error::source(*error)?.downcast_ref()
        });
        let causes: Vec<&minijinja::Error> = causes.collect();
        let error = causes[causes.len() - 1];
        let place = |error: &&minijinja::Error| {
            let template = self.theme.templates.get(error.name().unwrap_or(name))?;
            let range = error
                .range()
                .filter(|range| template.text.get(range.clone()).is_some())
                .unwrap_or(0..0);
            Some((
                Span::new(template.file, range.clone()),
                &template.text[range],
            ))
        };
        let (span, typed) = causes.iter().rev().find_map(place).unwrap_or_default();
        let detail = printable(error.detail().unwrap_or_default());
        let is_endless = error.kind() == ErrorKind::OutOfFuel
            || ["recursion limit", "too many", "too large"]
                .iter()
                .any(|limit| detail.contains(limit));
        Box::new(match error.kind() {
            ErrorKind::WriteFailure => self.too_long(),
            _ if is_endless => {
                let help = "Look for a loop that is far too long, \
                            or a template or macro that uses itself.";
                INPUT_LIMIT.at(
                    span,
                    "this template does more work than any book needs",
                    help,
                )
            }
            ErrorKind::UndefinedError => {
                let help = "Check its spelling against the variables that the top of the \
                            built-in template lists.";
                TEMPLATE.at(
                    span,
                    format!("{} is not a variable here", quoted(typed)),
                    help,
                )
            }
            ErrorKind::SyntaxError => {
                let help = "Each {{ needs its }}, \
                            and each {% if %} or {% for %} its {% endif %} or {% endfor %}.";
                TEMPLATE.at(
                    span,
                    format!("this template is not well formed: {detail}"),
                    help,
                )
            }
            kind => TEMPLATE.at(
                span,
                format!("this template fails: {kind}. {detail}"),
                "Compare it with the built-in one, which `eemc template` copies.",
            ),
        })
    }
}

/// A page that refuses to grow without end.
struct Bounded(Vec<u8>);

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() + bytes.len() > crate::base::limits::PAGE_BYTES {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
