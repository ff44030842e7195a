use crate::common::{Scratch, creature, seeded};
use proptest::prelude::*;
use serde_json::{Value, json};

fn measure(pack: &Scratch, arguments: &[&str]) -> Value {
    pack.run(&[&["balance", "--format", "json", "--runs", "10"], arguments].concat())
        .exits(0)
        .json()["adversaries"]
        .take()
}

fn is_close(found: &Value, expected: f64) -> bool {
    (found.as_f64().unwrap() - expected).abs() < 1e-9
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn dread_per_round_matches_enumeration(
        attack in -3..4i32, defense in -4..5i32, block in 0..6i32, sides in 2..13i32, bonus in -3..4i32,
        actions in 1..5i32,
    ) {
        let (mut sum, mut hits) = (0, 0);
        for total in (1..=12).map(|face| face + i32::clamp(attack + defense, -3, 3)).filter(|total| *total >= 6) {
            hits += 1;
            for dice in (1..=sides).flat_map(|first| (1..=4).map(move |second| first + second)) {
                sum += (dice * if total >= 12 { 2 } else { 1 } + bonus - block).max(0);
            }
        }
        let pack = Scratch::pack(&format!(
            "[[adversary]]\nname = \"X\"\nlevel = 1\nclasses = \"G\"\nparley = 1\ndefense = 0\n\
             attack = {attack}\ndread = \"d{sides}+d4{bonus:+}\"\nactions = {actions}"
        ));
        let found = &measure(&pack, &["--defense", &defense.to_string(), "--block", &block.to_string()])[0];
        prop_assert!(is_close(&found["dread_per_round"], f64::from(actions * sum) / f64::from(48 * sides)), "{found}");
        prop_assert!(is_close(&found["hit_chance"], f64::from(hits) / 12.0));
    }
}

#[test]
fn counterattack_chains_match_playing_them_out() {
    let found = &measure(&Scratch::pack(&creature("Toad", "actions = 2")), &[])[0];
    // On a d6, the Toad at +1 has six Hits and two Critical Hits in 12; the PC at -1 has six Hits.
    let (toad, pc) = ((6.0 * 3.5 + 2.0 * 7.0) / 12.0, 6.0 * 3.5 / 12.0);
    let (mut going, mut risked, mut inflicted) = (2.0, 0.0, 0.0);
    for _ in 0..40 {
        risked += going / 4.0 * pc;
        going /= 16.0;
        inflicted += going * toad;
    }
    assert!(is_close(&found["dread_per_round"], 2.0 * toad));
    assert!(is_close(&found["counterattack_dread_risked"], risked));
    assert!(is_close(&found["counterattack_dread_inflicted"], inflicted));

    // Each of four PCs starts a chain too.
    let provoked: f64 = (0..40)
        .map(|turn| 4.0 / 4.0 / 16f64.powi(turn) * toad)
        .sum();
    assert!(is_close(&found["counterattack_dread_provoked"], provoked));
    let total = 2.0 * toad + inflicted + provoked;
    assert!(is_close(&found["total_dread_per_round"], total));
}

#[test]
fn hits_to_defeat_count_block_and_what_a_class_sets() {
    let shell = "[[adversary.ability]]\nname = \"Shell\"\nonly = \"B\"\ntext = \"Hard.\"\n\
        set = { block = 3 }";
    let pack = Scratch::pack(&creature("Toad", shell));
    let hits = |dread| {
        let cells = measure(&pack, &["Toad", "--dread", dread])[0]["hits_to_defeat"].take();
        cells
            .as_array()
            .unwrap()
            .iter()
            .map(|cell| cell["hits"].clone())
            .collect::<Value>()
    };
    // Block 3 leaves a mean of 1 from a d6, so a Bruiser takes a Hit for each point of Courage.
    assert_eq!(hits("d6"), json!([1, 4, 1, 7, 1, 11, 2, 14]));
    assert_eq!(hits("2"), json!([1, null, 1, null, 2, null, 2, null]));
}

