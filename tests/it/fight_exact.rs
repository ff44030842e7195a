//! Small fights, worked out exactly from the rulings, against the simulation. Nothing here shares
//! code with it: this follows the chance of every state, where that throws dice.

use std::collections::BTreeMap;

use proptest::prelude::*;

use crate::common::{Scratch, seeded};

#[derive(Clone, Copy, Debug, Default)]
struct Fighter {
    courage: i32,
    attack: i32,
    defense: i32,
    block: i32,
    /// Its Dread is one such die, plus the bonus.
    sides: i32,
    bonus: i32,
    actions: i32,
    /// How many of a d12's faces give a PC the Initiative.
    quick_faces: i32,
    /// 1 for Advantage on its Attacks, and -1 for Disadvantage.
    edge: i32,
    is_ranged: bool,
    halves_dread: bool,
    more_on_nine: i32,
}

const PC: Fighter = Fighter {
    courage: 4,
    attack: 0,
    defense: 0,
    block: 0,
    sides: 4,
    bonus: 0,
    actions: 1,
    quick_faces: 7,
    edge: 0,
    is_ranged: false,
    halves_dread: false,
    more_on_nine: 0,
};
const FOE: Fighter = Fighter { courage: 6, ..PC };

/// The chance of each list of Courages.
type States = BTreeMap<[i32; 4], f64>;

const NEGLIGIBLE: f64 = 1e-8;

fn add(to: &mut States, states: States, share: f64) {
    for (state, chance) in states {
        *to.entry(state).or_default() += chance * share;
    }
}

/// The chance of each Dread, and of whether a Counterattack may follow.
fn outcomes(attacker: Fighter, target: Fighter) -> BTreeMap<(i32, bool), f64> {
    let mut outcomes = BTreeMap::new();
    for face in 1..=12 {
        let chance = f64::from(match attacker.edge {
            1 => 2 * face - 1,
            -1 => 25 - 2 * face,
            _ => 12,
        }) / 144.0;
        let total = face + (attacker.attack + target.defense).clamp(-3, 3);
        for die in 1..=attacker.sides {
            let mut dread = match total {
                ..=5 => 0,
                6..=8 if attacker.is_ranged => 1,
                6..=11 => (die + attacker.bonus).max(0),
                _ => (2 * die + attacker.bonus).max(0),
            };
            if target.halves_dread {
                dread = (dread + 1) / 2;
            }
            if total >= 9 {
                dread += attacker.more_on_nine;
            }
            let provokes = (6..=8).contains(&total) && !attacker.is_ranged;
            let outcome = ((dread - target.block).max(0), provokes);
            *outcomes.entry(outcome).or_default() += chance / f64::from(attacker.sides);
        }
    }
    outcomes
}

struct Solver {
    all: Vec<Fighter>,
    pcs: usize,
    /// What each chain leaves of the attacker's and the target's Courage, once it is known.
    chains: BTreeMap<(usize, usize, i32, i32), Vec<Ending>>,
}

/// Two Courages, and the chance of ending with them.
type Ending = (i32, i32, f64);

impl Solver {
    fn chain(&self, one: usize, other: usize, state: [i32; 4]) -> States {
        let (mut going, mut done) = (States::from([(state, 1.0)]), States::new());
        let (mut attacker, mut target) = (one, other);
        while going.values().sum::<f64>() > NEGLIGIBLE {
            let outcomes = outcomes(self.all[attacker], self.all[target]);
            for (before, chance) in std::mem::take(&mut going) {
                for ((dread, provokes), share) in &outcomes {
                    let mut after = before;
                    after[target] = (after[target] - dread).max(0);
                    let goes_on = *provokes && after[target] > 0;
                    let next = if goes_on { &mut going } else { &mut done };
                    *next.entry(after).or_default() += chance * share;
                }
            }
            (attacker, target) = (target, attacker);
        }
        done
    }

