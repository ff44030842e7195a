//! A change, line by line.

use std::ops::Range;

use similar::udiff::UnifiedHunkHeader;
use similar::{DiffOp, group_diff_ops};

use super::Change;
use crate::base::words::{joined, printable};

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

/// Fixes stay within their lines, so lines are paired in order. A search for the shortest diff
/// would be quadratic in the number of fixes.
fn paired(old: &[&str], new: &[&str]) -> Vec<DiffOp> {
    let same: Vec<bool> = (0..old.len().max(new.len()))
        .map(|at| old.get(at) == new.get(at))
        .collect();
    let mut end = 0;
    let op = |run: &[bool]| {
        let start = end;
        end += run.len();
        let (old_index, new_index) = (start.min(old.len()), start.min(new.len()));
        let (old_len, new_len) = (
            end.min(old.len()) - old_index,
            end.min(new.len()) - new_index,
        );
        if run[0] {
            DiffOp::Equal {
                old_index,
                new_index,
                len: run.len(),
            }
        } else {
            DiffOp::Replace {
                old_index,
                old_len,
                new_index,
                new_len,
            }
        }
    };
    same.chunk_by(|a, b| a == b).map(op).collect()
}

impl Change {
    /// Each run of changed lines: its bytes before, and its text after.
    pub fn replacements(&self) -> Vec<(Range<usize>, String)> {
        let (old, new) = (lines(&self.before.text), lines(&self.after.text));
        let mut end = 0;
        let replacement = |op: DiffOp| {
            let start = end;
            end += old[op.old_range()]
                .iter()
                .map(|line| line.len())
                .sum::<usize>();
            matches!(op, DiffOp::Replace { .. }).then(|| (start..end, new[op.new_range()].concat()))
        };
        paired(&old, &new)
            .into_iter()
            .filter_map(replacement)
            .collect()
    }

    /// In the form that `git apply` and `patch -p1` take.
    pub fn unified_diff(&self, path: &str) -> String {
        let mark = if self.before.marked_encoding == Some(encoding_rs::UTF_8) {
            "\u{feff}"
        } else {
            ""
        };
        let (before, after) = (
            [mark, &self.before.text].concat(),
            [mark, &self.after.text].concat(),
        );
        let (old, new) = (lines(&before), lines(&after));
        let name = printable(path) + if path.contains(' ') { "\t" } else { "" };
        let mut out = format!("--- a/{name}\n+++ b/{name}\n");
        for hunk in group_diff_ops(paired(&old, &new), 3) {
            out += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
            for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
                let line = change.value();
                let ending = ["\r\n", "\n"]
                    .into_iter()
                    .find(|ending| line.ends_with(ending));
                let text = &line[..line.len() - ending.map_or(0, str::len)];
                let text = joined(text.split('\t').map(printable), "\t");
                out += &format!(
                    "{}{text}{}",
                    change.tag(),
                    ending.unwrap_or("\n\\ No newline at end of file\n")
                );
            }
        }
        out
    }
}
