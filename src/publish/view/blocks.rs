//! An entry as it is printed.

use crate::game::model::table::Rolls;
use crate::game::prose::rich::{Align, Group, Node, Placement, Rich};
use crate::game::value::id::{Id, Kind};
use crate::game::value::keyword::AdversaryClass;
use crate::game::value::range::Levels;

#[derive(Clone, Debug)]
pub struct EntryView {
    pub id: Id,
    pub kind: Kind,
    pub name: String,
    /// Absent where the entry is printed a second time.
    pub anchor: Option<String>,
    /// The line under the name.
    pub subtitle: String,
    /// Says which parts come from the SRD or another pack.
    pub note: Option<String>,
    pub image: Option<String>,
    /// The subtitle says so too.
    pub gm_only: bool,
    /// As the chapter that embeds it asks.
    pub placement: Placement,
    pub levels: Option<Levels>,
    pub classes: Vec<AdversaryClass>,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub role: BlockRole,
    pub body: BlockBody,
    /// Set on the heading that starts an area or a hex.
    pub part: Option<PartView>,
}

#[derive(Clone, Debug)]
pub struct PartView {
    /// Absent where the entry is printed a second time.
    pub anchor: Option<String>,
    pub key: String,
    pub name: String,
    pub gm_only: bool,
}

/// What a block is about, for a format that treats some in a way of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlockRole {
    Description,
    Stats,
    Courage,
    /// An ability, its table, or the heading above them.
    Abilities,
    /// Advice for the GM.
    Guidance,
    /// The rows of an entry that is a table.
    Rolls,
    Details,
    /// What only the GM should read.
    Secret,
    /// The heading of an area or a hex.
    Part,
    /// A picture that eemc draws: a hex map, or a location's picture with its keys.
    Map,
    /// Text to read aloud.
    Read,
    Exits,
    /// The NPCs and shops that are found at a place.
    Residents,
    /// What an NPC can tell.
    Knows,
    /// What a shop sells.
    Stock,
    /// A character's Class, Folk and Homeland.
    Origin,
    /// An Attribute and its Skills.
    Skills,
    Equipment,
    /// A character's Proficiencies, Ideal, Flaw and Personal Quest.
    Story,
}

/// How a block is laid out.
#[derive(Clone, Debug)]
pub enum BlockBody {
    Prose(Rich),
    Heading(String),
    /// Short values side by side, each under its label.
    Stats(Vec<Stat>),
    Field(LabelledText),
    List(Vec<Rich>),
    Table(TableView),
}

#[derive(Clone, Debug)]
pub struct Stat {
    pub role: StatRole,
    pub label: String,
    pub value: String,
}

/// Which of an adversary's numbers a stat is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatRole {
    Level,
    Classes,
    Courage,
    Parley,
    Wrangle,
    Attack,
    Defense,
    Block,
    Dread,
    Actions,
    Other,
}

#[derive(Clone, Debug)]
pub struct LabelledText {
    pub label: String,
    pub text: Rich,
}

#[derive(Clone, Debug)]
pub struct TableView {
    /// A grid is all numbers, and is set more tightly.
    pub is_grid: bool,
    /// Only a column of text is aligned left.
    pub columns: Vec<(String, Align)>,
    pub rows: Vec<RowView>,
    /// What the rows are, one for one, if the table can be rolled.
    pub rolls: Option<Rolls>,
}

#[derive(Clone, Debug)]
pub struct RowView {
    pub anchor: Option<String>,
    pub cells: Vec<Rich>,
}

impl EntryView {
    /// Every piece of formatted text in it.
    pub fn texts(&self) -> impl Iterator<Item = &Rich> {
        self.blocks.iter().flat_map(|block| {
            let (texts, rows): (&[Rich], &[RowView]) = match &block.body {
                BlockBody::Prose(text) => (std::slice::from_ref(text), &[]),
                BlockBody::Field(field) => (std::slice::from_ref(&field.text), &[]),
                BlockBody::List(items) => (items, &[]),
                BlockBody::Table(table) => (&[], &table.rows),
                BlockBody::Heading(_) | BlockBody::Stats(_) => (&[], &[]),
            };
            texts.iter().chain(rows.iter().flat_map(|row| &row.cells))
        })
    }

