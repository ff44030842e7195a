//! The files that `init` and `new` write.

use std::path::{Path, PathBuf};

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, Value, context};

use crate::base::files::MANIFEST;
use crate::base::quoting;
use crate::base::words::{capitalized, joined};
use crate::compile::parse::read::{Name, Scalar};
use crate::compile::schema::SchemaKind;
use crate::game::prose::markdown;
use crate::game::value::id::{Kind, SRD, slug};

fn filled(template: &str, variables: Value) -> String {
    let mut environment = Environment::new();
    let syntax = SyntaxConfig::builder()
        .trim_blocks(true)
        .keep_trailing_newline(true)
        .build();
    environment.set_syntax(syntax.expect("the delimiters are the default ones"));
    environment
        .render_str(template, variables)
        .expect("the scaffolds are tested")
}

/// The line that points an editor at a schema. `up` leads from the file to the pack's folder.
pub fn schema_line(kind: SchemaKind, up: &str) -> String {
    format!("#:schema {up}{}\n\n", kind.path())
}

/// A small pack, as paths and texts.
/// The manifest comes last, so that an `init` that fails can be run again.
pub fn pack(folder_name: &str, srd_text: bool) -> Vec<(&'static str, String)> {
    let id = pack_id(folder_name);
    let title = pack_title(&id);
    let manifest = filled(
        include_str!("../../templates/init/manifest.toml"),
        context! { id => quoting::string(&id), name => quoting::string(&title), srd_text },
    );
    let source = |text: &str| schema_line(SchemaKind::Source, "./") + text;
    let mut files = vec![
        (
            "adversaries.toml",
            source(include_str!("../../templates/init/adversaries.toml")),
        ),
        (
            "tables.toml",
            source(include_str!("../../templates/init/tables.toml")),
        ),
        (".gitattributes", "* text=auto eol=lf\n".into()),
        (".gitignore", "/build\n".into()),
        (
            ".github/workflows/eemc.yml",
            include_str!("../../templates/init/workflow.yml").into(),
        ),
    ];
    files.extend(SchemaKind::ALL.map(|kind| (kind.path(), kind.text())));
    files.push((
        MANIFEST,
        schema_line(SchemaKind::Manifest, "./") + &manifest,
    ));
    files
}

/// What was typed as an entry's name, if it is one from which an id can be made.
pub fn entry_name(typed: &str) -> Option<String> {
    let Name(name) = Name::parse(typed).ok()?;
    (!slug(&name).is_empty() && !name.contains(char::is_control)).then_some(name)
}

/// Where an entry that has a file of its own goes, from the pack's folder.
pub fn entry_path(kind: Kind, name: &str) -> PathBuf {
    PathBuf::from(slug(kind.section_title())).join(file_stem(name, "entry") + ".toml")
}

/// `beside` is the folder of the chapter before it.
pub fn chapter_path(beside: Option<&Path>, title: &str) -> PathBuf {
    let folder = beside.unwrap_or(Path::new("chapters"));
    folder.join(file_stem(title, "chapter") + ".md")
}

pub fn chapter(title: &str) -> String {
    format!("# {}\n\n", markdown::escape(title))
}

fn file_stem(name: &str, noun: &str) -> String {
    let mut stem = slug(name);
    // Windows keeps a few short names, such as `con` and `com1`, for its devices.
    let is_device = ["con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()));
    // A file called eem.toml would make its folder a pack of its own.
    if is_device || stem == "eem" {
        stem = format!("{stem}-{noun}");
    }
    stem
}

pub fn pack_id(name: &str) -> String {
    let id = slug(name);
    if id.is_empty() || id == SRD {
        return "my-pack".into();
    }
    id
}

pub fn pack_title(id: &str) -> String {
    joined(id.split('-').map(capitalized), " ")
}

/// A commented entry that checks clean. A Folk needs a Homeland: `homeland`, or else a new one.
pub fn entry(kind: Kind, name: &str, homeland: Option<&str>) -> String {
    let template = match kind {
        Kind::Adversary => include_str!("../../templates/new/adversary.toml"),
        Kind::EncounterTable => include_str!("../../templates/new/encounter_table.toml"),
        Kind::Table => include_str!("../../templates/new/table.toml"),
        Kind::TraitTable => include_str!("../../templates/new/trait_table.toml"),
        Kind::Item => include_str!("../../templates/new/item.toml"),
        Kind::Condition => include_str!("../../templates/new/condition.toml"),
        Kind::Folk => include_str!("../../templates/new/folk.toml"),
        Kind::Homeland => include_str!("../../templates/new/homeland.toml"),
        Kind::Class => include_str!("../../templates/new/class.toml"),
        Kind::Region => include_str!("../../templates/new/region.toml"),
        Kind::Travel => include_str!("../../templates/new/travel.toml"),
        Kind::HexMap => include_str!("../../templates/new/hex_map.toml"),
        Kind::Location => include_str!("../../templates/new/location.toml"),
        Kind::Npc => include_str!("../../templates/new/npc.toml"),
        Kind::Shop => include_str!("../../templates/new/shop.toml"),
        Kind::Character => include_str!("../../templates/new/character.toml"),
    };
    let new_homeland = format!("Home of the {name}");
    let variables = context! {
        name => quoting::string(name),
        homeland => quoting::string(homeland.unwrap_or(&new_homeland)),
    };
    let text = filled(template, variables);
    match (kind, homeland) {
        (Kind::Folk, None) => format!("{text}\n{}", entry(Kind::Homeland, &new_homeland, None)),
        _ => text,
    }
}
