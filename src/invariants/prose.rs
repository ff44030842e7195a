//! What holds for any text that is read as prose.

use pulldown_cmark::{Event, Options, Parser, Tag};

use crate::game::prose::Prose;
use crate::game::prose::origin::Traced;
use crate::game::prose::rich::Rich;

/// Marks lie on whole characters, and the Markdown written holds no HTML and no script.
pub fn prose(text: &str) {
    let prose = Prose::parse(Traced::loose(text));
    for mark in &prose.marks {
        assert!(
            text.get(prose.span(mark.range.clone()).range()).is_some(),
            "{mark:?}"
        );
    }
    let written = String::from(prose.rich);
    for event in Parser::new_ext(&written, Options::ENABLE_TABLES) {
        match event {
            Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Image { .. }) => {
                panic!("{event:?} in {written:?}")
            }
            Event::Start(Tag::Link { dest_url, .. }) => {
                let scheme = dest_url
                    .split(['/', '?', '#'])
                    .next()
                    .and_then(|start| start.split_once(':'));
                let is_safe = |scheme: &str| {
                    ["http", "https", "mailto", "eem"].contains(&scheme.to_lowercase().as_str())
                };
                assert!(
                    scheme.is_none_or(|(scheme, _)| is_safe(scheme)),
                    "{written:?}"
                );
            }
            _ => {}
        }
    }
    assert!(
        !Rich::from(written)
            .to_plain()
            .contains(|c: char| c.is_control() && c != '\t')
    );
}
