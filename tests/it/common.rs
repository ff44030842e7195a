//! Runs the real binary in a scratch folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

pub const EEMC: &str = env!("CARGO_BIN_EXE_eemc");

/// A path in this project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub const MANIFEST: &str = "[pack]\nid = \"fen\"\nname = \"Fen\"\nversion = \"1.0.0\"\n";

/// A sound creature, followed by `lines`.
pub fn creature(name: &str, lines: &str) -> String {
    let stats = "level = \"1-4\"\nclasses = [\"G\", \"B\"]\nparley = 1\nattack = 1\ndefense = -1\n\
        dread = \"1d6\"";
    format!(
        "[[adversary]]\nname = {}\n{stats}\n{lines}\n",
        Value::from(name)
    )
}

pub fn variant(name: &str, parent: &str, lines: &str) -> String {
    format!("[[adversary]]\nname = \"{name}\"\nextends = \"{parent}\"\n{lines}\n")
}

pub fn sample(name: &str) -> String {
    fs::read_to_string(project("tests/samples").join(name)).unwrap()
}

#[track_caller]
pub fn items(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// One field of each record in a list.
#[track_caller]
pub fn each(list: &Value, field: &str) -> Value {
    items(list).iter().map(|item| item[field].clone()).collect()
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// Property tests are seeded and quick.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Run {
        assert_eq!(self.status, status, "\n{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|_| panic!("not JSON:\n{}\n{}", self.stdout, self.stderr))
    }
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn empty() -> Scratch {
        Scratch(
            tempfile::Builder::new()
                .prefix("eemc-test")
                .tempdir()
                .unwrap(),
        )
    }

    /// The pack `fen`, with `content` in fen.toml.
    pub fn pack(content: &str) -> Scratch {
        Scratch::with(&[("eem.toml", MANIFEST), ("fen.toml", content)])
    }

    pub fn with(files: &[(&str, &str)]) -> Scratch {
        let scratch = Scratch::empty();
        files
            .iter()
            .for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    /// A copy of one of this project's folders, such as `content/soggy-fen`.
    pub fn copy_of(folder: &str) -> Scratch {
        let scratch = Scratch::empty();
        scratch.copy_in(folder, "");
        scratch
    }

    pub fn copy_in(&self, folder: &str, to: &str) {
        let from = project(folder);
        let files = walkdir::WalkDir::new(&from)
            .into_iter()
            .filter_entry(|entry| entry.file_name() != "build");
        for file in files
            .map(Result::unwrap)
            .filter(|entry| entry.file_type().is_file())
        {
            self.write(
                Path::new(to).join(file.path().strip_prefix(&from).unwrap()),
                fs::read(file.path()).unwrap(),
            );
        }
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        // Lets the PDF's tests run on a build with PDF support, without being built with it.
        let program = std::env::var_os("EEMC_UNDER_TEST").unwrap_or(EEMC.into());
        let mut command = Command::new(program);
        command
            .args(arguments)
            .current_dir(self.0.path())
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn diagnostics(&self) -> Vec<Value> {
        self.run(&["check", ".", "--format", "json"]).json()["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// Each fault as its code and the text that it marks.
    #[track_caller]
    pub fn faults(&self) -> Vec<String> {
        let marked = |fault: &Value| {
            let number = |key: &str| fault[key].as_u64().unwrap() as usize - 1;
            let text = String::from_utf8_lossy(
                &fs::read(self.path(fault["file"].as_str().unwrap())).unwrap(),
            )
            .into_owned();
            let line = text.lines().nth(number("line")).unwrap_or_default();
            let end = if number("end_line") == number("line") {
                number("end_column")
            } else {
                usize::MAX
            };
            let marked: String = line.chars().take(end).skip(number("column")).collect();
            format!("{} {marked}", fault["code"].as_str().unwrap())
                .trim_end()
                .to_owned()
        };
        self.diagnostics().iter().map(marked).collect()
    }

    /// Builds one format, and returns the file's text.
    #[track_caller]
    pub fn built(&self, format: &str) -> String {
        self.run(&["build", ".", "--to", format]).exits(0);
        let files = fs::read_dir(self.path("build"))
            .unwrap()
            .map(|file| file.unwrap().path());
        fs::read_to_string(
            files
                .into_iter()
                .find(|file| file.extension().is_some_and(|found| found == format))
                .unwrap(),
        )
        .unwrap()
    }

    #[track_caller]
    pub fn data_pack(&self) -> Value {
        serde_json::from_str(&self.built("json")).unwrap()
    }
}
