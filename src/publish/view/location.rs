use std::collections::HashSet;

use super::blocks::BlockRole;
use super::writer::EntryWriter;
use crate::game::model::location::{Area, Exit, Location};
use crate::game::prose::rich::{Group, Node, Rich, on_one_line};
use crate::game::value::id::Id;

pub fn write(writer: &mut EntryWriter<'_>, location: &Location) {
    let id = &location.head.id;
    writer.residents(id);
    write_exits(writer, id, &[]);
    writer.own_secret();
    for area in &location.areas {
        write_area(writer, area);
    }
}

pub fn write_area(writer: &mut EntryWriter<'_>, area: &Area) {
    writer.part(&area.id);
    if let Some(path) = &area.image {
        writer.prose(&Rich::paragraph(vec![Node::Image {
            path: path.clone(),
            alt: area.name.clone(),
        }]));
    }
    if let Some(read) = &area.read {
        writer.role = BlockRole::Read;
        writer.prose(&as_quote(read));
    }
    if let Some(text) = &area.text {
        writer.role = BlockRole::Details;
        writer.prose(text);
    }
    writer.residents(&area.id);
    write_exits(writer, &area.id, &area.exits);
    if let Some(secret) = &area.secret {
        writer.secret(secret);
    }
}

fn as_quote(text: &Rich) -> Rich {
    match text.blocks() {
        [Node::Group(Group::Quote | Group::Callout(_), _)] => text.clone(),
        blocks => Rich::new(vec![Node::Group(Group::Quote, blocks.into())]),
    }
}

/// The place's own exits, and the way back through each that leads to it from elsewhere.
fn write_exits(writer: &mut EntryWriter<'_>, place: &Id, own: &[Exit]) {
    let listed: HashSet<&Id> = own.iter().map(|exit| &exit.to).collect();
    let mut ways = Vec::new();
    for (from, exit) in writer.book.arrivals(place) {
        if !exit.one_way && !listed.contains(&from.id) {
            ways.push((&from.id, exit));
        }
    }
    ways.extend(own.iter().map(|exit| (&exit.to, exit)));
    if ways.is_empty() {
        return;
    }

    let lines: Vec<Vec<Node>> = ways
        .iter()
        .map(|(to, exit)| exit_line(writer, to, exit))
        .collect();
    writer.role = BlockRole::Exits;
    let text = Rich::paragraph(lines.join(&Node::text("; ")));
    writer.field(writer.labels.exits(), &text);

    for exit in own {
        if let Some(secret) = &exit.secret {
            let lead = writer.labels.exit_to(&writer.place_link(&exit.to));
            writer.secret(&secret.after(lead));
        }
    }
}

fn exit_line(writer: &EntryWriter<'_>, to: &Id, exit: &Exit) -> Vec<Node> {
    let labels = writer.labels;
    let mut line = writer.place_link(to);
    if let Some(text) = &exit.text {
        line = labels.described_exit(&line, &on_one_line(text.blocks()));
    }
    for (applies, mark) in [
        (exit.one_way, labels.one_way()),
        (exit.gm_only, labels.gm_only()),
    ] {
        if applies {
            line.extend([Node::text(" "), Node::emphasis(format!("({mark})"))]);
        }
    }
    line
}
