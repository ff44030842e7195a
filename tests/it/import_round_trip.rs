//! A printed stat block imports to the adversary that it was printed from.

use crate::common::{MANIFEST, Scratch, seeded};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

/// Most of these could be taken for a stat, a row, a heading or Markdown at the start of a line.
const PHRASES: &[&str] = &[
    "it wades closer",
    "Large targets slip",
    "friends Block 2 Dread",
    "it gains Attack +1",
    "at Level 3 it sulks",
    "on a 9+ Hit",
    "2 soggy hats fall",
    "all suffer 1d6 Dread",
    "a [cleave] edge bites",
    "it is *very* cross",
    "once every Combat",
    "a Close target is PRONE",
    "Fast, Flying things flee",
    "the half-sunk punt_2 tips",
    "a < b & c",
    "it says \"no\"",
    "Bandits (2xL1-G) come",
    "it has Defense: -2, Dread: 1d12, Actions: 3",
];
const NAMES: &[&str] = &[
    "Mud Grümbler",
    "Undead Horde",
    "Champion",
    "Will-o’-Wisp",
    "Dread Pike",
    "King of the Eels",
];
const ABILITIES: &[&str] = &[
    "Sulk",
    "Mud Crown",
    "Block Party",
    "Large Claws",
    "Bubble, Bubble",
    "Dread Gaze",
    "Hit & Run",
];
const ROLLS: &[(&str, &str, &[&str])] = &[
    ("check", "Mettle", &["1-2", "3-5", "6-8", "9-11", "12+"]),
    ("check", "Might", &["1-5", "6+"]),
    ("die", "d4", &["1", "2", "3", "4"]),
    ("die", "2d6", &["2-6", "7", "8-12"]),
];

fn sentence() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PHRASES), 1..6)
        .prop_map(|phrases| format!("Then {}.", phrases.join(", and ")))
}

fn prose() -> impl Strategy<Value = String> {
    prop::collection::vec(sentence(), 1..3).prop_map(|sentences| sentences.join(" "))
}

