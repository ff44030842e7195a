//! What `roll` and `odds` share: the thing to roll, and on what terms.

use std::io;

use super::prose_tables;
use crate::app::cli::pack::{self, PackOptions};
use crate::app::cli::refusal;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::{or_list, quoted};
use crate::compile::pipeline::Analysis;
use crate::compile::resolve::scope::{ANY_KIND, Lookup};
use crate::game::model::adversary::Adversary;
use crate::game::model::book::Book;
use crate::game::model::table::Rolls;
use crate::game::value::Problem;
use crate::game::value::dice::Dice;
use crate::game::value::id::{Id, Kind, name_key};
use crate::play::chain::Rollable;
use crate::play::fight::party::read_modifier;
use crate::play::roller::{CAP, Terms};

#[derive(clap::Args)]
pub struct SubjectOptions {
    /// A table, the heading above one in a chapter, an ability that has one ("Troll/Heckle"), or
    /// dice ("2d6+1")
    name: String,
    /// Add this to the roll. A d12 Check takes at most +3 or -3
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(allow_negative_numbers = true, value_parser = read_modifier)]
    modifier: i32,
    /// Roll twice and keep the higher
    #[arg(long)]
    advantage: bool,
    /// Roll twice and keep the lower. With --advantage, the two cancel
    #[arg(long)]
    disadvantage: bool,
    #[command(flatten)]
    pub options: PackOptions,
}

pub struct RollSubject {
    /// Plain dice need no pack.
    pub book: Option<Book>,
    id: Option<Id>,
    pub name: String,
    pub rolls: Rolls,
    pub terms: Terms,
    /// Says where the terms differ from what was asked.
    pub notes: Vec<String>,
}

impl RollSubject {
    pub fn rollable(&self) -> Rollable<'_> {
        Rollable {
            id: self.id.as_ref(),
            name: &self.name,
            rolls: &self.rolls,
        }
    }
}

impl SubjectOptions {
    /// Returns nothing if the pack has errors, which it shows.
    pub fn load(&self) -> io::Result<Option<RollSubject>> {
        let (book, (id, name, rolls)) = match Dice::parse(&self.name) {
            Ok(die) if !die.is_flat_number() => (None, (None, die.short(), Rolls::of(die))),
            dice => {
                let Some(analysis) = self.options.load()? else {
                    return Ok(None);
                };
                let found = find(&analysis, &self.name).or_else(|no_table| {
                    let is_entry = !matches!(
                        analysis.scope.find(&self.name, Kind::TABLES),
                        Lookup::Missing
                    );
                    if !is_entry
                        && let Some((name, rolls)) = prose_tables::find(&analysis.book, &self.name)?
                    {
                        return Ok((None, name, rolls));
                    }
                    Err(unrollable_dice(&analysis, &self.name, dice.err()).unwrap_or(no_table))
                })?;
                (Some(analysis.book), found)
            }
        };

        let terms = Terms::new(&rolls, self.modifier, self.advantage, self.disadvantage);
        let mut notes = Vec::new();
        if terms.capped {
            notes.push(format!(
                "The modifier of {:+} is capped at {:+}: a d12 Check takes at most ±{CAP}.",
                self.modifier, terms.modifier
            ));
        }
        if self.advantage && self.disadvantage {
            notes.push("Advantage and Disadvantage cancel.".into());
        }
        Ok(Some(RollSubject {
            book,
            id,
            name,
            rolls,
            terms,
            notes,
        }))
    }
}

/// Why a name that is no table cannot be rolled, if it was meant as dice.
fn unrollable_dice(
    analysis: &Analysis,
    typed: &str,
    problem: Option<Problem>,
) -> Option<io::Error> {
    let name = quoted(typed);
    if let Some(Problem::TooLarge(reason) | Problem::Senseless { reason, .. }) = problem {
        return Some(refusal(format!("{name} cannot be rolled. {reason}")));
    }
    if !looks_like_dice(typed) || is_a_name(analysis, typed) {
        return None;
    }
    Some(refusal(format!(
        "{name} is neither a table nor dice that eemc can roll. Dice are added up, as in d12, \
         2d6+1 or 1d8+1d4. To roll twice and keep the higher or the lower, add --advantage or \
         --disadvantage."
    )))
}

