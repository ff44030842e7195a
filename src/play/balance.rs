//! How an adversary's numbers play against PCs in one round, exactly. Abilities only set stats.

use serde::Serialize;

use super::fight::party::Pc;
use super::standing::Standing;
use super::swing::{Spread, Swing};
use crate::game::model::adversary::Adversary;
use crate::game::value::id::Id;
use crate::game::value::keyword::AdversaryClass;

#[derive(Serialize)]
pub struct Measure<'a> {
    pub id: &'a Id,
    pub name: &'a str,
    /// From its base stats.
    #[serde(flatten)]
    pub threat: Threat,
    pub classes: Vec<ClassThreat>,
    pub hits_to_defeat: Vec<Toughness>,
    /// Empty until fights have been played.
    #[serde(flatten)]
    pub standing: Standing<'a>,
}

/// All is null for a creeper that lacks an Attack or Dread. Each Dread is a mean for one round.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Threat {
    pub hit_chance: Option<f64>,
    /// Whether Attack and the PC's Defense together passed the cap.
    pub capped: bool,
    /// From its Actions.
    pub dread_per_round: Option<f64>,
    /// What it suffers in the chains of Counterattacks that its own Attacks start.
    pub counterattack_dread_risked: Option<f64>,
    /// What it inflicts in those chains.
    pub counterattack_dread_inflicted: Option<f64>,
    /// What it inflicts in the chains that the PCs start, if each attacks it once.
    pub counterattack_dread_provoked: Option<f64>,
    /// All that it inflicts.
    pub total_dread_per_round: Option<f64>,
}

/// With the stats that its abilities set at one Class.
#[derive(Serialize)]
pub struct ClassThreat {
    pub class: AdversaryClass,
    #[serde(flatten)]
    pub threat: Threat,
}

#[derive(Serialize)]
pub struct Toughness {
    pub level: i32,
    pub class: AdversaryClass,
    pub courage: i32,
    /// Ordinary Hits, or Critical Hits if only those pass its Block. Null if none can.
    pub hits: Option<u64>,
    /// The Attacks, Misses included, that Defeat it at least half of the time.
    pub attacks: Option<u64>,
    /// With the stats that its abilities set at this Class.
    pub dread_per_round: Option<f64>,
}

pub struct BalanceMeter<'a> {
    pc: &'a Pc,
    pcs: f64,
    pc_dread: Spread,
}

impl<'m> BalanceMeter<'m> {
    pub fn new(pc: &'m Pc, pcs: usize) -> BalanceMeter<'m> {
        BalanceMeter {
            pc,
            pcs: pcs as f64,
            pc_dread: Spread::new(&pc.dread),
        }
    }

    pub fn measure<'a>(&self, adversary: &'a Adversary) -> Measure<'a> {
        let (mut classes, mut cells) = (Vec::new(), Vec::new());
        for &class in &adversary.classes {
            // Only the Class changes stats, not the Level.
            let specimen = adversary.at(1, class);
            let (threat, answer) = (self.threat(&specimen), self.answer(&specimen));

            let own = || adversary.courage.iter().filter(|cell| cell.class == class);
            let courages: Vec<i32> = own().map(|cell| cell.average).collect();
            let attacks = answer.attacks_to_defeat(&courages);
            cells.extend(own().zip(attacks).map(|(cell, attacks)| Toughness {
                level: cell.level,
                class,
                courage: cell.average,
                hits: answer.hits_to_defeat(cell.average),
                attacks,
                dread_per_round: threat.dread_per_round,
            }));
            classes.push(ClassThreat { class, threat });
        }
        cells.sort_by_key(|cell| cell.level);

        Measure {
            id: &adversary.head.id,
            name: &adversary.head.name,
            threat: self.threat(adversary),
            classes,
            hits_to_defeat: cells,
            standing: Standing::default(),
        }
    }

    /// A PC's Attack on it.
    fn answer(&self, adversary: &Adversary) -> Swing<'_> {
        let defense = adversary.defense.unwrap_or(0);
        Swing::new(self.pc.attack, defense, &self.pc_dread, adversary.block)
    }

    fn threat(&self, adversary: &Adversary) -> Threat {
        let (Some(attack), Some(dread)) = (adversary.attack, &adversary.dread) else {
            return Threat::default();
        };
        let spread = Spread::new(dread);
        let swing = Swing::new(attack, self.pc.defense, &spread, self.pc.block);
        let (answer, actions) = (self.answer(adversary), f64::from(adversary.actions));

        // Each 6-8 hands the other side an Attack, so a chain sums as a geometric series.
        let chain = 1.0 / (1.0 - swing.countered * answer.countered);
        let answers = actions * swing.countered * chain;
        let own = actions * swing.dread;
        let inflicted = answers * answer.countered * swing.dread;
        let provoked = self.pcs * answer.countered * chain * swing.dread;
        Threat {
            hit_chance: Some(swing.hit),
            capped: swing.capped,
            dread_per_round: Some(own),
            counterattack_dread_risked: Some(answers * answer.dread),
            counterattack_dread_inflicted: Some(inflicted),
            counterattack_dread_provoked: Some(provoked),
            total_dread_per_round: Some(own + inflicted + provoked),
        }
    }
}
