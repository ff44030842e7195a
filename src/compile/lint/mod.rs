//! The game's rules, checked over the resolved book. Each rule stands next to its check.

mod adversary;
pub mod character;
pub mod colours;
mod dice_table;
pub mod drawings;
mod fight;
mod hex_map;
mod item;
mod level_tags;
pub mod levels;
pub mod location;
pub mod markdown;
mod modifiers;
mod npc;
pub mod pack;
mod phrases;
pub mod print;
pub mod secrets;
pub mod sheet;
mod slips;
pub mod table;
pub mod traits;
pub mod travel;
mod variant;
pub mod vocabulary;
pub mod withheld;
mod words;

use crate::base::diagnostic::{Diagnostic, Rule, reading};
use crate::compile::parse::kinds::Body;
use crate::compile::resolve::Resolved;
use crate::compile::resolve::columns::TABLE_COLUMNS;
use crate::compile::resolve::resolver::Notes;
use crate::game::model::book::Book;
use vocabulary::Vocabulary;

/// Every code, in the order of the docs.
pub static RULES: &[&Rule] = &[
    &reading::TOML_SYNTAX,
    &reading::FILE_ENCODING,
    &reading::INPUT_LIMIT,
    &reading::UNKNOWN_KEY,
    &reading::MISSING_KEY,
    &reading::INVALID_VALUE,
    &reading::DUPLICATE_ID,
    &reading::DUPLICATE_KEY,
    &reading::UNKNOWN_REFERENCE,
    &reading::AMBIGUOUS_REFERENCE,
    &reading::REFERENCE_CYCLE,
    &reading::DEPENDENCY,
    &reading::TEMPLATE,
    &adversary::PARLEY_RANGE,
    &adversary::PARLEY_TYPE,
    &level_tags::LEVEL_RANGE,
    &adversary::ACTIONS_RANGE,
    &adversary::ABILITY_GATE,
    &adversary::DUPLICATE_ABILITY,
    &adversary::STAT_OUTLIER,
    &variant::STAT_OVERRIDDEN,
    &variant::INCOMPLETE_ABILITY,
    &fight::FIGHT_KEYS,
    &level_tags::LEVEL_TAG_FORMAT,
    &level_tags::LEVEL_TAG_MISMATCH,
    &level_tags::LEVEL_TAG_DOUBTFUL,
    &level_tags::LEVEL_TAG_COUNT,
    &table::TABLE_GAP,
    &table::TABLE_OVERLAP,
    &table::TABLE_UNREACHABLE,
    &TABLE_COLUMNS,
    &traits::TRAIT_FORMAT,
    &traits::DUPLICATE_TRAIT,
    &traits::REDEFINED_TRAIT,
    &character::HOMELAND_PROFICIENCIES,
    &character::HOMELAND_EQUIPMENT,
    &character::FOLK_OPTIONS,
    &character::FOLK_SKILL,
    &character::CLASS_ABILITIES,
    &sheet::CHARACTER_ATTRIBUTES,
    &sheet::CHARACTER_SKILL,
    &sheet::CHARACTER_ABILITIES,
    &sheet::OVERBURDENED,
    &location::UNREACHABLE_AREA,
    &hex_map::HEX_OFF_MAP,
    &item::ITEM_FORMAT,
    &item::ITEM_SLOTS,
    &item::USAGE_DIE,
    &item::ITEM_KIND,
    &item::MUNDANE_TRAIT,
    &item::EMPTY_CONDITION,
    &travel::TRAVEL_EFFECT,
    &travel::TRAVEL_TURNS,
    &travel::REGION_TABLES,
    &travel::UNKNOWN_SURROUNDINGS,
    &vocabulary::UNKNOWN_DESCRIPTOR,
    &vocabulary::UNKNOWN_SKILL,
    &vocabulary::UNKNOWN_TRAIT,
    &vocabulary::UNKNOWN_CONDITION,
    &phrases::FOREIGN_TERM,
    &phrases::PAGE_REFERENCE,
    &withheld::WITHHELD_NAME,
    &modifiers::MODIFIER_RANGE,
    &markdown::MARKDOWN_SLIP,
    &slips::RAW_MARKUP,
    &pack::UNLISTED_CHAPTER,
    &secrets::SECRET_LEAK,
    &reading::CONTROL_CHARACTER,
    &reading::SKIPPED_FILE,
    &reading::PATH_CASE,
    &reading::HIDDEN_FILE,
    &levels::UNUSED_ALLOW,
    &pack::EMPTY_PACK,
    &pack::RELEASE_NOTICE,
    &pack::PLACEHOLDER_NOTICE,
    &pack::BUILTIN_WORDING,
    &pack::BUILTIN_ART,
    &colours::LOW_CONTRAST,
    &print::MISSING_GLYPH,
    &print::TEXT_OVERFLOW,
    &print::LOW_RESOLUTION,
    &print::SVG_TEXT,
];

