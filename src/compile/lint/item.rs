use super::character::{SOUND_HOMELAND, homeland};
use super::{Linter, vocabulary};
use crate::base::diagnostic::{DefaultLevel, Examples, Rule};
use crate::base::source::{At, Span};
use crate::base::words::quoted;
use crate::compile::parse::kinds::item as source;
use crate::compile::parse::kinds::shop;
use crate::compile::parse::read::{Field, List};
use crate::game::model::character::Equipment;
use crate::game::model::item::{Condition, Item, ItemType, SLOTS};
use crate::game::model::shop::Ware;
use crate::game::value::dice::Dice;

macro_rules! basket {
    ($lines:literal) => {
        concat!("[[item]]\nname = \"Eel Basket\"\n", $lines)
    };
}

pub static ITEM_FORMAT: Rule = Rule {
    code: "item-format",
    level: DefaultLevel::Error,
    rule: "A piece of equipment ends with its Item Slots in parentheses.",
    why: "Players add the numbers up to see whether they are OVERBURDENED.",
    examples: Some(Examples {
        bad: homeland!(", \"Swimming\"", ", \"Lantern\""),
        good: SOUND_HOMELAND,
    }),
};

pub static ITEM_SLOTS: Rule = Rule {
    code: "item-slots",
    level: DefaultLevel::Warn,
    rule: "An item takes 0 to 3 Item Slots.",
    why: "Three is for plate armor and polearms. The game leaves anything bulkier to the GM, so \
          this only warns.",
    examples: Some(Examples {
        bad: basket!("slots = 9"),
        good: basket!("slots = 2"),
    }),
};

pub static USAGE_DIE: Rule = Rule {
    code: "usage-die",
    level: DefaultLevel::Error,
    rule: "A Usage Die is a d6, d8, d10, d12 or d20.",
    why: "The die steps down through those sizes as the item is used, and never goes below a d6.",
    examples: Some(Examples {
        bad: basket!("slots = 2\nusage = \"d4\""),
        good: basket!("slots = 2\nusage = \"d6\""),
    }),
};

pub static ITEM_KIND: Rule = Rule {
    code: "item-kind",
    level: DefaultLevel::Error,
    rule: "A Magnificent item has a trait, only Magic items and Relics have Charges or a Curse, \
           and only Relics have upgrades.",
    why: "The SRD defines a Magnificent item by its trait. It speaks of Charges, Curses and \
          upgrades for those types alone, and that no other has them is eemc's inference. \
          Abilities and vulnerabilities tell the types apart, so an item's type should match what \
          it can do.",
    examples: Some(Examples {
        bad: basket!("slots = 2\ncharges = 3"),
        good: basket!("type = \"magic\"\nslots = 2\ncharges = 3"),
    }),
};

pub static MUNDANE_TRAIT: Rule = Rule {
    code: "mundane-trait",
    level: DefaultLevel::Warn,
    rule: "A Mundane item has no trait.",
    why: "In the SRD a trait is what makes an item Magnificent.",
    examples: Some(Examples {
        bad: basket!("slots = 2\ntraits = [\"sturdy\"]"),
        good: basket!("type = \"magnificent\"\nslots = 2\ntraits = [\"sturdy\"]"),
    }),
};

pub static EMPTY_CONDITION: Rule = Rule {
    code: "empty-condition",
    level: DefaultLevel::Warn,
    rule: "A Condition has a rule.",
    why: "Each of the SRD's Conditions says what it does. With a name alone, a GM has nothing to \
          apply.",
    examples: Some(Examples {
        bad: "[[condition]]\nname = \"Damp\"",
        good: "[[condition]]\nname = \"Damp\"\ndescription = \"-1 to Charm Checks, until dry.\"",
    }),
};

pub fn check_condition(source: &source::Condition, model: &Condition, linter: &mut Linter<'_>) {
    if model.head.description.is_none()
        && !source.description.is_broken()
        && let Some(span) = source.name.span()
    {
        let message = format!("the Condition {} has no rule", model.head.name);
        let help = "Say in its `description` what the target suffers, and until when.";
        linter.report(
            EMPTY_CONDITION
                .at(span, message, help)
                .lacking("description"),
        );
    }
}

