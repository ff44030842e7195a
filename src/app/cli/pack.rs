//! What the commands share: finding the pack, compiling it, and finding an entry in it.

use std::io;
use std::path::{Path, PathBuf};

use super::{console, refusal};
use crate::app::disk::{Disk, absolute};
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::files::{Files, MANIFEST};
use crate::base::words::{or_list, quoted, with_article};
use crate::compile::pipeline::locate::{enclosing_pack, select};
use crate::compile::pipeline::{Analysis, Input, compile, srd};
use crate::compile::resolve::scope::{ANY_KIND, Lookup, Referent};
use crate::game::model::Entry;
use crate::game::model::adversary::Adversary;
use crate::game::value::id::{Kind, slug};
use crate::game::value::keyword::AdversaryClass;
use crate::game::value::range::Levels;
use crate::publish::report;

/// The folder of the pack that holds the current folder.
pub fn current() -> io::Result<PathBuf> {
    let help = || {
        refusal(format!(
            "there is no {MANIFEST} in this folder or above it. \
             Give a pack's path, or start one with `eemc init`."
        ))
    };
    enclosing_pack(&console::current_folder()?, &Disk)
        .map(Path::to_owned)
        .ok_or_else(help)
}

/// The paths that were typed, as absolute ones, or without any the current pack's.
pub fn paths_or_current(typed: &[PathBuf]) -> io::Result<Vec<PathBuf>> {
    if typed.is_empty() {
        return Ok(vec![current()?]);
    }
    typed.iter().map(|path| absolute(path)).collect()
}

/// The one pack that `path` stands for, by default the current one.
pub fn input(path: Option<&Path>) -> io::Result<Input> {
    match path {
        Some(path) => only_input(path, &Disk),
        None => current().map(Input::Pack),
    }
}

pub fn only_input(path: &Path, files: &dyn Files) -> io::Result<Input> {
    let mut found: Vec<Input> = select(&[absolute(path)?], files)?
        .into_iter()
        .map(|selection| selection.input)
        .collect();
    if found.len() > 1 {
        let folders = or_list(found.iter().map(|input| console::shown(input.folder())));
        return Err(refusal(format!(
            "{} holds several packs. Choose one: {folders}.",
            path.display()
        )));
    }
    found
        .pop()
        .ok_or_else(|| refusal(format!("there is no pack in {}", path.display())))
}

/// Shows the pack's faults, and returns their tally.
pub fn show_faults(analysis: &Analysis) -> io::Result<String> {
    let base = console::current_folder()?;
    let findings = report::findings(analysis, &base);
    console::show(&report::human(&findings, console::error_style()));
    Ok(report::tally(&findings))
}

/// Compiles a pack in order to use it. With errors it shows them, and returns nothing.
pub fn sound(analysis: Analysis) -> io::Result<Option<Analysis>> {
    if analysis.has_errors() {
        let tally = show_faults(&analysis)?;
        console::say(&format!(
            "Found {tally} in {}. Mend the errors first.",
            analysis.book.data().pack.name
        ));
        return Ok(None);
    }
    Ok(Some(analysis))
}

/// The options of every command that takes an entry's name.
#[derive(clap::Args)]
pub struct PackOptions {
    /// The pack to look in [default: the one that you are in, or else the SRD]
    #[arg(long, value_name = "PATH")]
    pack: Option<PathBuf>,
    /// How to print the result
    #[arg(long, value_enum, default_value = "text")]
    pub format: ResultFormat,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum ResultFormat {
    #[value(alias = "human")]
    Text,
    Json,
}

impl PackOptions {
    /// Returns nothing if the pack has errors, which it shows.
    pub fn load(&self) -> io::Result<Option<Analysis>> {
        if self.pack.is_none() && current().is_err() {
            let (input, files) = srd::source();
            return sound(compile(&input, &files)?);
        }
        sound(compile(&input(self.pack.as_deref())?, &Disk)?)
    }
}

/// Finds an entry as a reference would. `noun` is what to call it if there is none.
pub fn find<'a>(
    analysis: &'a Analysis,
    name: &str,
    kinds: &[Kind],
    noun: &str,
) -> io::Result<Entry<'a>> {
    let target = match analysis.scope.find(name, kinds) {
        Lookup::Found(target) => Some(target),
        Lookup::Ambiguous(targets) => {
            let ids = or_list(targets.iter().map(|target| &target.id));
            return Err(refusal(format!(
                "{} fits more than one entry. Say which: {ids}.",
                quoted(name)
            )));
        }
        Lookup::Missing => None,
    };
    target
        .and_then(|target| analysis.book.get(target.id.as_str()))
        .ok_or_else(|| {
            let fits = |target: &&Referent| kinds.is_empty() || kinds.contains(&target.kind);
            let holds_name = || {
                analysis
                    .scope
                    .targets()
                    .iter()
                    .filter(fits)
                    .find(|target| slug(&target.name).contains(&slug(name)))
            };
            let meant = analysis
                .scope
                .nearest(name, kinds)
                .or_else(holds_name)
                .map(|target| target.name.as_str());
            let advice = match analysis.scope.find(name, ANY_KIND) {
                Lookup::Found(other) => {
                    format!(
                        "{} is {}. {}",
                        other.name,
                        with_article(other.kind.noun()),
                        use_of(other)
                    )
                }
                _ if kinds == [Kind::Travel] => {
                    "If it is in another pack, give that pack's folder: --procedure FOLDER.".into()
                }
                _ if meant.is_some() => String::new(),
                _ => "If it is in another pack, give that with --pack.".into(),
            };
            refusal(format!(
                "there is no {noun} called {}. {}",
                quoted(name),
                did_you_mean(meant, &advice)
            ))
        })
}

/// The command that takes an entry of this kind.
fn use_of(Referent { kind, name, .. }: &Referent) -> String {
    match kind {
        Kind::Region => format!("To cross it, run `eemc travel \"{name}\"`."),
        Kind::HexMap => format!("To cross it, run `eemc travel \"{name}\" --from 0101 --to HEX`."),
        Kind::Travel => format!("To use it, run `eemc travel REGION --procedure \"{name}\"`."),
        _ if Kind::TABLES.contains(kind) => format!("To roll on it, run `eemc roll \"{name}\"`."),
        _ => format!("To read it, run `eemc show \"{name}\"`."),
    }
}

pub fn check_can_be(adversary: &Adversary, level: i32, class: AdversaryClass) -> io::Result<()> {
    if adversary.fits(level, class) && adversary.level.unwrap_or(Levels::ALL).contains(level) {
        return Ok(());
    }
    let (name, range) = (&adversary.head.name, adversary.range_in_words());
    Err(refusal(format!(
        "{name} cannot be a Level {level} {class}. It comes at {range}."
    )))
}
