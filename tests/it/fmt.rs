//! `eemc fmt`.

use std::fs;

use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{MANIFEST, Scratch, project, seeded};

#[track_caller]
fn formatted(text: &str) -> String {
    let pack = Scratch::pack(text);
    pack.run(&["fmt"]).exits(0);
    pack.run(&["fmt", "--check"]).exits(0);
    pack.read("fen.toml")
}

#[test]
fn keys_rows_and_sections_go_in_order_with_their_comments() {
    let old = "\
#:schema x


# Eels
[[ adversary ]]   # wet
  dread='D8 + 1'     # bites
  # Its name
  \"name\" = 'Eel'
  colour = 'red'
  social = '''
    Shy.  '''
# block = 1

[[table]]
rows.\"96 - 00\" = {then=['Loot'],text='Again.'}
name = \"Loot\"
rows.01-05 = 'A boot.'
[[adversary.ability]]
rows = [ 'a', 'b', # both


    # last
    'c']
name = \"Bite\"

# The end
";
    let new = "\
#:schema x

# Eels
[[adversary]]     # wet
# Its name
name = \"Eel\"
dread = \"1d8+1\"    # bites
social = '''
    Shy.  '''
colour = 'red'
# block = 1

[[adversary.ability]]
name = \"Bite\"
rows = [
  'a', 'b', # both

  # last
  'c',
]

[[table]]
name = \"Loot\"
rows.1-5 = 'A boot.'
rows.96-100 = { text = 'Again.', then = [\"Loot\"] }

# The end
";
    assert_eq!(formatted(old), new);
    let for_windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(formatted(&for_windows(old)), for_windows(new));
}

#[test]
fn values_get_their_plain_spelling_unless_they_cannot_be_read() {
    let (old, new): (Vec<String>, Vec<String>) = [
        ("adversary", "attack = \"−1\"", "attack = -1"),
        ("adversary", "attack = '2'", "attack = +2"),
        ("adversary", "level = '3 to 8'", "level = \"3-8\""),
        ("adversary", "level = '3'", "level = 3"),
        ("adversary", "level = '8-3'", "level = '8-3'"),
        ("adversary", "parley = '1(d)'", "parley = \"1 (D)\""),
        ("adversary", "type = ' Critter'", "type = \"critter\""),
        ("adversary", "size = 'any size'", "size = \"Any\""),
        ("adversary", "size = 'tiny, wee'", "size = 'tiny, wee'"),
        ("adversary", "classes = 'g, b'", "classes = [\"G\", \"B\"]"),
        ("adversary", "classes = ['g/c']", "classes = [\"G\", \"C\"]"),
        (
            "homeland",
            "proficiencies = ['A/B']",
            "proficiencies = [\"A/B\"]",
        ),
        ("item", "name = 'A \"Net\"'", "name = 'A \"Net\"'"),
        ("table", "die = 'D%'", "die = \"d100\""),
        ("region", "difficult = 'True'", "difficult = true"),
        (
            "table",
            "rows.01 = 'a'\nrows.001 = 'b'",
            "rows.01 = 'a'\nrows.001 = 'b'",
        ),
    ]
    .map(|(kind, old, new)| {
        (
            format!("[[{kind}]]\n{old}\n"),
            format!("[[{kind}]]\n{new}\n"),
        )
    })
    .into_iter()
    .unzip();
    assert_eq!(formatted(&old.concat()), new.join("\n"));
}

const UNTIDY: &str = "[[item]]\nslots=1\nname='Net'\n";

#[test]
fn check_changes_nothing_and_a_path_limits_the_files() {
    let pack = Scratch::pack(UNTIDY);
    pack.write("other.toml", UNTIDY);
    let run = pack.run(&["fmt", "--check"]).exits(1);
    assert!(run.stderr.contains("Would format fen.toml"));
    assert_eq!(pack.read("fen.toml"), UNTIDY);

    pack.run(&["fmt", "fen.toml"]).exits(0);
    assert_ne!(pack.read("fen.toml"), UNTIDY);
    assert_eq!(pack.read("other.toml"), UNTIDY);
}

#[test]
fn what_cannot_be_read_or_is_not_ours_is_named_and_left() {
    let files: [(&str, &[u8], &str); 3] = [
        (
            "slip.toml",
            b"[[item]]\nslots=1\nname = Net\n",
            "cannot be read",
        ),
        (
            "latin.toml",
            b"[[item]]\nname='Caf\xe9'\n",
            "cannot be read",
        ),
        ("Cargo.toml", b"[package]\nname='x'\n", "holds none"),
    ];
    let pack = Scratch::pack(UNTIDY);
    for (name, bytes, _) in files {
        pack.write(name, bytes);
    }
    let said = pack.run(&["fmt"]).exits(1).stderr;
    for (name, bytes, reason) in files {
        assert_eq!(fs::read(pack.path(name)).unwrap(), bytes);
        assert!(said.contains(&format!("{name} {reason}")), "{said}");
    }
    assert_ne!(pack.read("fen.toml"), UNTIDY);

    pack.write("fen.toml", UNTIDY);
    pack.write("eem.toml", format!("{MANIFEST}exclude = [fen.toml"));
    pack.run(&["fmt"]).exits(1);
    assert_eq!(pack.read("fen.toml"), UNTIDY);
}

#[test]
fn what_eemc_writes_and_ships_is_formatted() {
    let pack = Scratch::empty();
    pack.run(&["init"]).exits(0);
    for template in fs::read_dir(project("templates/new")).unwrap() {
        let path = template.unwrap().path();
        let kind = path.file_stem().unwrap().to_str().unwrap();
        pack.run(&["new", kind, &format!("My {kind}")]).exits(0);
    }
    pack.copy_in("content", "content");
    pack.run(&["fmt", "--check", "."]).exits(0);
    for example in ["srd", "soggy-fen", "shadowdark-travel"] {
        let folder = format!("content/{example}");
        pack.run(&["fmt", "--check", &folder]).exits(0);
    }
}

/// Sections, each as its header and then the spellings of each of its keys.
const SOUND_PACK: &[(&str, &[&[&str]])] = &[
    (
        "[[adversary]]",
        &[
            &["name = 'Eel'", "\"name\"=\"\"\"Eel\"\"\""],
            &["level = '1 to 4'", "level = \"2–2\""],
            &[
                "classes = 'b; G'",
                "classes = [\n'bruisers, c' # c\n,\"G\"]",
            ],
            &["size = 'any'", "size = ['HUGE','tiny']"],
            &["descriptors = 'fast/FLYING'", "descriptors = [ ]"],
            &["parley = '1 ( d )'", "parley = '2'"],
            &["attack = '+1'", "attack = 1"],
            &["defense = '–1'"],
            &["dread = 'D6 + 1'", "dread = 'd4+D4'"],
            &[
                "social = '''\n   Shy.\n\n     # Not  a comment'''",
                "social = 'A\\b'",
            ],
        ],
    ),
    (
        "[[table]]",
        &[
            &["name = ' Loot '"],
            &["die = '1D6'"],
            &[
                "rows.\"5 +\" = 'High.'",
                "rows.5-06 = { text = 'High.', name = 'Top' }",
            ],
            &["rows.'3 to 4' = 'Middle.'"],
            &["rows.2-.text = 'Low.'"],
        ],
    ),
    (
        "[[adversary.ability]]",
        &[
            &["name = 'Bite'"],
            &["only = 'b'"],
            &["text = 'Ow.'"],
            &["set = {dread='d8',attack='2'}", "set.actions = '2'"],
            &["check = 'mettle'"],
            &[
                "rows = {'6+'='b',1-5='a'}",
                "rows = ['a','b',\n'c','d','e']",
            ],
        ],
    ),
    (
        "[[item]]",
        &[&["name = 'Net'"], &["slots = '1'"], &["cost = 'GOLD'"]],
    ),
    (
        "[[adversary]]",
        &[&["name = 'Elver'"], &["extends = 'Eel'"]],
    ),
];

fn line_end() -> impl Strategy<Value = &'static str> {
    select(
        &[
            "\n",
            "\n",
            "\n  ",
            " # c\n",
            "    # c\n\n\n",
            "\n# c\n",
            "\n\n # c\n\n",
        ][..],
    )
}

fn untidy_section((header, keys): &(&'static str, &[&'static [&str]])) -> BoxedStrategy<String> {
    let line = |spellings: &[&'static str]| {
        (select(spellings.to_vec()), line_end()).prop_map(|(pair, end)| [pair, end].concat())
    };
    let pairs = Vec::from_iter(keys.iter().map(|spellings| line(spellings)));
    (line(&[header]), pairs.prop_shuffle())
        .prop_map(|(header, pairs)| header + &pairs.concat())
        .boxed()
}

