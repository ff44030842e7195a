//! Standard output, for results, and standard error, for everything else.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};

use super::{Outcome, Status};
pub use crate::app::disk::shown;
use crate::base::words::printable;
use crate::publish::render::terminal::Style;
use crate::publish::report::inert;

fn style(
    choice: ColorChoice,
    size: Option<(terminal_size::Width, terminal_size::Height)>,
) -> Style {
    Style {
        colour: choice != ColorChoice::Never,
        width: size.map_or(100, |(width, _)| usize::from(width.0).clamp(40, 100)),
    }
}

pub fn output_style() -> Style {
    style(
        AutoStream::choice(&io::stdout()),
        terminal_size::terminal_size_of(io::stdout()),
    )
}

pub fn error_style() -> Style {
    style(
        AutoStream::choice(&io::stderr()),
        terminal_size::terminal_size_of(io::stderr()),
    )
}

/// A result that is for people to read.
pub fn print(text: &str) -> Outcome {
    print_data(&inert::text(text))
}

/// A result that is for a file or a program, and so stays exactly as it is.
pub fn print_data(text: &str) -> Outcome {
    let mut out = AutoStream::always(io::stdout().lock());
    // A reader that has stopped listening, as `head` does, is no failure.
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io::Error::other(format!(
            "cannot write the output: {error}"
        ))),
        _ => Ok(Status::Success),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Outcome {
    print_data(&(inert::json(&serde_json::to_string_pretty(value)?) + "\n"))
}

/// Text that is already fit for a terminal.
pub fn show(text: &str) {
    let text = inert::text(text);
    // If this fails, there is nowhere left to say so.
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

/// One line, which may hold names and paths from the pack.
pub fn say(line: &str) {
    show(&(printable(line) + "\n"));
}

pub fn current_folder() -> io::Result<PathBuf> {
    crate::app::disk::absolute(Path::new("."))
}