    fn act(&mut self, who: usize, states: States) -> States {
        let mut next = States::new();
        for (state, chance) in states {
            let standing = (0..self.all.len()).filter(|at| state[*at] > 0);
            let (pcs, foes): (Vec<_>, Vec<_>) = standing.partition(|at| *at < self.pcs);
            if state[who] == 0 || pcs.is_empty() || foes.is_empty() {
                *next.entry(state).or_default() += chance;
                continue;
            }
            let weakest = foes.into_iter().min_by_key(|at| state[*at]);
            let targets = if who < self.pcs {
                Vec::from_iter(weakest)
            } else {
                pcs
            };
            for &target in &targets {
                let key = (who, target, state[who], state[target]);
                if !self.chains.contains_key(&key) {
                    let ends = self.chain(who, target, state).into_iter();
                    let ends = ends.map(|(end, share)| (end[who], end[target], share));
                    self.chains.insert(key, ends.collect());
                }
                for &(own, theirs, share) in &self.chains[&key] {
                    let mut after = state;
                    (after[who], after[target]) = (own, theirs);
                    *next.entry(after).or_default() += chance * share / targets.len() as f64;
                }
            }
        }
        next
    }

    fn round(&mut self, states: &States) -> States {
        let mut next = States::new();
        for early in 0..1 << self.pcs {
            let (first, last): (Vec<_>, Vec<_>) =
                (0..self.pcs).partition(|pc| early >> pc & 1 == 1);
            let quick = |pc: &usize| f64::from(self.all[*pc].quick_faces) / 12.0;
            let share = first.iter().map(quick).product::<f64>()
                * last.iter().map(|pc| 1.0 - quick(pc)).product::<f64>();
            let foes = self.pcs..self.all.len();
            let actions = foes.flat_map(|foe| vec![foe; self.all[foe].actions as usize]);
            let order = [first, actions.collect(), last].concat();
            let after = order
                .into_iter()
                .fold(states.clone(), |states, who| self.act(who, states));
            add(&mut next, after, share);
        }
        next
    }
}

/// The chance to win, the mean rounds, the mean PCs Defeated, and the chance that any is.
fn exact(pcs: &[Fighter], foes: &[Fighter]) -> [f64; 4] {
    let mut solver = Solver {
        all: [pcs, foes].concat(),
        pcs: pcs.len(),
        chains: BTreeMap::new(),
    };
    let start = std::array::from_fn(|at| solver.all.get(at).map_or(0, |one| one.courage));
    let mut states = States::from([(start, 1.0)]);
    let mut sums = [0.0; 4];
    for round in 1..=50 {
        states = solver.round(&states);
        states.retain(|state, chance| {
            let fallen = state[..pcs.len()].iter().filter(|left| **left == 0).count();
            let is_won = state[pcs.len()..].iter().all(|left| *left == 0);
            if !is_won && fallen < pcs.len() && round < 50 {
                return *chance > NEGLIGIBLE;
            }
            let figures = [is_won.into(), round, fallen, fallen.min(1)];
            for (sum, figure) in sums.iter_mut().zip(figures) {
                *sum += *chance * figure as f64;
            }
            false
        });
    }
    sums
}

/// Goons, whose Courage is their Level. Each gets the ability.
fn simulated(foes: &[Fighter], fight: &str, more: &str, options: &str) -> serde_json::Value {
    let (mut content, mut tags) = (more.to_owned(), Vec::new());
    for (foe, name) in foes.iter().zip(["Eel", "Toad"]) {
        let Fighter {
            courage,
            attack,
            defense,
            block,
            sides,
            bonus,
            actions,
            ..
        } = foe;
        content += &format!(
            "[[adversary]]\nname = \"{name}\"\nlevel = \"1-10\"\nclasses = \"G\"\nparley = 1\n\
             attack = {attack}\ndefense = {defense}\nblock = {block}\nactions = {actions}\n\
             dread = \"d{sides}{bonus:+}\"\n\
             ability = [{{ name = \"Trick\", text = \"So.\", fight = {{ {fight} }} }}]\n"
        );
        tags.push(format!("{name} (L{courage}-G)"));
    }
    let runs = if options.contains("--runs") {
        ""
    } else {
        "--runs 20000"
    };
    let command = format!("fight {runs} --seed 1 --format json {options}");
    let tags = tags.join(", ");
    let arguments: Vec<&str> = command.split_whitespace().chain([tags.as_str()]).collect();
    Scratch::pack(&content).run(&arguments).exits(0).json()
}

