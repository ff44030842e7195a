//! The page's styles: its colours in the dark and on paper, and then the theme's files.

use std::sync::LazyLock;

use regex::Regex;

use crate::game::model::theme::Theme;
use crate::game::value::colour::{LEGIBLE, Palette};
use crate::publish::render::templates;
use crate::publish::view::book::BookView;

/// For what a copy of an older `style.css` knows nothing of.
const BLOCKS: &str = include_str!("../../../../templates/blocks.css");

/// With more entries than this, a browser lays out only those near the screen. Their heights are
/// then estimates, and it takes the built-in search to keep the reader's place.
const MOST_LAID_OUT: usize = 100;
const LONG_BOOK: &str = "@media screen and (scripting: enabled) {
  main .entry[id] { content-visibility: auto; contain-intrinsic-block-size: auto 30rem; }
}
";

pub fn style(view: &BookView<'_>) -> String {
    let theme = &view.book.assets.theme;
    let mut style = colours(theme);
    if view.entries().count() > MOST_LAID_OUT && !templates::is_changed("search.js", theme) {
        style += LONG_BOOK;
    }
    style += &BLOCKS.replace("\r\n", "\n");
    style += &templates::unix_text("style.css", theme);
    if theme.templates.contains_key("extra.css") {
        style += &templates::unix_text("extra.css", theme);
    }
    style
}

/// It is `style.css` that turns to the dark ones, so a copy that knows of none stays light.
fn colours(theme: &Theme) -> String {
    let own = theme.palette();
    let dark = if chooses_colours(theme) {
        own
    } else {
        Palette::DARK
    };
    let has_contrast_to_spare = own.text.contrast(own.background) >= 2.0 * LEGIBLE;
    let muted_ink = if has_contrast_to_spare { 80 } else { 100 };
    format!(
        ":root {{ {} {} --picture-paper: {}; --muted-ink: {muted_ink}%; }}\n@media print {{ :root {{ {} }} }}\n",
        scheme("--", own),
        properties("--dark-", dark),
        own.background,
        properties("--", own.on_white()),
    )
}

fn properties(prefix: &str, palette: Palette) -> String {
    let Palette {
        accent,
        background,
        text,
    } = palette;
    let scheme = scheme(prefix, palette);
    format!("{prefix}accent: {accent}; {prefix}paper: {background}; {prefix}ink: {text}; {scheme}")
}

fn scheme(prefix: &str, palette: Palette) -> String {
    let is_dark = palette.background.is_dark();
    format!(
        "{prefix}scheme: {};",
        if is_dark { "dark" } else { "light" }
    )
}

/// A colour in `extra.css` was picked for the page that its author saw.
fn chooses_colours(theme: &Theme) -> bool {
    static COMMENT_OR_COLOUR: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?s)/\*.*?\*/|((?:color|background|--[a-z]+)\s*:)").expect("it is fixed")
    });
    let extra = templates::unix_text("extra.css", theme);
    let mut found = COMMENT_OR_COLOUR.captures_iter(&extra);
    theme.has_colours || found.any(|found| found.get(1).is_some())
}
