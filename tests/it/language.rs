//! Books in other languages: labels, plural forms, the author's words in prose, and punctuation.

use std::collections::BTreeSet;

use crate::common::{Scratch, assert_has, creature, project};

const LABELS: &str = "theme/labels.toml";
const CHAINED: &str = "[[table]]\nname = \"Butin\"\ndie = \"d2\"\n\
    rows = [\"Une botte.\", { text = \"Encore.\", then = [\"Butin\"] }]";

fn pack(language: &str, content: &str) -> Scratch {
    let manifest = format!(
        "[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\nlanguage = \"{language}\"\n\
         chapters = [\"one.md\"]"
    );
    Scratch::with(&[
        ("eem.toml", &manifest),
        ("fen.toml", content),
        ("one.md", "# One"),
    ])
}

#[test]
fn a_shipped_language_has_its_general_words_and_the_games_english() {
    for (language, sentence, contents) in [
        ("fr-CA", "Lancez ensuite sur", "Sommaire"),
        ("de", "Würfle dann auf", "Inhalt"),
        ("es", "Después tira en", "Contenido"),
    ] {
        let pack = pack(language, &format!("{CHAINED}\n{}", creature("Eel", "")));
        for format in ["md", "html"] {
            assert_has(
                &pack.built(format),
                &[sentence, contents, "Courage", "Dread"],
            );
        }
    }
}

#[test]
fn a_fresh_copy_of_the_labels_is_sound_and_changes_nothing() {
    for language in ["en", "fr", "de", "es", "pl", "ar", "ja"] {
        let pack = pack(language, &format!("{CHAINED}\n{}", creature("Eel", "")));
        let before = pack.built("md");
        pack.run(&["template", "labels.toml"]).exits(0);
        let copy = pack.read(LABELS);
        assert_eq!(
            copy.contains("model-written"),
            "fr de es".contains(language)
        );
        assert_eq!(copy.contains("turns.few"), "pl ar".contains(language));
        assert_eq!(pack.built("md"), before, "{language}");

        pack.run(&["fmt"]).exits(0);
        assert_eq!(pack.read(LABELS), copy);
    }
}

#[test]
fn the_authors_words_come_before_the_shipped_ones_however_the_file_is_typed() {
    let pack = pack("fr", CHAINED);
    let labels = "\u{feff}Then-Roll = 'Puis {tables} <b>.'\r\n[Terms]\r\nTables = \"Listes\"\r\n";
    pack.write(LABELS, labels);
    let html = pack.built("html");
    assert_has(&html, &["Puis <a", "&lt;b&gt;.", "Listes", "Sommaire"]);
}

#[test]
fn plural_forms_follow_the_language() {
    let counts = "{% for n in [0, 1, 2, 5, 11, 21, 22, 102, 1011] %}\
        {{ labels.turns | fill(count=n) }} {% endfor %}";
    let slavic = "{ one = 'a{count}', few = 'f{count}', many = 'm{count}' }";
    for (language, forms, expected) in [
        ("pl", slavic, "m0 a1 f2 m5 m11 m21 f22 f102 m1011"),
        ("ru", slavic, "m0 a1 f2 m5 m11 a21 f22 f102 m1011"),
        (
            "ar",
            "{ zero = 'z', one = 'a', two = 't', few = 'f{count}', many = 'm{count}', \
               other = 'o{count}' }",
            "z a t f5 m11 m21 m22 o102 m1011",
        ),
        ("ja", "'o{count}'", "o0 o1 o2 o5 o11 o21 o22 o102 o1011"),
        (
            "fr",
            "{ one = 'a{count}', other = 'o{count}' }",
            "a0 a1 o2 o5 o11 o21 o22 o102 o1011",
        ),
        // "Once" is no way to say 21.
        (
            "ru",
            "{ one = 'once', other = 'o{count}' }",
            "o0 once o2 o5 o11 o21 o22 o102 o1011",
        ),
    ] {
        let pack = pack(language, CHAINED);
        pack.write(LABELS, format!("turns = {forms}"));
        pack.write("theme/page.md", counts);
        assert_eq!(pack.built("md").trim(), expected, "{language}");
    }
}

