//! The PCs that `--party` lists: characters of the pack, or names with modifiers.

use crate::app::cli::console;
use crate::base::words::quoted;
use crate::compile::pipeline::Analysis;
use crate::compile::resolve::scope::Lookup;
use crate::game::model::Entry;
use crate::game::model::sheet::Character;
use crate::game::model::table::Table;
use crate::game::model::travel::Procedure;
use crate::game::value::id::Kind;
use crate::game::value::{is_dash, parse_number};
use crate::play::MOST_PCS;
use crate::play::fight::party::read_modifier;
use crate::play::journey::Traveller;

#[derive(Clone)]
pub struct Party(Vec<Member>);

/// As typed.
#[derive(Clone)]
struct Member {
    name: Option<String>,
    travel_modifier: Option<i32>,
    push_modifier: Option<i32>,
}

impl Party {
    pub fn parse(typed: &str) -> Result<Party, String> {
        let members = typed.split(',').map(Member::parse);
        match members.collect::<Result<Vec<_>, String>>()? {
            members if members.len() > MOST_PCS => {
                Err(format!("a party has at most {MOST_PCS} PCs"))
            }
            members => Ok(Party(members)),
        }
    }

    /// A character brings the Skills that the procedure's Checks name, unless others are typed.
    pub fn travellers(
        &self,
        analysis: &Analysis,
        procedure: &Procedure,
        check: &Table,
    ) -> Vec<Traveller> {
        let push_skill = procedure.pushes.iter().find_map(|it| it.check.as_ref());
        let traveller = |(number, member): (usize, &Member)| {
            let character = member.character(analysis);
            let skill = |name: Option<&String>| Some(character?.skill(name?));
            let name = character.map(|it| &it.head.name).or(member.name.as_ref());
            let travel_modifier = member.travel_modifier.or(skill(check.rolls.check.as_ref()));
            Traveller {
                name: name.map_or_else(|| format!("PC {number}"), String::clone),
                travel_modifier: travel_modifier.unwrap_or(0),
                push_modifier: member.push_modifier.or(skill(push_skill)).unwrap_or(0),
            }
        };
        (1..).zip(&self.0).map(traveller).collect()
    }
}

impl Member {
    fn parse(typed: &str) -> Result<Member, String> {
        let mut parts = typed.split(':').map(str::trim).peekable();
        let name = parts.next_if(|first| parse_number(first).is_err());
        let mut number = || parts.next().map(read_modifier).transpose();
        let (travel_modifier, push_modifier) = (number()?, number()?);
        // "Scout +2" and "Scout=2" must not pass for names.
        let hides_modifier = |name: &str| {
            name.trim_end_matches(|c: char| c.is_ascii_digit())
                .trim_end()
                .ends_with(|c| c == '+' || c == '=' || is_dash(c))
        };
        if name.is_some_and(|name| name.is_empty() || hides_modifier(name))
            || parts.next().is_some()
        {
            return Err(
                "give each PC as a name, a modifier or both, such as \"Scout:+2,Cook:-1:+1,0\""
                    .into(),
            );
        }
        Ok(Member {
            name: name.map(String::from),
            travel_modifier,
            push_modifier,
        })
    }

    /// Any name will do for a PC, so one that is nearly a character's only gets a warning.
    fn character<'a>(&self, analysis: &'a Analysis) -> Option<&'a Character> {
        let (name, kinds) = (self.name.as_deref()?, [Kind::Character]);
        if let Lookup::Found(found) = analysis.scope.find(name, &kinds)
            && let Some(Entry::Character(character)) = analysis.book.get(found.id.as_str())
        {
            return Some(character);
        }
        if self.travel_modifier.is_none()
            && let Some(meant) = analysis.scope.nearest(name, &kinds)
        {
            console::say(&format!(
                "warning: {} is not one character's name, so this PC has +0. Did you mean {}?",
                quoted(name),
                quoted(if meant.name == name {
                    meant.id.as_str()
                } else {
                    &meant.name
                })
            ));
        }
        None
    }
}
