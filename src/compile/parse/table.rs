use schemars::{Schema, json_schema};
use toml::de::DeValue;

use super::entry::entry;
use super::lists::List;
use super::reader::{Reader, Scalar, Toml, Value};
use super::record::{Field, record};
use super::values::{AtLeast, CheckName, Name, suggesting};
use crate::base::diagnostic::reading::INVALID_VALUE;
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::game::model::table::EncounterType;
use crate::game::prose::{Prose, is_trait_name, one_line};
use crate::game::value::Problem;
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

/// The keys that make a table, wherever they stand.
pub struct TableKeys<'a, R> {
    pub header: Span,
    pub die: &'a Field<Die>,
    pub check: &'a Field<CheckName>,
    pub rolls: &'a Field<Picks>,
    pub rows: &'a Field<Rows<R>>,
}

macro_rules! table_keys {
    ($record:expr) => {{
        let record = &$record;
        $crate::compile::parse::table::TableKeys {
            header: record.header,
            die: &record.die,
            check: &record.check,
            rolls: &record.rolls,
            rows: &record.rows,
        }
    }};
}
pub(crate) use table_keys;

macro_rules! table_entry {
    ($(#[doc = $doc:literal])* $name:ident, $noun:literal, $row:ty { $($keys:tt)* }) => {
        entry! {
            $(#[doc = $doc])* $name, $noun {
                $($keys)*
                /// What to roll, such as "d6", "2d6" or "d66". A Check's default is "d12".
                die: Die,
                /// Makes the table a Check: a Skill, "Attack", or "Any" for whichever Skill applies.
                check: CheckName,
                /// How many results to pick. The default is 1.
                rolls: Picks,
                /// The results: a list with one for each outcome, or lines such as rows.1-5 = "…".
                rows: Rows<$row>,
            }
        }
    };
}

table_entry! {
    /// A table of what the party meets.
    EncounterTable, "encounter table", Row {
        /// When it is rolled: perilous, dangerous, discovery or intruder.
        r#type: EncounterType,
    }
}

table_entry! {
    /// A table of anything.
    Table, "table", Row {}
}

table_entry! {
    /// A table of Magnificent traits.
    TraitTable, "trait table", TraitRow {}
}

record! {
    /// A result of a table.
    Row, "row" {
        /// A title, such as "Lost".
        name: Name,
        /// What happens, in Markdown.
        text: Prose,
        /// The tables to roll next, in order.
        then: List<Name>,
    }
}

record! {
    /// A Magnificent trait.
    TraitRow, "trait row" {
        /// "[name] effect", or "[name]" alone to borrow the effect from another trait table.
        text: TraitText = required,
        /// The trait table to borrow from, where several define the trait.
        from: Name,
        /// The tables to roll next, in order.
        then: List<Name>,
    }
}

/// A row, which may be typed as its text alone.
pub trait RowRecord: Value {
    fn from_text(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Self>;
}

fn given<T: Value>(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Field<T>> {
    let span = reader.span(toml.span());
    Some(Field::Given {
        key: span,
        span,
        value: T::read(toml, reader)?,
    })
}

impl RowRecord for Row {
    fn from_text(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Row> {
        Some(Row {
            header: reader.span(toml.span()),
            text: given(toml, reader)?,
            ..Row::default()
        })
    }
}

impl RowRecord for TraitRow {
    fn from_text(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<TraitRow> {
        Some(TraitRow {
            header: reader.span(toml.span()),
            text: given(toml, reader)?,
            ..TraitRow::default()
        })
    }
}

/// `[name] effect`. Without a well-formed name, the whole text is the effect.
#[derive(Debug)]
pub struct TraitText {
    pub name: Option<At<String>>,
    pub effect: Prose,
}

impl Value for TraitText {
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

    fn schema() -> Schema {
        Prose::schema()
    }
}

#[derive(Debug)]
pub struct Rows<R> {
    /// In the order of the file.
    pub rows: Vec<SourceRow<R>>,
    /// False if a roll could not be read, so that a gap may not be one.
    pub complete: bool,
}

#[derive(Debug)]
pub struct SourceRow<R> {
    /// Absent in a list, and where the key is not a roll.
    pub roll: Option<Roll>,
    /// The roll, or in a list the row.
    pub span: Span,
    pub content: Option<R>,
}

impl<R: RowRecord> Value for Rows<R> {
    fn read(toml: &Toml<'_>, reader: &mut Reader<'_>) -> Option<Rows<R>> {
        let content = |toml: &Toml<'_>, reader: &mut Reader<'_>| match toml.get_ref() {
            DeValue::Table(_) => R::read(toml, reader),
            DeValue::String(_) => R::from_text(toml, reader),
            _ => {
                let help = "Put what happens in quotes, even if it is only a number.";
                reader.report(INVALID_VALUE.at(
                    reader.span(toml.span()),
                    "this row is not text",
                    help,
                ));
                None
            }
        };
        let mut rows = Rows {
            rows: Vec::new(),
            complete: true,
        };
        match toml.get_ref() {
            DeValue::Array(items) => rows.rows.extend(items.iter().map(|item| SourceRow {
                roll: None,
                span: reader.span(item.span()),
                content: content(item, reader),
            })),
            DeValue::Table(table) => {
                for (key, value) in table {
                    let span = reader.span(key.span());
                    let roll = Roll::parse(key.get_ref())
                        .map_err(|problem| report_roll(span, problem, reader))
                        .ok();
                    rows.complete &= roll.is_some();
                    let content = content(value, reader);
                    rows.rows.push(SourceRow {
                        roll,
                        span,
                        content,
                    });
                }
                rows.rows.sort_by_key(|row| row.span);
            }
            _ => {
                return reader
                    .wrong_type(toml, "a list of results, or lines such as rows.1-5 = \"…\"");
            }
        }
        Some(rows)
    }

    fn schema() -> Schema {
        let row = json_schema!({ "anyOf": [{ "type": "string" }, R::schema()] });
        json_schema!({
            "anyOf": [{ "type": "array", "items": row }, { "type": "object", "additionalProperties": row }]
        })
    }

    fn mark_incomplete(&mut self) {
        self.complete = false;
    }
}

fn report_roll(span: Span, problem: Problem, reader: &mut Reader<'_>) {
    if problem != Problem::Unreadable {
        return reader.problem(span, problem, "");
    }
    let message = format!(
        "{} is not a roll",
        crate::base::words::quoted(reader.text[span.range()].trim_matches('"'))
    );
    let help =
        "Write one number (rows.7), a range (rows.3-5), or an open end (rows.\"12+\" or rows.5-).";
    reader.report(INVALID_VALUE.at(span, message, help));
}

/// A table's dice, whose odds can be counted exactly.
#[derive(Clone, Debug)]
pub struct Die(pub Dice);

impl Scalar for Die {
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

    fn schema() -> Schema {
        suggesting(["d4", "d6", "d8", "d10", "d12", "d20", "d66", "d100", "2d6"])
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Picks(pub u32);

impl Scalar for Picks {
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
