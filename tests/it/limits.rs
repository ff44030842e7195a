//! Input far past what anyone writes ends in a short, clear message. `bench/limits.py` times the
//! same.

use crate::common::{Scratch, creature};

fn table(die: &str, rows: &str) -> String {
    format!("[[table]]\nname = \"T\"\ndie = \"{die}\"\n{rows}\n")
}

/// The codes, and the length of what a person would be shown.
fn verdict(pack: &Scratch) -> Vec<String> {
    let said = pack.run(&["check"]).stderr;
    assert!(
        said.len() < 60_000 && said.lines().all(|line| line.chars().count() < 200),
        "{}",
        said.len()
    );
    pack.diagnostics()
        .iter()
        .map(|fault| fault["code"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn input_past_a_limit_is_refused() {
    let dotted = format!("{{ {} = ", ["a"; 70].join("."));
    let variant = |at: usize| {
        format!(
            "[[adversary]]\nname = \"E{}\"\nextends = \"E{at}\"\n",
            at + 1
        )
    };
    let inputs = [
        "#".repeat(9 << 20),
        format!("a = {}{}", "[".repeat(10_000), "]".repeat(10_000)),
        format!("a = {}1{}", dotted.repeat(70), " }".repeat(70)),
        table("999999d999999", "rows = []"),
        table("30d6", "rows = []"),
        table("d6", "rows.99999999999999999999 = \"a\""),
        creature("Eel", &format!("description = \"{}a\"", "> ".repeat(10_000))),
        creature("Eel", "description = \"(999999d9xL1-G)\""),
        creature(&"E".repeat(300), ""),
        (0..3400).map(|at| format!("[[adversary]]\nname = \"E{at}\"\ntype = \"creeper\"\nlevel = \"-100-100\"\nclasses = \"G,B,C\"\nallow = \"level-range\"\n")).collect(),
        creature("E0", "") + &(0..40).map(variant).collect::<String>(),
    ];
    for input in inputs {
        assert_eq!(
            verdict(&Scratch::pack(&input)),
            ["input-limit"],
            "{}",
            &input[..30]
        );
    }
}

#[test]
fn a_fault_far_along_a_line_is_shown_in_a_window() {
    let pack = Scratch::pack(&creature(
        "Eel",
        &format!(
            "description = \"{}[[Nobody]] there\"",
            "glug ".repeat(80_000)
        ),
    ));
    assert_eq!(verdict(&pack), ["unknown-reference"]);
    assert!(pack.run(&["check"]).stderr.contains("fen.toml:9:400018]"));
}

#[test]
fn people_see_the_first_faults_and_programs_see_all() {
    let pack = Scratch::pack(&creature(
        "Eel",
        &(0..1000)
            .map(|at| format!("key{at} = 1d6\n"))
            .collect::<String>(),
    ));
    assert_eq!(verdict(&pack).len(), 1000);
    assert!(pack.run(&["check"]).stderr.contains("… and 900 more."));
}

#[test]
fn a_long_loop_is_one_short_fault() {
    let table = |at: usize| {
        format!(
            "[[table]]\nname = \"T{at}\"\ndie = \"d2\"\n\
             rows.1-2 = {{ text = \"x\", then = \"T{}\" }}\n",
            (at + 1) % 3000
        )
    };
    assert_eq!(
        verdict(&Scratch::pack(&(0..3000).map(table).collect::<String>())),
        ["reference-cycle"]
    );
}

#[test]
fn an_endless_template_is_stopped() {
    let endless = [
        "{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}",
        "{% include \"entry.html\" %}",
        "{% macro again() %}{{ again() }}{% endmacro %}{{ again() }}",
    ];
    for template in endless {
        let pack = Scratch::pack(&creature("Eel", ""));
        pack.write("theme/entry.html", template);
        assert_eq!(verdict(&pack), ["input-limit"], "{template}");
    }
}

#[cfg(unix)]
#[test]
fn terminal_escapes_reach_no_terminal() {
    let pack = Scratch::pack(&creature(
        "Eel\u{1b}[31m",
        "\"\\u001b]0;x\" = 1\nsize = \"\\u009b2J\"\n# \u{1b}[2J",
    ));
    pack.write("\u{1b}[2J.toml", "oops");
    for arguments in [
        &["check"][..],
        &["check", "--format", "short"],
        &["build"],
        &["show", "\u{1b}[2J"],
        &["check", "\u{1b}"],
    ] {
        let run = pack.run(arguments);
        assert!(
            run.status > 0 && !(run.stdout + &run.stderr).contains(['\u{1b}', '\u{9b}']),
            "{arguments:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn links_and_pipes_are_reported_and_not_read() {
    let pack = Scratch::pack(&creature("Eel", ""));
    std::os::unix::fs::symlink(".", pack.path("loop")).unwrap();
    std::os::unix::fs::symlink("self.toml", pack.path("self.toml")).unwrap();
    assert!(
        std::process::Command::new("mkfifo")
            .arg(pack.path("x.toml"))
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(verdict(&pack), ["skipped-file"; 3]);
    std::fs::remove_file(pack.path("eem.toml")).unwrap();
    assert!(
        pack.run(&["check", "x.toml"])
            .exits(2)
            .stderr
            .contains("not an ordinary file")
    );
}

/// Past `ulimit -f` a write kills the process, or with that signal ignored fails as on a full disk.
#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_leaves_every_file_whole() {
    let long = format!("description = \"{}\"", "glug ".repeat(5000));
    for (command, slip) in [("build", ""), ("check --fix", "Block = 1")] {
        for (trap, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
            let pack = Scratch::pack(&creature("Eel", ""));
            pack.run(&["build"]).exits(0);
            pack.write("fen.toml", creature("Pike", &format!("{long}\n{slip}")));
            let files = || {
                [
                    "fen.toml",
                    "build/fen.md",
                    "build/fen.html",
                    "build/fen.json",
                ]
                .map(|file| pack.read(file))
            };
            let before = files();
            let script = format!(
                "{trap} ulimit -f 16; exec '{}' {command}",
                crate::common::EEMC
            );
            let output = std::process::Command::new("sh")
                .args(["-c", &script])
                .current_dir(pack.path(""))
                .output()
                .unwrap();
            assert_eq!(output.status.code(), status, "{command}");
            assert!(files() == before, "{command}");
        }
    }
}
