//! `check --format github` and `--format sarif`.

use crate::common::{MANIFEST, Scratch};
use serde_json::{Value, json};

const FAULTY: &str = "[[condition]]\nname = \"Damp\"\ndescription = \"é🎲 [[100%]] 12 HP\"\n";

/// A repository with its pack in a folder, checked from that folder.
fn report(file: &str, text: &str, format: &str) -> String {
    let repository = Scratch::with(&[
        (".git/HEAD", ""),
        ("fen/eem.toml", MANIFEST),
        (&format!("fen/{file}"), text),
    ]);
    let output = repository
        .command(&["check", "--format", format])
        .current_dir(repository.path("fen"))
        .output();
    String::from_utf8(output.unwrap().stdout).unwrap()
}

#[test]
fn annotations_are_escaped_and_start_at_the_repository() {
    let printed = report("a,b%.toml", FAULTY, "github");
    let lines: Vec<&str> = printed.lines().collect();
    assert_eq!(lines.len(), 2);
    let first = "::error file=fen/a%2Cb%25.toml,line=3,endLine=3,col=21,endColumn=25,title=unknown-reference::\
                 fen/a,b%25.toml:3:21: there is no entry called `100%25`%0Ahelp: ";
    assert!(
        lines[0].starts_with(first) && lines[1].starts_with("::warning file="),
        "{printed}"
    );
}

#[cfg(unix)]
#[test]
fn a_file_name_cannot_start_a_command() {
    let printed = report("a\n::error::b\x1b.toml", FAULTY, "github");
    assert_eq!(printed.lines().count(), 2);
    assert!(
        printed.starts_with("::error file=fen/a%0A%3A%3Aerror%3A%3Ab␛.toml,"),
        "{printed}"
    );
}

#[test]
fn a_fault_of_several_lines_has_no_columns() {
    let printed = report("a.toml", "[[condition]]\nname = [\n1]\n", "github");
    assert!(
        printed.starts_with("::error file=fen/a.toml,line=2,endLine=3,title="),
        "{printed}"
    );
}

#[test]
fn sarif_has_the_fields_that_github_requires() {
    let log: Value = serde_json::from_str(&report("é b.toml", FAULTY, "sarif")).unwrap();
    assert!(log["$schema"].is_string() && log["version"] == "2.1.0");
    let run = &log["runs"][0];
    assert_eq!(
        (&run["tool"]["driver"]["name"], &run["columnKind"]),
        (&json!("eemc"), &json!("utf16CodeUnits"))
    );
    let rules = run["tool"]["driver"]["rules"].as_array().unwrap();
    for text in rules.iter().flat_map(|rule| {
        ["shortDescription", "fullDescription", "help"].map(|key| &rule[key]["text"])
    }) {
        assert!(
            (1..=1024).contains(&text.as_str().unwrap().chars().count()),
            "{text}"
        );
    }
    let results = run["results"].as_array().unwrap();
    assert_eq!(
        results
            .iter()
            .map(|result| &result["level"])
            .collect::<Vec<_>>(),
        ["error", "warning"]
    );
    assert!(
        results
            .iter()
            .all(|result| rules.iter().any(|rule| rule["id"] == result["ruleId"]))
    );
    assert!(
        results[0]["message"]["text"]
            .as_str()
            .unwrap()
            .starts_with("there is no entry called `100%`")
    );
    assert_eq!(
        results[0]["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": { "uri": "fen/%C3%A9%20b.toml" },
            "region": { "startLine": 3, "startColumn": 22, "endLine": 3, "endColumn": 26 },
        })
    );
}

#[test]
fn the_status_tells_faults_from_none() {
    let (clean, faulty) = (
        Scratch::pack("[[condition]]\nname = \"Damp\"\ndescription = \"Drips.\""),
        Scratch::pack(FAULTY),
    );
    assert_eq!(
        clean.run(&["check", "--format", "github"]).exits(0).stdout,
        ""
    );
    assert_eq!(
        clean.run(&["check", "--format", "sarif"]).exits(0).json()["runs"][0]["results"],
        json!([])
    );
    faulty.run(&["check", "--format", "github"]).exits(1);
    faulty.run(&["check", "--format", "sarif"]).exits(1);
}

/// As GitHub's runner looks for them.
#[cfg(unix)]
fn holds_a_command(line: &str) -> bool {
    line.trim_start().starts_with("::") || line.contains("##[")
}

#[cfg(unix)]
#[test]
fn no_format_lets_a_name_or_a_text_start_a_command() {
    let text = "[[condition]]\nName = \"##[error]a\"\ndescription = '''\n::error::b [[##[c]]'''\n";
    for name in ["::error::x", " ::error::x", "a ##[error]x", "a\r::error::x"] {
        let file = format!("{name}.toml");
        let pack = Scratch::with(&[("eem.toml", MANIFEST), (&file, text)]);
        pack.write(format!("{name}.txt"), "1. An eel.\n3. A boot.\n");
        for arguments in [
            &["check"][..],
            &["check", "--diff"],
            &["check", "--format", "short"],
            &["check", "--format", "json"],
            &["check", "--format", "sarif"],
            &["check", &file, &format!("{name}.txt")],
            &["build"],
            &["fmt", "--check"],
            &["check", "--fix"],
            &["show", "error a"],
            &["show", "error a", "--format", "json"],
        ] {
            let run = pack.run(arguments);
            let said = run.stdout + &run.stderr;
            assert!(!said.is_empty(), "{arguments:?}");
            assert!(!said.split(['\n', '\r']).any(holds_a_command), "{said}");
        }
    }
}

#[cfg(unix)]
#[test]
fn such_a_name_still_leads_to_its_file() {
    let pack = Scratch::with(&[("eem.toml", MANIFEST), ("::error::x.toml", FAULTY)]);
    let short = pack.run(&["check", "--format", "short"]).stdout;
    assert!(short.starts_with("./::error::x.toml:3:"), "{short}");

    let pack = Scratch::with(&[("eem.toml", MANIFEST), ("##[error].toml", FAULTY)]);
    assert_eq!(pack.diagnostics()[0]["file"], "##[error].toml");
}

#[test]
fn a_sarif_message_links_to_each_related_location() {
    let twice = "[[condition]]\nname = \"a](1)\"\ndescription = \"Wet.\"\n".repeat(2);
    let log: Value = serde_json::from_str(&report("a.toml", &twice, "sarif")).unwrap();
    let result = &log["runs"][0]["results"][0];
    let related = &result["relatedLocations"][0];
    let label = related["message"]["text"].as_str().unwrap();

    let text = result["message"]["text"].as_str().unwrap();
    assert!(text.ends_with(&format!("\n[{label}]({})", related["id"])));
    assert_eq!(text.replace("\\]", "").matches("](").count(), 1, "{text}");
}
