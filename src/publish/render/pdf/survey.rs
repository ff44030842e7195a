//! Where the blocks and links of a book have landed.

use std::collections::{BTreeMap, HashMap};

use typst::layout::{FrameItem, Point, Size};
use typst::model::Destination;
use typst_layout::PagedDocument;

use super::finish::jump;
use super::frames::{labelled, owner, walk};

/// A block's place, in points.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    /// The first is 1.
    pub page: usize,
    pub left: f64,
    pub width: f64,
    pub top: f64,
    pub bottom: f64,
}

#[derive(Default)]
pub struct Survey {
    /// The page of each link, by its number.
    pub links: HashMap<usize, usize>,
    /// By page, each with its owner.
    pub blocks: BTreeMap<usize, Vec<(usize, Area)>>,
    /// What is left of the column where a run of pages ends, by the run's name.
    /// That starts with the number of its columns, as in `2:chapter--1-8`.
    pub ends: BTreeMap<String, Area>,
    pub spacers: BTreeMap<String, Area>,
    /// By page, the names of what floats across its columns.
    pub floats: BTreeMap<usize, Vec<String>>,
}

impl Survey {
    pub fn new(document: &PagedDocument) -> Survey {
        let mut survey = Survey::default();
        for (page, number) in document.pages().iter().zip(1..) {
            walk(&page.frame, Point::zero(), &mut |at, item| {
                survey.note(number, at, item);
            });
        }
        survey
    }

    fn note(&mut self, page: usize, at: Point, item: &FrameItem) {
        match item {
            FrameItem::Link(Destination::Url(url), _) => {
                if let Some((_, Some(number))) = jump(url) {
                    self.links.insert(number, page);
                }
            }
            FrameItem::Group(group) => {
                let area = Area::new(page, at, group.frame.size());
                if let Some(owner) = owner(group) {
                    self.blocks.entry(page).or_default().push((owner, area));
                } else if let Some(run) = labelled(group, "end:") {
                    self.ends.insert(run, area);
                } else if let Some(run) = labelled(group, "spacer:") {
                    self.spacers.insert(run, area);
                } else if let Some(name) = labelled(group, "float:") {
                    self.floats.entry(page).or_default().push(name);
                }
            }
            _ => {}
        }
    }
}

impl Area {
    fn new(page: usize, at: Point, size: Size) -> Area {
        Area {
            page,
            left: at.x.to_pt(),
            width: size.x.to_pt(),
            top: at.y.to_pt(),
            bottom: (at.y + size.y).to_pt(),
        }
    }

    pub fn height(&self) -> f64 {
        self.bottom - self.top
    }
}
