//! Bounds the text that a book repeats. A few lines can ask for a long entry thousands of times.

use std::collections::{HashMap, HashSet};
use std::io;

use serde::Serialize;

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::base::words::{counted, quoted};
use crate::game::model::Entry;
use crate::game::model::adversary::Adversary;
use crate::game::model::book::Book;
use crate::game::model::table::{Row, Table};
use crate::game::value::id::Id;

#[derive(Default)]
pub struct Repeats {
    /// By the id of an entry, with the name of a trait if it is about one.
    sources: HashMap<(Way, String), Source>,
    total: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Way {
    Inherited,
    Trait,
    InProcedure,
    DrawnOn,
    Embedded,
}

/// Something that is repeated.
struct Source {
    name: String,
    weight: usize,
    times: usize,
    first_repeat: Span,
}

impl Repeats {
    pub fn is_past_limit(&self) -> bool {
        self.total > limits::REPEATED_BYTES
    }

    pub fn add_parent(&mut self, parent: &Adversary, span: Span) {
        let (id, name) = (parent.head.id.to_string(), &parent.head.name);
        self.add(Way::Inherited, id, name, span, || weight(parent));
    }

    pub fn add_trait(&mut self, (table, row): (&Table, &Row), span: Span) {
        let name = format!("[{}]", row.r#trait.as_deref().unwrap_or_default());
        let key = format!("{}{name}", table.head.id);
        self.add(Way::Trait, key, &name, span, || weight(row));
    }

    /// Counts what the entry prints of other entries.
    pub fn add_quoted(&mut self, entry: Entry<'_>, book: &Book, span: Span) {
        match entry {
            Entry::Item(item) => {
                let traits = item.traits.iter().filter_map(|name| book.find_trait(name));
                for definition in traits.filter(|(table, _)| book.is_own(&table.head.id)) {
                    self.add_trait(definition, span);
                }
            }
            Entry::Travel(procedure) => {
                for table in book.tables_of(procedure) {
                    let (id, name) = (table.head.id.to_string(), &table.head.name);
                    self.add(Way::InProcedure, id, name, span, || weight(table));
                }
            }
            Entry::Character(character) => {
                self.add_drawn_on(book.named(&character.class), span);
                self.add_drawn_on(book.named(&character.folk), span);
            }
            Entry::Npc(npc) => {
                let adversary = npc.stats.as_ref().and_then(|stats| stats.id.as_ref());
                self.add_drawn_on(adversary.and_then(|id| book.get(id.as_str())), span);
            }
            _ => {}
        }
    }

    fn add_drawn_on(&mut self, entry: Option<Entry<'_>>, span: Span) {
        if let Some(entry) = entry {
            let id = entry.id().to_string();
            self.add(Way::DrawnOn, id, entry.name(), span, || weight(&entry));
        }
    }

    /// An entry's first embed only moves it.
    pub fn add_embeds<'a>(&mut self, embeds: impl Iterator<Item = &'a At<Id>>, book: &Book) {
        let mut printed = HashSet::new();
        for At { value: id, span } in embeds {
            if let Some(entry) = book.get(id.as_str())
                && !printed.insert(id)
            {
                self.add(Way::Embedded, id.to_string(), entry.name(), *span, || {
                    weight(&entry)
                });
                if !self.is_past_limit() {
                    self.add_quoted(entry, book, *span);
                }
            }
        }
    }

    fn add(&mut self, way: Way, key: String, name: &str, span: Span, weight: impl Fn() -> usize) {
        let source = self.sources.entry((way, key)).or_insert_with(|| Source {
            name: name.into(),
            weight: weight(),
            times: 0,
            first_repeat: span,
        });
        source.times += 1;
        self.total = self.total.saturating_add(source.weight);
    }

    /// Names the largest cause, if more than `limit` is repeated. `output` is what cannot hold it.
    pub fn fault(&self, limit: usize, output: &str) -> Option<Diagnostic> {
        if self.total <= limit {
            return None;
        }
        let share = |source: &Source| {
            (
                source.weight.saturating_mul(source.times),
                source.first_repeat,
            )
        };
        let ((way, _), source) = self
            .sources
            .iter()
            .max_by_key(|(key, source)| (share(source), &key.1))?;

        let (name, times) = (quoted(&source.name), counted(source.times, "time"));
        let (cause, advice) = match way {
            Way::Inherited => (
                format!("the text of {name} is inherited {times}"),
                "Shorten its description and abilities, or move them to a chapter and link to it.",
            ),
            Way::Trait => (
                format!("the effect of {name} is repeated {times}"),
                "Shorten the effect, or give the trait to fewer items and tables.",
            ),
            Way::InProcedure => (
                format!("{name} is printed {times} in travel procedures"),
                "Shorten the table, or use it in fewer procedures.",
            ),
            Way::DrawnOn => (
                format!("{name} is drawn on {times} by characters or NPCs"),
                "Shorten it, or move some of them to another pack.",
            ),
            Way::Embedded => (
                format!("{name} is embedded {}", counted(source.times + 1, "time")),
                "Embed it once, and elsewhere link to it: leave out the `!`.",
            ),
        };
        let message = format!("{cause}, which makes {output} too large");
        let help = format!("{advice} At most {} MB can be repeated.", limit >> 20);
        Some(INPUT_LIMIT.at(source.first_repeat, message, help))
    }
}

/// About how many bytes one more copy takes: its size in the data pack, and more for each sign that
/// starts a piece of formatting.
fn weight(value: &impl Serialize) -> usize {
    const PER_PIECE: usize = 64;

    struct Counter(usize);

    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let signs = bytes.iter().filter(|byte| b"*`[(|\\&<".contains(byte));
            self.0 += bytes.len() + PER_PIECE * signs.count();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    serde_json::to_writer(&mut counter, value).expect("the model is plain data");
    counter.0
}
