//! Finds `then` chains that can never end.

use std::collections::HashMap;

use super::resolver::Resolved;
use crate::base::diagnostic::reading::REFERENCE_CYCLE;
use crate::base::words::and_list;
use crate::game::model::Entries;
use crate::game::model::table::Table;
use crate::game::value::id::Id;

pub fn report_endless(entries: &Entries, resolved: &mut [&mut Resolved<'_>]) {
    let tables: Vec<&Table> = resolved
        .iter()
        .filter_map(|table| entries.get(table.source.kind, table.at).as_table())
        .collect();
    let index: HashMap<&Id, usize> = tables
        .iter()
        .enumerate()
        .map(|(at, table)| (&table.head.id, at))
        .rev()
        .collect();
    let can_end = which_can_end(&tables, &index, resolved);
    let endless_targets = |at: usize| {
        let thens = tables[at].rolls.rows.iter().flat_map(|row| &row.then);
        thens
            .filter_map(|id| index.get(id).copied())
            .filter(|next| !can_end[at] && !can_end[*next])
            .collect()
    };
    let edges: Vec<Vec<usize>> = (0..tables.len()).map(endless_targets).collect();
    for mut members in components(&edges) {
        members.sort_unstable();
        let first = members[0];
        if members.len() == 1 && !edges[first].contains(&first) {
            continue;
        }
        let in_loop = |id: &Id| {
            index
                .get(id)
                .is_some_and(|at| members.binary_search(at).is_ok())
        };
        let thens = resolved[first]
            .notes
            .thens
            .iter()
            .filter(|then| in_loop(&then.value));
        // A loop made of borrowed rows has no `then` of its own.
        let span = thens
            .map(|then| then.span)
            .min()
            .unwrap_or(resolved[first].source.name_span());
        let names = and_list(members.iter().map(|at| &tables[*at].head.name));
        let help = "Every row leads to another roll. Give at least one row no `then`, or one that \
                    leads out of the loop.";
        resolved[first].notes.faults.push(REFERENCE_CYCLE.at(
            span,
            format!("rolling on {names} never ends"),
            help,
        ));
    }
}

/// A table can end if some row can: one all of whose `then` tables can.
fn which_can_end(
    tables: &[&Table],
    index: &HashMap<&Id, usize>,
    resolved: &[&mut Resolved<'_>],
) -> Vec<bool> {
    let mut rows_waiting_on = vec![Vec::new(); tables.len()];
    // For each row: its table, and how many of its `then` are not yet known to end.
    let mut rows: Vec<(usize, usize)> = Vec::new();
    let mut ended = Vec::new();
    for (at, table) in tables.iter().enumerate() {
        let is_sound = resolved[at]
            .notes
            .tables
            .first()
            .is_some_and(|layout| layout.complete);
        let mut reachable = table
            .rolls
            .rows
            .iter()
            .filter(|row| row.weight > 0 || table.rolls.check.is_some())
            .peekable();
        if !is_sound || reachable.peek().is_none() {
            ended.push(at);
        }
        for row in reachable {
            let thens: Vec<usize> = row
                .then
                .iter()
                .filter_map(|id| index.get(id).copied())
                .collect();
            for next in &thens {
                rows_waiting_on[*next].push(rows.len());
            }
            if thens.is_empty() {
                ended.push(at);
            }
            rows.push((at, thens.len()));
        }
    }
    let mut can_end = vec![false; tables.len()];
    while let Some(at) = ended.pop() {
        can_end[at] = true;
        for row in std::mem::take(&mut rows_waiting_on[at]) {
            let (table, unknown) = &mut rows[row];
            *unknown -= 1;
            if *unknown == 0 {
                ended.push(*table);
            }
        }
    }
    can_end
}

/// The strongly connected components, by Kosaraju's two passes. Neither recurses, as a loop can be
/// long.
fn components(edges: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut reversed = vec![Vec::new(); edges.len()];
    for (from, targets) in edges.iter().enumerate() {
        for to in targets {
            reversed[*to].push(from);
        }
    }
    let mut seen = vec![false; edges.len()];
    let finished: Vec<usize> = (0..edges.len())
        .flat_map(|start| finishing_order(start, edges, &mut seen))
        .collect();
    seen.fill(false);
    let components = finished
        .into_iter()
        .rev()
        .map(|start| finishing_order(start, &reversed, &mut seen));
    components.filter(|members| !members.is_empty()).collect()
}

fn finishing_order(start: usize, edges: &[Vec<usize>], seen: &mut [bool]) -> Vec<usize> {
    let (mut finished, mut path) = (Vec::new(), Vec::new());
    if !std::mem::replace(&mut seen[start], true) {
        path.push((start, edges[start].iter()));
    }
    while let Some((at, targets)) = path.last_mut() {
        match targets.find(|next| !seen[**next]) {
            Some(&next) => {
                seen[next] = true;
                path.push((next, edges[next].iter()));
            }
            None => {
                finished.push(*at);
                path.pop();
            }
        }
    }
    finished
}
