//! What never changes: the forms, made from the table of keys, and the targets.

use super::messages::{Control, Description, Form, FormField, KindForm, TargetInfo};
use crate::author::import;
use crate::base::files::MANIFEST;
use crate::base::gate;
use crate::base::limits;
use crate::compile::parse::keys::{self, FileSort, Key, Need, Shape, ValueType};
use crate::compile::parse::kinds::{self, hex_map::GRID};
use crate::game::value::id::Kind;
use crate::publish::build::Target;
use crate::publish::labels::Labels;

pub fn everything() -> Description {
    let kind_form = |kind: Kind| KindForm {
        key: kind.key().into(),
        plural: kind.section_title().into(),
        extendable: is_extendable(kind),
        form: form(kinds::shape_of(kind)),
    };
    Description {
        version: env!("CARGO_PKG_VERSION").into(),
        kinds: Kind::all().map(kind_form).collect(),
        manifest: form(kinds::MANIFEST),
        manifest_file: MANIFEST.into(),
        targets: targets(),
        picture_extensions: owned(gate::PICTURES.iter().copied()),
        most_picture_bytes: limits::ASSET_BYTES,
        most_text_bytes: limits::FILE_BYTES,
        import_extensions: owned(import::EXTENSIONS),
        most_import_bytes: limits::IMPORT_BYTES,
    }
}

/// The key that titles a record.
pub const NAME: &str = "name";

/// The choices of a flag that may also be left unsaid.
pub const YES: &str = "Yes";
pub const NO: &str = "No";

pub const EXTENDS: &str = "extends";

pub fn is_extendable(kind: Kind) -> bool {
    kinds::shape_of(kind).key(EXTENDS).is_some()
}

fn form(shape: &Shape) -> Form {
    Form {
        noun: shape.noun.into(),
        help: shape.help.trim().into(),
        fields: shape.keys.iter().map(field).collect(),
    }
}

fn field(key: &Key) -> FormField {
    FormField {
        key: key.name.into(),
        label: key.label.into(),
        help: help(key),
        required: matches!(key.need, Need::Required | Need::Stat),
        rare: key.is_rare,
        is_name: key.name == NAME,
        default: key.default.map(String::from),
        section: key.is_guidance.then(|| Labels::english().guidance().into()),
        control: control(key),
    }
}

/// An example stands in backticks, since whoever saw it in quotes would type them.
pub fn help(key: &Key) -> String {
    let help = key.hint.unwrap_or(key.help);
    help.replace('"', "`").replace(", in Markdown", "")
}

fn control(key: &Key) -> Control {
    match (key.form, single_control(key)) {
        (keys::Form::One, control) | (_, control @ Control::Pin) => control,
        (keys::Form::Rows, Control::Record { form }) => Control::Rows { form },
        (keys::Form::Map, value) => Control::Map {
            value: value.into(),
        },
        (_, Control::Choice { choices, .. }) => Control::Choice {
            choices,
            many: true,
        },
        (_, item) => Control::List { item: item.into() },
    }
}

fn single_control(key: &Key) -> Control {
    match key.value {
        ValueType::Line | ValueType::Slug => Control::Text { suggests: false },
        ValueType::Text if key.name == GRID => Control::HexGrid,
        ValueType::Text => Control::LongText,
        ValueType::Prose => Control::Prose,
        ValueType::Flag if key.has_three_states => Control::Choice {
            choices: owned([YES, NO]),
            many: false,
        },
        ValueType::Flag => Control::Flag,
        ValueType::Percent => Control::Pin,
        ValueType::Number { min, max } => {
            let range = key.usual.clone().unwrap_or(min..=max);
            let bound = |end: i32| (end.abs_diff(0) < limits::NUMBER.abs_diff(0)).then_some(end);
            Control::Number {
                min: bound(*range.start()),
                max: bound(*range.end()),
                signed: key.is_signed,
            }
        }
        ValueType::Levels => Control::Short {
            examples: owned(["1-4", "3-6", "1-10"]),
        },
        ValueType::Attempts | ValueType::Dice(_) | ValueType::Measure(_) => Control::Short {
            examples: owned(key.value.suggestions()),
        },
        ValueType::Keyword(_) => Control::Choice {
            choices: owned(key.value.suggestions()),
            many: false,
        },
        ValueType::Reference(kinds) => Control::Reference {
            kinds: owned(kinds.iter().map(|kind| kind.key())),
        },
        ValueType::File(FileSort::Picture) => Control::Picture,
        ValueType::File(FileSort::Folder) => Control::Fonts {
            extensions: owned(gate::FONTS.iter().copied()),
        },
        ValueType::Word(_) | ValueType::File(_) => Control::Text { suggests: true },
        ValueType::Colour => Control::Colour,
        ValueType::Record(shape) => Control::Record { form: form(shape) },
    }
}

fn owned<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    words.into_iter().map(String::from).collect()
}

fn targets() -> Vec<TargetInfo> {
    let mut targets = Target::ALL.to_vec();
    // What most authors come for stands first.
    targets.sort_by_key(|target| !target.is_pdf());
    targets.into_iter().map(info).collect()
}

fn info(target: Target) -> TargetInfo {
    let (title, purpose) = match target {
        Target::Pdf => (
            "PDF book",
            "The whole book, laid out to print, share or sell.",
        ),
        Target::Cards => (
            "PDF cards",
            "Adversaries, items and Conditions on cards to cut out.",
        ),
        Target::Print => (
            "Print on demand",
            "An interior and a cover with bleed, to send to a printer.",
        ),
        Target::Png => (
            "Pictures",
            "Each entry as a PNG, for a shop page, a chat or a virtual table.",
        ),
        Target::Html => (
            "Web page",
            "One page with search, which works offline and on a phone.",
        ),
        Target::Md => (
            "Markdown",
            "Plain text with its pictures, for a wiki or another editor.",
        ),
        Target::Json => (
            "Data pack",
            "For other packs to build on, and for programs to read.",
        ),
        Target::Foundry => ("Foundry VTT", "A module with journals and tables to roll."),
        Target::Obsidian => ("Obsidian", "A vault with a linked note for each entry."),
        Target::Homebrewery => ("Homebrewery", "Text to paste into a new brew."),
        Target::Roll20 => (
            "Roll20",
            "The tables, as commands for the TableExport script.",
        ),
    };
    TargetInfo {
        key: target.key().into(),
        title: title.into(),
        purpose: purpose.into(),
        is_slow: target.is_pdf(),
    }
}
