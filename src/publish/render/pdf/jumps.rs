//! Points links within the book at their targets, once the pages are set.
//!
//! A link that typst resolves itself has its entry laid out three times, which doubles a large
//! book's time and memory. So the templates write the address `eemc:ANCHOR`, and it is replaced
//! here.

use typst::foundations::Label;
use typst::introspection::{Introspector, Tag};
use typst::layout::{Frame, FrameItem};
use typst::model::{Destination, Document, LinkMarker};
use typst::utils::PicoStr;
use typst_layout::{Page, PagedDocument};

const SCHEME: &str = "eemc:";

pub fn resolved(document: PagedDocument) -> PagedDocument {
    let resolve_page = |page: &Page| {
        let mut page = page.clone();
        resolve(&mut page.frame, document.introspector().as_ref());
        page
    };
    PagedDocument::new(
        document.pages().iter().map(resolve_page).collect(),
        document.info().clone(),
    )
}

fn resolve(frame: &mut Frame, targets: &dyn Introspector) {
    let find = |anchor: &str| {
        targets
            .query_label(Label::new(PicoStr::intern(anchor))?)
            .ok()?
            .location()
    };
    frame.retain(|item| {
        match item {
            FrameItem::Group(group) => resolve(&mut group.frame, targets),
            FrameItem::Link(Destination::Url(url), size) => {
                match url.strip_prefix(SCHEME).map(find) {
                    Some(Some(location)) => {
                        *item = FrameItem::Link(Destination::Location(location), *size)
                    }
                    // A theme may leave out what is linked to.
                    Some(None) => return false,
                    None => {}
                }
            }
            // A screen reader is to say the link's words, not its address.
            FrameItem::Tag(Tag::Start(content, _)) if content.is::<LinkMarker>() => {
                let marker = content.to_packed_mut::<LinkMarker>();
                if let Some(marker) = marker.filter(|marker| {
                    marker
                        .alt
                        .as_ref()
                        .is_some_and(|alt| alt.starts_with(SCHEME))
                }) {
                    marker.alt = Some(marker.body.plain_text());
                }
            }
            _ => {}
        }
        true
    });
}
