//! Gives each row of a table its totals and weight.

use super::layout::RollLayout;
use super::resolver::{BareTrait, Context, Resolver};
use super::{columns, mention};
use crate::base::diagnostic::reading::{INVALID_VALUE, MISSING_KEY};
use crate::base::source::At;
use crate::compile::parse::kinds::table::{self as source, TableKeys};
use crate::compile::parse::read::{Field, List, Reference, Rows};
use crate::game::model::Head;
use crate::game::model::table::{EncounterType, Rolls, Row, Table};
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::range::Roll;

/// The five results of a d12 Check.
const BANDS: [Roll; 5] = [
    Roll::closed(1, 2),
    Roll::closed(3, 5),
    Roll::closed(6, 8),
    Roll::closed(9, 11),
    Roll {
        open_max: true,
        ..Roll::closed(12, 12)
    },
];

/// A source row of either sort.
pub trait RowSource {
    /// Fills in what the row says.
    fn resolve<'a>(&'a self, row: &mut Row, titles: &[String], resolver: &mut Resolver<'a>);

    /// Itself, if it is of the sort that can have cells.
    fn with_cells(&self) -> Option<&source::Row> {
        None
    }
}

impl RowSource for source::Row {
    fn with_cells(&self) -> Option<&source::Row> {
        Some(self)
    }

    fn resolve<'a>(&'a self, row: &mut Row, titles: &[String], resolver: &mut Resolver<'a>) {
        row.name = self.name.owned();
        resolver.title(&self.name);
        if let Some((name, span)) = self.name.at() {
            let Context { sources, scope, .. } = resolver.context;
            let tags = mention::in_title(&name.0, sources.text(span), span, scope);
            resolver.notes.title_tags.extend(tags);
        }
        if titles.is_empty() && self.cells.is_absent() {
            row.text = resolver.prose_or_empty(&self.text);
        } else {
            row.set_cells(titles, columns::cells(self, resolver));
        }
        row.then = then(&self.then, resolver);

        // A row without the cells that it needs has been reported as that.
        let given = self
            .cells
            .count()
            .map(|cells| cells + usize::from(self.text.get().is_some()));
        // So has one that holds only a comment.
        let is_faulty = self.text.is_broken()
            || self.text.get().is_some_and(|text| !text.slips.is_empty())
            || given.is_none_or(|given| !titles.is_empty() && given != titles.len());
        match self.text.span().or(self.cells.span()) {
            _ if !row.text.is_empty() || !self.name.is_absent() || is_faulty => {}
            Some(span) => resolver.report(INVALID_VALUE.at(
                span,
                "this row is empty",
                "Say what happens, if only \"Nothing.\"",
            )),
            None => resolver.report(
                MISSING_KEY
                    .at(
                        self.header,
                        "this row has no `text`",
                        "Add `text`, or a title as `name`.",
                    )
                    .lacking("text"),
            ),
        }
    }
}

impl RowSource for source::TraitRow {
    fn resolve<'a>(&'a self, row: &mut Row, _: &[String], resolver: &mut Resolver<'a>) {
        row.then = then(&self.then, resolver);
        let from = self
            .from
            .at()
            .map(|(name, span)| resolver.named(name, span));
        let Some(text) = self.text.get() else { return };
        row.text = resolver.prose(&text.effect, false);
        row.r#trait = text.name.as_ref().map(|name| name.value.clone());
        match (&text.name, from) {
            (Some(name), from @ (None | Some(Some(_))))
                if row.text.is_empty() && !self.from.is_broken() =>
            {
                resolver.notes.bare_traits.push(BareTrait {
                    name,
                    from: from.flatten(),
                    is_defined: true,
                });
            }
            (Some(_), Some(Some(from))) => {
                let help = "Remove `from` to keep your own effect, or the effect to borrow one.";
                resolver.report(INVALID_VALUE.at(
                    from.span,
                    "this trait has both an effect and `from`",
                    help,
                ));
            }
            _ => {}
        }
    }
}

fn then(names: &Field<List<Reference>>, resolver: &mut Resolver<'_>) -> Vec<Id> {
    let tables = resolver.all_named(names);
    resolver.notes.thens.extend_from_slice(&tables);
    tables.into_iter().map(|table| table.value).collect()
}

pub fn build<'a, R: RowSource>(
    head: Head,
    r#type: Option<EncounterType>,
    keys: TableKeys<'a, R>,
    resolver: &mut Resolver<'a>,
) -> Table {
    Table {
        head,
        r#type,
        rolls: rolls(keys, "table", resolver),
    }
}

