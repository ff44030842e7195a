//! Reads how many adversaries there are from the words before their name.

use crate::base::limits;
use crate::game::prose::BARRIER;
use crate::game::value::dice::Dice;
use crate::game::value::{is_dash, is_digits};

#[derive(Debug, PartialEq)]
pub enum Count {
    Absent,
    Sure(Dice),
    Doubtful(Doubt),
}

/// Words that may be a count, and are not taken for one.
#[derive(Debug, PartialEq)]
pub struct Doubt {
    pub words: String,
    /// What they come to, if they are a count.
    pub dice: Option<Dice>,
}

/// The most words in a count, and between it and the name.
const MOST_WORDS: usize = 5;

/// `text` is all that stands before the name.
pub fn before_name(text: &str, is_plural: bool) -> Count {
    let clause = last_clause(text).to_lowercase();
    let words: Vec<&str> = clause.split_whitespace().collect();

    for end in (1..=words.len()).rev().take(MOST_WORDS + 1) {
        let (head, between) = words.split_at(end);
        // The longest phrase first: "1d4 + 1" before "1".
        for start in end.saturating_sub(MOST_WORDS)..end {
            let phrase = head[start..].join(" ");
            if let Some(count) = amount(&phrase) {
                return in_context(count, phrase, &head[..start], between, is_plural);
            }
        }
        if !may_stand_before_name(head[end - 1], between.first().copied()) {
            break;
        }
    }
    Count::Absent
}

/// Whether a word, such as "Three", is a count.
pub fn is_count(word: &str) -> bool {
    amount(&word.to_lowercase()).is_some()
}

/// The text since the last stop, bracket or dash.
fn last_clause(text: &str) -> &str {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(limits::NAME_CHARS))..];
    for (at, c) in text.char_indices().rev() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_digit = |c: char| c.is_ascii_digit();
        let ends_clause = match c {
            '.' | '/' => !before.ends_with(is_digit) || !after.starts_with(is_digit),
            '—' | '–' => !before.trim_end().ends_with(is_digit),
            _ => c == BARRIER || ";:!?()\"“”…".contains(c),
        };
        let is_number_sign = c == '.' && (before.ends_with(" No") || before == "No");
        if ends_clause && !is_number_sign {
            return after;
        }
    }
    text
}

/// A number that stands before this word may be the adversaries'. `next` is the word after it.
fn may_stand_before_name(word: &str, next: Option<&str>) -> bool {
    const JOINING: &str = "a an the and or but as at by for from in into near on onto over to \
        under with without when while if then than that who which is are was were you they it \
        their its your his her away ago later ahead behind before after per each";
    const MEASURES: &str = "foot feet inch mile hex hour day week year round turn minute pound \
        gold silver copper coin dread courage xp block attack defense men women people children";

    if let Some(listed) = word.strip_suffix(',') {
        return next.is_some() && is_adjective(listed);
    }
    if word == "and" {
        return next.is_some_and(is_adjective);
    }
    if next == Some("of") || is_adjective(word) {
        return !is_among(word, JOINING) && !is_among(word, MEASURES);
    }
    let is_plural_or_owner = word.ends_with(['s', '\'', '’']);
    word == "the" || !(is_plural_or_owner || is_among(word, JOINING) || is_among(word, MEASURES))
}

/// Decides whether a number is the adversaries' own, or that of a room, a roll or something else.
fn in_context(
    amount: Amount,
    phrase: String,
    before: &[&str],
    between: &[&str],
    is_plural: bool,
) -> Count {
    let doubtful = |dice| {
        Count::Doubtful(Doubt {
            words: phrase,
            dice,
        })
    };
    let previous = before.last().copied().unwrap_or_default();
    let between = match between {
        ["of", "the", rest @ ..] | ["of", rest @ ..] => rest,
        all => all,
    };
    if between.contains(&"the") || between.first() == Some(&"and") {
        return Count::Absent;
    }

    let (dice, is_number) = match amount {
        Amount::Number(dice) => (Some(dice), true),
        Amount::Rolled(dice) => (Some(dice), false),
        Amount::Vague => (None, true),
    };
    // "A Level 3 Bandit" is one, and so is "a 3 headed Troll".
    if is_number && is_among(previous, "level levels lv lvl a an") {
        return Count::Absent;
    }
    // The 10 of "1d4 x 10" is only a part of the count.
    if is_among(previous, "x × * times") {
        return doubtful(None);
    }
    let Some(dice) = dice else {
        return doubtful(None);
    };
    if dice == Dice::flat(1) {
        return Count::Absent;
    }

    let describes = |word: &&str| *word == "and" || is_adjective(word.trim_end_matches(','));
    let leads_to_name = between.is_empty() || (is_plural && between.iter().all(describes));
    if leads_to_name && !(is_number && ends_in_numbered_thing(before)) {
        Count::Sure(dice)
    } else {
        doubtful(Some(dice))
    }
}

