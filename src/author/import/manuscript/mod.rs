//! A long draft as a whole pack: its chapters, its pictures, and an entry for each stat block and
//! dice table, embedded where that stood. All other text stays as it was typed.

mod art;
mod chapters;
mod entries;
mod links;
mod outline;
mod passages;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::notes::Notes;
use super::{Imported, ImportedEntry};
use crate::author::edit;
use crate::author::scaffold;
use crate::base::files::{MANIFEST, Memory};
use crate::base::limits;
use crate::base::words::shortened;
use crate::compile::pipeline::{Analysis, Input, compile};
use crate::game::prose::{front_matter, one_line};
use crate::game::value::id::{Kind, slug};
pub use art::Art;
use chapters::Plan;
use entries::{Extract, Extractor};
use links::Gatherer;
use outline::Outline;
use passages::Finder;

/// Reads a picture by its path from the draft's folder.
pub type Beside<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

pub struct Manuscript {
    pub title: Option<String>,
    /// Markdown.
    pub text: String,
    pub art: Art,
}

pub struct Pack {
    /// Each with its path. The manifest comes last, so that half a pack is not taken for one.
    pub files: Vec<(String, Vec<u8>)>,
    pub chapters: usize,
    pub pictures: usize,
}

const ROOT: &str = "/pack";

/// `stem` names a pack whose draft has no title.
pub fn import(
    draft: Manuscript,
    stem: &str,
    beside: Beside<'_>,
    mut notes: Notes,
) -> Result<Imported, String> {
    let Manuscript {
        title,
        text,
        mut art,
    } = draft;
    let (fields, text) = without_front_matter(&text);
    let text = Gatherer {
        art: &mut art,
        beside,
        notes: &mut notes,
    }
    .settled(&text);
    if text.len() > limits::FILE_BYTES {
        let limit = limits::FILE_BYTES >> 20;
        return Err(format!(
            "this draft has more than {limit} MiB of text. Split it, and import each part."
        ));
    }
    if text.trim().is_empty() {
        return Err("this document is empty.".into());
    }

    let outline = Outline::of(&text);
    let plan = Plan::new(&outline, &text);
    let titles = [title, fields.get("title").cloned(), plan.title()];
    let title = titles
        .into_iter()
        .flatten()
        .find(|title| !slug(title).is_empty());
    let title = title.unwrap_or_else(|| scaffold::pack_title(&scaffold::pack_id(stem)));

    let finder = Finder {
        outline: &outline,
        is_needed: &|heading| plan.is_needed(heading),
    };
    let mut extractor = Extractor::new(&outline, &title);
    let passages = finder.passages(&text);
    let mut extracts: Vec<Extract> = passages
        .iter()
        .filter_map(|one| extractor.extract(one, &mut notes))
        .collect();
    leave_unsound_tables(&mut extracts, &mut notes);

    let chapters = plan.files(&extracts, &title);
    let paths: Vec<&str> = chapters.iter().map(|(path, _)| path.as_str()).collect();
    let author = fields.get("author").or(fields.get("authors"));
    let manifest = manifest(&title, author.map(String::as_str), &paths);

    let (chapter_count, pictures) = (chapters.len(), art.files.len());
    let tomls = extracts
        .iter()
        .map(|extract| (extract.path.clone(), extract.toml()));
    let texts = chapters
        .into_iter()
        .chain(tomls)
        .chain([(MANIFEST.into(), manifest)]);
    let mut files = art.files;
    files.extend(texts.map(|(path, text)| (path, text.into_bytes())));

    let tomls: Vec<String> = extracts.iter().map(Extract::toml).collect();
    let (mut entries, mut notes) = (Vec::new(), notes.in_order());
    for extract in extracts {
        entries.extend(extract.entries.into_iter().map(ImportedEntry::from));
        notes.extend(extract.notes);
    }
    let pack = Pack {
        files,
        chapters: chapter_count,
        pictures,
    };
    Ok(Imported::new(tomls.join("\n"), entries, notes, Some(pack)))
}

