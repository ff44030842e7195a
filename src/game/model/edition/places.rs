//! Says of each field of a place, and of those who are found there, whether players get it.

use std::collections::HashSet;

use super::scissors::{Cut, Scissors};
use crate::game::model::Named;
use crate::game::model::hex_map::{Ground, Hex, HexMap, MapPath};
use crate::game::model::location::{Area, Exit, Location};
use crate::game::model::npc::Npc;
use crate::game::model::sheet::{self, Character, Feature};
use crate::game::model::shop::{Shop, Ware};
use crate::game::model::travel::{Activity, Procedure, Region};
use crate::game::value::id::name_key;

impl Cut for Procedure {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        // An effect names its row, whose table may be left out.
        let mut tables = scissors.book.tables_of(self);
        tables.retain(|table| scissors.keeps(&table.head.id));
        let rows = tables.iter().flat_map(|table| &table.rolls.rows);
        let known: HashSet<String> = rows
            .filter_map(|row| row.name.as_deref().map(name_key))
            .collect();

        let Procedure {
            head,
            effects,
            camp,
            check: _,
            day: _,
            night: _,
            tired: _,
            pushes: _,
            intruders: _,
            surroundings: _,
        } = self;
        effects.retain(|effect| known.contains(&name_key(&effect.row)));
        head.cut(scissors);
        camp.cut(scissors);
    }
}

impl Cut for Activity {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Activity {
            text,
            name: _,
            turns: _,
            intruder_modifier: _,
            ends_tired: _,
        } = self;
        text.cut(scissors);
    }
}

impl Cut for Region {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Region {
            head,
            perilous,
            dangerous,
            discovery,
            intruder,
            procedure: _,
            terrain: _,
            difficult: _,
            hexes: _,
            surroundings: _,
            check_modifier: _,
            hex_modifier: _,
            intruder_modifier: _,
        } = self;
        head.cut(scissors);
        for table in [perilous, dangerous, discovery, intruder] {
            scissors.reference(table);
        }
    }
}

impl Cut for HexMap {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let HexMap {
            head,
            legend,
            hexes,
            paths,
            columns: _,
            rows: _,
            grid: _,
        } = self;
        hexes.retain(|hex| scissors.keeps(&hex.id));
        paths.retain(
            |MapPath {
                 gm_only,
                 r#type: _,
                 name: _,
                 through: _,
             }| !gm_only,
        );
        for Ground {
            region,
            terrain: _,
            name: _,
        } in legend.values_mut()
        {
            scissors.reference(region);
        }
        head.cut(scissors);
        hexes.cut(scissors);
    }
}

impl Cut for Hex {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Hex {
            text,
            secret,
            location,
            region,
            id: _,
            at: _,
            name: _,
            symbol: _,
            gm_only: _,
        } = self;
        (*text, *secret) = (None, None);
        scissors.reference(location);
        scissors.reference(region);
    }
}

impl Cut for Location {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Location { head, areas } = self;
        areas.retain(|area| !area.gm_only);
        head.cut(scissors);
        areas.cut(scissors);
    }
}

impl Cut for Area {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Area {
            read,
            text,
            secret,
            exits,
            adversaries,
            image,
            id,
            key: _,
            name: _,
            gm_only: _,
            entrance: _,
            at: _,
        } = self;
        *secret = None;
        // They include those of the secret.
        adversaries.clear();
        exits.retain(|exit| scissors.keeps_exit(id, exit));
        read.cut(scissors);
        text.cut(scissors);
        exits.cut(scissors);
        scissors.show(image);
    }
}

impl Cut for Exit {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Exit {
            text,
            secret,
            to: _,
            one_way: _,
            gm_only: _,
        } = self;
        *secret = None;
        text.cut(scissors);
    }
}

impl Cut for Npc {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Npc {
            head,
            stats,
            home,
            wants,
            quirk,
            knows,
            role: _,
        } = self;
        *stats = None;
        knows.clear();
        head.cut(scissors);
        wants.cut(scissors);
        quirk.cut(scissors);
        scissors.reference(home);
    }
}

impl Cut for Shop {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Shop {
            head,
            keeper,
            home,
            stock,
        } = self;
        head.cut(scissors);
        scissors.reference(keeper);
        scissors.reference(home);
        cut_wares(stock, scissors);
    }
}

fn cut_wares(wares: &mut Vec<Ware>, scissors: &mut Scissors<'_>) {
    wares.retain(|ware| ware.id.as_ref().is_none_or(|id| scissors.keeps(id)));
    for Ware {
        text,
        id: _,
        name: _,
        slots: _,
        cost: _,
    } in wares
    {
        text.cut(scissors);
    }
}

impl Cut for Character {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Character {
            head,
            class,
            folk,
            homeland,
            slots_used,
            equipment,
            abilities,
            perks,
            quirks,
            ideal,
            flaw,
            quest,
            level: _,
            attributes: _,
            skills: _,
            courage: _,
            dread: _,
            attack: _,
            defense: _,
            block: _,
            quest_points: _,
            inventory_slots: _,
            proficiencies: _,
        } = self;
        head.cut(scissors);
        for origin in [class, folk, homeland] {
            origin
                .take_if(|Named { id, name: _ }| id.as_ref().is_some_and(|id| !scissors.keeps(id)));
        }
        cut_wares(equipment, scissors);
        *slots_used = sheet::slots_used(equipment);
        for features in [abilities, perks, quirks] {
            features.cut(scissors);
        }
        for text in [ideal, flaw, quest] {
            text.cut(scissors);
        }
    }
}

impl Cut for Feature {
    fn cut(&mut self, scissors: &mut Scissors<'_>) {
        let Feature { text, name: _ } = self;
        text.cut(scissors);
    }
}
