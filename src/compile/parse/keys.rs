//! What is known about each key, as plain data. The keys themselves are declared in `kinds/`.

use std::ops::RangeInclusive;

use crate::game::model::adversary::AdversaryType;
use crate::game::model::pack::{DESCRIPTORS, OTHER_CHECKS, SKILLS};
use crate::game::value::id::Kind;
use crate::game::value::keyword::Keyword;

/// The keys of an entry, of one of its parts, or of a section of the manifest.
#[derive(Debug)]
pub struct Shape {
    /// What a message calls the record.
    pub noun: &'static str,
    pub help: &'static str,
    /// In the order in which they are written and shown.
    pub keys: &'static [Key],
}

impl Shape {
    pub fn key(&self, name: &str) -> Option<&'static Key> {
        self.keys.iter().find(|key| key.name == name)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.keys.iter().position(|key| key.name == name)
    }

    /// The key whose value may be typed in place of the whole record.
    pub fn shorthand(&self) -> Option<&'static Key> {
        self.shorthand_of(Form::One)
    }

    /// The key whose list may be typed in place of the whole record, as a row's cells are.
    pub fn list_shorthand(&self) -> Option<&'static Key> {
        self.shorthand_of(Form::List)
    }

    fn shorthand_of(&self, form: Form) -> Option<&'static Key> {
        let mut keys = self.keys.iter();
        keys.find(|key| key.is_shorthand && key.form == form)
    }
}

#[derive(Clone, Debug)]
pub struct Key {
    /// As it is typed: `courage_per_level`.
    pub name: &'static str,
    /// As a form or a book prints it: "Courage per Level".
    pub label: &'static str,
    pub help: &'static str,
    /// Help for a form, where `help` speaks of TOML.
    pub hint: Option<&'static str>,
    /// What an entry has that leaves it out and inherits nothing, as it would be typed.
    pub default: Option<&'static str>,
    /// Few authors need it, so a form tucks it away.
    pub is_rare: bool,
    pub need: Need,
    pub form: Form,
    /// The type of the value, or of each of them if its form has several.
    pub value: ValueType,
    /// The numbers that the game's rules allow, where a lint holds it to fewer than its type does.
    pub usual: Option<RangeInclusive<i32>>,
    /// A modifier, which is printed with its sign.
    pub is_signed: bool,
    /// A keyword that is typed in lower case, though it is printed with a capital.
    pub is_lower_case: bool,
    pub inheritance: Inheritance,
    /// The field of the model, and so of the data pack, that holds the value.
    pub field: &'static str,
    /// Advice for the GM, which a book prints at the end of the entry.
    pub is_guidance: bool,
    pub is_shorthand: bool,
    /// A flag for which `false` says more than leaving it out does.
    pub has_three_states: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Optional,
    Required,
    /// Required of an adversary that does not inherit it, unless it is a creeper.
    Stat,
    /// Required of an adversary of this type that does not inherit it.
    OfType(AdversaryType),
}

/// How many values a key takes, and how they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    One,
    /// `["a", "b"]`. One value that is not a record needs no brackets.
    List,
    /// A list of short words, which may also be one string: `"G, B"`.
    Words,
    /// Under keys that the author chooses.
    Map,
    /// A list with one for each outcome of a die, or under rolls: `rows.1-5`.
    Rows,
}

#[derive(Clone, Copy, Debug)]
pub enum ValueType {
    /// Plain text on one line.
    Line,
    /// Plain text of any length.
    Text,
    /// An id: lower-case words joined by hyphens.
    Slug,
    /// Markdown.
    Prose,
    Flag,
    /// A whole number. One outside these bounds cannot be read.
    Number {
        min: i32,
        max: i32,
    },
    /// From 0 to 100, with or without a decimal point.
    Percent,
    /// A Level or a range of them: `"1-4"`.
    Levels,
    /// Tries at Parley or Wrangle: a number, and `(D)` for Disadvantage.
    Attempts,
    /// Any dice. These are the common ones.
    Dice(&'static [&'static str]),
    /// One of a closed set of words.
    Keyword(Choices),
    /// One of a set of words that packs add to.
    Word(WordList),
    /// The name or id of an entry of one of these kinds, or of any kind if none is listed.
    Reference(&'static [Kind]),
    /// A path from the pack's folder.
    File(FileSort),
    /// `"#8a3b12"`.
    Colour,
    /// A size on paper, which may have a decimal point and a unit. These are the common ones.
    Measure(&'static [&'static str]),
    Record(&'static Shape),
}