#[test]
fn attacks_to_defeat_count_defense_and_critical_hits() {
    let attacks = |name, level, options: &[&str]| {
        let cells =
            measure(&Scratch::empty(), &[&[name], options].concat())[0]["hits_to_defeat"].take();
        let is_wanted = |cell: &&Value| cell["level"] == level && cell["class"] == "champion";
        let cell = cells.as_array().unwrap().iter().find(is_wanted).unwrap();
        json!([cell["hits"], cell["attacks"]])
    };
    assert_eq!(attacks("Kraken", 5, &[]), json!([10, 12]));
    assert_eq!(attacks("Werewolf", 5, &[]), json!([10, 23]));

    // A d2 passes the Ettin's Block of 2 only when doubled, for 2 on one Attack in 12. Its 20
    // Courage takes ten of those, which half of all runs of 116 Attacks hold.
    assert_eq!(attacks("Ettin", 3, &["--dread", "d2"]), json!([20, 116]));
    assert_eq!(
        attacks("Dragon", 5, &["--dread", "d3"]),
        json!([null, null])
    );
}

#[test]
fn each_of_the_srds_stands_among_the_others_by_its_fight() {
    let all = measure(&Scratch::empty(), &["--courage", "60"]);
    let all = all.as_array().unwrap();
    assert_eq!(all.len(), 33);

    let dread = |one: &Value| one["dread_per_round"].as_f64().unwrap();
    let cost = |one: &Value| one["fight"]["courage_lost_share"].as_f64().unwrap();
    let count = |fits: &dyn Fn(&Value) -> bool| all.iter().filter(|other| fits(other)).count();
    for one in all {
        assert_eq!(
            one["dread_rank"],
            1 + count(&|other| dread(other) > dread(one) + 1e-6)
        );
        let rank = one["srd_rank"].as_u64().unwrap() as usize;
        assert!(rank > count(&|other| cost(other) > cost(one)));
        assert!(rank <= count(&|other| cost(other) >= cost(one)));

        let nearest = one["nearest"].as_array().unwrap();
        let farthest = (nearest[2]["courage_lost_share"].as_f64().unwrap() - cost(one)).abs();
        assert!(count(&|other| (cost(other) - cost(one)).abs() < farthest - 1e-6) <= 3);
        assert!(nearest.iter().all(|other| other["id"] != one["id"]));
    }
}

#[test]
fn the_chart_shows_what_a_champion_does() {
    let pack = Scratch::copy_of("content/soggy-fen");
    let found = measure(&pack, &["Toll Heron", "--html", "chart.html"]);
    assert!(is_close(&found[0]["classes"][2]["dread_per_round"], 11.0));
    let page = pack.read("chart.html");
    let heron = page.split("<li").find(|bar| bar.contains("Toll Heron"));
    assert!(heron.unwrap().contains("Dread 11.00"));
}

#[test]
fn the_chart_keeps_names_as_text_and_replaces_only_a_chart() {
    let pack = Scratch::pack(
        &(creature("<b>Toad", "") + "[[adversary]]\nname = \"Moss & <i>\"\ntype = \"creeper\""),
    );
    assert!(measure(&pack, &[])[1]["dread_per_round"].is_null());
    for _ in 0..2 {
        assert!(
            pack.run(&["balance", "--runs", "10", "--html", "chart.html"])
                .exits(0)
                .stdout
                .contains("Abilities are not modelled")
        );
    }
    let page = pack.read("chart.html");
    assert_eq!(page.matches("class=\"bar\"").count(), 34);
    assert!(
        page.contains("&lt;b&gt;Toad")
            && page.contains("Moss &amp; &lt;i&gt;")
            && page.contains("Ben Costa")
    );
    let source = pack.read("fen.toml");
    assert!(
        pack.run(&["balance", "--runs", "10", "--html", "fen.toml"])
            .exits(2)
            .stderr
            .contains("left as it is")
    );
    assert_eq!(pack.read("fen.toml"), source);
}
