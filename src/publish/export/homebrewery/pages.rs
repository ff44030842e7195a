//! Places pieces on pages. A page is a stack of wide pieces, and of bands with two columns.

use std::collections::VecDeque;

use super::measure::{GAP, PAGE_HEIGHT};
use super::piece::{Form, Piece};
use crate::game::prose::rich::{Break, Group, Node, plain_text};
use crate::publish::export::losses::Losses;

const FOOTER: &str = "{{pageNumber,auto}}\n";
/// A title starts below other text only if it has this much of the page after it.
const ROOM_FOR_A_START: f64 = 180.0;
/// A stat block that would leave a larger hole lets the text after it go first.
const LARGEST_HOLE: f64 = 160.0;

pub fn text(pieces: Vec<Piece>, losses: &mut Losses) -> String {
    let mut pages = Pages {
        waiting: pieces.into(),
        text: String::new(),
        losses,
        title: String::new(),
        used: 0.0,
        follows_title: false,
    };
    while let Some(next) = pages.waiting.front_mut() {
        let starts_page = next.break_above.take() == Some(Break::Page);
        let (is_title, is_wide) = (next.form == Form::Title, next.is_wide);
        if starts_page && pages.used > 0.0 {
            pages.turn();
        }
        if is_title {
            pages.place_title();
        } else if is_wide {
            pages.place_wide();
        } else {
            pages.place_band();
        }
    }
    pages.text + FOOTER
}

struct Pages<'a> {
    waiting: VecDeque<Piece>,
    text: String,
    losses: &'a mut Losses,
    /// Of the chapter or section.
    title: String,
    used: f64,
    /// Nothing has been placed since the title.
    follows_title: bool,
}

