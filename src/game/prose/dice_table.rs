//! Reads a Markdown table whose first header is a die.

use super::rich::{Node, plain_text};
use crate::game::value::dice::Dice;
use crate::game::value::range::Roll;

pub struct DiceTable<'a> {
    pub die: Dice,
    /// The headers of the results.
    pub titles: &'a [Node],
    pub results: Vec<Outcome<'a>>,
}

pub struct Outcome<'a> {
    /// `None` if the cell holds something else.
    pub roll: Option<Roll>,
    /// Where the roll stands. The header is row 0.
    pub row: usize,
    pub column: usize,
    pub cells: &'a [Node],
}

impl<'a> DiceTable<'a> {
    /// A long table may be set in halves side by side, each under the same die.
    pub fn read(rows: &'a [Node]) -> Option<DiceTable<'a>> {
        let header = rows.first()?.children();
        let die = die_in(header.first()?)?;
        let is_same_die = |cell: &Node| die_in(cell).as_ref() == Some(&die);
        let width = 1 + header[1..].iter().take_while(|it| !is_same_die(it)).count();

        let mut results = Vec::new();
        let starts = (0..header.len()).step_by(width);
        for column in starts.take_while(|column| is_same_die(&header[*column])) {
            for (row, node) in rows.iter().enumerate().skip(1) {
                let cells = node.children().get(column..).unwrap_or_default();
                let Some((first, cells)) = cells[..width.min(cells.len())].split_first() else {
                    continue;
                };
                let typed = plain_text(first.children());
                if !typed.is_empty() {
                    let roll = roll_in(&typed, &die);
                    results.push(Outcome {
                        roll,
                        row,
                        column,
                        cells,
                    });
                }
            }
        }

        // A die may also head a column of something else, such as the weapons that deal it.
        let has_rolls = width > 1 && results.iter().any(|result| result.roll.is_some());
        has_rolls.then_some(DiceTable {
            die,
            titles: &header[1..width],
            results,
        })
    }
}

/// `d6`, `Roll 2d6` or `Roll (d%)`.
fn die_in(header: &Node) -> Option<Dice> {
    let text = plain_text(header.children()).to_lowercase();
    let text = text.replace("roll", "").replace("d%", "d100");
    let die = Dice::parse(text.trim_matches([' ', '(', ')', ':'])).ok()?;
    (!die.is_flat_number() && die.ways().is_some()).then_some(die)
}

fn roll_in(cell: &str, die: &Dice) -> Option<Roll> {
    const WORDINGS: [(&str, &str); 4] = [
        ("or more", "+"),
        ("or higher", "+"),
        ("or less", "-"),
        ("or lower", "-"),
    ];
    let mut text = cell.trim_end_matches(['.', ':', ')']).to_lowercase();
    for (words, sign) in WORDINGS {
        text = text.replace(words, sign);
    }

    // `1, 2` and `1 or 2` are ranges too.
    let text = text.replace(" or ", ",");
    let mut rolls = text.split(',').map(|part| Roll::parse(part).ok());
    let mut whole = rolls.next()??;
    for next in rolls {
        let next = next.filter(|next| next.min == whole.max + 1)?;
        (whole.max, whole.open_max) = (next.max, next.open_max);
    }

    // A d10 shows its ten as 0.
    let is_ten = whole == Roll::closed(0, 0) && *die == Dice::new(1, 10);
    Some(if is_ten { Roll::closed(10, 10) } else { whole })
}
