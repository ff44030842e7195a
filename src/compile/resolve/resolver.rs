//! Resolves the references of one entry or chapter, and keeps notes for the later steps.

use std::path::Path;

use super::layout::RollLayout;
use super::mention::Reading;
use super::scope::{ANY_KIND, Lookup, Referent, Scope};
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{AMBIGUOUS_REFERENCE, UNKNOWN_REFERENCE};
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::files::normalized;
use crate::base::source::{At, Sources, Span};
use crate::base::words::{or_list, quoted, with_article};
use crate::compile::parse::entry::SourceEntry;
use crate::compile::parse::read::{Field, List, Reference};
use crate::game::prose::Prose;
use crate::game::prose::rich::Address;
use crate::game::value::id::{Id, Kind};
use crate::game::value::level_tag::Flaw;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub scope: &'a Scope,
    pub sources: &'a Sources,
    /// The pack's folder.
    pub root: &'a Path,
}

/// What resolving learnt, with places in the source.
#[derive(Default)]
pub struct Notes<'a> {
    pub faults: Vec<Diagnostic>,
    /// Each span is the reference's text, without quotes or brackets.
    pub references: Vec<At<Id>>,
    pub prose: Vec<&'a Prose>,
    /// The sound tags of `prose`.
    pub level_tags: Vec<At<Reading>>,
    /// The tags in the names of rows.
    pub title_tags: Vec<At<Result<Reading, Flaw>>>,
    /// Paths from the pack's folder.
    pub images: Vec<At<String>>,
    /// The relative links of `prose`.
    pub addresses: Vec<At<Address>>,
    pub tables: Vec<RollLayout>,
    /// The Skills that the entry's keys name.
    pub skills: Vec<At<&'a str>>,
    /// The tables that its rows send the reader to.
    pub thens: Vec<At<Id>>,
    pub bare_traits: Vec<BareTrait<'a>>,
    /// What `extends` names.
    pub extends: Option<At<Id>>,
    /// The same, where that is an entry of this pack.
    pub parent: Option<&'a SourceEntry>,
    pub embeds: Vec<At<Id>>,
}

/// A trait that a row names, to borrow its effect.
pub struct BareTrait<'a> {
    pub name: &'a At<String>,
    pub from: Option<At<Id>>,
    /// False once no table has turned out to define it.
    pub is_defined: bool,
}

/// A source entry with what was learnt about it.
pub struct Resolved<'a> {
    pub source: &'a SourceEntry,
    /// Its place in its kind's list of [`Entries`].
    pub at: usize,
    pub notes: Notes<'a>,
}

pub struct Resolver<'a> {
    pub context: Context<'a>,
    pub notes: Notes<'a>,
}

impl<'a> Resolver<'a> {
    pub fn new(context: Context<'a>) -> Resolver<'a> {
        Resolver {
            context,
            notes: Notes::default(),
        }
    }

    pub fn report(&mut self, fault: Diagnostic) {
        self.notes.faults.push(fault);
    }

    /// Resolves a key's value. `span` includes its quotes.
    pub fn named(&mut self, reference: &Reference, span: Span) -> Option<At<Id>> {
        let raw = self.context.sources.text(span);
        let quotes = u32::from(raw.len() > 2 && raw.starts_with(['"', '\'']));
        let span = Span {
            start: span.start + quotes,
            end: span.end - quotes,
            ..span
        };
        self.reference(&reference.name, span, reference.kinds)
            .map(|target| At {
                value: target.id.clone(),
                span,
            })
    }

    pub fn all_named(&mut self, names: &Field<List<Reference>>) -> Vec<At<Id>> {
        names
            .items()
            .iter()
            .filter_map(|name| self.named(&name.value, name.span))
            .collect()
    }

    pub fn reference(&mut self, typed: &str, span: Span, kinds: &[Kind]) -> Option<&'a Referent> {
        let scope = self.context.scope;
        match scope.find(typed, kinds) {
            Lookup::Found(target) => {
                self.notes.references.push(At {
                    value: target.id.clone(),
                    span,
                });
                return Some(target);
            }
            Lookup::Ambiguous(targets) => self.report(ambiguous(typed, span, &targets)),
            Lookup::Missing if scope.is_excused(typed) => {}
            Lookup::Missing => self.report(unknown(typed, span, kinds, scope)),
        }
        None
    }

    /// Notes an image whose path starts at `folder`, and returns its path from the pack's folder.
    pub fn image(&mut self, folder: &Path, typed: &str, span: Span) -> String {
        let path = normalized(&folder.join(typed.replace('\\', "/")));
        let value = path
            .strip_prefix(self.context.root)
            .unwrap_or(&path)
            .to_string_lossy()
            .replace('\\', "/");
        self.notes.images.push(At {
            value: value.clone(),
            span,
        });
        value
    }
}

fn ambiguous(typed: &str, span: Span, targets: &[&Referent]) -> Diagnostic {
    let help = format!(
        "Say which one you mean: {}.",
        or_list(targets.iter().map(|target| quoted(target.id.as_str())))
    );
    let fault = AMBIGUOUS_REFERENCE.at(
        span,
        format!("{} fits more than one entry", quoted(typed)),
        help,
    );
    targets.iter().fold(fault, |fault, target| {
        let fault = fault.guess(Some(target.id.as_str()));
        match target.span {
            Some(span) => fault.related(span, format!("it could be this {}", target.kind.noun())),
            None => fault,
        }
    })
}

fn unknown(typed: &str, span: Span, kinds: &[Kind], scope: &Scope) -> Diagnostic {
    let noun = match kinds {
        [] => "entry",
        [kind] => kind.noun(),
        _ => "table",
    };
    let fault = |help: String| {
        UNKNOWN_REFERENCE.at(
            span,
            format!("there is no {noun} called {}", quoted(typed)),
            help,
        )
    };
    if let Lookup::Found(other) = scope.find(typed, ANY_KIND) {
        return fault(format!(
            "{} is {}, and this needs {}.",
            other.name,
            with_article(other.kind.noun()),
            with_article(noun)
        ));
    }
    let nearest = scope.nearest(typed, kinds);
    let meant = nearest.map(|target| {
        if typed.contains('/') {
            target.id.as_str()
        } else {
            target.name.as_str()
        }
    });
    let advice = match meant {
        Some(name) if kinds.is_empty() && typed.strip_prefix(name) == Some("s") => {
            format!("A plural's ending goes outside the brackets: [[{name}]]s.")
        }
        Some(_) => String::new(),
        None => {
            format!(
                "Check the spelling, add the {noun} to this pack, \
                 or name its pack under [dependencies]."
            )
        }
    };
    fault(did_you_mean(meant, &advice)).guess(meant)
}