    /// The anchors of its areas or hexes.
    pub fn part_anchors(&self) -> impl Iterator<Item = &str> {
        let parts = self.blocks.iter().filter_map(|block| block.part.as_ref());
        parts.filter_map(|part| part.anchor.as_deref())
    }

    pub fn rows(&self) -> impl Iterator<Item = &RowView> {
        self.blocks.iter().flat_map(|block| match &block.body {
            BlockBody::Table(table) => &table.rows[..],
            _ => &[],
        })
    }
}

impl Block {
    /// The block as formatted text alone. `level` is for a heading.
    pub fn nodes(&self, level: u8) -> Vec<Node> {
        match &self.body {
            BlockBody::Prose(text) => text.blocks().into(),
            BlockBody::Heading(title) => vec![Node::heading(level, title)],
            BlockBody::Stats(stats) => {
                let labels = stats.iter().map(|stat| Rich::plain(&stat.label)).collect();
                let values = stats.iter().map(|stat| Rich::plain(&stat.value)).collect();
                vec![Node::table(
                    vec![Align::Center; stats.len()],
                    [labels, values],
                )]
            }
            BlockBody::Field(field) => field.run_in().blocks().into(),
            BlockBody::List(items) => vec![Node::list(items.iter().cloned())],
            BlockBody::Table(table) => vec![table.node(table.rows.len())],
        }
    }
}

impl BlockBody {
    /// Each text that an author may have written.
    pub fn prose_mut(&mut self) -> impl Iterator<Item = &mut Rich> {
        let (texts, rows): (&mut [Rich], &mut [RowView]) = match self {
            BlockBody::Prose(text) => (std::slice::from_mut(text), &mut []),
            BlockBody::Field(field) => (std::slice::from_mut(&mut field.text), &mut []),
            BlockBody::List(items) => (items, &mut []),
            BlockBody::Table(table) if !table.is_grid => (&mut [], &mut table.rows),
            BlockBody::Table(_) | BlockBody::Heading(_) | BlockBody::Stats(_) => (&mut [], &mut []),
        };
        let cells = rows.iter_mut().flat_map(|row| &mut row.cells);
        texts.iter_mut().chain(cells)
    }
}

impl BlockRole {
    /// As templates know it.
    pub fn key(self) -> &'static str {
        match self {
            BlockRole::Description => "description",
            BlockRole::Stats => "stats",
            BlockRole::Courage => "courage",
            BlockRole::Abilities => "abilities",
            BlockRole::Guidance => "guidance",
            BlockRole::Rolls => "rolls",
            BlockRole::Details => "details",
            BlockRole::Secret => "secret",
            BlockRole::Part => "part",
            BlockRole::Map => "map",
            BlockRole::Read => "read",
            BlockRole::Exits => "exits",
            BlockRole::Residents => "residents",
            BlockRole::Knows => "knows",
            BlockRole::Stock => "stock",
            BlockRole::Origin => "origin",
            BlockRole::Skills => "skills",
            BlockRole::Equipment => "equipment",
            BlockRole::Story => "story",
        }
    }
}

impl LabelledText {
    /// The text with the label run into it.
    pub fn run_in(&self) -> Rich {
        self.text.after(vec![Node::strong(with_stop(&self.label))])
    }
}

impl TableView {
    /// The header and the first `most_rows` rows, as formatted text.
    pub fn node(&self, most_rows: usize) -> Node {
        let header = |(title, align): &(String, Align)| (Rich::plain(title), *align);
        let (titles, aligns) = self.columns.iter().map(header).unzip();
        let rows = self
            .rows
            .iter()
            .take(most_rows)
            .map(|row| row.cells.clone());
        Node::table(aligns, [titles].into_iter().chain(rows))
    }
}

pub fn with_stop(title: &str) -> String {
    if title.ends_with(['.', '!', '?', ':', '…']) {
        title.into()
    } else {
        format!("{title}.")
    }
}

/// A heading in an entry's prose ranks below the entry's own.
pub fn demoted(text: &Rich) -> Rich {
    if text.as_inline().is_some() {
        return text.clone();
    }
    text.edited(&mut |node| {
        if let Node::Group(Group::Heading(level), _) = node {
            *level = (*level + 3).min(6);
        }
    })
}
