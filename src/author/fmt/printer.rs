//! Writes a file again, member by member. Each takes along the lines above it and its comment.

use super::gaps::{Gap, GapLine, whole_lines, without_leading_blank, without_trailing_blank};
use super::{order, plain};
use crate::author::edit::layout::{Layout, Member, Syntax};
use crate::author::edit::{Step, sections};

const INDENT: &str = "  ";

pub fn print(layout: &Layout) -> String {
    let mut clashes = plain::Clashes::new();
    plain::find_clashes(&[], &layout.value, &mut clashes);

    let mut printer = Printer {
        layout,
        clashes,
        out: String::with_capacity(layout.text.len()),
    };
    printer.file();
    printer.out
}

struct Printer<'a> {
    layout: &'a Layout,
    clashes: plain::Clashes,
    out: String,
}

/// A member with what it takes along.
struct Unit<'a> {
    member: &'a Member,
    above: Vec<GapLine<'a>>,
    /// Whether a line break comes before it.
    has_break: bool,
    beside: Option<(usize, &'a str)>,
}

struct Section<'a> {
    header: Unit<'a>,
    pairs: Vec<Unit<'a>>,
    /// The comments right below its last key.
    below: Vec<GapLine<'a>>,
}

impl<'a> Printer<'a> {
    fn file(&mut self) {
        let layout = self.layout;
        let (text, statements) = (&layout.text, &layout.statements);

        // Comments that are about no statement stay at the start and at the end.
        let start = statements.first().map_or(text.len(), |at| at.above.start);
        let preamble = whole_lines(&text[..start]);
        let preamble = without_leading_blank(&preamble);
        if statements.is_empty() {
            return self.lines(without_trailing_blank(preamble), "");
        }
        self.lines(preamble, "");

        let (mut units, mut epilogue) = self.units(statements, text.len());
        units[0].above = whole_lines(&text[statements[0].above.clone()]);
        let (loose, sections) = self.sections(units, &mut epilogue);

        self.pairs(&loose);
        let headers: Vec<&Member> = sections.iter().map(|at| at.header.member).collect();
        for (count, at) in order::sorted(&headers).into_iter().enumerate() {
            if count > 0 || !loose.is_empty() {
                self.lines(&[""], "");
            }
            self.statement(&sections[at].header, true);
            self.pairs(&sections[at].pairs);
            self.lines(&sections[at].below, "");
        }
        self.lines(without_trailing_blank(&epilogue), "");
    }

    /// Also returns the lines between the last member and `end`.
    fn units(&self, members: &'a [Member], end: usize) -> (Vec<Unit<'a>>, Vec<GapLine<'a>>) {
        let mut units = Vec::with_capacity(members.len());
        let mut before = Gap::default();
        for (at, member) in members.iter().enumerate() {
            let next = members.get(at + 1).map_or(end, |next| next.core.start);
            let after = Gap::read(&self.layout.text[member.core.end..next]);
            units.push(Unit {
                member,
                above: before.lines,
                has_break: before.has_break,
                beside: after.beside,
            });
            before = after;
        }
        (units, before.lines)
    }

    /// Parts the statements into those above any header, and sections.
    fn sections(
        &self,
        units: Vec<Unit<'a>>,
        epilogue: &mut Vec<GapLine<'a>>,
    ) -> (Vec<Unit<'a>>, Vec<Section<'a>>) {
        let (mut loose, mut all) = (Vec::new(), Vec::<Section<'a>>::new());
        let mut last_header = 0;
        let take_below = |header: usize, last: usize, lines: &mut Vec<GapLine<'a>>| {
            let start = self.layout.statements[last].whole().end;
            let below = &self.layout.text[start..sections::end_of(self.layout, header)];
            Vec::from_iter(lines.drain(..below.lines().count()))
        };

        let count = units.len();
        for (at, mut unit) in units.into_iter().enumerate() {
            match (unit.member.syntax, all.last_mut()) {
                (Syntax::Header, previous) => {
                    if let Some(previous) = previous {
                        previous.below = take_below(last_header, at - 1, &mut unit.above);
                    }
                    last_header = at;
                    all.push(Section {
                        header: unit,
                        pairs: Vec::new(),
                        below: Vec::new(),
                    });
                }
                (_, Some(section)) => section.pairs.push(unit),
                (_, None) => loose.push(unit),
            }
        }
        if let Some(last) = all.last_mut() {
            last.below = take_below(last_header, count - 1, epilogue);
        }
        (loose, all)
    }