fn options(pcs: usize, pc: Fighter) -> String {
    let Fighter {
        courage,
        attack,
        defense,
        block,
        sides,
        bonus,
        ..
    } = pc;
    format!(
        "--pcs {pcs} --courage {courage} --attack {attack} --defense {defense} --block {block} \
         --dread d{sides}{bonus:+}"
    )
}

/// Two margins are four standard errors.
#[track_caller]
fn assert_agree(found: &serde_json::Value, exact: [f64; 4], case: &str) {
    let fields = [
        "win_share",
        "mean_rounds",
        "mean_pcs_defeated",
        "any_defeated_share",
    ];
    for (field, exact) in fields.into_iter().zip(exact) {
        let figure = found[field].as_f64().unwrap();
        let margin = found[format!("{field}_margin")].as_f64().unwrap();
        assert!(margin < 0.02 * exact.max(1.0), "{case}: {field} ±{margin}");
        assert!(
            (figure - exact).abs() <= 2.0 * margin + 1e-3,
            "{case}: {field} is {figure}, not {exact}"
        );
    }
}

const PLAIN: &str = "when = \"never\"";

prop_compose! {
    fn fighter()(
        courage in 1..6, attack in -1..4, defense in -2..3, block in 0..2, bonus in -1..2,
        actions in 1..3,
    ) -> Fighter {
        Fighter { courage, attack, defense, block, bonus, actions, ..PC }
    }
}

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn a_duel_goes_as_the_rulings_say(pc in fighter(), foe in fighter()) {
        let found = simulated(&[foe], PLAIN, "", &options(1, pc));
        assert_agree(&found, exact(&[pc], &[foe]), "duel");
    }
}

#[test]
fn pcs_attack_the_weakest_and_then_the_first_listed() {
    let pc = Fighter {
        courage: 3,
        sides: 2,
        ..PC
    };
    let fierce = Fighter {
        courage: 2,
        attack: 3,
        actions: 2,
        ..FOE
    };
    let meek = Fighter {
        courage: 2,
        attack: -3,
        sides: 2,
        block: 1,
        ..FOE
    };
    for foes in [
        [fierce, meek],
        [meek, fierce],
        [
            Fighter {
                courage: 3,
                ..fierce
            },
            meek,
        ],
    ] {
        let found = simulated(&foes, PLAIN, "", &options(2, pc));
        assert_agree(&found, exact(&[pc, pc], &foes), "two against two");
    }
}

#[test]
fn a_fight_without_an_end_is_no_win_after_fifty_rounds() {
    let wall = Fighter { block: 8, ..PC };
    let found = simulated(&[wall], PLAIN, "", &(options(1, wall) + " --runs 500"));
    assert_agree(&found, [0.0, 50.0, 0.0, 0.0], "walls");
    assert_eq!(found["verdict"], "stalemate");
}

#[test]
fn characters_bring_their_own_numbers_and_perception() {
    let character = |name: &str, lines: &str| {
        format!(
            "[[character]]\nname = \"{name}\"\nclass = \"Digger\"\nlevel = 1\ndread = \"1d4\"\n\
             attributes = {{ vim = 0, vigor = 2, knack = 1, knowhow = -1 }}\n{lines}\n"
        )
    };
    let party = character(
        "Ann",
        "courage = 2\nattack = 2\nskills = { Perception = 3 }",
    ) + &character(
        "Bo",
        "courage = 5\nblock = 1\ndefense = -1\nskills = { Perception = -3 }",
    );
    let ann = Fighter {
        courage: 2,
        attack: 2,
        quick_faces: 10,
        ..PC
    };
    let bo = Fighter {
        courage: 5,
        block: 1,
        defense: -1,
        quick_faces: 4,
        ..PC
    };
    let foe = Fighter { actions: 3, ..FOE };
    let found = simulated(&[foe], PLAIN, &party, "--party ann,Bo");
    assert_agree(&found, exact(&[ann, bo], &[foe]), "characters");
}

