use super::pack::{self, PackOptions, ResultFormat};
use super::{Outcome, Status, console};
use crate::compile::resolve::scope::{ANY_KIND, Lookup};
use crate::game::model::Entry;
use crate::game::value::id::Kind;
use crate::game::value::level_tag::{Flaw, LevelTag};
use crate::publish::render::terminal;
use crate::publish::view::{BlockRole, EntryView};

/// Print one entry
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  eemc show Troll
  eemc show Bandit --as L3-C      As a Level 3 Champion
  eemc show \"The Mill#Loft\"       One area of a location
  eemc show \"Travel Check\" --format json")]
pub struct Show {
    /// The entry's name or id
    name: String,
    /// Show an adversary at one Level and Class, such as L3-B
    #[arg(long = "as", value_name = "TAG", value_parser = level_tag)]
    tag: Option<LevelTag>,
    #[command(flatten)]
    options: PackOptions,
}

fn level_tag(typed: &str) -> Result<LevelTag, &'static str> {
    match LevelTag::parse(typed.trim_matches(['(', ')'])) {
        Some(Ok(tag) | Err(Flaw::Punctuation(tag))) => Ok(tag),
        _ => Err("give a Level and a Class (G, B or C), such as L3-B"),
    }
}

impl Show {
    pub fn run(self) -> Outcome {
        let Some(analysis) = self.options.load()? else {
            return Ok(Status::Faults);
        };
        let (kinds, noun) = if self.tag.is_some() {
            (&[Kind::Adversary][..], "adversary")
        } else {
            (ANY_KIND, "entry")
        };
        let mut entry = pack::find(&analysis, &self.name, kinds, noun)?;
        let specimen;
        if let Some((LevelTag { level, class, .. }, adversary)) = self.tag.zip(entry.as_adversary())
        {
            pack::check_can_be(adversary, level, class)?;
            specimen = adversary.at(level, class);
            entry = Entry::Adversary(&specimen);
        }
        match self.options.format {
            ResultFormat::Json => console::print_json(&entry),
            ResultFormat::Text => {
                let mut view = EntryView::new(entry, &analysis.book);
                if let Lookup::Found(named) = analysis.scope.find(&self.name, kinds) {
                    view = view.narrowed_to(&named.id, &analysis.book);
                }

                // A terminal shows a map's letters, in place of its drawing.
                let style = console::output_style();
                let is_drawn = view.blocks.iter().any(|it| it.role == BlockRole::Map);
                view.blocks.retain(|block| block.role != BlockRole::Map);
                let mut text = terminal::entry(&view, style);
                if let (Entry::HexMap(map), true) = (entry, is_drawn) {
                    text += &terminal::grid(map, style);
                }
                console::print(&text)
            }
        }
    }
}
