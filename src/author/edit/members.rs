//! Adds one member to a run or takes one out, with the commas and blanks that this needs.

use super::layout::{Layout, Member, Siblings, Splice};
use super::spelling::{INDENT, Phrase};

pub fn phrase_of(layout: &Layout, member: &Member, core: String) -> Phrase {
    Phrase {
        above: layout.comments(member.above.clone()),
        core,
        beside: layout.text[member.beside.clone()].into(),
    }
}

pub fn insert_before(layout: &Layout, run: Siblings<'_>, at: usize, new: &Phrase) -> Vec<Splice> {
    let anchor = &run.members[at];
    let comma = if run.holder.is_some() { "," } else { "" };
    let lines = || {
        (
            new.lines(&layout.indent(anchor), comma),
            layout.indent(anchor),
        )
    };

    if anchor.starts_line {
        return vec![insertion(anchor.above.start, lines().0)];
    }
    // The first of a column, right after its bracket.
    let heads_column = at == 0 && anchor.next_line.is_some();
    let text = if !new.above.is_empty() {
        let (lines, indent) = lines();
        format!("\n{lines}{indent}")
    } else if heads_column || new.has_comments() {
        let (lines, indent) = lines();
        format!("{}{indent}", lines.trim_start())
    } else {
        format!("{}, ", new.core)
    };
    vec![insertion(anchor.core.start, text)]
}

pub fn insert_after(layout: &Layout, run: Siblings<'_>, at: usize, new: &Phrase) -> Vec<Splice> {
    let anchor = &run.members[at];
    let (end, indent) = (anchor.core.end, layout.indent(anchor));
    if run.holder.is_none() {
        return vec![insertion(anchor.whole().end, new.lines(&indent, ""))];
    }
    if at + 1 < run.members.len() {
        return insert_before(layout, run, at + 1, new);
    }
    if !(anchor.starts_line || !anchor.beside.is_empty() || new.has_comments()) {
        return vec![insertion(end, format!(", {}", new.core))];
    }

    // The last member keeps to the author's habit of a comma or none.
    let lines = new.lines(&indent, if anchor.comma.is_some() { "," } else { "" });
    let past_comma = anchor.comma.map_or(end, |comma| comma + 1);
    let mut splices = Vec::new();
    if anchor.comma.is_none() {
        splices.push(insertion(end, ",".into()));
    }
    splices.push(match anchor.next_line {
        Some(next_line) if past_comma <= next_line => insertion(next_line, lines),
        _ if new.beside.is_empty() => insertion(past_comma, format!("\n{}", lines.trim_end())),
        _ => insertion(past_comma, format!("\n{lines}")),
    });
    splices
}

/// Fills brackets that hold no member. A tall one gets a line of its own.
pub fn insert_first(layout: &Layout, holder: &Member, new: &Phrase, is_tall: bool) -> Vec<Splice> {
    let inside = holder.value.start + 1..holder.value.end - 1;
    let kept = &layout.text[inside.clone()];
    let text = if is_tall || new.has_comments() || kept.contains('\n') {
        format!("{}\n{}", kept.trim_end(), new.lines(INDENT, ","))
    } else if layout.text[holder.value.clone()].starts_with('{') {
        format!(" {} ", new.core)
    } else {
        new.core.clone()
    };
    vec![(inside, text)]
}

/// Takes a member out with its comments.
pub fn remove(layout: &Layout, run: Siblings<'_>, at: usize) -> Vec<Splice> {
    let member = &run.members[at];
    let previous = at.checked_sub(1).map(|at| &run.members[at]);
    let next = run.members.get(at + 1);

    let mut gone = vec![
        member.above.clone(),
        member.core.clone(),
        member.beside.clone(),
    ];
    let comma = member
        .comma
        .or(previous.and_then(|previous| previous.comma));
    gone.extend(comma.map(|comma| comma..comma + 1));

    let is_bare = |from: usize, to: usize| !layout.text[from..to].contains('#');
    if member.has_own_lines() {
        gone.push(member.whole());
    } else if let Some(next) = next
        && (member.next_line.is_none() || previous.is_none())
        && is_bare(member.beside.end, next.core.start)
    {
        gone.push(member.core.start..next.core.start);
    } else if let Some(previous) = previous
        && is_bare(previous.core.end, member.above.start)
    {
        // This takes the comma before it, so the one after it stays.
        let beside = member.beside.clone();
        gone = vec![previous.core.end..member.core.end, beside];
    } else if let Some(holder) = run.holder
        && run.members.len() == 1
        && is_bare(holder.value.start, member.above.start)
        && is_bare(member.beside.end, holder.value.end)
    {
        gone.push(holder.value.start + 1..holder.value.end - 1);
    }
    gone.into_iter().map(deletion).collect()
}

/// Takes a member out, and leaves its comments where they are.
pub fn remove_keeping_comments(layout: &Layout, run: Siblings<'_>, at: usize) -> Vec<Splice> {
    let member = &run.members[at];
    if member.above.is_empty() && member.beside.is_empty() {
        return remove(layout, run, at);
    }

    let beside = &layout.text[member.beside.clone()];
    let gone = if !beside.is_empty() {
        member.core.start..member.beside.end - beside.trim_start().len()
    } else if member.has_own_lines() {
        member.above.end..member.whole().end
    } else {
        member.core.clone()
    };
    let mut splices = vec![deletion(gone)];
    splices.extend(member.comma.map(|comma| deletion(comma..comma + 1)));
    splices
}

pub fn insertion(offset: usize, text: String) -> Splice {
    (offset..offset, text)
}

pub fn deletion(range: std::ops::Range<usize>) -> Splice {
    (range, String::new())
}
