//! What an ability does in a simulated fight. No book prints it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::game::value::dice::Dice;
use crate::game::value::id::Id;
use crate::game::value::keyword::{AdversaryClass, keywords};

keywords! {
    /// When an ability comes into a fight.
    Occasion, "time to use an ability" {
        Attack, Counterattack, Hit, Action, Start, Round, Attacked, Defeated, Always, Never,
    }
}

keywords! {
    /// The SRD's Conditions whose rules have numbers.
    Affliction, "Condition that counts in a fight" {
        Bleeding, Blinded, Burning, Deafened, Entangled, Frightened, Overburdened, Paralyzed,
        Poisoned, Prone, Slowed, Stunned, Tired, Unconscious, Weakened, Wounded,
    }
}

/// What an ability does in `eemc fight`. A field that its author left out is absent.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Fight {
    /// When it comes into a fight.
    pub when: Occasion,
    /// It is used once every so many rounds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub every: Option<u8>,
    /// It is used once every Combat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub once: bool,
    /// How many PCs it is aimed at.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub targets: Option<Dice>,
    /// It is aimed at every PC.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub everyone: bool,
    /// The Dread that it inflicts. An Attack has this in place of the usual.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dread: Option<Dice>,
    /// The Attack has Advantage.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub advantage: bool,
    /// The Attack is ranged.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ranged: bool,
    /// Only a ranged weapon can Counterattack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hit_and_run: bool,
    /// The least total of a Hit that does more than its Dread.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub on: Option<u8>,
    /// Dread that is added to the Hit's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub extra_dread: Option<Dice>,
    /// The Conditions that it inflicts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Affliction>,
    /// How long they last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<Dice>,
    /// The PC has Disadvantage: on an Attack against it, or else for the rest of the fight.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub disadvantage: bool,
    /// The Skill with which a PC resists, in lower case.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub check: Option<String>,
    /// The least total that resists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resist: Option<u8>,
    /// What each total of the Check does.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub results: Vec<FightResult>,
    /// It suffers half Dread from the Attack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub half_dread: bool,
    /// Who joins the fight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reinforcements: Option<Reinforcements>,
    /// It acts before the PCs in every round.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub first: bool,
    /// Block does not come off its Dread.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub ignores_block: bool,
    /// It suffers half Dread from bladed weapons.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub half_from_blades: bool,
    /// It makes one more Attack as it is Defeated.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub last_attack: bool,
    /// The part of the ability that these fields do not capture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub left_out: Option<String>,
}

/// What befalls a PC whose Check to resist is this low.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct FightResult {
    /// The highest total that gives it. Of several that fit, the lowest applies.
    pub up_to: u8,
    /// The Dread that it inflicts.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dread: Option<Dice>,
    /// The Conditions that it inflicts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<Affliction>,
    /// How long they last.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rounds: Option<Dice>,
    /// The PC has Disadvantage for the rest of the fight.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub disadvantage: bool,
    /// A penalty to the PC's Attack for the rest of the fight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<i8>,
}

/// Adversaries that join a fight. They are like their caller in whatever is absent.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Reinforcements {
    /// How many come.
    pub count: Dice,
    /// Who comes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub adversary: Option<Id>,
    /// Their Level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Their Class.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub class: Option<AdversaryClass>,
    /// The chance in 6 that they come.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chance: Option<u8>,
}