pub fn rule(code: &str) -> Option<&'static Rule> {
    RULES
        .iter()
        .copied()
        .find(|rule| rule.code.eq_ignore_ascii_case(code))
}

/// Checks one entry or chapter, and gathers its faults.
pub struct Linter<'a> {
    book: &'a Book,
    vocabulary: &'a Vocabulary<'a>,
    faults: Vec<Diagnostic>,
}

impl<'a> Linter<'a> {
    pub fn new(book: &'a Book, vocabulary: &'a Vocabulary<'a>) -> Linter<'a> {
        Linter {
            book,
            vocabulary,
            faults: Vec::new(),
        }
    }

    fn report(&mut self, fault: Diagnostic) {
        self.faults.push(fault);
    }

    pub fn entry(mut self, resolved: &Resolved<'_>) -> Vec<Diagnostic> {
        let (models, at) = (self.book.own.entries(), resolved.at);
        let (name, notes) = (resolved.source.name(), &resolved.notes);
        let linter = &mut self;
        match &resolved.source.body {
            Body::Adversary(source) => {
                adversary::check(source, &models.adversaries[at], notes, linter)
            }
            Body::TraitTable(source) => traits::check(source, notes, linter),
            Body::Homeland(source) => character::check_homeland(source, linter),
            Body::Folk(source) => character::check_folk(source, name, linter),
            Body::Class(source) => character::check_class(source, name, linter),
            Body::Item(source) => item::check(source, &models.items[at], linter),
            Body::Region(source) => travel::check_region(source, &models.regions[at], linter),
            Body::Travel(source) => travel::check_procedure(source, &models.travel[at], linter),
            Body::HexMap(source) => hex_map::check(source, &models.hex_maps[at], linter),
            Body::Location(source) => location::check(source, &models.locations[at], linter),
            Body::Npc(source) => npc::check(source, &models.npcs[at], linter),
            Body::Shop(source) => item::check_wares(&source.stock, &models.shops[at].stock, linter),
            Body::Character(source) => sheet::check(source, &models.characters[at], linter),
            Body::Condition(source) => {
                item::check_condition(source, &models.conditions[at], linter)
            }
            // The checks that all kinds share are all that these need.
            Body::EncounterTable(_) | Body::Table(_) => {}
        }
        self.faults
            .extend(withheld::in_name(name, resolved.source.name_span()));
        for part in resolved.source.body.parts() {
            self.faults.extend(withheld::in_name(&part.name, part.span));
        }
        self.notes(notes)
    }

    /// The checks that all kinds and chapters share.
    pub fn notes(mut self, notes: &Notes<'_>) -> Vec<Diagnostic> {
        for layout in &notes.tables {
            table::check(layout, &mut self);
        }
        for skill in &notes.skills {
            vocabulary::check_skill(skill, &mut self);
        }
        for title in &notes.titles {
            self.faults
                .extend(withheld::in_name(title.value, title.span));
        }
        level_tags::check(notes, &mut self);
        variant::check_embeds(notes, &mut self);
        for prose in &notes.prose {
            let words = words::split(prose);
            vocabulary::check_prose(prose, &words, &mut self);
            phrases::check(prose, &words, &mut self);
            modifiers::check_prose(prose, &words, &mut self);
            self.faults.extend(withheld::in_prose(prose, &words));
            markdown::check_cells(prose, &mut self);
            slips::check(prose, &mut self);
            dice_table::check(prose, &mut self);
        }
        self.faults
    }
}

/// A sound creature for the rules' examples, followed by the lines that matter.
macro_rules! creature {
    ($lines:literal) => {
        concat!(
            "[[adversary]]\nname = \"Toll Toad\"\nlevel = \"1-4\"\nclasses = [\"G\", \"B\"]\n",
            "defense = -1\ndread = \"1d6\"\n",
            $lines
        )
    };
}
use creature;

/// A table of one row for the rules' examples.
macro_rules! one_row {
    ($text:literal) => {
        concat!(
            "[[table]]\nname = \"At the Ford\"\ndie = \"d6\"\nrows.1-6 = \"",
            $text,
            "\""
        )
    };
}
use one_row;
