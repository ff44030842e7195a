mod chapter;

use std::path::PathBuf;

use super::{Outcome, Status, console, pack, refusal};
use crate::app::disk::{self, Disk};
use crate::author::scaffold;
use crate::base::diagnostic::spelling::{did_you_mean, nearest};
use crate::base::words::{or_list, quoted, with_article};
use crate::compile::pipeline::compile;
use crate::compile::schema::SchemaKind;
use crate::game::value::id::{Id, Kind, slug};

/// Add a commented entry or a chapter to the pack, in a file of its own
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc new adversary \"Bog Eel\"
  eemc new encounter_table \"Night on the Fen\"
  eemc new chapter \"The Mill\"")]
pub struct New {
    #[arg(value_parser = kind, help = format!("What to add: {}", kinds()))]
    kind: Addition,
    /// Its name, in quotes
    #[arg(value_parser = name)]
    name: String,
    /// The pack [default: the one that you are in]
    #[arg(long, value_name = "PATH")]
    pack: Option<PathBuf>,
}

#[derive(Clone, Copy)]
enum Addition {
    Entry(Kind),
    Chapter,
}

const CHAPTER: &str = "chapter";

fn keys() -> impl Iterator<Item = &'static str> {
    Kind::all().map(Kind::key).chain([CHAPTER])
}

fn kinds() -> String {
    or_list(keys())
}

fn kind(typed: &str) -> Result<Addition, String> {
    if typed.eq_ignore_ascii_case(CHAPTER) {
        return Ok(Addition::Chapter);
    }
    let advice = || did_you_mean(nearest(typed, keys()), &format!("A kind is {}.", kinds()));
    Kind::parse(typed).map(Addition::Entry).ok_or_else(advice)
}

fn name(typed: &str) -> Result<String, &'static str> {
    scaffold::entry_name(typed)
        .ok_or("a name is one line of text, with at least one letter or digit")
}

impl New {
    pub fn run(self) -> Outcome {
        let input = pack::input(self.pack.as_deref())?;
        let Addition::Entry(kind) = self.kind else {
            return chapter::add(input, &self.name);
        };
        let (own, folder) = (compile(&input, &Disk)?.book.own, input.folder());
        let id = Id::new(own.id(), kind, &slug(&self.name));
        if let Some(taken) = own.get(id.as_str()) {
            return Err(refusal(format!(
                "the pack already has {} called {}",
                with_article(kind.noun()),
                quoted(taken.name())
            )));
        }

        let mut text = String::new();
        if folder.join(SchemaKind::Source.path()).is_file() {
            text += &scaffold::schema_line(SchemaKind::Source, "../");
        }
        let homeland = own.entries().homelands.first();
        let homeland = homeland.map(|homeland| homeland.head.id.slug());
        text += &scaffold::entry(kind, &self.name, homeland);

        let path = folder.join(scaffold::entry_path(kind, &self.name));
        disk::create_in(folder, &path, text.as_bytes())?;
        console::say(&format!("Wrote {}", console::shown(&path)));
        Ok(Status::Success)
    }
}