/// `owner` is what a message calls the record that holds the keys.
pub fn rolls<'a, R: RowSource>(
    keys: TableKeys<'a, R>,
    owner: &str,
    resolver: &mut Resolver<'a>,
) -> Rolls {
    if keys.die.is_absent() && keys.check.is_absent() {
        let help =
            "Add what to roll, such as die = \"d6\", or for a Check its Skill: check = \"Mettle\".";
        resolver.report(
            MISSING_KEY
                .at(keys.header, format!("this {owner} has no `die`"), help)
                .lacking("die"),
        );
    }
    if keys.rows.is_absent() {
        let help = "Add the results: rows = [\"…\", \"…\"], or lines such as rows.1-3 = \"…\".";
        resolver.report(
            MISSING_KEY
                .at(keys.header, format!("this {owner} has no `rows`"), help)
                .lacking("rows"),
        );
    }
    resolver
        .notes
        .skills
        .extend(keys.check.at().map(|(skill, span)| At {
            value: skill.0.as_str(),
            span,
        }));
    let die = keys.die.get().map_or_else(check_die, |die| die.0.clone());
    let is_check = keys.check.get().is_some();
    let (titles, roll_each) = match keys.columns {
        Some(keys) => columns::titles(keys, resolver),
        None => (Vec::new(), false),
    };
    let mut rows = Vec::new();
    if let Some(source) = keys.rows.get() {
        if let Some(keys) = keys.columns {
            let contents = source.rows.iter().filter_map(|row| row.content.as_ref());
            columns::check(keys, contents.filter_map(R::with_cells), resolver);
        }
        let placed = place(source, &die, is_check);
        rows = resolve_rows(source, &placed, &die, &titles, resolver);
        let die_span = if keys.die.is_absent() {
            keys.check.span()
        } else {
            keys.die.span()
        };
        if let Some(span) = die_span
            && !keys.check.is_broken()
        {
            let layout = RollLayout::new(span, die.clone(), is_check, source, &placed);
            resolver.notes.tables.push(layout);
        }
    }
    if is_check && let Some(last) = rows.len().checked_sub(1) {
        rows[0].open_min = true;
        rows[last].open_max = true;
    }

    let check = keys.check.get().map(|skill| skill.0.to_lowercase());
    Rolls {
        die,
        check,
        picks: keys.rolls.get().map_or(1, |picks| picks.0),
        columns: titles,
        roll_each,
        rows,
    }
}

/// The roll of each row, where it has one.
fn place<R>(source: &Rows<R>, die: &Dice, is_check: bool) -> Vec<Option<Roll>> {
    if !source.complete || source.rows.iter().any(|row| row.roll.is_some()) {
        return source.rows.iter().map(|row| row.roll).collect();
    }
    list_rolls(die, is_check, source.rows.len())
}

/// The roll of each row of a plain list, as far as the totals go.
pub fn list_rolls(die: &Dice, is_check: bool, count: usize) -> Vec<Option<Roll>> {
    if is_check && *die == check_die() && count == BANDS.len() {
        return BANDS.map(Some).into();
    }
    let (lowest, highest) = die.ends();
    let beyond = if is_check { i32::MAX } else { highest };
    let mut totals = die.totals(lowest, highest).chain(highest + 1..=beyond);
    let next_roll = |_| totals.next().map(|total| Roll::closed(total, total));
    (0..count).map(next_roll).collect()
}

pub fn check_die() -> Dice {
    Dice::new(1, 12)
}

fn resolve_rows<'a, R: RowSource>(
    source: &'a Rows<R>,
    placed: &[Option<Roll>],
    die: &Dice,
    titles: &[String],
    resolver: &mut Resolver<'a>,
) -> Vec<Row> {
    let (odds, (_, highest)) = (die.distribution(), die.ends());
    let mut rows = Vec::with_capacity(placed.len());
    for (source, roll) in source.rows.iter().zip(placed) {
        // A row that no roll leads to is kept, past the die's end, for an author who allows that.
        let beyond = highest.max(rows.last().map_or(highest, |last: &Row| last.max)) + 1;
        let roll = roll.unwrap_or(Roll::closed(beyond, beyond));
        let mut row = Row::new(roll, die, odds.as_ref());
        row.cells = vec![Rich::default(); titles.len()];
        let first_tag = resolver.notes.level_tags.len();
        let first_in_title = resolver.notes.title_tags.len();
        if let Some(content) = &source.content {
            content.resolve(&mut row, titles, resolver);
        }
        let notes = &mut resolver.notes;
        row.adversaries = mention::of_row(
            &mut notes.title_tags[first_in_title..],
            &mut notes.level_tags[first_tag..],
        );
        rows.push(row);
    }
    rows.sort_by_key(|row| (row.min, row.max));
    rows
}
