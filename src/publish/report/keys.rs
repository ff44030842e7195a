//! The table of keys as the manual prints it.

use crate::base::limits;
use crate::compile::parse::keys::{FileSort, Form, Key, Need, Shape, ValueType, WordList};
use crate::compile::parse::kinds::{MANIFEST, shape_of};
use crate::game::value::id::Kind;

const INTRODUCTION: &str = "\
# Keys

<!-- Made by `eemc explain --keys`. Edit src/compile/parse/kinds/, not this page. -->

Every key of a pack, with the name that the Studio gives it. An entry starts with its kind in
double brackets, as in `[[adversary]]`. [The source format](format.md) says how values are typed.
";

/// The page `docs/reference/keys.md`.
pub fn markdown() -> String {
    let kinds: Vec<String> = Kind::all().map(|kind| link(kind.key())).collect();
    let mut page = Page {
        text: format!("{INTRODUCTION}\nThe kinds are {}.\n", kinds.join(", ")),
        printed: Vec::new(),
    };

    page.text += "\n## Every entry\n";
    let keys = shape_of(Kind::Adversary).keys.iter();
    page.table("", keys.filter(|key| is_of_every_entry(key)));

    for kind in Kind::all() {
        let shape = shape_of(kind);
        page.heading(2, kind.key(), shape);
        let own_keys = shape.keys.iter().filter(|key| !is_of_every_entry(key));
        page.table(&format!("{}.", kind.key()), own_keys);
    }

    page.heading(2, "eem.toml", MANIFEST);
    page.table("", MANIFEST.keys.iter());
    page.text
}

fn is_of_every_entry(key: &Key) -> bool {
    Kind::all().all(|kind| {
        let same_name = shape_of(kind).key(key.name);
        same_name.is_some_and(|other| other.help == key.help)
    })
}

struct Page {
    text: String,
    /// Each record that has a section, and its title. Several keys may hold the same one.
    printed: Vec<(&'static Shape, String)>,
}

impl Page {
    fn heading(&mut self, level: usize, title: &str, shape: &Shape) {
        self.text += &format!("\n{} {title}\n\n{}\n", "#".repeat(level), line(shape.help));
    }

    /// A row for each key, and then a section for each record that is met here first.
    fn table(&mut self, prefix: &str, keys: impl Iterator<Item = &'static Key>) {
        let already_printed = self.printed.len();
        let rows: String = keys.map(|key| self.row(prefix, key)).collect();
        if rows.is_empty() {
            return;
        }
        self.text += "\n| Key | In the Studio | Takes | Meaning |\n| --- | --- | --- | --- |\n";
        self.text += &rows;

        let new_records = self.printed[already_printed..].to_vec();
        for (shape, title) in new_records {
            self.heading(3, &title, shape);
            self.table(&format!("{title}."), shape.keys.iter());
        }
    }

    fn row(&mut self, prefix: &str, key: &Key) -> String {
        let one = match key.shape() {
            Some(shape) => link(&self.title_of(shape, format!("{prefix}{}", key.name))),
            None => value(key),
        };
        let takes = match key.form {
            Form::One => one,
            Form::List | Form::Words => format!("a list: {one}"),
            Form::Map => format!("under each name: {one}"),
            Form::Rows => format!("a list, or under each roll: {one}"),
        };
        let (name, label) = (key.name, key.label);
        format!("| `{name}` | {label} | {takes} | {} |\n", meaning(key))
    }

    fn title_of(&mut self, shape: &'static Shape, if_new: String) -> String {
        let is_same = |other: &Shape| (other.noun, other.help) == (shape.noun, shape.help);
        if let Some((_, title)) = self.printed.iter().find(|(other, _)| is_same(other)) {
            return title.clone();
        }
        self.printed.push((shape, if_new.clone()));
        if_new
    }
}

fn link(title: &str) -> String {
    format!("[{title}](#{})", title.replace('.', ""))
}

/// Help on one line, as a table's cell needs it.
fn line(help: &str) -> String {
    let words: Vec<&str> = help.split_whitespace().collect();
    words.join(" ").replace('|', "\\|").replace("[[", "\\[\\[")
}

fn meaning(key: &Key) -> String {
    let need = match key.need {
        Need::Optional => "",
        Need::Required => "**Required.** ",
        Need::Stat => "**Required**, but for a creeper or a variant. ",
        Need::OfType(_) => "**Required** of its type, but for a variant. ",
    };
    let mut meaning = format!("{need}{}", line(key.help));
    if let Some(default) = key.default.filter(|_| !key.help.contains("default")) {
        meaning += &format!(" The default is `{default}`.");
    }
    if key.is_shorthand {
        meaning += " It can stand alone, without its key.";
    }
    meaning
}

fn value(key: &Key) -> String {
    let words = match key.value {
        ValueType::Line | ValueType::Text => "text",
        ValueType::Slug => "an id",
        ValueType::Prose => "[prose](format.md#prose)",
        ValueType::Flag => "`true` or `false`",
        ValueType::Number { min, max } => return number(key, min, max),
        ValueType::Percent => "0 to 100",
        ValueType::Levels => "a Level or a range",
        ValueType::Attempts => "a number, perhaps with `(D)`",
        ValueType::Dice(_) => "dice",
        ValueType::Keyword(choices) => {
            let spelt = |word| Some(format!("`{}`", key.plain_keyword(word)?));
            let words: Vec<String> = (choices.words)().into_iter().filter_map(spelt).collect();
            return words.join(", ");
        }
        ValueType::Word(WordList::Descriptors) => "a descriptor",
        ValueType::Word(WordList::Skills | WordList::Checks) => "a Skill",
        ValueType::Word(WordList::Traits) => "a trait",
        ValueType::Word(WordList::InheritedAbilities | WordList::Features) => "a name",
        ValueType::Word(WordList::LintCodes) => "[a code](lints.md)",
        ValueType::Reference([]) => "an entry's name",
        ValueType::Reference(kinds) => {
            let kinds: Vec<String> = kinds.iter().map(|kind| link(kind.key())).collect();
            return format!("the name of any {}", kinds.join(" or "));
        }
        ValueType::File(FileSort::Picture) => "a picture's path",
        ValueType::File(_) => "a path",
        ValueType::Colour => "a colour",
        ValueType::Measure(_) => "a size",
        ValueType::Record(shape) => shape.noun,
    };
    words.into()
}

fn number(key: &Key, min: i32, max: i32) -> String {
    let (min, max) = key.usual.clone().unwrap_or(min..=max).into_inner();
    if max < limits::NUMBER {
        format!("{min} to {max}")
    } else if min > -limits::NUMBER {
        format!("{min} or more")
    } else {
        "a number".into()
    }
}