impl Pages<'_> {
    fn room(&self) -> f64 {
        PAGE_HEIGHT - self.used
    }

    fn turn(&mut self) {
        self.text.extend([FOOTER, "\n\\page\n\n"]);
        (self.used, self.follows_title) = (0.0, false);
    }

    fn place_title(&mut self) {
        let Some(title) = self.waiting.pop_front() else {
            return;
        };
        let needed = match self.waiting.front() {
            Some(next) if next.break_above == Some(Break::Page) => PAGE_HEIGHT,
            Some(next) => next.height.min(next.room_worth_a_cut() + 60.0),
            None => 0.0,
        };
        let room = self.room() - title.height - 2.0 * GAP;
        let may_stay = needed.max(ROOM_FOR_A_START) <= room;
        if self.used > 0.0 && !may_stay && !self.widen_stat_block(room) {
            self.turn();
        }

        // The theme leaves no space above a title.
        if self.used > 0.0 {
            self.text += "<div class=\"wide\">&nbsp;</div>\n\n";
            self.used += 2.0 * GAP + 1.0;
        }
        self.title = plain_text(&title.blocks);
        self.text.extend([&title.markdown(), "\n\n"]);
        if self.waiting.front().is_some_and(would_get_drop_cap) {
            self.text += "<div></div>\n\n";
        }
        self.used += title.height;
        self.follows_title = true;
    }

    fn place_wide(&mut self) {
        let room = self.room();
        let Some(piece) = self.take(room, true) else {
            return self.turn();
        };
        self.used += piece.height;
        self.write(&[piece]);
    }

    /// Fills the rest of the page, or as little of it as holds all up to the next wide piece.
    fn place_band(&mut self) {
        // A tall stat block with nothing beside it would waste half a page.
        let is_alone = self.waiting.get(1).is_some_and(|it| !is_in_band(it));
        if is_alone
            && self.waiting[0].height > PAGE_HEIGHT / 2.0
            && self.widen_stat_block(self.room())
        {
            return;
        }

        let room = self.room();
        let columns = self.balanced(room).unwrap_or_else(|| {
            let left = self.column(room);
            // What could not start in the left column cannot in the right.
            let right = if left.is_empty() {
                Vec::new()
            } else {
                self.column(room)
            };
            [left, right]
        });

        let [left, right] = &columns;
        self.used += height(left).max(height(right)) + GAP;
        self.write(left);
        if !right.is_empty() {
            self.text += "\\column\n\n";
            self.write(right);
        }

        if self.waiting.front().is_some_and(is_in_band) && !self.widen_stat_block(self.room()) {
            self.turn();
        } else if right.is_empty() && !self.waiting.is_empty() {
            // Above a wide piece, the browser would share out the text of a lone column.
            self.text += "\\column\n\n&nbsp;\n\n";
        }
    }

    /// Sets the next stat block across the page, if it then fits `room`.
    fn widen_stat_block(&mut self, room: f64) -> bool {
        let Some(next) = self
            .waiting
            .front_mut()
            .filter(|it| it.is_stat_block() && it.break_above.is_none())
        else {
            return false;
        };
        let wide = Piece::new(
            next.form.clone(),
            next.lead.clone(),
            next.blocks.clone(),
            true,
        );
        let fits = wide.height <= room;
        if fits {
            *next = wide;
        }
        fits
    }

    /// All that is left of the band in two even columns, if it fits without a cut.
    fn balanced(&mut self, room: f64) -> Option<[Vec<Piece>; 2]> {
        let (mut band, mut total) = (Vec::new(), 0.0);
        for piece in self.waiting.iter().take_while(|it| is_in_band(it)) {
            total += piece.height.max(1.0);
            if total > 2.0 * room || piece.break_above.is_some() {
                return None;
            }
            band.push(piece);
        }

        let band: Vec<Piece> = band.into_iter().cloned().collect();
        let taller = |at: &usize| height(&band[..*at]).max(height(&band[*at..]));
        let at = (1..=band.len())
            .rev()
            .min_by(|a, b| taller(a).total_cmp(&taller(b)))?;
        if taller(&at) > room {
            return None;
        }
        self.waiting.drain(..band.len());
        self.follows_title = false;
        Some([band[..at].into(), band[at..].into()])
    }

    fn column(&mut self, room: f64) -> Vec<Piece> {
        let (mut column, mut used): (Vec<Piece>, f64) = (Vec::new(), 0.0);
        while let Some(next) = self.waiting.front_mut().filter(|it| is_in_band(it)) {
            if next.break_above.take().is_some() && !column.is_empty() {
                break;
            }
            used += column.last().map_or(0.0, |above| next.gap_below(above));
            let is_whole = used + next.height <= room;
            let Some(piece) = self.take(room - used, column.is_empty()) else {
                if !column.is_empty() && room - used > LARGEST_HOLE {
                    self.fill_hole(&mut column, room);
                }
                break;
            };
            used += piece.height;
            column.push(piece);
            if !is_whole {
                break;
            }
        }
        column
    }

    /// Takes whole pieces from behind a stat block, which then heads the next column.
    fn fill_hole(&mut self, column: &mut Vec<Piece>, room: f64) {
        if !self
            .waiting
            .front()
            .is_some_and(|it| it.is_stat_block() && it.lead.is_empty())
        {
            return;
        }
        let may_pass =
            |it: &&Piece| is_in_band(it) && !it.is_stat_block() && it.break_above.is_none();
        while let Some(next) = self.waiting.get(1).filter(may_pass) {
            column.push(next.clone());
            if height(column) > room {
                column.pop();
                return;
            }
            self.waiting.remove(1);
        }
    }

    /// The next piece, or as much of it as should go into `room`.
    fn take(&mut self, room: f64, is_at_top: bool) -> Option<Piece> {
        // A title must not be left alone, and no other column has more room than a new page's.
        let follows_title = std::mem::take(&mut self.follows_title);
        let is_needed = follows_title || is_at_top && self.used == 0.0;
        let next = self.waiting.front()?;
        if next.height <= room {
            return self.waiting.pop_front();
        }

        let Some((first, rest)) = next.cut(room, is_needed) else {
            if !is_needed {
                return None;
            }
            self.lose();
            return self.waiting.pop_front();
        };
        self.waiting.pop_front();
        for piece in rest.into_iter().rev() {
            self.waiting.push_front(piece);
        }
        Some(first)
    }

    fn lose(&mut self) {
        let loss = "a block is too large for a page and may be cut off, in";
        self.losses.add(loss, &self.title);
    }

    fn write(&mut self, column: &[Piece]) {
        let is_list = |block: &Node| matches!(block, Node::Group(Group::List(_), _));
        for (at, piece) in column.iter().enumerate() {
            if piece.is_overrun() {
                self.lose();
            }
            // Otherwise it would join the list above, and take that one's numbers.
            if at > 0 && is_list(column[at - 1].last_block()) && is_list(piece.first_block()) {
                self.text += "<!-- -->\n\n";
            }
            self.text.extend([&piece.markdown(), "\n\n"]);
        }
    }
}

/// The theme gives one to any paragraph right below a title, however short.
fn would_get_drop_cap(piece: &Piece) -> bool {
    let is_paragraph = matches!(piece.first_block(), Node::Group(Group::Paragraph, _));
    is_paragraph && piece.form == Form::Plain && !piece.is_wide
}

fn is_in_band(piece: &Piece) -> bool {
    !piece.is_wide && piece.form != Form::Title && piece.break_above != Some(Break::Page)
}

fn height(column: &[Piece]) -> f64 {
    let gaps = column.windows(2).map(|pair| pair[1].gap_below(&pair[0]));
    column.iter().map(|piece| piece.height).chain(gaps).sum()
}