#[test]
fn abilities_and_rulings_change_the_odds_as_they_say() {
    let pc = Fighter { block: 1, ..PC };
    let cases = [
        (
            "when = \"always\", advantage = true",
            "",
            pc,
            Fighter { edge: 1, ..FOE },
        ),
        ("when = \"always\", ignores_block = true", "", PC, FOE),
        (
            "when = \"always\", first = true",
            "",
            Fighter {
                quick_faces: 0,
                ..pc
            },
            FOE,
        ),
        (
            "when = \"hit\", on = 9, extra_dread = 2",
            "",
            pc,
            Fighter {
                more_on_nine: 2,
                ..FOE
            },
        ),
        (
            "when = \"attacked\", half_dread = true",
            "",
            pc,
            Fighter {
                halves_dread: true,
                ..FOE
            },
        ),
        (
            "when = \"attacked\", disadvantage = true",
            "",
            Fighter { edge: -1, ..pc },
            FOE,
        ),
        ("when = \"always\", half_from_blades = true", "", pc, FOE),
        (
            "when = \"always\", half_from_blades = true",
            "--bladed",
            pc,
            Fighter {
                halves_dread: true,
                ..FOE
            },
        ),
        (
            "when = \"always\", advantage = true",
            "--no-abilities",
            pc,
            FOE,
        ),
        (
            PLAIN,
            "--ranged 1",
            Fighter {
                is_ranged: true,
                ..pc
            },
            FOE,
        ),
    ];
    for (fight, ruling, changed_pc, foe) in cases {
        let found = simulated(&[FOE], fight, "", &format!("{} {ruling}", options(1, pc)));
        assert_agree(
            &found,
            exact(&[changed_pc], &[foe]),
            &format!("{fight} {ruling}"),
        );
    }
}

#[test]
fn lasting_conditions_have_the_srds_numbers() {
    let cases = [
        ("Entangled", Fighter { defense: 2, ..PC }),
        ("Slowed", Fighter { defense: 1, ..PC }),
        (
            "Blinded",
            Fighter {
                defense: 2,
                edge: -1,
                ..PC
            },
        ),
        (
            "Frightened",
            Fighter {
                attack: -1,
                quick_faces: 6,
                ..PC
            },
        ),
        (
            "Tired",
            Fighter {
                quick_faces: 6,
                ..PC
            },
        ),
        (
            "Weakened",
            Fighter {
                attack: -1,
                bonus: -1,
                ..PC
            },
        ),
        (
            "Wounded",
            Fighter {
                attack: -1,
                bonus: -1,
                quick_faces: 6,
                ..PC
            },
        ),
    ];
    for (condition, pc) in cases {
        let fight = format!("when = \"start\", conditions = \"{condition}\"");
        let found = simulated(&[FOE], &fight, "", &options(1, PC));
        assert_agree(&found, exact(&[pc], &[FOE]), condition);
    }
}

#[test]
fn a_check_resists_as_often_as_a_d12_allows() {
    // Only the opening does harm, and the first Hit ends the fight.
    let foe = Fighter {
        courage: 1,
        bonus: -8,
        ..FOE
    };
    for (keys, faces) in [
        ("dread = 4", 5.0),
        ("dread = 4, resist = 9", 8.0),
        (
            "results = [{ up_to = 8, dread = 1 }, { up_to = 2, dread = 4 }]",
            2.0,
        ),
    ] {
        let fight = format!("when = \"start\", everyone = true, check = \"Mettle\", {keys}");
        let found = simulated(&[foe], &fight, "", &options(3, PC));
        let defeated = found["mean_pcs_defeated"].as_f64().unwrap();
        assert!(
            (defeated - 3.0 * faces / 12.0).abs() < 0.025,
            "{keys}: {defeated}"
        );
    }
}