/// Other games' dice, such as `2d20kh1`, `4dF` and `d%`.
fn looks_like_dice(typed: &str) -> bool {
    let sides = typed
        .trim()
        .trim_start_matches(|c: char| c.is_ascii_digit() || c == '(')
        .strip_prefix(['d', 'D']);
    sides.is_some_and(|sides| {
        sides.starts_with(|c: char| c.is_ascii_digit() || c == '%')
            || sides.eq_ignore_ascii_case("f")
    })
}

/// A table may be called "d20 Trinkets".
fn is_a_name(analysis: &Analysis, typed: &str) -> bool {
    !matches!(analysis.scope.find(typed, ANY_KIND), Lookup::Missing)
        || analysis.scope.nearest(typed, Kind::TABLES).is_some()
}

/// Each table of its abilities, with the ability's name.
fn ability_tables(owner: &Adversary) -> impl Iterator<Item = (&Adversary, &str, &Rolls)> {
    owner
        .abilities
        .iter()
        .filter_map(move |ability| Some((owner, ability.name.as_str(), ability.tables.first()?)))
}

fn find(analysis: &Analysis, name: &str) -> io::Result<(Option<Id>, String, Rolls)> {
    let as_table = pack::find(analysis, name, Kind::TABLES, "table");
    let no_table = match as_table.map(|entry| entry.as_table().expect("only tables were searched"))
    {
        Ok(table) => {
            return Ok((
                Some(table.head.id.clone()),
                table.head.name.clone(),
                table.rolls.clone(),
            ));
        }
        Err(error) if !matches!(analysis.scope.find(name, Kind::TABLES), Lookup::Missing) => {
            return Err(error);
        }
        Err(error) => error,
    };
    let adversary = |name: &str| {
        let is_known = !matches!(
            analysis.scope.find(name, &[Kind::Adversary]),
            Lookup::Missing
        );
        let found = is_known
            .then(|| pack::find(analysis, name, &[Kind::Adversary], "adversary"))
            .transpose();
        found.map(|entry| entry.and_then(|entry| entry.as_adversary()))
    };
    let (before, after) = name.rsplit_once('/').unwrap_or(("", name));
    let owner = adversary(before)?;
    let wanted = name_key(if owner.is_some() { after } else { name });
    // As with a reference, the nearest pack that has the name wins.
    let groups: Vec<Vec<_>> = match owner {
        Some(owner) => vec![ability_tables(owner).collect()],
        None => {
            let packs = analysis.book.packs();
            packs
                .map(|pack| {
                    pack.entries()
                        .adversaries
                        .iter()
                        .flat_map(ability_tables)
                        .collect()
                })
                .collect()
        }
    };
    let title = |owner: &Adversary, ability: &str| format!("{}/{ability}", owner.head.name);
    for group in &groups {
        let found: Vec<_> = group
            .iter()
            .filter(|(_, ability, _)| name_key(ability) == wanted)
            .collect();
        match found.as_slice() {
            [] => {}
            [(owner, ability, rolls)] => {
                return Ok((None, title(owner, ability), (*rolls).clone()));
            }
            several => {
                let titles = or_list(
                    several
                        .iter()
                        .map(|(owner, ability, _)| quoted(&title(owner, ability))),
                );
                return Err(refusal(format!(
                    "{} fits more than one ability. Say which: {titles}.",
                    quoted(name)
                )));
            }
        }
    }
    if let Some(owner) = owner.or(adversary(name)?) {
        let choices = or_list(
            ability_tables(owner).map(|(owner, ability, _)| quoted(&title(owner, ability))),
        );
        let advice = match choices.as_str() {
            "" => format!("No ability of {} has one.", owner.head.name),
            choices => format!("Try {choices}."),
        };
        return Err(refusal(format!(
            "there is no table called {}. {advice}",
            quoted(name)
        )));
    }
    let meant = nearest(
        after,
        groups.iter().flatten().map(|(_, ability, _)| *ability),
    );
    if meant.is_none() || is_a_name(analysis, name) {
        return Err(no_table);
    }
    Err(refusal(format!(
        "there is no table called {}. {}",
        quoted(name),
        did_you_mean(meant, "")
    )))
}