#[derive(Clone, Copy, Debug)]
pub struct Choices {
    /// As they are printed, in order.
    pub words: fn() -> Vec<&'static str>,
    /// The word that a spelling stands for: "Goon" for `g`.
    pub find: fn(&str) -> Option<&'static str>,
}

impl Choices {
    pub const fn of<K: Keyword>() -> Choices {
        Choices {
            words: || K::all().map(K::word).collect(),
            find: |typed| K::parse(typed).map(K::word),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WordList {
    Descriptors,
    Skills,
    /// Skills, and what else a table's `check` can name.
    Checks,
    /// Magnificent traits, which trait tables define.
    Traits,
    /// The abilities of the adversary that the entry extends.
    InheritedAbilities,
    /// What a character's Class and Folk offer.
    Features,
    LintCodes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileSort {
    Picture,
    Markdown,
    /// Markdown or plain text.
    Text,
    Folder,
    /// A pack's folder, or its data pack.
    Pack,
}

/// What an entry that `extends` another has for a key that it leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inheritance {
    Never,
    /// The parent's value. A book credits all of these together, as the stats.
    AsStat,
    /// The parent's text. A book credits it under the key's label.
    AsText,
    /// The parent's value, unless another key of this sort makes it another type of adversary.
    WithType,
    /// The parent's records. Its own are added, and replace those of the same name.
    ByName,
}

/// What a declaration can say in brackets after a key's label.
impl Key {
    pub const fn required(mut self) -> Key {
        self.need = Need::Required;
        self
    }

    pub const fn required_stat(mut self) -> Key {
        self.need = Need::Stat;
        self
    }

    pub const fn required_of(mut self, r#type: AdversaryType) -> Key {
        self.need = Need::OfType(r#type);
        self
    }

    pub const fn hint(mut self, hint: &'static str) -> Key {
        self.hint = Some(hint);
        self
    }

    pub const fn by_default(mut self, default: &'static str) -> Key {
        self.default = Some(default);
        self
    }

    pub const fn rare(mut self) -> Key {
        self.is_rare = true;
        self
    }

    pub const fn inherited(mut self, inheritance: Inheritance) -> Key {
        self.inheritance = inheritance;
        self
    }

    pub const fn stored_as(mut self, field: &'static str) -> Key {
        self.field = field;
        self
    }

    pub const fn usually(mut self, range: RangeInclusive<i32>) -> Key {
        self.usual = Some(range);
        self
    }

    pub const fn signed(mut self) -> Key {
        self.is_signed = true;
        self
    }

    pub const fn lower_case(mut self) -> Key {
        self.is_lower_case = true;
        self
    }

    pub const fn guidance(mut self) -> Key {
        self.is_guidance = true;
        self
    }

    pub const fn shorthand(mut self) -> Key {
        self.is_shorthand = true;
        self
    }

    pub const fn three_states(mut self) -> Key {
        self.has_three_states = true;
        self
    }

    pub const fn to(mut self, kinds: &'static [Kind]) -> Key {
        self.value = ValueType::Reference(kinds);
        self
    }

    pub const fn file(mut self, sort: FileSort) -> Key {
        self.value = ValueType::File(sort);
        self
    }

    pub const fn from(mut self, words: WordList) -> Key {
        self.value = ValueType::Word(words);
        self
    }
}

impl Key {
    /// An optional key that is not inherited. `identifier` is Rust's for it, such as `r#type`.
    pub const fn new(
        identifier: &'static str,
        label: &'static str,
        help: &'static str,
        form: Form,
        value: ValueType,
    ) -> Key {
        let name = match identifier.as_bytes() {
            [b'r', b'#', ..] => identifier.split_at(2).1,
            _ => identifier,
        };
        Key {
            name,
            label,
            help: help.trim_ascii(),
            hint: None,
            default: None,
            is_rare: false,
            need: Need::Optional,
            form,
            value,
            usual: None,
            is_signed: false,
            is_lower_case: false,
            inheritance: Inheritance::Never,
            field: name,
            is_guidance: false,
            is_shorthand: false,
            has_three_states: false,
        }
    }

    /// The keys of the record, or of each record, that it holds.
    pub fn shape(&self) -> Option<&'static Shape> {
        match self.value {
            ValueType::Record(shape) => Some(shape),
            _ => None,
        }
    }

    /// How `fmt` spells a keyword of this key. A Class may go by its letter.
    pub fn plain_keyword(&self, typed: &str) -> Option<String> {
        let ValueType::Keyword(choices) = self.value else {
            return None;
        };
        let word = (choices.find)(typed)?;
        Some(match typed.trim().len() {
            1 => word[..1].into(),
            _ if self.is_lower_case => word.to_lowercase(),
            _ => word.into(),
        })
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.value, ValueType::Prose)
    }

    /// Whether each of its values can stand under a `[[header]]` of its own.
    pub fn is_list_of_records(&self) -> bool {
        self.form == Form::List && self.shape().is_some()
    }

    /// What else people call it.
    pub fn synonyms(&self) -> impl Iterator<Item = &'static str> + use<> {
        let name = self.name;
        SYNONYMS
            .iter()
            .filter(move |(_, meant)| *meant == name)
            .map(|(word, _)| *word)
    }
}

impl ValueType {
    /// The values to offer without knowing the pack or the lints.
    pub fn suggestions(self) -> Vec<&'static str> {
        match self {
            ValueType::Attempts => vec!["0", "1", "2", "1 (D)", "2 (D)"],
            ValueType::Dice(common) | ValueType::Measure(common) => common.to_vec(),
            ValueType::Keyword(choices) => (choices.words)(),
            ValueType::Word(WordList::Descriptors) => DESCRIPTORS.to_vec(),
            ValueType::Word(WordList::Skills) => SKILLS.to_vec(),
            ValueType::Word(WordList::Checks) => [&SKILLS[..], &OTHER_CHECKS].concat(),
            _ => Vec::new(),
        }
    }
}

