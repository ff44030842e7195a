//! Standard output, for results, and standard error, for everything else.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstream::{AutoStream, ColorChoice};

use super::{Outcome, Status};
use crate::base::words::printable;
use crate::publish::render::terminal::Style;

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

/// A reader that has stopped listening, as `head` does, is no failure.
pub fn print(text: &str) -> Outcome {
    let mut out = AutoStream::always(io::stdout().lock());
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(io::Error::other(format!(
            "cannot write the output: {error}"
        ))),
        _ => Ok(Status::Success),
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Outcome {
    print(&(serde_json::to_string_pretty(value)? + "\n"))
}

/// Text that is already fit for a terminal. If it cannot be written, there is nowhere left to say so.
pub fn show(text: &str) {
    let _ = AutoStream::always(io::stderr().lock()).write_all(text.as_bytes());
}

/// One line, which may hold names and paths from the pack.
pub fn say(line: &str) {
    show(&(printable(line) + "\n"));
}

pub fn current_folder() -> io::Result<PathBuf> {
    crate::app::disk::absolute(Path::new("."))
}

/// A path as the user would type it.
pub fn shown(path: &Path) -> String {
    current_folder().map_or_else(
        |_| path.display().to_string(),
        |base| crate::base::files::relative(path, &base),
    )
}
