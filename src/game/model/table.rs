use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::head::Head;
use crate::game::prose::rich::Rich;
use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::keyword::{AdversaryClass, keywords};
use crate::game::value::level_tag::Whom;
use crate::game::value::range::Roll;

keywords! {
    /// When an encounter table is rolled.
    EncounterType, "type of encounter table" { Perilous, Dangerous, Discovery, Intruder }
}

impl EncounterType {
    /// What a table of this type holds.
    pub fn title(self) -> &'static str {
        match self {
            EncounterType::Perilous => "Perilous Encounters",
            EncounterType::Dangerous => "Dangerous Encounters",
            EncounterType::Discovery => "Discoveries",
            EncounterType::Intruder => "Wandering Intruders",
        }
    }
}

/// An encounter table, a trait table or a general table.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Table {
    #[serde(flatten)]
    pub head: Head,
    /// When an encounter table is rolled, if its author said.
    pub r#type: Option<EncounterType>,
    #[serde(flatten)]
    pub rolls: Rolls,
}

/// A die and its rows.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Rolls {
    /// What to roll.
    pub die: Dice,
    /// For a Check: the Skill whose modifier applies, `attack`, or `any`.
    pub check: Option<String>,
    /// How many results to pick.
    #[serde(rename = "rolls")]
    pub picks: u32,
    /// The rows, from the lowest roll.
    pub rows: Vec<Row>,
}

/// One result of a table.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Row {
    /// The lowest total that gives this row.
    pub min: i32,
    /// The highest total that gives this row.
    pub max: i32,
    /// Whether lower totals give it too.
    pub open_min: bool,
    /// Whether higher totals give it too.
    pub open_max: bool,
    /// How many of the die's outcomes give it, without a modifier.
    pub weight: u64,
    /// The row's title.
    pub name: Option<String>,
    /// In a trait table, the trait's name, in lower case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub r#trait: Option<String>,
    /// The result, or the trait's effect.
    pub text: Rich,
    /// The tables to roll next, in order.
    pub then: Vec<Id>,
    /// One mention for each level tag in the title and the text.
    pub adversaries: Vec<Mention>,
    /// Whether the text was borrowed from the SRD.
    pub from_srd: bool,
}

/// A level tag, and whom it is about.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Mention {
    /// The adversary, or null if the words before the tag name none.
    pub id: Option<Id>,
    /// The words before the tag.
    pub label: String,
    /// Whether the adversary was guessed from plain words, not linked.
    pub inferred: bool,
    /// How many there are.
    pub count: Dice,
    /// The tag's Level.
    pub level: i32,
    /// The tag's Class.
    pub class: AdversaryClass,
}

impl Mention {
    pub fn whom(&self) -> Whom {
        Whom {
            adversary: self.id.clone(),
            label: self.label.clone(),
            count: self.count.clone(),
        }
    }
}

impl Rolls {
    /// The roll as the table prints it.
    /// A Check's first row is open, but is printed like the SRD's "1–2".
    pub fn label(&self, row: &Row) -> String {
        let (lowest, highest) = self.die.ends();
        let open_min = row.open_min && (self.check.is_none() || row.max < lowest);
        let open_max = row.open_max && !(row.open_min && row.min <= lowest && row.max >= highest);
        Roll {
            min: row.min,
            max: row.max,
            open_min: open_min && row.open_max == open_max,
            open_max,
        }
        .to_string()
    }

    /// The row's chance without a modifier.
    pub fn chance(&self, row: &Row) -> f64 {
        row.weight as f64 / self.die.ways().unwrap_or(1) as f64
    }

    /// Whether every total is as likely as every other.
    pub fn is_flat(&self) -> bool {
        match &self.die {
            Dice::D66 => true,
            Dice::Sum { pools, .. } => pools.iter().map(|pool| pool.count).sum::<u32>() <= 1,
        }
    }
}