#[derive(Debug)]
struct Ability {
    title: String,
    text: String,
    /// `check` or `die`, and its value.
    roll: Option<(&'static str, &'static str)>,
    rows: Vec<(&'static str, String)>,
}

#[derive(Debug)]
struct Block {
    name: &'static str,
    profile: [Vec<&'static str>; 3],
    /// As printed, by label.
    stats: Vec<(&'static str, String)>,
    abilities: Vec<Ability>,
    vulnerabilities: Option<String>,
}

prop_compose! {
    fn block()(
        name in select(NAMES),
        (lowest, span) in (1..6i32, 0..5i32),
        classes in subsequence(vec!["G", "B", "C"], 1..=3),
        sizes in subsequence(vec!["Tiny", "Small", "Large", "Huge", "Folk"], 1..3),
        numbers in subsequence(vec!["Solo", "Group", "Horde"], 1..=3),
        descriptors in subsequence(vec!["Fast", "Flying", "Undead", "Burrowing"], 0..3),
        talk in (select(&["Parley", "Wrangle"][..]), select(&["0", "1", "2", "1 (D)"][..])),
        (attack, defense, block, actions) in (-3..4i32, -3..4i32, 0..4i32, 1..5i32),
        dread in select(&["1d4", "1d10", "2d6", "1d6+1", "1d8-1", "3"][..]),
        names in subsequence(ABILITIES, 0..4).prop_shuffle(),
        bodies in prop::collection::vec(
            (any::<bool>(), prose(), prop::option::of(select(ROLLS)), prop::collection::vec(sentence(), 5)), 3),
        vulnerabilities in prop::option::of(prose()),
    ) -> Block {
        let abilities = names.iter().zip(bodies).map(|(name, (is_gated, text, table, results))| Ability {
            title: if is_gated { format!("{name} ({})", classes.join(", ")) } else { name.to_string() },
            text: match table {
                Some(("check", skill, _)) => format!("{text} Make a {skill} Check:"),
                _ => text,
            },
            roll: table.map(|(key, value, _)| (key, value)),
            rows: table.iter().flat_map(|table| table.2).copied().zip(results).collect(),
        });
        let stats = vec![
            ("Level", if span == 0 { lowest.to_string() } else { format!("{lowest}–{}", lowest + span) }),
            ("Classes", classes.join(", ")),
            (talk.0, talk.1.into()),
            ("Attack", format!("{attack:+}")),
            ("Defense", format!("{defense:+}")),
            ("Block", block.to_string()),
            ("Dread", dread.into()),
            ("Actions", actions.to_string()),
        ];
        Block { name, profile: [sizes, numbers, descriptors], stats, abilities: abilities.collect(), vulnerabilities }
    }
}

impl Block {
    /// `keys` go to the adversary, and `ability_keys` to each of its abilities.
    fn toml(&self, keys: &str, ability_keys: &str) -> String {
        let prose = |text: &str| json!(text.replace('*', "\\*"));
        let [sizes, numbers, descriptors] = self.profile.each_ref().map(|words| json!(words));
        let mut toml = format!("[[adversary]]\nname = {}\n{keys}\n", json!(self.name));
        toml += &format!("size = {sizes}\nnumber = {numbers}\ndescriptors = {descriptors}\n");
        toml.extend(
            self.stats
                .iter()
                .map(|(label, value)| format!("{} = \"{value}\"\n", label.to_lowercase())),
        );
        toml.extend(
            self.vulnerabilities
                .iter()
                .map(|text| format!("vulnerabilities = {}\n", prose(text))),
        );
        for Ability {
            title,
            text,
            roll,
            rows,
        } in &self.abilities
        {
            toml += &format!(
                "[[adversary.ability]]\nname = \"{title}\"\ntext = {}\n{ability_keys}\n",
                prose(text)
            );
            toml.extend(roll.map(|(key, value)| format!("{key} = \"{value}\"\n")));
            toml.extend(
                rows.iter()
                    .map(|(roll, text)| format!("rows.\"{roll}\" = {}\n", prose(text))),
            );
        }
        toml
    }

    /// As the SRD's web page lays it out, or with a `width` as a copy from a PDF.
    fn printed(&self, width: Option<usize>) -> String {
        let [sizes, numbers, descriptors] = &self.profile;
        let mut stats: Vec<String> = self
            .stats
            .iter()
            .map(|(label, value)| format!("{label} {value}"))
            .collect();
        stats.insert(
            2,
            [&[&*sizes.join("/"), &numbers.join("/")][..], descriptors]
                .concat()
                .join(", "),
        );
        let mut lines = match width {
            Some(_) => vec![
                self.name.into(),
                stats[..3].join(" "),
                stats[3..].join(" ").replace('-', "−"),
            ],
            None => [
                &[
                    self.name.into(),
                    stats[0].replacen(' ', "\n", 1),
                    stats[1].replacen(' ', "\n", 1),
                ],
                &stats[2..],
            ]
            .concat(),
        };
        lines.extend(self.abilities.first().map(|_| "Abilities".into()));
        for ability in &self.abilities {
            lines.extend([ability.title.clone(), ability.text.clone()]);
            lines.extend(
                ability
                    .rows
                    .iter()
                    .map(|(roll, text)| format!("{} {text}", roll.replace('-', "–"))),
            );
        }
        lines.extend(
            self.vulnerabilities
                .iter()
                .flat_map(|text| ["Vulnerabilities".into(), text.clone()]),
        );
        let options = textwrap::Options::new(width.unwrap_or(usize::MAX));
        textwrap::fill(
            &lines.join("\n"),
            options.word_splitter(textwrap::WordSplitter::NoHyphenation),
        ) + "\n"
    }
}

fn adversaries(toml: &str) -> Value {
    let pack = Scratch::pack(toml);
    let build = pack.run(&["build", "--to", "json"]);
    assert_eq!(build.status, 0, "{toml}\n{}", build.stderr);
    serde_json::from_str::<Value>(&pack.read("build/fen.json")).unwrap()["adversaries"].take()
}

fn imported(text: &str) -> String {
    Scratch::with(&[("copy.txt", text)])
        .run(&["import", "copy.txt"])
        .exits(0)
        .stdout
}

fn blocks() -> impl Strategy<Value = Vec<Block>> {
    (
        subsequence(NAMES, 3).prop_shuffle(),
        prop::collection::vec(block(), 3),
    )
        .prop_map(|(names, blocks)| {
            names
                .into_iter()
                .zip(blocks)
                .map(|(name, block)| Block { name, ..block })
                .collect()
        })
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 40, ..seeded(24) })]

