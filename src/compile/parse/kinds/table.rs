//! The three kinds of table, and their rows.

use super::entry::entry;
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::compile::parse::keys::ValueType;
use crate::compile::parse::read::{
    AtLeast, CheckName, Field, List, Name, Reader, Reference, Rows, Scalar, Toml, Value, record,
};
use crate::game::model::table::EncounterType;
use crate::game::prose::origin::{Origin, Traced};
use crate::game::prose::{Prose, is_trait_name, one_line};
use crate::game::value::Problem;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;

/// The keys that make a table, wherever they stand.
pub struct TableKeys<'a, R> {
    pub header: Span,
    pub die: &'a Field<Die>,
    pub check: &'a Field<CheckName>,
    pub rolls: &'a Field<Picks>,
    /// A trait table has none.
    pub columns: Option<ColumnKeys<'a>>,
    pub rows: &'a Field<Rows<R>>,
}

#[derive(Clone, Copy)]
pub struct ColumnKeys<'a> {
    pub columns: &'a Field<List<Name>>,
    pub roll_each: &'a Field<bool>,
}

macro_rules! table_keys {
    ($record:expr) => {
        table_keys!(
            $record,
            Some($crate::compile::parse::kinds::table::ColumnKeys {
                columns: &$record.columns,
                roll_each: &$record.roll_each,
            })
        )
    };
    ($record:expr, $columns:expr) => {{
        let record = &$record;
        $crate::compile::parse::kinds::table::TableKeys {
            header: record.header,
            die: &record.die,
            check: &record.check,
            rolls: &record.rolls,
            columns: $columns,
            rows: &record.rows,
        }
    }};
}
pub(crate) use table_keys;

macro_rules! table_entry {
    ($(#[doc = $doc:literal])+ $name:ident, $noun:literal { $($keys:tt)* }) => {
        table_entry! {
            $(#[doc = $doc])+ $name, $noun, Row { $($keys)* } {
                /// The titles of its columns, such as ["Sign", "Keeper"]. Each row is then a list
                /// of cells.
                columns: List<Name> = "Columns"
                    [hint("Titles, for a table with several results in each row.")],
                /// Whether each column is rolled apart, and not the row as a whole.
                roll_each: bool = "Roll each column" [rare],
            }
        }
    };
    (
        $(#[doc = $doc:literal])+
        $name:ident, $noun:literal, $row:ty { $($keys:tt)* } { $($column_keys:tt)* }
    ) => {
        entry! {
            $(#[doc = $doc])+ $name, $noun {
                $($keys)*
                /// What to roll, such as "d6", "2d6" or "d66". A Check's default is "d12".
                die: Die = "Die",
                /// Makes the table a Check: a Skill, "Attack", or "Any" for whichever Skill
                /// applies.
                check: CheckName = "Check" [rare],
                /// How many results to pick. The default is 1.
                rolls: Picks = "Results to pick" [rare, by_default("1")],
                $($column_keys)*
                /// The results: a list with one for each outcome, or lines such as rows.1-5 = "…".
                rows: Rows<$row> = "Rows" [hint("The results, each with the rolls that give it.")],
            }
        }
    };
}

table_entry! {
    /// A table of what the party meets.
    EncounterTable, "encounter table" {
        /// When it is rolled: perilous, dangerous, discovery or intruder.
        r#type: EncounterType = "Type" [lower_case],
    }
}

table_entry! {
    /// A table of anything.
    Table, "table" {}
}

table_entry! {
    /// A table of Magnificent traits.
    TraitTable, "trait table", TraitRow {} {}
}

record! {
    /// A result of a table.
    Row, "row" {
        /// A title, such as "Lost".
        name: Name = "Name" [rare],
        /// What happens, in Markdown.
        text: Prose = "Text" [shorthand],
        /// In a table with columns: what it says in each, in Markdown.
        cells: List<Cell> = "Cells" [shorthand, rare],
        /// The tables to roll next, in order.
        then: List<Reference> = "Then roll" [to(Kind::TABLES), rare],
    }
}

record! {
    /// A Magnificent trait.
    TraitRow, "trait row" {
        /// "[name] effect", or "[name]" alone to borrow the effect from another trait table.
        text: TraitText = "Text" [required, shorthand],
        /// The trait table to borrow from, where several define the trait.
        from: Reference = "Borrowed from" [to(&[Kind::TraitTable]), rare],
        /// The tables to roll next, in order.
        then: List<Reference> = "Then roll" [to(Kind::TABLES), rare],
    }
}

/// Prose, which needs no quotes if it is a number.
#[derive(Debug)]
pub struct Cell(pub Prose);

impl Value for Cell {
    const TYPE: ValueType = ValueType::Prose;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Cell> {
        if !(toml.get_ref().is_integer() || toml.get_ref().is_float()) {
            return Prose::read(toml, reader).map(Cell);
        }
        let file = reader.span(toml.span()).file;
        Some(Cell(Prose::parse_value(Traced {
            text: reader.text[toml.span()].into(),
            origin: Origin::new(file, toml.span().start),
        })))
    }
}

/// `[name] effect`. Without a well-formed name, the whole text is the effect.
#[derive(Debug)]
pub struct TraitText {
    pub name: Option<At<String>>,
    pub effect: Prose,
}

impl Value for TraitText {
    const TYPE: ValueType = ValueType::Prose;

    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<TraitText> {
        let string = reader.string(toml, "text such as \"[sodden] Cannot catch fire.\"")?;
        let text = string.text.trim_start();
        let split = text.strip_prefix('[').and_then(|rest| rest.split_once(']'));
        let Some((name, effect)) = split.filter(|(name, _)| is_trait_name(name.trim())) else {
            return Some(TraitText {
                name: None,
                effect: Prose::parse_value(string),
            });
        };
        let span = string
            .origin
            .span(string.text.len() - text.len()..string.text.len() - effect.len());
        let effect = effect.strip_prefix(':').unwrap_or(effect).trim_start();
        Some(TraitText {
            name: Some(At {
                value: one_line(name).to_lowercase(),
                span,
            }),
            effect: Prose::parse_value(string.tail(string.text.len() - effect.len())),
        })
    }
}

/// A table's dice, whose odds can be counted exactly.
#[derive(Clone, Debug)]
pub struct Die(pub Dice);

impl Scalar for Die {
    const TYPE: ValueType =
        ValueType::Dice(&["d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100", "2d6"]);
    const EXPECTED: &'static str = "dice, such as \"d6\", \"2d6\" or \"d66\"";

    fn parse(text: &str) -> Result<Die, Problem> {
        match Dice::parse(text)? {
            dice if dice.is_flat_number() => Err(Problem::Unreadable),
            dice if dice.ways().is_none() => Err(Problem::TooLarge(
                "A table's dice fall in at most 2^53 ways; 20d6 is within that.".into(),
            )),
            dice => Ok(Die(dice)),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Picks(pub u32);

impl Scalar for Picks {
    const TYPE: ValueType = ValueType::Number {
        min: 1,
        max: limits::DICE_COUNT as i32,
    };
    const EXPECTED: &'static str = "the number of results to pick, such as 2";

    fn parse(text: &str) -> Result<Picks, Problem> {
        match AtLeast::<1>::parse(text)?.0.unsigned_abs() {
            picks if picks > limits::DICE_COUNT => Err(Problem::TooLarge(format!(
                "A table is rolled at most {} times.",
                limits::DICE_COUNT
            ))),
            picks => Ok(Picks(picks)),
        }
    }
}
