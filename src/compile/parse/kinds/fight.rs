//! The keys of an ability's `fight`.

use crate::base::limits;
use crate::compile::parse::keys::ValueType;
use crate::compile::parse::read::{List, Name, Reference, Scalar, Skill, Within, Words, record};
use crate::game::model::fight::{Affliction, Occasion};
use crate::game::value::Problem;
use crate::game::value::dice::Dice;
use crate::game::value::id::Kind;
use crate::game::value::keyword::AdversaryClass;

record! {
    /// What an ability does in a simulated fight. No book prints it.
    Fight, "`fight`" {
        /// When it counts: as a special "attack" or "counterattack"; with any "hit"; as an "action"
        /// without an Attack roll; at the "start" of the fight or in each "round"; when it is
        /// "attacked" or "defeated"; "always"; or "never".
        when: Occasion = "When" [required, lower_case],
        /// 2 means once every 2 rounds.
        every: Within<1, { limits::FIGHT_ROUNDS }> = "Once every … rounds",
        /// It is used once every Combat.
        once: bool = "Once every Combat",
        /// How many PCs it is aimed at, such as "1d4+1". The default is 1.
        targets: Count = "Targets",
        /// It is aimed at every PC.
        everyone: bool = "Everyone",
        /// The Dread that it inflicts. An Attack has this in place of the usual.
        dread: Dice = "Dread",
        /// The Attack has Advantage.
        advantage: bool = "Advantage",
        /// The Attack is ranged: a 6-8 only grazes, and nobody Counterattacks.
        ranged: bool = "Ranged",
        /// Only a ranged weapon can Counterattack.
        hit_and_run: bool = "Hit and run" [rare],
        /// The least total of a Hit that does more than its Dread: 9, or 12 for a Critical Hit.
        /// The default is 6.
        on: Within<6, 12> = "On a Hit of",
        /// Dread that is added to the Hit's, and never doubled.
        extra_dread: Dice = "More Dread",
        /// The Conditions that it inflicts.
        conditions: Words<Affliction> = "Conditions",
        /// How many rounds they last, such as "1d4". The default is their own rule.
        rounds: Count = "For how many rounds" [rare],
        /// The PC has Disadvantage: on the Attack, if it is used when attacked, or else for the
        /// rest of the fight.
        disadvantage: bool = "Disadvantage for the PC" [rare],
        /// The Skill with which a PC resists.
        check: Skill = "Check to resist",
        /// The least total that resists. The default is 6.
        resist: Within<2, 15> = "Resisted on" [rare],
        /// What each total of the Check does, where there is more than one way to fail.
        results: List<FightResult> = "Results of the Check" [rare],
        /// It suffers half Dread from the Attack.
        half_dread: bool = "Half Dread" [rare],
        /// Who joins the fight, such as { count = "1d4", class = "G" }.
        reinforcements: Reinforcements = "Reinforcements" [rare, hint("Who joins the fight.")],
        /// It acts before the PCs in every round.
        first: bool = "Always acts first" [rare],
        /// Block never comes off its Dread.
        ignores_block: bool = "Ignores Block" [rare],
        /// It always suffers half Dread from bladed weapons.
        half_from_blades: bool = "Half Dread from blades" [rare],
        /// It makes one more Attack as it is Defeated.
        last_attack: bool = "Attacks as it falls" [rare],
        /// The part of the ability that these keys do not capture, for each report to name.
        left_out: Name = "Left out" [rare],
    }
}

record! {
    /// What befalls a PC whose Check to resist is this low.
    FightResult, "result" {
        /// The highest total that gives it. Of several that fit, the lowest applies.
        up_to: Within<1, 15> = "Up to" [required],
        /// The Dread that it inflicts.
        dread: Dice = "Dread",
        /// The Conditions that it inflicts.
        conditions: Words<Affliction> = "Conditions",
        /// How many rounds they last, such as "1d4". The default is their own rule.
        rounds: Count = "For how many rounds" [rare],
        /// The PC has Disadvantage for the rest of the fight.
        disadvantage: bool = "Disadvantage for the PC" [rare],
        /// A penalty to the PC's Attack for the rest of the fight, such as -1.
        attack: Within<-3, -1> = "Attack" [signed, rare],
    }
}

record! {
    /// Adversaries that join a fight.
    Reinforcements, "call for `reinforcements`" {
        /// How many come, such as "1d4".
        count: Count = "How many" [required],
        /// Who comes. The default is more of the same.
        adversary: Reference = "Adversary" [to(&[Kind::Adversary])],
        /// Their Level. The default is the caller's.
        level: Within<1, { limits::LEVEL }> = "Level",
        /// Their Class. The default is the caller's.
        class: AdversaryClass = "Class",
        /// The chance in 6 that they come. The default is 6.
        chance: Within<1, 6> = "Chance in 6",
    }
}

/// How many targets, rounds or adversaries.
#[derive(Clone, Debug)]
pub struct Count(pub Dice);

impl Scalar for Count {
    const TYPE: ValueType = ValueType::Dice(&["1", "2", "1d4", "1d4+1", "1d6"]);
    const EXPECTED: &'static str = "a number or dice, such as 2 or \"1d4+1\"";

    fn parse(text: &str) -> Result<Count, Problem> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Err(Problem::senseless(
                "For all of the PCs, write everyone = true instead.",
            ));
        }
        let dice = Dice::parse(text)?;
        match dice.ends().1 {
            ..1 => Err(Problem::senseless("It has to be able to reach 1.")),
            1..=limits::FIGHT_ADVERSARIES => Ok(Count(dice)),
            _ => Err(Problem::TooLarge(format!(
                "A count in a fight is at most {}.",
                limits::FIGHT_ADVERSARIES
            ))),
        }
    }
}
