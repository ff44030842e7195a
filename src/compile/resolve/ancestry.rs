//! Follows the chains of `extends` within a pack.

use super::resolver::Resolved;
use crate::base::diagnostic::reading::{INPUT_LIMIT, REFERENCE_CYCLE};
use crate::base::limits;
use crate::base::words::and_list;

/// An order in which each adversary follows its parent.
/// Loops and over-long chains are reported and left out.
pub fn parents_first(parents: &[Option<usize>], resolved: &mut [&mut Resolved<'_>]) -> Vec<usize> {
    #[derive(Clone, Copy, PartialEq)]
    enum State {
        New,
        OnPath,
        Depth(usize),
        Broken,
    }
    let mut states = vec![State::New; parents.len()];
    let mut order = Vec::with_capacity(parents.len());
    for start in 0..parents.len() {
        let (mut path, mut next) = (Vec::new(), Some(start));
        while let Some(at) = next.filter(|at| states[*at] == State::New) {
            states[at] = State::OnPath;
            path.push(at);
            next = parents[at];
        }
        let mut above = next.map(|at| states[at]);
        if let Some(entered) = path.iter().position(|at| Some(*at) == next) {
            report_loop(&path[entered..], resolved);
        }
        for at in path.into_iter().rev() {
            states[at] = match above {
                None => State::Depth(0),
                Some(State::Depth(depth)) if depth < limits::EXTENDS_DEPTH => {
                    State::Depth(depth + 1)
                }
                Some(State::Depth(depth)) => {
                    let span = resolved[at]
                        .notes
                        .extends
                        .as_ref()
                        .map_or(resolved[at].source.name_span(), |parent| parent.span);
                    let message = format!("this chain of `extends` is more than {depth} long");
                    resolved[at].notes.faults.push(INPUT_LIMIT.at(
                        span,
                        message,
                        "Extend an adversary nearer to its start.",
                    ));
                    State::Broken
                }
                Some(_) => State::Broken,
            };
            if states[at] != State::Broken {
                order.push(at);
            }
            above = Some(states[at]);
        }
    }
    order
}

fn report_loop(members: &[usize], resolved: &mut [&mut Resolved<'_>]) {
    let first = members.iter().copied().min().unwrap_or_default();
    let Some(span) = resolved[first]
        .notes
        .extends
        .as_ref()
        .map(|parent| parent.span)
    else {
        return;
    };
    let names = and_list(members.iter().map(|at| resolved[*at].source.name()));
    let fault = if members.len() == 1 {
        let slug = &resolved[first].source.slug;
        let help = format!(
            "To start from another pack's adversary of the same name, \
             give its full id, as in \"srd/adversary/{slug}\"."
        );
        REFERENCE_CYCLE.at(span, format!("{names} extends itself"), help)
    } else {
        let help = "Give one of them its own stats, and remove its `extends`.";
        let fault = REFERENCE_CYCLE.at(span, format!("{names} extend each other in a loop"), help);
        let others = members
            .iter()
            .filter(|at| **at != first)
            .filter_map(|at| resolved[*at].notes.extends.as_ref());
        others.take(3).fold(fault, |fault, other| {
            fault.related(other.span, "the loop goes on here")
        })
    };
    resolved[first].notes.faults.push(fault);
}