#[test]
fn a_wrong_key_or_placeholder_is_a_located_fault() {
    for (labels, fault, said) in [
        ("contnets = 'A'", "unknown-key contnets", "`contents`"),
        ("[words]\nsneak = 'A'", "unknown-key sneak", "[skills]"),
        ("[skils]\nsneak = 'A'", "unknown-key skils", "`skills`"),
        (
            "by = 'Par {autors}'",
            "invalid-value 'Par {autors}'",
            "{authors}",
        ),
        (
            "by = 'Par {authors'",
            "invalid-value 'Par {authors'",
            "lacks",
        ),
        ("cover = '{x}'", "invalid-value '{x}'", "has none"),
        ("cover = 3", "invalid-value 3", "one text"),
        ("cover.one = 'A'", "invalid-value cover", "no plural forms"),
        ("turns.one = 'A'", "invalid-value turns", "`other`"),
        ("turns = 'tours'", "invalid-value 'tours'", "{count}"),
        (
            "turns.few = '{count}'",
            "unknown-key few",
            "`one` and `other`",
        ),
        ("[conditions]\nprone = ' '", "invalid-value ' '", "empty"),
        ("cover = 'A'\nCover = 'B'", "invalid-value Cover", "twice"),
        (
            "[classes]\ngoon_letter = 'S'\nbruiser_letter = 's'",
            "invalid-value 's'",
            "`goon_letter`",
        ),
        (
            "[classes]\ngoon_letter = 'B'\nbruiser_letter = 'B'",
            "invalid-value 'B'",
            "both",
        ),
        (
            "[classes]\ngoon = 'champion'",
            "invalid-value 'champion'",
            "both",
        ),
        (
            "[skills]\nsneak = 'Ruse'\ntrickery = 'ruse'",
            "invalid-value 'ruse'",
            "`sneak`",
        ),
        (
            "[conditions]\nstunned = ['Sonné', 'Prone']",
            "invalid-value 'Prone'",
            "`prone`",
        ),
        (
            "[srd]\nthief = 'Bandit'",
            "invalid-value 'Bandit'",
            "`bandit`",
        ),
    ] {
        let pack = pack("fr", CHAINED);
        pack.write(LABELS, labels);
        assert_eq!(pack.faults(), [fault]);
        let found = &pack.diagnostics()[0];
        assert_has(&format!("{} {}", found["message"], found["help"]), &[said]);
    }

    let pack = pack("fr", CHAINED);
    pack.write(LABELS, "cover = 'A'\ncontents = « Sommaire »");
    let found = pack.diagnostics();
    assert_eq!((found.len(), &found[0]["line"]), (1, &2.into()));
    assert_has(&found[0]["message"].to_string(), &["straight double quote"]);
}

#[test]
fn the_authors_words_for_conditions_skills_and_classes_are_understood() {
    let pack = pack(
        "fr",
        "[[table]]\nname = \"Ruse\"\ncheck = \"discrétion\"\n\
         rows.1-2 = \"Elle est SONNÉE, ou STUNNED : [[Sonné]].\"\n\
         rows.3-5 = \"Des [[Brigand]]s (3xN2-S), et `(N2-S)`.\"\n\
         rows.6-8 = \"Un Troll (N3-Cogneur).\"\nrows.9-11 = \"Un Troll (N3-C).\"\n\
         rows.\"12+\" = \"Un Troll (L3-C).\"",
    );
    pack.write(
        LABELS,
        "[conditions]\nstunned = ['Sonné', 'Sonnée']\n[skills]\nsneak = 'Discrétion'\n\
         [srd]\nbandit = 'Brigand'\nambush = 'Embuscade'\n[classes]\nlevel_letter = 'N'\ngoon = 'Sbire'\n\
         goon_letter = 'S'\nbruiser = 'Cogneur'\nbruiser_letter = 'C'\nchampion_letter = 'H'",
    );
    assert_eq!(pack.faults(), [""; 0]);

    let html = pack.built("html");
    assert_has(
        &html,
        &[
            ">SONNÉE</a>",
            ">STUNNED</a>",
            "d12 + Discrétion",
            "Embuscade",
        ],
    );
    assert_has(
        &html,
        &["(3xN2-S)", "(N3-C)", "(N3-H)", "<code>(N2-S)</code>"],
    );
    assert!(!html.contains("Stunned") && !html.contains(">Bandit<"));

    // Other packs and programs read the data pack, so it has the game's words.
    let table = &pack.data_pack()["tables"][0];
    assert_eq!(table["check"], "sneak");
    let met = |row: usize| &table["rows"][row]["adversaries"][0];
    assert_eq!(met(1)["id"], "srd/adversary/bandit");
    let classes = [1, 2, 3, 4].map(|row| met(row)["class"].clone());
    assert_eq!(classes, ["goon", "bruiser", "bruiser", "champion"]);
}

/// Each case is a paragraph as it is typed, and as it is set.
#[track_caller]
fn assert_set(language: &str, cases: &[(&str, &str)]) {
    let pack = pack(language, CHAINED);
    let typed: Vec<&str> = cases.iter().map(|(typed, _)| *typed).collect();
    pack.write("one.md", format!("# One\n\n{}", typed.join("\n\n")));
    let parts = "{% for part in chapters[0].parts %}{{ part.text }}{% endfor %}";
    pack.write("theme/page.html", parts);

    let html = pack
        .built("html")
        .replace("&quot;", "\"")
        .replace(['\u{a0}', '\u{202f}'], "~");
    let tags = regex::Regex::new("<[^>]*>").unwrap();
    let set = html
        .split_terminator("</p>")
        .map(|it| tags.replace_all(it, ""));
    let expected: Vec<&str> = cases.iter().map(|(_, set)| *set).collect();
    assert_eq!(set.collect::<Vec<_>>(), expected);
}

