//! The order of the keys in a table, and of the headers in a file.

use std::collections::HashMap;

use crate::author::edit::Step;
use crate::author::edit::declared::{Rank, rank};
use crate::author::edit::layout::Member;

/// The places of `members` in their formatted order.
pub fn sorted(members: &[&Member]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..members.len()).collect();

    // Where nothing is declared, things stay in the order in which they are first named.
    let mut first_named: HashMap<&[Step], usize> = HashMap::new();
    for (at, member) in members.iter().enumerate() {
        // A header below those of its parts would rise past them, and so reorder a list of names.
        if first_named.contains_key(member.path.as_slice()) {
            return places;
        }
        for end in member.depth + 1..=member.path.len() {
            first_named.entry(&member.path[..end]).or_insert(at);
        }
    }

    places.sort_by_cached_key(|at| {
        let Member { path, depth, .. } = members[*at];
        let mut key: Vec<(Rank, usize)> = Vec::new();
        for end in depth + 1..=path.len() {
            // The entries of a file are in the author's order, whatever their kinds.
            let is_kind = end == 1 && matches!(path.get(1), Some(Step::Index(_)));
            if !is_kind {
                key.push((rank(&path[..end]), first_named[&path[..end]]));
            }
        }
        key
    });
    places
}