    fn pairs(&mut self, pairs: &[Unit<'a>]) {
        let members: Vec<&Member> = pairs.iter().map(|unit| unit.member).collect();
        for (count, at) in order::sorted(&members).into_iter().enumerate() {
            self.statement(&pairs[at], count == 0);
        }
    }

    fn statement(&mut self, unit: &Unit<'a>, is_first: bool) {
        self.above(unit, is_first, "");
        let start = self.out.len();
        self.member(unit.member, "");
        self.end_line(unit, start);
    }

    fn above(&mut self, unit: &Unit<'a>, is_first: bool, indent: &str) {
        if is_first {
            self.lines(without_leading_blank(&unit.above), indent);
        } else {
            self.lines(&unit.above, indent);
        }
    }

    fn lines(&mut self, lines: &[GapLine<'_>], indent: &str) {
        for line in lines {
            if !line.is_empty() {
                self.out.extend([indent, line]);
            }
            self.out += self.layout.newline;
        }
    }

    /// A comment that was lined up with others keeps its distance from its member's `start`.
    fn end_line(&mut self, unit: &Unit<'a>, start: usize) {
        if let Some((mut blanks, comment)) = unit.beside {
            let member = unit.member;
            let has_comma = member.comma == Some(member.core.end);
            let old = width(&self.layout.text[member.core.clone()]) + usize::from(has_comma);
            if blanks > 1 {
                blanks = (old + blanks).saturating_sub(width(&self.out[start..]));
            }
            self.out.extend([&" ".repeat(blanks.max(1)), comment]);
        }
        self.out += self.layout.newline;
    }

    fn member(&mut self, member: &'a Member, indent: &str) {
        let key = plain::dotted_key(&member.path, member.depth, &self.clashes);
        match (member.syntax, member.path.last()) {
            (Syntax::Header, Some(Step::Index(_))) => return self.out.extend(["[[", &key, "]]"]),
            (Syntax::Header, _) => return self.out.extend(["[", &key, "]"]),
            (Syntax::Pair, _) => self.out.extend([&key, " = "]),
            (Syntax::Element, _) => {}
        }

        let typed = &self.layout.text[member.value.clone()];
        if typed.starts_with(['[', '{']) {
            return self.brackets(member, indent);
        }
        let string = self.layout.get(&member.path).and_then(|at| at.as_str());
        let plain = match string {
            Some(text) if typed.starts_with(['"', '\'']) => plain::string(&member.path, text),
            _ => None,
        };
        self.out += plain.as_deref().unwrap_or(typed);
    }

    /// On one line if the author had it so, and otherwise as a block with the same line breaks.
    fn brackets(&mut self, holder: &'a Member, indent: &str) {
        let text = &self.layout.text;
        let (start, end) = (holder.value.start + 1, holder.value.end - 1);
        let (open, close) = (&text[start - 1..start], &text[end..=end]);

        let first = holder.inner.first().map_or(end, |first| first.core.start);
        let last = holder.inner.last().map_or(start, |last| last.core.end);
        let opening = Gap::read(&text[start..first]);
        let (mut units, mut closing) = self.units(&holder.inner, end);
        match units.first_mut() {
            Some(unit) => (unit.above, unit.has_break) = (opening.lines, opening.has_break),
            None => closing = without_leading_blank(&opening.lines).to_vec(),
        }
        let closing = without_trailing_blank(&closing);

        let members: Vec<&Member> = holder.inner.iter().collect();
        let sorted = order::sorted(&members).into_iter().map(|at| &units[at]);
        let sorted: Vec<&Unit<'a>> = sorted.collect();
        let is_block = if units.is_empty() {
            text[start..end].contains('#')
        } else {
            units.iter().any(|unit| unit.has_break) || text[last..end].contains('\n')
        };

        self.out += open;
        if is_block {
            let inner = format!("{indent}{INDENT}");
            if let Some((_, comment)) = opening.beside {
                self.out.extend([" ", comment]);
            }
            self.out += self.layout.newline;
            self.block(&sorted, &inner);
            self.lines(closing, &inner);
            self.out += indent;
        } else {
            self.row(&sorted, if open == "{" { " " } else { "" }, indent);
        }
        self.out += close;
    }

    fn row(&mut self, units: &[&Unit<'a>], padding: &str, indent: &str) {
        for (at, unit) in units.iter().enumerate() {
            self.out += if at == 0 { padding } else { ", " };
            self.member(unit.member, indent);
        }
        if !units.is_empty() {
            self.out += padding;
        }
    }

    fn block(&mut self, units: &[&Unit<'a>], indent: &str) {
        let mut starts_line = true;
        for (at, unit) in units.iter().enumerate() {
            self.above(unit, at == 0, indent);
            self.out += if starts_line { indent } else { " " };
            let start = self.out.len();
            self.member(unit.member, indent);
            self.out.push(',');

            // Keys are sorted, so they cannot keep to the lines that they shared.
            starts_line = unit.beside.is_some()
                || unit.member.syntax == Syntax::Pair
                || units.get(at + 1).is_none_or(|next| next.has_break);
            if starts_line {
                self.end_line(unit, start);
            }
        }
    }
}

/// Of its last line.
fn width(text: &str) -> usize {
    text.chars().rev().take_while(|c| *c != '\n').count()
}
