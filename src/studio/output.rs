//! Publishing: what `eemc build` would write.

use super::messages::{Place, Published};
use super::report;
use super::workspace::{Refusable, Workspace, encoded};
use crate::base::words::capitalized;
use crate::compile::pipeline::Analysis;
use crate::game::model::book::Edition;
use crate::game::value::keyword::Keyword;
use crate::publish::build::{self, Built, Target, build};
use crate::publish::render::Output;

pub fn publish(workspace: &Workspace, key: &str, edition: Option<&str>) -> Refusable<Published> {
    let edition = edition.map_or(Some(Edition::Full), Edition::parse);
    let edition = edition.ok_or("There is no such edition.")?;
    let target = Target::ALL.into_iter().find(|target| target.key() == key);
    let target = target.ok_or("There is no such target.")?;

    published(workspace, edition, |analysis| {
        build(analysis, &[target], &|_| {})
    })
}

/// The entry at a place, as a PNG.
pub fn picture(workspace: &Workspace, place: &Place) -> Refusable<Published> {
    let entry = workspace.entry(place);
    let entry = entry.ok_or("Only an entry can be made into a picture.")?;
    published(workspace, Edition::Full, |analysis| {
        build::picture(entry, analysis)
    })
}

fn published(
    workspace: &Workspace,
    edition: Edition,
    make: impl Fn(&Analysis) -> Built,
) -> Refusable<Published> {
    let mut analysis = workspace.compile()?;
    build::choose_edition(&mut analysis, edition);
    let mut built = Built::default();
    if !analysis.has_errors() {
        built = make(&analysis);
        analysis.add(std::mem::take(&mut built.faults));
    }

    let file = |output: Output| encoded(output.path, &output.bytes);
    let mut published = Published {
        files: Vec::new(),
        losses: Vec::new(),
        report: Vec::new(),
        drafts: built.drafts.into_iter().map(file).collect(),
        faults: report::faults(workspace, &analysis),
    };
    if analysis.has_errors() {
        return Ok(published);
    }
    published.report = built.report;
    published.files.extend(built.outputs.into_iter().map(file));
    for export in built.exports {
        published
            .losses
            .extend(export.losses.lines().map(|line| capitalized(&line)));
        let folder = export.folder(&analysis.book);
        for file in export.files {
            let path = format!("{folder}/{}", file.path);
            published.files.push(encoded(path, &file.bytes));
        }
    }
    Ok(published)
}
