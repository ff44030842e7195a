//! Gives a bare `[trait]` the effect that another table defines.

use std::collections::HashMap;

use super::repeats::Repeats;
use super::resolver::{BareTrait, Resolved};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{AMBIGUOUS_REFERENCE, UNKNOWN_REFERENCE};
use crate::base::words::{or_list, quoted, shortened};
use crate::game::model::book::{BasePacks, IndexedPack};
use crate::game::model::table::{Row, Table};
use crate::game::value::id::{Id, slug};

/// A row that gives a trait its effect, and the table that it stands in.
type Definition<'a> = (&'a Table, &'a Row);

pub fn borrow(
    tables: &mut [Table],
    resolved: &mut [&mut Resolved<'_>],
    base_packs: &BasePacks,
    repeats: &mut Repeats,
) {
    if resolved
        .iter()
        .all(|table| table.notes.bare_traits.is_empty())
    {
        return;
    }

    let own = Definitions::new(tables, resolved);
    let mut borrowed: Vec<HashMap<String, Row>> = vec![HashMap::new(); tables.len()];
    for table in resolved.iter_mut() {
        for bare in &mut table.notes.bare_traits {
            match own.find(bare, base_packs) {
                Ok(Some(definition)) => {
                    repeats.add_trait(definition, bare.name.span);
                    if !repeats.is_past_limit() {
                        let row = adapted(definition, &tables[table.at].head.id);
                        borrowed[table.at].insert(bare.name.value.clone(), row);
                    }
                }
                Ok(None) => bare.is_defined = false,
                Err(fault) => table.notes.faults.push(*fault),
            }
        }
    }

    for (table, borrowed) in tables.iter_mut().zip(borrowed) {
        for row in table
            .rolls
            .rows
            .iter_mut()
            .filter(|row| row.text.is_empty())
        {
            let Some(source) = row.r#trait.as_ref().and_then(|name| borrowed.get(name)) else {
                continue;
            };
            (row.text, row.adversaries, row.from_srd) = (
                source.text.clone(),
                source.adversaries.clone(),
                source.from_srd,
            );
            row.from_gm_only = source.from_gm_only;
            row.then.splice(0..0, source.then.iter().cloned());
        }
    }
}

fn adapted((table, row): Definition<'_>, borrower: &Id) -> Row {
    let then = row
        .then
        .iter()
        .map(|id| if *id == table.head.id { borrower } else { id })
        .cloned()
        .collect();
    Row {
        then,
        from_srd: row.from_srd || (table.head.id.is_srd() && !borrower.is_srd()),
        from_gm_only: row.from_gm_only || table.head.gm_only == Some(true),
        ..row.clone()
    }
}

/// The pack's own trait rows.
struct Definitions<'t> {
    /// Only those that differ from each other.
    by_trait: HashMap<String, Vec<Definition<'t>>>,
    by_table: HashMap<(Id, String), Definition<'t>>,
    /// Bare rows, with the table that each borrows from.
    bare: HashMap<(Id, String), Option<Id>>,
}

impl<'t> Definitions<'t> {
    fn new(tables: &'t [Table], resolved: &[&mut Resolved<'_>]) -> Definitions<'t> {
        let mut own = Definitions {
            by_trait: HashMap::new(),
            by_table: HashMap::new(),
            bare: HashMap::new(),
        };
        for (table, resolved) in tables.iter().zip(resolved) {
            for row in table.rolls.rows.iter().filter(|row| !row.text.is_empty()) {
                let Some(slug) = row.r#trait.as_deref().map(slug) else {
                    continue;
                };
                add_if_different(own.by_trait.entry(slug.clone()).or_default(), (table, row));
                own.by_table
                    .insert((table.head.id.clone(), slug), (table, row));
            }
            for bare in &resolved.notes.bare_traits {
                let from = bare.from.as_ref().map(|from| from.value.clone());
                own.bare
                    .insert((table.head.id.clone(), slug(&bare.name.value)), from);
            }
        }
        own
    }

    fn find(
        &self,
        bare: &BareTrait<'_>,
        base_packs: &'t BasePacks,
    ) -> Result<Option<Definition<'t>>, Box<Diagnostic>> {
        let (name, slug) = (&bare.name.value, slug(&bare.name.value));
        let mut from = bare.from.as_ref().map(|from| &from.value);
        // `from` may name a table that borrows the trait in its turn.
        for _ in 0..crate::base::limits::EXTENDS_DEPTH {
            match from.and_then(|table| self.bare.get(&(table.clone(), slug.clone()))) {
                Some(next) => from = next.as_ref(),
                None => break,
            }
        }
        if let (Some(table), Some(typed)) = (from, &bare.from) {
            let foreign = || {
                base_packs
                    .pack(table.pack())?
                    .trait_rows(&slug)
                    .find(|(found, _)| found.head.id == *table)
            };
            let found = self
                .by_table
                .get(&(table.clone(), slug.clone()))
                .copied()
                .or_else(foreign);
            let help = "Name a table that does, or remove `from` to search them all.";
            let fault = || {
                UNKNOWN_REFERENCE.at(
                    typed.span,
                    format!("this table does not define [{name}]"),
                    help,
                )
            };
            return found.map(Some).ok_or_else(|| fault().into());
        }
        let steps = [
            self.by_trait.get(&slug).cloned().unwrap_or_default(),
            distinct(base_packs.dependencies.iter().map(AsRef::as_ref), &slug),
            distinct(base_packs.srd.as_deref().into_iter(), &slug),
        ];
        match steps
            .iter()
            .find(|step| !step.is_empty())
            .map(Vec::as_slice)
        {
            None => Ok(None),
            Some([only]) => Ok(Some(*only)),
            Some(several) => Err(ambiguous(bare, several).into()),
        }
    }
}

fn distinct<'t>(packs: impl Iterator<Item = &'t IndexedPack>, slug: &str) -> Vec<Definition<'t>> {
    let mut found = Vec::new();
    for definition in packs.flat_map(|pack| pack.trait_rows(slug)) {
        add_if_different(&mut found, definition);
    }
    found
}

fn add_if_different<'t>(found: &mut Vec<Definition<'t>>, (table, row): Definition<'t>) {
    const MOST_SHOWN: usize = 5;
    let is_same = |other: &Definition<'_>| {
        other.1.text == row.text && adapted(*other, &table.head.id).then == row.then
    };
    if found.len() < MOST_SHOWN && !found.iter().any(is_same) {
        found.push((table, row));
    }
}

fn ambiguous(bare: &BareTrait<'_>, definitions: &[Definition<'_>]) -> Diagnostic {
    let name = &bare.name.value;
    let choices = definitions.iter().map(|(table, row)| {
        format!(
            "{} (“{}”)",
            quoted(&table.head.name),
            shortened(&row.text.to_plain(), 70)
        )
    });
    let help = format!(
        "Say which to borrow, as in {{ text = \"[{name}]\", from = \"{}\" }}. The choices are {}.",
        definitions[0].0.head.name,
        or_list(choices)
    );
    AMBIGUOUS_REFERENCE.at(
        bare.name.span,
        format!("[{name}] has different effects in different tables"),
        help,
    )
}
