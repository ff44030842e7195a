//! Tells headings and the names of abilities from the prose around them.

use crate::author::import::layout::lines::Line;
use crate::author::import::layout::text::{
    could_be_name, dangles, ends_sentence, is_gated_title, is_title, starts_small,
};
use crate::game::model::adversary::Gate;

/// Whether a line is such as `The Soggy Fen 12` or `12 | The Soggy Fen`, and if so its words.
pub fn beside_page_number(line: &Line) -> Option<&str> {
    let found = pattern!(
        r"^(?:([^0-9]+?)[ |·•–—-]+[0-9]{1,3}(?: of [0-9]+)?|[0-9]{1,3}[ |·•–—-]+([^0-9]+))$"
    )
    .captures(&line.text)?;
    let words = found.get(1).or(found.get(2))?.as_str();
    (is_title(words) && !words.contains(['.', ':']) && line.heading.is_none() && line.bold == 0)
        .then_some(words)
}

/// `Page 12`, which is a footer wherever it stands.
pub fn is_page_number(line: &Line) -> bool {
    pattern!("(?i)^page [0-9]{1,3}(?: of [0-9]+)?$").is_match(&line.text)
}

/// Splits `Sulk (B). It glares.` into the name and the text.
pub fn run_in(line: &Line) -> Option<(&str, &str)> {
    let gated = pattern!(r"^([^.:!?(]+) \([^()]+\) \p{Lu}")
        .captures(&line.text)
        .filter(|found| is_title(&found[1]));
    let gated = gated
        .and_then(|found| found[0].rfind(' '))
        .filter(|end| is_gated_title(&line.text[..*end]));
    let (name, text) = match line.bold.max(gated.unwrap_or(0)) {
        0 => {
            let stop = pattern!(r"[.:!?](?: |$)| [-–—] ").find(&line.text)?;
            line.text
                .split_at(stop.start() + usize::from(stop.as_str().starts_with(['!', '?'])))
        }
        bold => line.text.split_at_checked(bold)?,
    };
    let text = pattern!(r"^(?:[.:]| [-–—] )?")
        .find(text)
        .map_or(text, |stop| &text[stop.end()..]);
    let name = name.trim_end_matches(['.', ':']);
    (could_be_name(name) || is_gated_title(name)).then_some((name, text.trim_start()))
}

/// The start of an ability.
pub struct Title<'a> {
    pub name: &'a str,
    /// What follows the name on its line.
    pub text: &'a str,
    pub is_sure: bool,
}

/// A line among an adversary's abilities, with what is known of its surroundings.
pub struct Place<'a> {
    pub line: &'a Line,
    /// The line above, if that is prose.
    pub above: Option<&'a Line>,
    pub below: Option<&'a Line>,
    /// Whether it stands right below `Abilities`.
    pub is_first: bool,
    /// Whether it stands right below a name or a heading that has no text yet.
    pub awaits_text: bool,
    /// Whether the first ability had its name on the line of its text.
    pub is_run_in: Option<bool>,
    /// Whether empty lines have parted the abilities so far.
    pub has_gaps: bool,
}

impl<'a> Place<'a> {
    pub fn title(&self) -> Option<Title<'a>> {
        let text = self.line.text.as_str();
        let alone = |is_sure| Title {
            name: text,
            text: "",
            is_sure,
        };
        if self.line.heading.is_some() || is_gated_title(text) && is_title(Gate::split_from(text).0)
        {
            return Some(alone(true));
        }
        self.run_in_title()
            .or_else(|| self.is_name_alone().map(alone))
    }

    fn is_fresh(&self) -> bool {
        self.above.is_none_or(|above| above.ends_before(self.line))
    }

    fn run_in_title(&self) -> Option<Title<'a>> {
        let line = self.line;
        let (name, text) = run_in(line)?;
        if line.bold == 0 && starts_small(name) {
            return None;
        }
        let title = |is_sure| {
            Some(Title {
                name,
                text,
                is_sure,
            })
        };
        let has_colon = line.text[name.len()..].starts_with(':');
        if !self.is_fresh()
            && let Some(above) = self.above
        {
            // The text above may lack its full stop.
            let has_ended = !above.wraps_to(line) && !dangles(&above.text);
            let is_alike = self.is_run_in == Some(true)
                && is_title(Gate::split_from(name).0)
                && !text.is_empty();
            return if has_ended && is_alike {
                title(has_colon)
            } else {
                None
            };
        }

        let is_marked = line.bold > 0 || is_gated_title(name);
        if self.is_first || is_marked && !(self.is_run_in == Some(false) && self.awaits_text) {
            return title(true);
        }
        let is_wrapped = self.above.is_some_and(|above| above.wraps_to(line));
        let starts_paragraph = line.after_gap || !self.has_gaps && !is_wrapped;
        match (self.is_run_in, is_title(name), text.is_empty()) {
            (Some(false), true, false) if line.is_item && !self.awaits_text => title(false),
            (Some(false), ..) => None,
            (Some(true), false, false) if line.is_item => title(false),
            // One word after a full line may be a short sentence: "Ouch. It bites."
            (_, true, false) if starts_paragraph || !self.has_gaps => {
                title(starts_paragraph || name.contains(' ') || has_colon)
            }
            (Some(true), true, true) if line.after_gap => title(true),
            (Some(true), false, false) if starts_paragraph && name.split(' ').count() <= 3 => {
                title(false)
            }
            _ => None,
        }
    }

    /// If the whole line seems to be a name, whether that is sure.
    fn is_name_alone(&self) -> Option<bool> {
        let (line, text) = (self.line, self.line.text.as_str());
        if self.is_first {
            return could_be_name(text).then_some(true);
        } else if !could_be_name(text) || self.awaits_text && !(line.after_gap && is_title(text)) {
            return None;
        }
        let is_name = |below: &Line| is_title(&below.text) || is_gated_title(&below.text);
        let leads_sentence = self.below.is_some_and(|below| !starts_small(&below.text));
        let leads_prose = leads_sentence && !self.below.is_some_and(is_name);
        let is_short = self.below.is_some_and(|below| !line.wraps_to(below));
        match (is_title(text), self.is_fresh()) {
            (true, true) if ends_sentence(text) => leads_prose.then_some(false),
            (true, true) => {
                (leads_sentence || is_short || line.after_gap).then_some(leads_sentence)
            }
            _ if !leads_prose
                || !is_short
                || ends_sentence(text)
                || self.is_run_in != Some(false) =>
            {
                None
            }
            // The text above lacks its full stop.
            (true, false) => self
                .above
                .is_some_and(|above| !dangles(&above.text))
                .then_some(false),
            // Only its first word has a capital.
            (false, true) => (text.split(' ').count() <= 4
                && text.starts_with(char::is_uppercase)
                && !dangles(text))
            .then_some(false),
            (false, false) => None,
        }
    }
}
