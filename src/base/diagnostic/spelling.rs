//! The nearest spelling of a word.

use crate::base::words::quoted;

/// Words to compare against, prepared so that thousands of look-ups among thousands stay quick.
pub struct Speller<T> {
    words: Vec<(Letters, String, T)>,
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
            (Letters::of(&word), word, meaning)
        };
        Speller {
            words: words.into_iter().map(prepare).collect(),
        }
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
        (0..=most_edits).find_map(|edits| {
            let is_near = |(other, word, meaning): &&(Letters, String, T)| {
                letters.difference(other) <= 2 * edits
                    && fits(meaning)
                    && distance(&typed, word) <= edits
            };
            self.words
                .iter()
                .find(is_near)
                .map(|(_, _, meaning)| meaning)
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
    use super::nearest;

    #[test]
    fn suggests_only_what_is_much_like_the_typo() {
        let names = ["Manticore", "Mercenary", "Troll"];
        assert_eq!(nearest("mantacore", names), Some("Manticore"));
        assert_eq!(nearest("Torll", names), Some("Troll"));
        assert_eq!(nearest("Toad", names), None);
    }
}