    #[test]
    fn blocks_in_the_srds_layout_import_as_they_were(blocks in blocks(), width in prop::option::weighted(0.8, 40..100usize)) {
        let text: String = blocks.iter().map(|block| block.printed(width)).collect();
        let source: String = blocks.iter().map(|block| block.toml("", "")).collect();
        let toml = imported(&text);
        prop_assert!(adversaries(&toml) == adversaries(&source), "{text}\n{toml}");
    }

    #[test]
    fn what_show_prints_imports_as_it_was(
        block in block(),
        keys in subsequence(vec!["courage_per_level = 2", "description = \"It drips.\\n\\nIt is old.\"", "combat = \"It bites.\""], 0..=3),
        ability_keys in select(&["", "set = { attack = 2, dread = \"1d10\" }"][..]),
    ) {
        let source = block.toml(&keys.join("\n"), ability_keys);
        let vocabulary = format!("{MANIFEST}[vocabulary]\ndescriptors = [\"Burrowing\"]\n");
        let text = Scratch::with(&[("eem.toml", &vocabulary), ("fen.toml", &source)]).run(&["show", block.name]).exits(0).stdout;
        let toml = imported(&text);
        prop_assert!(adversaries(&toml) == adversaries(&source), "{text}\n{toml}");
    }
}

#[test]
fn the_built_in_adversaries_survive_show_and_import() {
    let mut srd = Scratch::pack(
        &std::fs::read_to_string(crate::common::project("content/srd/adversaries.toml")).unwrap(),
    );
    let before = srd.data_pack()["adversaries"].take();
    let names = || {
        before
            .as_array()
            .unwrap()
            .iter()
            .map(|adversary| adversary["name"].as_str().unwrap())
    };
    let text: String = names()
        .map(|name| srd.run(&["show", name]).exits(0).stdout)
        .collect();
    srd = Scratch::pack(&imported(&text));
    assert_eq!(
        names()
            .map(|name| srd.run(&["show", name]).exits(0).stdout)
            .collect::<String>(),
        text
    );
}

#[test]
fn the_example_packs_tables_keep_their_odds_through_show_and_markdown() {
    let odds = |pack: &Value| -> Vec<Value> {
        let tables = ["encounter_tables", "tables", "trait_tables"]
            .map(|kind| pack[kind].as_array().unwrap());
        let row = |row: &Value| json!([row["min"], row["max"], row["weight"], row["trait"]]);
        let table = |table: &Value| {
            let rows: Value = table["rows"].as_array().unwrap().iter().map(row).collect();
            json!({ "id": table["id"].as_str().unwrap().split_once('/').unwrap().1, "name": table["name"], "type": table["type"], "die": table["die"], "rows": rows })
        };
        tables.into_iter().flatten().map(table).collect()
    };
    let fen = Scratch::copy_of("content/soggy-fen");
    let before = odds(&fen.data_pack());
    let shown = before.iter().map(|table| {
        fen.run(&["show", table["id"].as_str().unwrap()])
            .exits(0)
            .stdout
    });
    let book = fen.built("md");
    let chapters =
        &book[book.find("\n## Encounter Tables").unwrap()..book.find("\n## Items").unwrap()];
    for text in [shown.collect::<String>(), chapters.into()] {
        assert_eq!(odds(&Scratch::pack(&imported(&text)).data_pack()), before);
    }
}