fn comments(text: &str) -> Vec<&str> {
    let starts = text.lines().filter_map(|line| line.split_once("# c"));
    let mut comments: Vec<&str> = starts.map(|(_, rest)| rest).collect();
    comments.sort();
    comments
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn formatting_twice_equals_once_and_the_data_pack_stays(
        sections in Vec::from_iter(SOUND_PACK.iter().map(untidy_section)),
    ) {
        let old = sections.concat();
        let new = formatted(&old);
        prop_assert_eq!(comments(&new), comments(&old));
        prop_assert_eq!(Scratch::pack(&new).built("json"), Scratch::pack(&old).built("json"));
    }

    #[test]
    fn comments_and_blank_lines_anywhere_settle_at_once(
        files in prop::collection::vec(prop::collection::vec(line_end(), 120), 3),
    ) {
        let spellings = fs::read_to_string(project("tests/fixtures/spellings.toml")).unwrap();
        let pack = Scratch::pack("");
        let mut olds = Vec::new();
        for (at, ends) in files.iter().enumerate() {
            let lines = spellings.lines().zip(ends.iter().cycle());
            olds.push(String::from_iter(lines.flat_map(|(line, end)| [line, end])));
            pack.write(format!("{at}.toml"), &olds[at]);
        }

        pack.run(&["fmt"]).exits(0);
        pack.run(&["fmt", "--check"]).exits(0);
        for (at, old) in olds.iter().enumerate() {
            let new = pack.read(&format!("{at}.toml"));
            prop_assert_eq!(comments(&new), comments(old));
            prop_assert_eq!(new.parse::<toml::Table>(), old.parse::<toml::Table>());
        }
    }
}
