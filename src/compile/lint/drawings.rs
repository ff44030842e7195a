//! A few lines can ask for a large drawing, so all of a pack's together have limits.

use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::INPUT_LIMIT;
use crate::base::limits;
use crate::compile::resolve::scope::Scope;
use crate::game::model::Entry;
use crate::game::model::book::Book;

/// The fault of the first entry that passes one.
pub fn check_size(book: &Book, scope: &Scope) -> Option<Diagnostic> {
    let (mut hexes, mut bytes) = (0, 0);
    for entry in book.own.entries().iter() {
        match entry {
            Entry::HexMap(map) => {
                hexes += usize::from(map.columns) * usize::from(map.rows);
                hexes += map.paths.iter().map(|path| path.length()).sum::<usize>();
            }
            Entry::Location(location) if location.areas.iter().any(|it| it.at.is_some()) => {
                let image = location.head.image.as_ref();
                let image = image.and_then(|path| book.assets.images.get(path));
                bytes += image.map_or(0, |image| image.bytes.len());
            }
            _ => continue,
        }

        let excess = if hexes > limits::ALL_MAP_HEXES {
            format!(
                "maps and their paths cover more than {} hexes",
                limits::ALL_MAP_HEXES
            )
        } else if bytes > limits::ALL_ASSETS_BYTES {
            format!(
                "keyed pictures come to more than {} MB",
                limits::ALL_ASSETS_BYTES >> 20
            )
        } else {
            continue;
        };
        let message = format!("with this one, the pack's {excess}");
        let help = "Make them smaller, or split the pack.";
        return Some(INPUT_LIMIT.at(scope.get(entry.id())?.span?, message, help));
    }
    None
}