/// Other games' words and likely slips. Each means the same in every record that has its key.
pub const SYNONYMS: &[(&str, &str)] = &[
    ("damage", "dread"),
    ("dmg", "dread"),
    ("ac", "defense"),
    ("armor", "block"),
    ("armour", "block"),
    ("abilities", "ability"),
    ("class", "classes"),
    ("levels", "level"),
    ("sizes", "size"),
    ("dice", "die"),
    ("roll", "die"),
    ("title", "name"),
    ("desc", "description"),
    ("description", "text"),
    ("text", "description"),
    ("effect", "text"),
    ("entries", "rows"),
    ("results", "rows"),
    ("headers", "columns"),
    ("cols", "columns"),
    ("weaknesses", "vulnerabilities"),
    ("weakness", "vulnerabilities"),
    ("tactics", "combat"),
    ("items", "equipment"),
    ("gear", "equipment"),
    ("price", "cost"),
    ("skill", "check"),
    ("hp", "courage"),
    ("kind", "type"),
    ("tags", "descriptors"),
    ("hexes", "hex"),
    ("paths", "path"),
    ("picture", "image"),
    ("map", "image"),
    ("room", "area"),
    ("rooms", "area"),
    ("read_aloud", "read"),
    ("location", "home"),
    ("owner", "keeper"),
    ("items", "stock"),
    ("inventory", "equipment"),
];