/// A pack that holds only these entries.
pub fn of_entries(toml: &str, stem: &str) -> Pack {
    let manifest = manifest(&scaffold::pack_title(&scaffold::pack_id(stem)), None, &[]);
    Pack {
        files: vec![
            ("imported.toml".into(), toml.into()),
            (MANIFEST.into(), manifest.into()),
        ],
        chapters: 0,
        pictures: 0,
    }
}

pub fn has_headings(text: &str) -> bool {
    pattern!(r"(?m)^(?:#{1,6} +\S|={3,}\s*$)").is_match(text)
}

fn manifest(title: &str, author: Option<&str>, chapters: &[&str]) -> String {
    let name = shortened(&one_line(title), limits::NAME_CHARS - 1);
    let about = json!({
        "id": scaffold::pack_id(&shortened(title, 60)),
        "name": name,
        "version": "0.1.0",
        "authors": author.map(|author| [shortened(author, limits::NAME_CHARS - 1)]),
        "chapters": (!chapters.is_empty()).then_some(chapters),
    });
    edit::set("", &["pack".into()], &about).expect("an empty file takes any keys")
}

/// Its simple fields, and the text with the front matter as a comment, which any chapter can hold.
fn without_front_matter(text: &str) -> (HashMap<String, String>, String) {
    let (matter, rest) = text.split_at(front_matter::len(text));
    let lines: Vec<&str> = matter.trim().lines().collect();
    let [_opener, settings @ .., _closer] = &lines[..] else {
        return (HashMap::new(), text.into());
    };
    let settings = settings.join("\n");
    let fields = pattern!(r#"(?m)^(\w+):[ \t]*["'\[]*([^\s"'\[|>].*?)["'\]]*[ \t]*$"#);
    let field = |field: regex::Captures<'_>| (field[1].to_lowercase(), field[2].to_owned());
    let text = format!("{}\n\n{rest}", comment(&settings));
    (fields.captures_iter(&settings).map(field).collect(), text)
}

/// A table whose rows do not fit its die would stop the build. In a chapter it only gets a warning.
fn leave_unsound_tables(extracts: &mut Vec<Extract>, notes: &mut Notes) {
    let mut files: Vec<(String, Vec<u8>)> =
        vec![(MANIFEST.into(), manifest("Draft", None, &[]).into())];
    files.extend(
        extracts
            .iter()
            .map(|extract| (extract.path.clone(), extract.toml().into())),
    );
    let analysis = checked(&files);

    let mut unsound: HashMap<&Path, &str> = HashMap::new();
    for fault in analysis.diagnostics.iter().filter(|fault| fault.is_error()) {
        // A fault of its prose would be one in the chapter too.
        if !fault.rule.code.ends_with("reference")
            && !fault.rule.code.starts_with("level-")
            && !fault.message.contains("art/")
        {
            unsound
                .entry(&analysis.sources.get(fault.span.file).path)
                .or_insert(&fault.message);
        }
    }
    extracts.retain(|extract| {
        let first = &extract.entries[0];
        let fault = unsound.get(Path::new(ROOT).join(&extract.path).as_path());
        let Some(fault) = fault.filter(|_| first.kind != Kind::Adversary) else {
            return true;
        };
        notes.doubt(
            0,
            format!("{fault}, so it stays in its chapter as it was typed"),
            &first.name,
        );
        false
    });
}

/// What `check` finds in these files.
pub fn checked(files: &[(String, Vec<u8>)]) -> Analysis {
    let root = PathBuf::from(ROOT);
    let files = files
        .iter()
        .map(|(path, bytes)| (root.join(path), bytes.clone()));
    compile(&Input::Pack(root.clone()), &Memory(files.collect())).expect("memory can be read")
}

/// Words that no book prints.
pub fn comment(text: &str) -> String {
    format!("<!-- {} -->", text.replace("-->", "-- >"))
}

/// Short, and not one of the names that Windows keeps for itself.
fn file_stem(title: &str, otherwise: &str) -> String {
    let words: String = slug(title).chars().take(50).collect();
    let words = if words.is_empty() { otherwise } else { &words };
    let path = scaffold::entry_path(Kind::Table, words);
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}
