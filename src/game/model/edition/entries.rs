//! Says of each field of each kind whether players get it. Places and people are in `places`.

use super::scissors::{Cut, Scissors};
use super::secrets::without_secrets;
use crate::base::limits;
use crate::game::model::Head;
use crate::game::model::adversary::{Ability, Adversary};
use crate::game::model::character::{Class, ClassAbility, Folk, Homeland, Perk};
use crate::game::model::item::{Condition, Item, Upgrade};
use crate::game::model::table::{Mention, Rolls, Row, Table};
use crate::game::prose::rich::Rich;

impl Cut for Head {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Head {
            description,
            secret,
            image,
            id: _,
            name: _,
            gm_only: _,
        } = self;
        *secret = None;
        description.cut(scissors);
        scissors.show(image);
    }
}

impl Cut for Adversary {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Adversary {
            head,
            abilities,
            vulnerabilities,
            social,
            combat,
            defeat,
            victory,
            extends,
            plural: _,
            r#type: _,
            level: _,
            classes: _,
            sizes: _,
            numbers: _,
            descriptors: _,
            parley: _,
            wrangle: _,
            attack: _,
            defense: _,
            block: _,
            dread: _,
            actions: _,
            courage_per_level: _,
            courage: _,
            srd_parts: _,
        } = self;
        let mut texts = [vulnerabilities, social, combat, defeat, victory];

        // A variant has its parent's numbers, but not the words of one that is marked as the GM's.
        let parent = |id: &Option<_>| scissors.book.adversary(id.as_ref()?);
        let ancestors = std::iter::successors(parent(extends), |one| parent(&one.extends));
        for ancestor in ancestors.take(limits::EXTENDS_DEPTH) {
            if ancestor.head.gm_only != Some(true) {
                continue;
            }
            let Adversary {
                vulnerabilities,
                social,
                combat,
                defeat,
                victory,
                ..
            } = ancestor;
            let theirs = [vulnerabilities, social, combat, defeat, victory];
            for (text, theirs) in texts.iter_mut().zip(theirs) {
                text.take_if(|text| Some(&*text) == theirs.as_ref());
            }
            head.description
                .take_if(|text| Some(&*text) == ancestor.head.description.as_ref());
            head.image
                .take_if(|path| Some(&*path) == ancestor.head.image.as_ref());
            abilities.retain(|own| !ancestor.abilities.iter().any(|theirs| is_same(own, theirs)));
        }

        for text in texts {
            text.cut(scissors);
        }
        head.cut(scissors);
        abilities.cut(scissors);
        scissors.reference(extends);
    }
}

fn is_same(one: &Ability, other: &Ability) -> bool {
    one.name == other.name && one.text == other.text
}

impl Cut for Ability {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Ability {
            text,
            tables,
            fight,
            lacks,
            gives_courage: _,
            name: _,
            only: _,
            set: _,
            from_srd: _,
        } = self;
        (*fight, *lacks) = (None, None);
        text.cut(scissors);
        tables.cut(scissors);
    }
}

impl Cut for Table {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Table {
            head,
            rolls,
            r#type: _,
        } = self;
        head.cut(scissors);
        rolls.cut(scissors);
    }
}

impl Cut for Rolls {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Rolls {
            columns,
            rows,
            die: _,
            check: _,
            picks: _,
            roll_each: _,
        } = self;
        for row in rows {
            row.cut(scissors);
            if !columns.is_empty() {
                let cells = std::mem::take(&mut row.cells);
                row.set_cells(columns, cells);
            }
        }
    }
}

impl Cut for Row {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Row {
            text,
            cells,
            then,
            adversaries,
            from_gm_only,
            min: _,
            max: _,
            open_min: _,
            open_max: _,
            weight: _,
            name: _,
            r#trait: _,
            from_srd: _,
        } = self;
        if std::mem::take(from_gm_only) {
            *text = Rich::default();
            then.clear();
            adversaries.clear();
        }
        // A mention does not say whether its tag stood in a secret.
        if without_secrets(text) != *text {
            adversaries.clear();
        }
        text.cut(scissors);
        cells.cut(scissors);
        adversaries.cut(scissors);
        scissors.references(then);
    }
}

impl Cut for Mention {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Mention {
            id,
            inferred,
            label: _,
            count: _,
            level: _,
            class: _,
            column: _,
        } = self;
        scissors.reference(id);
        *inferred &= id.is_some();
    }
}

impl Cut for Item {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Item {
            head,
            curse,
            upgrades,
            r#type: _,
            slots: _,
            cost: _,
            traits: _,
            usage: _,
            block: _,
            charges: _,
        } = self;
        *curse = None;
        head.cut(scissors);
        upgrades.cut(scissors);
    }
}

impl Cut for Upgrade {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Upgrade {
            text,
            xp: _,
            times: _,
        } = self;
        text.cut(scissors);
    }
}

impl Cut for Condition {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Condition { head } = self;
        head.cut(scissors);
    }
}

impl Cut for Folk {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Folk {
            head,
            homelands,
            perks,
            quirks,
            size: _,
            bonuses: _,
            penalties: _,
        } = self;
        head.cut(scissors);
        perks.cut(scissors);
        quirks.cut(scissors);
        scissors.references(homelands);
    }
}

impl Cut for Perk {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Perk {
            text,
            name: _,
            r#type: _,
        } = self;
        text.cut(scissors);
    }
}

impl Cut for Homeland {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Homeland {
            head,
            proficiencies: _,
            equipment: _,
        } = self;
        head.cut(scissors);
    }
}

impl Cut for Class {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Class {
            head,
            relationships,
            abilities,
            courage: _,
            dread: _,
        } = self;
        head.cut(scissors);
        abilities.cut(scissors);
        scissors.list(relationships);
    }
}

impl Cut for ClassAbility {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let ClassAbility {
            text,
            name: _,
            level: _,
        } = self;
        text.cut(scissors);
    }
}