#[test]
fn quotes_and_dashes_are_set_as_the_language_has_them() {
    assert_set(
        "en",
        &[
            (r#""It's *'mine'*," - Bo"#, "“It’s ‘mine’,” – Bo"),
            (
                r#""Wait--" (she said --- "no")"#,
                "“Wait—” (she said — “no”)",
            ),
            (
                "'Tis the dogs' bone, from the '90s.",
                "’Tis the dogs’ bone, from the ’90s.",
            ),
            (r#""Room 5" and "a 5" nail""#, r#"“Room 5” and “a 5" nail”"#),
            (r#"The "[[Troll]]'s" `x`'s"#, "The “Troll’s” x’s"),
        ],
    );
    assert_set(
        "fr",
        &[
            (r#""L'eau !" Quoi : 'oui' ?"#, "«~L’eau~!~» Quoi~: “oui”~?"),
            (r#"Il dit " non " et « si »."#, "Il dit «~non~» et «~si~»."),
        ],
    );
    assert_set("de", &[(r#""Geht's 'gut'?" - Ja"#, "„Geht’s ‚gut‘?“ – Ja")]);
    assert_set("de-CH", &[(r#""Ja""#, "«Ja»")]);
    assert_set("es", &[(r#""¿Qué?" - Nada"#, "«¿Qué?» — Nada")]);
    assert_set("pl", &[(r#""Tak""#, "„Tak”")]);
    assert_set("ja", &[(r#"彼は"やあ"と言った"#, "彼は「やあ」と言った")]);
}

#[test]
fn what_is_not_punctuation_stays_as_typed() {
    let kept = [
        r#"A 5" nail, a 6' pole, and 5'10" of rope."#,
        "Roll 2d6 - 1 or 1d4-1 on 1-6, at -1, with --fix.",
        "A Troll (L3-B) at https://example.com/a--b?it's and o'hare@example.com",
        "He said “so”.",
    ];
    for language in ["en", "fr"] {
        assert_set(language, &kept.map(|text| (text, text)));
        assert_set(language, &[(r#"`"a" -- 'b'`"#, r#""a" -- 'b'"#)]);
    }
}

#[test]
fn names_are_set_too_but_only_on_finished_pages() {
    let pack = pack(
        "en",
        &creature("Bo's Eel", "description = 'It says \"hi\".'"),
    );
    assert_has(&pack.built("html"), &["Bo’s Eel", "“hi”"]);
    assert_has(&pack.built("md"), &["Bo's Eel", "\"hi\""]);
    assert_eq!(pack.data_pack()["adversaries"][0]["name"], "Bo's Eel");
}

#[test]
fn a_right_to_left_book_runs_that_way_but_for_its_numbers() {
    for (language, direction) in [
        ("ar", "rtl"),
        ("he-IL", "rtl"),
        ("az-Arab", "rtl"),
        ("fr", "ltr"),
    ] {
        let html = pack(language, CHAINED).built("html");
        assert_eq!(
            html.contains(" dir=\"rtl\">"),
            direction == "rtl",
            "{language}"
        );
    }
    let set = "نعم \u{2066}+1\u{2069} و \u{2066}1-6\u{2069}";
    assert_set("ar", &[("نعم +1 و 1-6", set)]);
}

/// The labels that hold nothing but the game's own terms, which eemc leaves in English.
const GAME_TERMS: &str = "parley wrangle attempts_with_disadvantage attack defense block dread \
    actions courage level_column courage_per_level courage_and_vim level_tag courage_by_class \
    courage_at_tag roll_advantage disadvantage tired homelands perks quirks pc_folk pc_homeland \
    quest_points folk homeland creature critter creeper magnificent minions dwimmercrafty";

#[test]
fn each_shipped_language_has_every_general_word_and_no_term_of_the_game() {
    let keys = |file: &str| -> BTreeSet<String> {
        let file: toml::Table = file.parse().unwrap();
        let section = |name: &'static str| {
            let keys = file[name].as_table().unwrap().keys();
            keys.map(move |key| format!("{name}.{key}"))
        };
        section("words").chain(section("terms")).collect()
    };
    let pack = pack("en", CHAINED);
    pack.run(&["template", "labels.toml"]).exits(0);
    let mut general = keys(&pack.read(LABELS));
    general.retain(|key| {
        !GAME_TERMS
            .split(' ')
            .any(|term| key.ends_with(&format!(".{term}")))
    });

    for language in ["fr", "de", "es"] {
        let file = project(&format!("templates/labels/{language}.toml"));
        let shipped = keys(&std::fs::read_to_string(file).unwrap());
        let odd: Vec<&String> = shipped.symmetric_difference(&general).collect();
        assert!(
            odd.is_empty(),
            "{language}.toml lacks, or should not have, {odd:?}"
        );
    }
}
