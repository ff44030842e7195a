//! A zip archive of XML parts, unpacked within limits.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::{Cursor, Read};

use roxmltree::{Document, Node};
use zip::ZipArchive;

use crate::base::limits;
use crate::base::words::{printable, shortened};

/// Word nests a dozen elements for each text box, and three for each table.
const DEEPEST: usize = 150;

pub struct Archive<'a> {
    pub packed: &'a [u8],
    /// By their names in lower case.
    parts: BTreeMap<String, Vec<u8>>,
}

impl<'a> Archive<'a> {
    pub fn open(packed: &'a [u8]) -> Result<Archive<'a>, String> {
        let mut zip = ZipArchive::new(Cursor::new(packed)).map_err(damaged)?;
        let (mut room, mut room_for_text) = (limits::UNPACKED_BYTES, limits::UNPACKED_XML_BYTES);
        let mut parts = BTreeMap::new();
        for at in 0..zip.len() {
            let part = zip.by_index(at).map_err(damaged)?;
            let name = part
                .name()
                .map_err(damaged)?
                .replace('\\', "/")
                .to_lowercase();
            let is_xml = name.ends_with(".xml") || name.ends_with(".rels");
            let size = usize::try_from(part.size()).unwrap_or(usize::MAX);
            if is_xml {
                room_for_text = (room_for_text.checked_sub(size))
                    .ok_or_else(|| too_large(" of text", limits::UNPACKED_XML_BYTES))?;
            }
            room = (room.checked_sub(size)).ok_or_else(|| too_large("", limits::UNPACKED_BYTES))?;

            let mut bytes = Vec::new();
            part.take(size as u64 + 1)
                .read_to_end(&mut bytes)
                .map_err(damaged)?;
            if bytes.len() != size {
                return Err(damaged("a part is not of the size that it gives"));
            }
            parts.insert(name, bytes);
        }
        Ok(Archive { packed, parts })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.parts.keys().map(String::as_str)
    }

    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.parts.get(&name.to_lowercase()).map(Vec::as_slice)
    }

    /// Nothing if there is no such part.
    pub fn xml(&self, name: &str) -> Result<Option<Document<'_>>, String> {
        let Some(bytes) = self.bytes(name) else {
            return Ok(None);
        };
        if bytes.len() > limits::UNPACKED_XML_BYTES {
            return Err(too_large(" of text", limits::UNPACKED_XML_BYTES));
        }
        let document = Document::parse(str::from_utf8(bytes).map_err(damaged)?).map_err(damaged)?;

        let mut open = Vec::new();
        for node in document.descendants().filter(Node::is_element) {
            let parent = node.parent_element().map(|parent| parent.id());
            while open.pop_if(|last| Some(*last) != parent).is_some() {}
            open.push(node.id());
            if open.len() > DEEPEST {
                return Err(format!(
                    "this file's parts are nested more than {DEEPEST} deep."
                ));
            }
        }
        Ok(Some(document))
    }
}

pub fn damaged(cause: impl Display) -> String {
    let cause = printable(&shortened(&cause.to_string(), 120));
    format!("this file is damaged ({cause}). Open it, save a copy, and import that.")
}

fn too_large(of_what: &str, limit: usize) -> String {
    let limit = limit >> 20;
    format!("this file unpacks to more than {limit} MiB{of_what}. Split it, and import each part.")
}

// Programs differ in their namespaces, so names are compared without them.

pub fn name<'a>(node: Node<'a, '_>) -> &'a str {
    node.tag_name().name()
}

pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    let found = node.attributes().find(|attribute| attribute.name() == name);
    found.map(|attribute| attribute.value())
}

pub fn children<'a, 'i>(node: Node<'a, 'i>, wanted: &str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.children().filter(move |child| name(*child) == wanted)
}

pub fn child<'a, 'i>(node: Node<'a, 'i>, wanted: &str) -> Option<Node<'a, 'i>> {
    children(node, wanted).next()
}

pub fn descendants<'a, 'i>(node: Node<'a, 'i>, wanted: &str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants()
        .filter(move |below| name(*below) == wanted)
}

/// The `val` of the element that `path` leads to.
pub fn value<'a>(node: Node<'a, '_>, path: &[&str]) -> Option<&'a str> {
    let found = path.iter().try_fold(node, |node, step| child(node, step))?;
    attribute(found, "val")
}
