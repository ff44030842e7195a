//! The one table of labels. Each line also declares a method, which takes its placeholders.

use std::fmt::Display;

use super::Labels;
use super::placeholders::{fill, fill_with_nodes};
use crate::game::prose::rich::Node;

/// A `word` is fixed, a `phrase` has placeholders, a `plural` has a form for a count of one and
/// another for the rest, and a `linked` phrase takes formatted text. Templates can use any label,
/// and only they use one that is marked `template`. Authors see the keys and the groups' titles.
macro_rules! labels {
    ($($(#[doc = $group:literal])? $sort:ident $key:ident $(($($name:ident),+))? = $($form:literal)|+;)+) => {
        #[allow(non_camel_case_types, dead_code, reason = "templates find a label by its key")]
        enum Place { $($key),+ }

        pub(super) const ENGLISH: &[(&str, &[&str])] = &[$((stringify!($key), &[$($form),+])),+];

        /// The title of the group that each starts, if it starts one.
        pub(super) const GROUPS: &[&[&str]] = &[$(&[$($group)?]),+];

        #[cfg(test)]
        const PLACEHOLDERS: &[&[&str]] = &[$(&[$($(stringify!($name)),+)?]),+];

        impl Labels { $(method!($sort $key $($($name)+)?);)+ }
    };
}

macro_rules! method {
    (word $key:ident) => {
        pub fn $key(&self) -> &str {
            self.text(Place::$key as usize)
        }
    };
    (phrase $key:ident $($name:ident)+) => {
        pub fn $key(&self, $($name: impl Display),+) -> String {
            fill(self.text(Place::$key as usize), &[$((stringify!($name), &$name)),+])
        }
    };
    (plural $key:ident $count:ident $($name:ident)*) => {
        pub fn $key(&self, count: impl Into<i64>, $($name: impl Display),*) -> String {
            let count = count.into();
            let label = self.text_for_count(Place::$key as usize, count);
            fill(label, &[("count", &count), $((stringify!($name), &$name)),*])
        }
    };
    (linked $key:ident $($name:ident)+) => {
        pub fn $key(&self, $($name: &[Node]),+) -> Vec<Node> {
            fill_with_nodes(self.text(Place::$key as usize), &[$((stringify!($name), $name)),+])
        }
    };
    (template $key:ident $($name:ident)*) => {};
}

labels! {
    /// Lists.
    phrase list_and(others, last) = "{others} and {last}";
    phrase list_or(others, last) = "{others} or {last}";
    phrase list_more(count) = "{count} more";

    /// The front and the back of the book.
    word tagline = "An unofficial supplement for Land of Eem";
    phrase by(authors) = "By {authors}";
    phrase version(version) = "Version {version}";
    word cover = "Cover";
    word logo = "Land of Eem Compatible";
    template contents = "Contents";
    word elsewhere = "From Other Books";
    word credits = "Credits and Licence";
    word credit = "This is an unofficial work, compatible with Land of Eem. \
        Land of Eem is by Ben Costa and James Parks, who have not endorsed it. Their System \
        Reference Document (SRD) is used under the Land of Eem TTRPG Open License v1.0.";
    template index = "Adversaries by Level";
    template from_level(level) = "From Level {level}";
    template without_level = "Without a Level";
    template alphabetical_index = "Index";
    template page_reference(page) = "(p. {page})";
    phrase more_of(things) = "More {things}";
    template notes = "Notes";
    template card_number(name, number) = "{name}, card {number}";
    template card_footer = "Unofficial content for Land of Eem";

    /// Secrets and callouts.
    phrase players_title(title) = "{title} (Players’ Edition)";
    word gm_chapter = "This chapter is for the GM only.";
    word handout = "Handout";
    linked callout_title(sort, title) = "{sort}: {title}";

    /// The HTML's search box.
    template search = "Search";
    template search_entries = "Search the book";
    template filter_kind = "Kind";
    template filter_level = "Level";
    template filter_class = "Class";
    template any_kind = "Any kind";
    template any_level = "Any Level";
    template any_class = "Any Class";
    template entries_found(shown, total) = "{shown} of {total} entries";
    template none_found = "No entry matches.";
    template passages_found(count) = "{count} passage" | "{count} passages";
    template search_results = "Matches";
    template more_results(count) = "{count} more match" | "{count} more matches";
    template clear_search = "Clear the search and filters";
    template filtered_print(filters) = "This is only the part of the book that matches: {filters}.";
    template skip_to_text = "Skip to the text";

    /// Playing from the HTML.
    template close = "Close";
    template go_to_link = "Go to it";
    template enlarge_map = "Enlarge";
    template roll_table(die) = "Roll {die}";
    template roll_again = "Roll again";
    template roll_modifier = "Modifier";
    template roll_advantage = "Advantage";
    template roll_capped = "capped";
    template roll_naturals(rolls) = "rolled {rolls}";
    template roll_without_row = "The table has no row for this roll.";
    template roll_cut_short(count) =
        "It stops here, after {count} roll." | "It stops here, after {count} rolls.";
    template all_levels = "All Levels";
    template all_classes = "All Classes";
    template level_tag(level, class) = "L{level}-{class}";
    template track = "Track";
    template tracker = "Tracker";
    template tracker_standing(standing, total) = "{standing} of {total} standing";
    template tracker_first_only(count) =
        "Only the first is listed." | "Only the first {count} are listed.";
    template tracker_clear = "Clear";
    template tracker_undo = "Undo";
    template tracker_unsaved = "This browser keeps nothing, so a reload will empty the tracker.";
    template courage_of(name) = "Courage of {name}";
    template less_courage(name) = "1 less Courage for {name}";
    template more_courage(name) = "1 more Courage for {name}";
    template add_condition = "+ Condition";
    template add_condition_to(name) = "Add a Condition to {name}";
    template remove_named(name) = "Remove {name}";

    /// What comes from other packs.
    word the_srd = "the SRD";
    phrase things_from(things, pack) = "{things} from {pack}";
    phrase entry_from(pack) = "From {pack}.";
    phrase parts_from_srd(parts) = "From the SRD: {parts}.";
    word row_from_srd = "(From the SRD.)";
    word base_stats = "base stats";
    phrase row_in_pack(roll, pack) = "See row {roll} in {pack}.";
    phrase courage_by_class(classes) = "Courage: {classes}";
    phrase stats_of_class(class, stats) = "{class}: {stats}";
    phrase courage_at_tag(level, class, courage) = "L{level}-{class}: Courage {courage}";

    /// The numbers of the SRD's Conditions.
    word bleeding_numbers = "Dread a round: 1, 2, 3…";
    word blinded_numbers = "Defense +2 · Disadvantage: Attacks · 1d4 hours";
    word burning_numbers = "Dread a round: 1d6 · 1d6 rounds";
    word deafened_numbers = "Disadvantage: Perception, Search · 1d4 hours";
    word engulfed_numbers = "Moves: 0";
    word entangled_numbers = "Defense +2 · Moves: 0 · Range: Close";
    word frightened_numbers = "Checks -1";
    word ongoing_dread_numbers = "Dread a round: as stated";
    word overburdened_numbers = "Defense +1 · Disadvantage: Movement, Travel";
    word paralyzed_numbers = "Actions: 0 · Moves: 0 · 1 round, then until Vitality 9+";
    word poisoned_numbers = "Dread a round: 1 · Disadvantage: Physical Skills";
    word prone_numbers = "Disadvantage: all rolls · Advantage: attackers · 1 Move to stand";
    word slowed_numbers = "Defense +1 · Speed ½ · Disadvantage: Movement, Travel";
    word stunned_numbers = "Actions lost: 1 · Initiative Checks failed: 1";
    word tired_numbers = "Skill Checks -1";
    word unconscious_numbers = "Prone · 1d4 rounds";
    word weakened_numbers = "Attacks -1 · Dread -1 · Vigor Skills -1";
    word wounded_numbers = "All rolls -1";

    /// Adversaries.
    word any_size = "Any Size";
    word any_number = "Any Number";
    word level = "Level";
    word classes = "Classes";
    word parley = "Parley";
    word wrangle = "Wrangle";
    phrase attempts_with_disadvantage(attempts) = "{attempts} (D)";
    word attack = "Attack";
    word defense = "Defense";
    word block = "Block";
    word dread = "Dread";
    word actions = "Actions";
    word courage = "Courage";
    phrase level_column(level) = "L{level}";
    phrase courage_per_level(class, die) = "{class} ({die}/L)";
    word abilities = "Abilities";
    plural roll_times(count) = "Roll once." | "Roll {count} times.";
    word roll_each_column = "Roll for each column.";
    word guidance = "At the Table";

    /// Tables.
    plural roll_dice(count, dice) = "Roll {dice}" | "Roll {dice} {count} times";
    phrase for_each_column(roll) = "{roll} for each column";
    word any_skill = "Skill";
    phrase skill_check(skill) = "{skill} Check";
    word result = "Result";
    word odds = "Odds";
    word magnificent_trait = "Trait";
    linked then_roll(tables) = "Then roll on {tables}.";
    linked then_roll_twice(table) = "Then roll twice on {table}.";
    word between_tables = ", then on ";

    /// Items.
    phrase item_of_sort(sort) = "{sort} item";
    word slots = "Slots";
    word cost = "Cost";
    word usage = "Usage";
    word charges = "Charges";
    word curse = "Curse";
    word upgrades = "Upgrades";
    plural upgrade_cost(count, xp) = "{xp} XP" | "{xp} XP, up to {count} times";

    /// Folk, Homelands and Classes.
    word skill_bonus = "Skill bonus";
    word skill_penalty = "Skill penalty";
    word homelands = "Homelands";
    word perks = "Perks";
    word quirks = "Quirks";
    word proficiencies = "Proficiencies";
    word equipment = "Equipment";
    phrase courage_and_vim(courage) = "{courage} + Vim";
    word relationships = "Relationships";
    phrase level_number(level) = "Level {level}";

    /// What is the GM's alone.
    word secret = "Secret";
    word gm_only = "GM only";

    /// Locations, NPCs and shops.
    phrase keyed_part(key, name) = "{key}. {name}";
    phrase part_of(entry, part) = "{entry}, {part}";
    word exits = "Exits";
    linked described_exit(place, text) = "{place}, {text}";
    linked exit_to(place) = "The way to {place}:";
    word one_way = "one way";
    word residents = "Here";
    word found_at = "Found at";
    word wants = "Wants";
    word quirk = "Quirk";
    word knows = "Knows";
    word stats = "Stats";
    word keeper = "Keeper";
    word ware = "Item";

    /// Maps.
    phrase map_of(name) = "Map of {name}";
    phrase map_size(columns, rows) = "{columns} × {rows} Hexes";
    word map_regions = "Regions";
    phrase named_path(name, hexes) = "{name}: {hexes}";
    word hex_location = "Location";
    word keyed_hex = "Keyed Hex";
    word region_border = "Region border";
    word north = "N";
    plural miles(count) = "{count} mile" | "{count} miles";
    plural map_scale(count) = "1 Hex = {count} mile" | "1 Hex = {count} miles";

    /// Characters.
    phrase level_and_class(level, class) = "Level {level} {class}";
    word pc_class = "Class";
    word pc_folk = "Folk";
    word pc_homeland = "Homeland";
    word quest_points = "Quest Points";
    word inventory_slots = "Inventory Slots";
    phrase slots_filled(used, slots) = "{used} of {slots} filled";
    word ideal = "Ideal";
    word flaw = "Flaw";
    word personal_quest = "Personal Quest";

    /// Travel procedures.
    plural turns(count) = "{count} Turn" | "{count} Turns";
    plural hexes(count) = "{count} Hex" | "{count} Hexes";
    word day = "Day";
    word night = "Night";
    phrase pace(turns, hexes) = "{turns} of {hexes}.";
    phrase pace_with_disadvantage(turns, hexes) = "{turns} of {hexes}, with Disadvantage.";
    phrase moving_in_turn(turn) = "Moving in Turn {turn}";
    word costs_nothing = "It costs nothing.";
    phrase each_pc(costs) = "Each PC {costs}.";
    phrase each_pc_unless(costs, skill, target) =
        "Each PC {costs}, unless their {skill} Check is {target}+.";
    word becomes_tired = "becomes Tired";
    phrase suffers_dread(dread) = "suffers {dread} Dread";
    word tired = "Tired";
    word disadvantage = "Disadvantage";
    phrase checks_have(penalties) = "Checks have {penalties}.";
    linked see(table) = "See {table}";
    phrase roll_encounter(encounters) = "roll the region's {encounters}";
    word lost = "d6 for direction";
    phrase in_difficult_terrain(hexes) = "{hexes} in difficult terrain";
    phrase next_check(modifier) = "next Check {modifier}";
    phrase next_intruder_chance(modifier) = "next Intruder Chance {modifier}";
    word all_are_tired = "all are Tired";
    phrase dread_each(dread) = "{dread} Dread each";
    word making_camp = "Making Camp";
    phrase changed_intruder_chance(modifier) = "Intruder Chance {modifier}";
    word ends_tired = "ends Tired";
    word wandering_intruders = "Wandering Intruders";
    phrase intruders_each_turn(die) = "Roll {die} in each Turn of a camp.";
    phrase intruders_each_camp(die) = "Roll {die} once a camp.";
    phrase intruder_comes(chance) =
        "One comes if the roll is no more than the Chance, which is {chance}.";
    phrase surroundings_change_it(places) = "Surroundings change it: {places}.";

    /// Regions.
    word difficult_terrain = "Difficult terrain";
    word hexes_across = "Hexes across";
    word travel_checks = "Travel Checks";
    word hexes_a_turn = "Hexes a Turn";
    word intruder_chance = "Intruder Chance";
    word procedure = "Procedure";

    /// Exports.
    word chapters = "Chapters";
    word other_pages = "Also";
    word images_folder = "Images";
    phrase journal_compendium(book) = "{book}: Journal";
    phrase tables_compendium(book) = "{book}: Tables";
    phrase scenes_compendium(book) = "{book}: Maps";
    word miles_unit = "mi";
    word roll_on_this_table = "Roll on this table";
    linked rolled_on(table, result) = "Rolled on {table} → {result}";
    word picture = "(Picture)";
    phrase described_picture(description) = "(Picture: {description})";
    phrase continued(name) = "{name}, continued";
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_book_in_english_has_the_credit_of_its_data_pack() {
        assert_eq!(Labels::english().credit(), crate::game::model::pack::CREDIT);
    }

    #[test]
    fn each_label_has_the_placeholders_that_its_method_takes() {
        for ((key, forms), declared) in ENGLISH.iter().zip(PLACEHOLDERS) {
            let used: BTreeSet<&str> = forms
                .iter()
                .flat_map(|form| form.split('{').skip(1))
                .filter_map(|rest| rest.split('}').next())
                .collect();
            assert_eq!(used, declared.iter().copied().collect(), "{key}");
        }
    }
}
