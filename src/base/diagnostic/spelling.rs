//! The nearest spelling of a word.

use std::cmp::Ordering;

use crate::base::words::quoted;

/// Words to compare against, prepared so that a look-up costs the same among any number of them.
pub struct Speller<T> {
    words: Vec<Known<T>>,
    /// Places in `words`, sorted as in a dictionary and as in a rhyming one.
    orders: [(Direction, Vec<usize>); 2],
}

struct Known<T> {
    word: String,
    letters: Letters,
    meaning: T,
}

/// A slip leaves a word's start or its end alone, so the word that was meant is close by in one of
/// the two orders. This many are compared in each.
const NEIGHBOURS: usize = 256;

#[derive(Clone, Copy)]
enum Direction {
    Forwards,
    Backwards,
}

impl Direction {
    fn compare(self, a: &str, b: &str) -> Ordering {
        match self {
            Direction::Forwards => a.cmp(b),
            Direction::Backwards => a.bytes().rev().cmp(b.bytes().rev()),
        }
    }
}

/// How often each letter occurs. Words one edit apart differ by at most two here.
#[derive(Clone, Copy)]
struct Letters([u8; 48]);

impl Letters {
    fn of(word: &str) -> Letters {
        let mut counts = [0u8; 48];
        for c in word.chars() {
            let slot = if c.is_ascii_digit() {
                c as usize - 16
            } else {
                c as usize % 32
            };
            counts[slot] = counts[slot].saturating_add(1);
        }
        Letters(counts)
    }

    fn difference(&self, other: &Letters) -> usize {
        self.0
            .iter()
            .zip(&other.0)
            .map(|(a, b)| u32::from(a.abs_diff(*b)))
            .sum::<u32>() as usize
    }
}

impl<T> Speller<T> {
    pub fn new<W: AsRef<str>>(words: impl IntoIterator<Item = (W, T)>) -> Speller<T> {
        let prepare = |(word, meaning): (W, T)| {
            let word = word.as_ref().to_lowercase();
            let letters = Letters::of(&word);
            Known {
                word,
                letters,
                meaning,
            }
        };
        let words: Vec<Known<T>> = words.into_iter().map(prepare).collect();

        let sorted = |direction: Direction| {
            let mut order: Vec<usize> = (0..words.len()).collect();
            if words.len() > NEIGHBOURS {
                order.sort_by(|a, b| direction.compare(&words[*a].word, &words[*b].word));
            }
            (direction, order)
        };
        let orders = [Direction::Forwards, Direction::Backwards].map(sorted);
        Speller { words, orders }
    }

    /// The first of the nearest words, unless none is much like `typed`.
    pub fn nearest(&self, typed: &str) -> Option<&T> {
        self.within(typed, (typed.chars().count() / 3).min(3), |_| true)
    }

    pub fn within(&self, typed: &str, most_edits: usize, fits: impl Fn(&T) -> bool) -> Option<&T> {
        if typed.len() > 4 * crate::base::limits::NAME_CHARS {
            return None;
        }
        let typed = typed.to_lowercase();
        let letters = Letters::of(&typed);

        // Each with the fewest edits that its letters allow.
        let mut candidates: Vec<(usize, usize)> = self
            .neighbours(&typed)
            .map(|at| (letters.difference(&self.words[at].letters).div_ceil(2), at))
            .filter(|(fewest, _)| *fewest <= most_edits)
            .collect();
        candidates.sort_unstable();
        candidates.dedup();

        let mut best = (most_edits, usize::MAX);
        for (fewest, at) in candidates {
            if (fewest, at) > best {
                break;
            }
            let Known { word, meaning, .. } = &self.words[at];
            if fits(meaning) {
                best = best.min((distance(&typed, word), at));
            }
        }
        self.words.get(best.1).map(|known| &known.meaning)
    }

    fn neighbours(&self, typed: &str) -> impl Iterator<Item = usize> {
        self.orders.iter().flat_map(move |(direction, order)| {
            let is_before = |at: &usize| direction.compare(&self.words[*at].word, typed).is_lt();
            let last_start = order.len().saturating_sub(NEIGHBOURS);
            let start = order
                .partition_point(is_before)
                .saturating_sub(NEIGHBOURS / 2);
            order[start.min(last_start)..]
                .iter()
                .take(NEIGHBOURS)
                .copied()
        })
    }
}

/// The edit distance is quadratic, so the ends that both words share are left out of it.
fn distance(a: &str, b: &str) -> usize {
    let shared = |(a, b): (char, char)| (a == b).then_some(a.len_utf8());
    let start: usize = a.chars().zip(b.chars()).map_while(shared).sum();
    let (a, b) = (&a[start..], &b[start..]);
    let end: usize = a.chars().rev().zip(b.chars().rev()).map_while(shared).sum();
    strsim::osa_distance(&a[..a.len() - end], &b[..b.len() - end])
}

pub fn nearest<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Speller::new(choices.into_iter().map(|choice| (choice, choice)))
        .nearest(typed)
        .copied()
}

/// Help that starts with the nearest spelling, if there is one.
pub fn did_you_mean(nearest: Option<&str>, advice: &str) -> String {
    match nearest {
        Some(word) => format!("Did you mean {}? {advice}", quoted(word))
            .trim_end()
            .to_owned(),
        None => advice.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_much_like_the_typo() {
        let names = ["Manticore", "Mercenary", "Troll"];
        assert_eq!(nearest("mantacore", names), Some("Manticore"));
        assert_eq!(nearest("Torll", names), Some("Troll"));
        assert_eq!(nearest("Toad", names), None);
    }

    #[test]
    fn finds_a_slip_anywhere_in_one_of_thousands_of_words() {
        let speller = Speller::new((10_000..15_000).map(|at| (format!("Marsh {at} Eel"), at)));
        for typed in [
            "Xarsh 12345 Eel",
            "Marsh 12345 Eek",
            "Marsh 12x345 Eel",
            "arsh 12345 Eel",
        ] {
            assert_eq!(speller.nearest(typed), Some(&12_345), "{typed}");
        }
        assert_eq!(speller.neighbours("marsh").count(), 2 * NEIGHBOURS);
    }
}