/// "In room" and "behind door", but not "in the room" or "at dawn".
fn ends_in_numbered_thing(words: &[&str]) -> bool {
    const NUMBERED: &str = "room area hex cell door floor gate page table chapter day night round \
        turn year number no. zone stage act scene square space location map row entry result";
    const PLACING: &str = "in at on near behind inside outside from by beyond under into within";
    const DETERMINERS: &str =
        "the a an this that these those each every one his her its their your";
    const UNNUMBERED: &str = "dawn dusk noon midday midnight sunrise sunset nightfall daybreak \
        once first last least most about around another over all and are come walk rush stand lie \
        it them you him here there front back turn time";

    match words {
        [.., "roll" | "result" | "total", "of"] => true,
        [.., "at" | "by", "night" | "day"] | [.., "in", "turn"] => false,
        [.., before, _] if is_among(before, DETERMINERS) => false,
        [.., last] if is_among(last, NUMBERED) => true,
        [.., before, last] if is_among(before, PLACING) => {
            let is_word = last.chars().all(char::is_alphabetic);
            is_word
                && !last.ends_with("ly")
                && !is_among(last, UNNUMBERED)
                && !is_among(last, DETERMINERS)
        }
        _ => false,
    }
}

fn is_adjective(word: &str) -> bool {
    const ENDINGS: &str = "y ed ing ous ful ish ive less ic al ant ent some able ible like ile";
    const COMMON: &str = "big small little large huge great tall short fat thin lean young old \
        elder wild mad bad evil drunk sick lost blind fierce mean sad rude loud quiet grim dark \
        pale black white red green blue brown grey yellow golden wet damp cold dead undead brave \
        bold proud rich poor strong weak tough rough swift fast slow wise dumb eager clever bitter \
        nice kind calm foul hidden drunken frozen rotten sunken sullen veteran elite rogue more \
        other extra further new";

    let has_ending = |ending: &str| word.len() > ending.len() + 1 && word.ends_with(ending);
    let is_word = word.chars().all(|c| c.is_alphabetic() || c == '-');
    is_word && (word.contains('-') || is_among(word, COMMON) || ENDINGS.split(' ').any(has_ending))
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

enum Amount {
    /// A number or a range, which could also be the number of a room.
    Number(Dice),
    Rolled(Dice),
    /// A number that no dice stand for.
    Vague,
}

/// `phrase` is in lower case, with single spaces.
fn amount(phrase: &str) -> Option<Amount> {
    const VAGUE: [&str; 8] = [
        "several",
        "many",
        "numerous",
        "a few",
        "a handful of",
        "dozens of",
        "scores of",
        "hundreds of",
    ];
    let phrase = match phrase.strip_suffix(['x', '×']).map(str::trim_end) {
        Some(rest) if rest.ends_with(|c: char| c.is_ascii_digit()) => rest,
        _ => phrase,
    };

    if let Some(number) = number(phrase) {
        return Some(range(number, number));
    }
    if let Some((least, most)) = ends_of_range(phrase) {
        return Some(range(least, most));
    }
    if let Ok(dice) = Dice::parse(phrase)
        && !dice.is_flat_number()
        && dice.mean() > 0.0
    {
        return Some(Amount::Rolled(dice));
    }
    let is_figure = phrase.starts_with(|c: char| c.is_ascii_digit() || c == '#')
        && phrase
            .chars()
            .all(|c| c.is_ascii_digit() || is_dash(c) || "#.+/*×xd".contains(c));
    (is_figure || VAGUE.contains(&phrase)).then_some(Amount::Vague)
}

/// Each number of a range is as likely as the next: 2–4 is 1d3+1.
fn range(least: i32, most: i32) -> Amount {
    let typed = match most - least + 1 {
        1 => least.to_string(),
        sides => format!("1d{sides}{:+}", least - 1),
    };
    match Dice::parse(&typed) {
        Ok(dice) if most > 0 && dice.ends() == (least, most) => Amount::Number(dice),
        _ => Amount::Vague,
    }
}

fn ends_of_range(phrase: &str) -> Option<(i32, i32)> {
    let (least, most) = match phrase.strip_prefix("between ") {
        Some(rest) => rest.split_once(" and ")?,
        None => phrase
            .split_once(" to ")
            .or_else(|| phrase.split_once(" or "))
            .or_else(|| phrase.split_once(is_dash))?,
    };
    let (least, most) = (number(least.trim())?, number(most.trim())?);
    (least < most).then_some((least, most))
}

/// A whole number, in figures or in words.
fn number(phrase: &str) -> Option<i32> {
    const UNITS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
        fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    const GROUPS: [(&str, i32); 7] = [
        ("pair of", 2),
        ("couple of", 2),
        ("trio of", 3),
        ("dozen", 12),
        ("score of", 20),
        ("hundred", 100),
        ("thousand", 1000),
    ];
    let place = |word: &str, list: &str| list.split(' ').position(|known| known == word);
    let unit = |word: &str| place(word, UNITS).map(|at| at as i32 + 1);
    let tens = |word: &str| place(word, TENS).map(|at| (at as i32 + 2) * 10);

    if phrase.split(',').all(is_digits) {
        let number = phrase.replace(',', "").parse().ok()?;
        return (number <= limits::NUMBER).then_some(number);
    }
    for (group, size) in GROUPS {
        match phrase.strip_suffix(group).map(str::trim_end) {
            Some("" | "a") => return Some(size),
            Some("half a" | "a half") => return Some(size / 2),
            Some(times) => {
                return number(times)
                    .filter(|times| *times < 1000)
                    .map(|n| n * size);
            }
            None => {}
        }
    }
    match phrase.split_once([' ', '-']) {
        Some((first, second)) => Some(tens(first)? + unit(second).filter(|unit| *unit < 10)?),
        None => unit(phrase).or_else(|| tens(phrase)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(before: &str) -> String {
        match before_name(before, true) {
            Count::Absent => "none".into(),
            Count::Sure(dice) => dice.to_string(),
            Count::Doubtful(doubt) => format!("{}?", doubt.words),
        }
    }

    #[test]
    fn counts_are_read_as_people_write_them() {
        for (before, count) in [
            ("3 ", "3"),
            ("You meet 3x ", "3"),
            ("1d4 + 1 ", "1d4+1"),
            ("1d6 hungry ", "1d6"),
            ("Suddenly, 2D6 very cold, wet and angry ", "2d6"),
            ("2–4 ", "1d3+1"),
            ("An ambush—2 - 4 half-starved ", "1d3+1"),
            ("Two to four ", "1d3+1"),
            ("One or two ", "1d2"),
            ("Between 5 and 10 ", "1d6+4"),
            ("1d4 of the ", "1d4"),
            ("A pair of ", "2"),
            ("Half a dozen old ", "6"),
            ("Two dozen ", "24"),
            ("Twenty-five ", "25"),
            ("1,000 ", "1000"),
            ("In room 12, 3 ", "3"),
            ("Room 12: 3 ", "3"),
            ("In room 12 three ", "3"),
            ("In room 1d6 ", "1d6"),
            ("In the room 12 ", "12"),
            ("At dawn 4 ", "4"),
            ("At least 4 ", "4"),
        ] {
            assert_eq!(read(before), count, "{before}");
        }
    }

    #[test]
    fn a_number_that_may_not_be_the_count_is_doubted() {
        for (before, words) in [
            ("In room 12 ", "12?"),
            ("At hut 4 hungry ", "4?"),
            ("On day three ", "three?"),
            ("At No. 12 ", "12?"),
            ("In cell #4 ", "#4?"),
            ("On a roll of 6 ", "6?"),
            ("1d6 swamp ", "1d6?"),
            ("1d4 packs of ", "1d4?"),
            ("1d4 x 10 ", "10?"),
            ("10+ ", "10+?"),
            ("4-2 ", "4-2?"),
            ("1-66 ", "1-66?"),
            ("0 ", "0?"),
            ("Several ", "several?"),
        ] {
            assert_eq!(read(before), words, "{before}");
        }
    }

    #[test]
    fn the_number_of_something_else_is_no_count() {
        for before in [
            "",
            "Hungry ",
            "A Level 3 ",
            "On a 6 ",
            "On a 9+ ",
            "After 3 rounds ",
            "Three days later ",
            "1d6 gold from ",
            "30 feet away ",
            "Two hunters and the ",
            "It costs 3. ",
            "In room 12, ",
            "3 Trolls (L2-B) and angry ",
            "The 3rd ",
        ] {
            assert_eq!(read(before), "none", "{before}");
        }
    }
}