pub fn check(source: &source::Item, item: &Item, linter: &mut Linter<'_>) {
    let name = &item.head.name;
    if let Some(span) = source.slots.span() {
        check_slots(name, item.slots, span, linter);
    }
    let is_usage_die = |die: &Dice| {
        [6, 8, 10, 12, 20]
            .iter()
            .any(|sides| *die == Dice::new(1, *sides))
    };
    if let Some((die, span)) = source.usage.at().filter(|(die, _)| !is_usage_die(die)) {
        linter.report(USAGE_DIE.at(
            span,
            format!("{die} is not a Usage Die"),
            "Use \"d6\", \"d8\", \"d10\", \"d12\" or \"d20\".",
        ));
    }
    for name in source.traits.items() {
        vocabulary::check_trait(
            name.value.0.trim_matches(['[', ']']),
            name.span,
            false,
            linter,
        );
    }
    if !source.r#type.is_broken() {
        check_type(source, item, linter);
    }
}

fn check_type(source: &source::Item, item: &Item, linter: &mut Linter<'_>) {
    let name = &item.head.name;
    let has_no_trait = item.r#type == ItemType::Magnificent && source.traits.count() == Some(0);
    if has_no_trait && let Some(span) = source.traits.key().or(source.r#type.span()) {
        let help =
            "Add one, as in traits = [\"trusty\"], or remove `type` to make the item Mundane.";
        linter.report(ITEM_KIND.at(
            span,
            format!("{name} is Magnificent, but has no trait"),
            help,
        ));
    }
    if item.r#type == ItemType::Mundane
        && !item.traits.is_empty()
        && let Some(span) = source.traits.key()
    {
        let help =
            "A trait makes an item Magnificent. Set type = \"magnificent\", or remove the trait.";
        linter.report(MUNDANE_TRAIT.at(span, format!("{name} is Mundane, but has a trait"), help));
    }
    let powers = [
        (
            source.charges.key(),
            "Charges",
            ItemType::Magic,
            "\"magic\" or \"relic\"",
        ),
        (
            source.curse.key(),
            "a Curse",
            ItemType::Magic,
            "\"magic\" or \"relic\"",
        ),
        (
            source.upgrade.key(),
            "upgrades",
            ItemType::Relic,
            "\"relic\"",
        ),
    ];
    for (key, power, least, types) in powers {
        if let Some(key) = key
            && item.r#type < least
        {
            let help = format!(
                "Make its `type` {types}, or remove this. The SRD speaks of {power} for no other \
                 type, so eemc infers the rule. To break it, add allow = [\"item-kind\"]."
            );
            let fault = ITEM_KIND.at(
                key,
                format!("{name} is {}, but has {power}", item.r#type),
                help,
            );
            linter.report(
                source
                    .r#type
                    .span()
                    .into_iter()
                    .fold(fault, |fault, span| fault.related(span, "its type")),
            );
        }
    }
}

pub fn check_equipment(piece: &At<Equipment>, linter: &mut Linter<'_>) {
    let name = &piece.value.name;
    match piece.value.slots {
        Some(slots) => check_slots(name, slots, piece.span, linter),
        None => {
            let help = "Write its name, and then a whole number from 0 to 3 in parentheses: \
                        \"Lantern (1)\".";
            linter.report(ITEM_FORMAT.at(
                piece.span,
                format!("{} is not a name with its Item Slots", quoted(name)),
                help,
            ));
        }
    }
}

/// An item's own Slots are checked where the item is.
pub fn check_wares(sources: &Field<List<shop::Ware>>, wares: &[Ware], linter: &mut Linter<'_>) {
    for (source, ware) in sources.items().iter().zip(wares) {
        if let (None, Some(slots)) = (&ware.id, ware.slots) {
            let span = source.value.slots.span().unwrap_or(source.span);
            check_slots(&ware.name, slots, span, linter);
        }
    }
}

fn check_slots(name: &str, slots: i32, span: Span, linter: &mut Linter<'_>) {
    if slots > *SLOTS.end() {
        let help = "Use 3 or less, or if it is meant to be a burden, add allow = [\"item-slots\"] \
                    to the entry.";
        linter.report(ITEM_SLOTS.at(span, format!("{name} takes {slots} Item Slots"), help));
    }
}
