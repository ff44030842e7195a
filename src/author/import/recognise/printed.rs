//! Reads back the words that eemc itself adds to an entry, by the labels that it prints.

use regex::escape;

use crate::author::import::layout::table::Clues;
use crate::author::import::layout::text::is_title;
use crate::game::model::adversary::AdversaryType;
use crate::game::value::dice::Dice;
use crate::game::value::keyword::Keyword;
use crate::publish::labels::Labels;

/// Stand in a label for any text and for any count.
const TEXT: &str = "\u{1}";
const COUNT: i64 = 987_654_321;

fn labels() -> &'static Labels {
    Labels::english()
}

/// A pattern for a label that was filled with [`TEXT`] and [`COUNT`].
fn pattern_of(label: &str, text: &str) -> String {
    escape(label)
        .replace(TEXT, text)
        .replace(&COUNT.to_string(), "(?<count>[1-9][0-9]?)")
}

pub fn guidance_heading() -> &'static str {
    labels().guidance()
}

pub fn is_courage_label(text: &str) -> bool {
    text.eq_ignore_ascii_case(labels().courage())
}

pub fn is_odds_title(text: &str) -> bool {
    text == labels().odds()
}

/// The line that says what an entry takes from the SRD. Its end may be on the next line.
pub fn is_credit(text: &str) -> bool {
    let label = labels().parts_from_srd(TEXT);
    label
        .split(TEXT)
        .next()
        .is_some_and(|start| text.starts_with(start))
}

/// What stands below an adversary's name: `Creature · Small, Solo`.
pub fn is_adversary_subtitle(text: &str) -> bool {
    let first = text.split_once(" ·").map_or(text, |(first, _)| first);
    AdversaryType::all().any(|r#type| labels().keyword(r#type) == first)
}

/// What stands below a table's name: `Perilous Encounters · Roll d6`.
pub fn table_subtitle(text: &str) -> Option<Clues> {
    const DICE: &str = r"(?<die>\S+)(?: \+ \D+?)?";
    let once = pattern!("^", &*pattern_of(&labels().roll_dice(1, TEXT), DICE), "$");
    let often = pattern!(
        "^",
        &*pattern_of(&labels().roll_dice(COUNT, TEXT), DICE),
        "$"
    );

    let (sort, roll) = text.rsplit_once(" · ")?;
    let each = pattern!(
        "^",
        &*pattern_of(&labels().for_each_column(TEXT), "(.+)"),
        "$"
    );
    let each = each.captures(roll).and_then(|found| found.get(1));
    let roll = each.map_or(roll, |roll| roll.as_str());
    let found = often.captures(roll).or_else(|| once.captures(roll))?;
    Some(Clues {
        sort: sort.into(),
        roll_each: each.is_some(),
        die: Some(Dice::parse(&found["die"]).ok()?),
        picks: found
            .name("count")
            .and_then(|count| count.as_str().parse().ok()),
        ..Clues::default()
    })
}

/// Parts an ability's text from the `Roll 2 times.` that ends it.
pub fn closing_picks(text: &str) -> Option<(&str, &str)> {
    let closing = pattern!(
        r"[ \n]*\*?",
        &*pattern_of(&labels().roll_times(COUNT), ""),
        r"\*?$"
    );
    let found = closing.captures(text)?;
    Some((
        &text[..found.get(0)?.start()],
        found.name("count")?.as_str(),
    ))
}

/// The `check` of a table whose results have this title.
pub fn check_in_title(title: &str, die: Option<&Dice>) -> Option<String> {
    // On another die, this heads a list of attacks.
    if title == labels().attack() && die == Some(&Dice::new(1, 12)) {
        return Some(title.into());
    }
    let check = pattern!("^", &*pattern_of(&labels().skill_check(TEXT), "(.+)"), "$");
    let skill = check.captures(title)?.get(1)?.as_str();
    if skill == labels().any_skill() {
        return Some("Any".into());
    }
    is_title(skill).then(|| skill.into())
}

/// The lowest Level in the header of a grid of Courage: `Courage L2 L3 L4`.
pub fn first_courage_level(text: &str) -> Option<i32> {
    let column = pattern!("^", &*pattern_of(&labels().level_column(COUNT), ""), "$");
    let level = |title| column.captures(title)?["count"].parse().ok();

    let titles = text.strip_prefix(labels().courage())?.strip_prefix(' ')?;
    let levels: Vec<i32> = titles.split(' ').map(level).collect::<Option<_>>()?;
    levels.first().copied()
}
