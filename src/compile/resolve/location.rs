use std::collections::HashMap;

use super::resolver::Resolver;
use super::scope::Lookup;
use crate::base::diagnostic::reading::{DUPLICATE_ID, DUPLICATE_KEY, INPUT_LIMIT, INVALID_VALUE};
use crate::base::limits;
use crate::base::words::{counted, quoted};
use crate::compile::parse::kinds::SourcePart;
use crate::compile::parse::kinds::location as source;
use crate::game::model::Head;
use crate::game::model::location::{Area, Exit, Location};
use crate::game::value::id::{Id, name_key};

pub fn build<'a>(
    head: Head,
    source: &'a source::Location,
    resolver: &mut Resolver<'a>,
) -> Location {
    if let Some(surplus) = source.area.items().get(limits::AREAS) {
        let message = format!("{} has more than {} areas", head.name, limits::AREAS);
        let help = "Split it into several locations. An exit can lead from one to another.";
        resolver.report(INPUT_LIMIT.at(surplus.span, message, help));
    }

    let parts = source.area.values().zip(source.parts());
    let parts: Vec<_> = parts.take(limits::AREAS).collect();
    report_repeats(&parts, resolver);
    let areas = parts
        .into_iter()
        .map(|(source, part)| area(&head.id, source, part, resolver))
        .collect();
    Location { head, areas }
}

fn report_repeats(areas: &[(&source::Area, SourcePart)], resolver: &mut Resolver<'_>) {
    let (mut keys, mut slugs) = (HashMap::new(), HashMap::new());
    for (area, part) in areas {
        let span = area.key.span().unwrap_or(part.span);
        let (first, name) = *keys
            .entry(name_key(&part.key))
            .or_insert((span, &part.name));
        if first != span {
            let message = format!("{name} already has the key {}", quoted(&part.key));
            let help = "Give this area another `key`, or leave it out for the next number.";
            let fault = DUPLICATE_KEY.at(span, message, help);
            resolver.report(fault.label("the second").related(first, "the first"));
        }

        let span = area.id.span().unwrap_or(part.span);
        let first = *slugs.entry(&part.slug).or_insert(span);
        if first != span {
            let message = format!("an area here already has the id {}", quoted(&part.slug));
            let fault = DUPLICATE_ID.at(span, message, "Change one of the two.");
            resolver.report(fault.label("the second").related(first, "the first"));
        }
    }
}

fn area<'a>(
    location: &Id,
    source: &'a source::Area,
    part: SourcePart,
    resolver: &mut Resolver<'a>,
) -> Area {
    let first_tag = resolver.notes.level_tags.len();
    let read = resolver.optional_prose(&source.read);
    let text = resolver.optional_prose(&source.text);
    let secret = resolver.optional_prose(&source.secret);
    let tags = resolver.notes.level_tags[first_tag..].iter();
    let adversaries = tags.map(|tag| tag.value.mention.clone()).collect();

    let id = location.with_part(&part.slug);
    let exits = source.exits.values();
    Area {
        exits: exits.filter_map(|way| exit(&id, way, resolver)).collect(),
        id,
        key: part.key,
        name: part.name,
        read,
        text,
        secret,
        gm_only: source.gm_only.copied().unwrap_or(false),
        entrance: source.entrance.copied().unwrap_or(false),
        at: place_on_picture(source, resolver),
        adversaries,
        image: resolver.picture(&source.image),
    }
}

fn place_on_picture(area: &source::Area, resolver: &mut Resolver<'_>) -> Option<[f64; 2]> {
    let (span, count) = area.at.span().zip(area.at.count())?;
    if let [across, down] = area.at.items() {
        return Some([across.value.0, down.value.0]);
    }
    let help = "It takes two: percent across and percent down the picture, such as [20, 65].";
    let message = format!("`at` has {}", counted(count, "number"));
    resolver.report(INVALID_VALUE.at(span, message, help));
    None
}

fn exit<'a>(from: &Id, source: &'a source::Exit, resolver: &mut Resolver<'a>) -> Option<Exit> {
    let text = resolver.optional_prose(&source.text);
    let secret = resolver.optional_prose(&source.secret);
    let (to, span) = source.to.at()?;
    let span = resolver.within_quotes(span);

    // An area of this location comes before another location of the same name.
    let (scope, location) = (resolver.context.scope, from.entry());
    let target = match scope.parts().find(&location, &to.name) {
        Lookup::Missing
            if to.name.contains('#')
                || !matches!(scope.find(&to.name, to.kinds), Lookup::Missing) =>
        {
            resolver.reference(&to.name, span, to.kinds)
        }
        lookup => resolver.own_part(lookup, "", &to.name, span),
    }?;
    if target.id == *from || target.id == location {
        let help = "An exit names the area at its other end.";
        resolver.report(INVALID_VALUE.at(span, "this exit leads to where it starts", help));
        return None;
    }

    Some(Exit {
        to: target.id.clone(),
        text,
        one_way: source.one_way.copied().unwrap_or(false),
        secret,
        gm_only: source.gm_only.copied().unwrap_or(false),
    })
}
