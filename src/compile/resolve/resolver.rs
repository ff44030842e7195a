//! Resolves the references of one entry or chapter, and keeps notes for the later steps.

use std::path::Path;

use super::layout::RollLayout;
use super::mention::Reading;
use super::scope::{ANY_KIND, Lookup, Referent, Scope};
use super::shelf::Shelf;
use crate::base::diagnostic::Diagnostic;
use crate::base::diagnostic::reading::{AMBIGUOUS_REFERENCE, UNKNOWN_REFERENCE};
use crate::base::diagnostic::spelling::did_you_mean;
use crate::base::files::normalized;
use crate::base::source::{At, Sources, Span};
use crate::base::words::{or_list, quoted, with_article};
use crate::compile::parse::entry::SourceEntry;
use crate::compile::parse::read::{Field, FilePath, List, Name, Reference};
use crate::game::model::Named;
use crate::game::model::labels::Labels;
use crate::game::prose::Prose;
use crate::game::prose::rich::{Address, Rich};
use crate::game::value::id::{Id, Kind, name_key};
use crate::game::value::level_tag::Flaw;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub scope: &'a Scope,
    pub shelf: &'a Shelf<'a>,
    pub labels: &'a Labels,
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
    /// The names of its parts, such as rows and abilities.
    pub titles: Vec<At<&'a str>>,
    /// Those of `prose` that have links, each with what it was resolved to.
    pub linked: Vec<(&'a Prose, Rich)>,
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
    /// The entry that is being resolved, and the place of its name.
    pub owner: Option<(Id, Span)>,
}

impl<'a> Resolver<'a> {
    pub fn new(context: Context<'a>) -> Resolver<'a> {
        Resolver {
            context,
            notes: Notes::default(),
            owner: None,
        }
    }

    pub fn report(&mut self, fault: Diagnostic) {
        self.notes.faults.push(fault);
    }

    /// Notes the name of one of the entry's parts.
    pub fn title(&mut self, name: &'a Field<Name>) {
        let noted = name.at().map(|(name, span)| At {
            value: name.0.as_str(),
            span,
        });
        self.notes.titles.extend(noted);
    }

    /// Resolves a key's value. `span` includes its quotes.
    pub fn named(&mut self, reference: &Reference, span: Span) -> Option<At<Id>> {
        let span = self.within_quotes(span);
        self.reference(&reference.name, span, reference.kinds)
            .map(|target| At {
                value: target.id.clone(),
                span,
            })
    }

    pub fn within_quotes(&self, span: Span) -> Span {
        let raw = self.context.sources.text(span);
        let quotes = u32::from(raw.len() > 2 && raw.starts_with(['"', '\'']));
        Span {
            start: span.start + quotes,
            end: span.end - quotes,
            ..span
        }
    }

    /// A location or a map, or one of their parts, for which its own name is enough.
    pub fn home(&mut self, field: &Field<Reference>) -> Option<Id> {
        let (Reference { name, kinds }, span) = field.at()?;
        let (scope, span) = (self.context.scope, self.within_quotes(span));
        let lookup = match scope.find(name, kinds) {
            Lookup::Missing => scope.parts().find_anywhere(name),
            lookup => lookup,
        };
        Some(self.settled(lookup, name, span, kinds)?.id.clone())
    }

    /// For a key that also takes a name which is no entry's.
    pub fn entry_or_name(&mut self, typed: &str, span: Span, kinds: &[Kind]) -> Named {
        let target = match self.context.scope.find(typed, kinds) {
            Lookup::Missing => None,
            lookup => self.settled(lookup, typed, span, kinds),
        };
        Named {
            id: target.map(|target| target.id.clone()),
            name: target.map_or(typed, |target| &target.name).into(),
        }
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
        match self.own_part_name(typed).zip(self.owner.as_ref()) {
            Some((name, (owner, _))) => {
                self.own_part(scope.parts().find(owner, name), "#", name, span)
            }
            None => self.settled(scope.find(typed, kinds), typed, span, kinds),
        }
    }

    /// In a location's own text, `#Loft` is its area.
    pub fn own_part_name<'t>(&self, typed: &'t str) -> Option<&'t str> {
        self.owner.as_ref()?.0.kind()?.part_noun()?;
        typed.strip_prefix('#')
    }

    /// Settles the search for a part of the entry that is being resolved. `lead` is what was typed
    /// before its name.
    pub fn own_part(
        &mut self,
        lookup: Lookup<'a>,
        lead: &str,
        name: &str,
        span: Span,
    ) -> Option<&'a Referent> {
        let (scope, (owner, name_span)) = (self.context.scope, self.owner.as_ref()?);
        // An entry without an id of its own has no parts on record, and has been reported.
        let owner = scope.get(owner).filter(|it| it.span == Some(*name_span))?;
        if matches!(lookup, Lookup::Missing) && !scope.is_lost(name) {
            self.report(scope.parts().unknown(owner, lead, name, span));
            return None;
        }
        self.settled(lookup, name, span, &[owner.kind])
    }

    pub fn noted(&mut self, target: &'a Referent, span: Span) -> &'a Referent {
        self.notes.references.push(At {
            value: target.id.clone(),
            span,
        });
        target
    }

    /// Notes what was found, or reports why nothing was.
    fn settled(
        &mut self,
        lookup: Lookup<'a>,
        typed: &str,
        span: Span,
        kinds: &[Kind],
    ) -> Option<&'a Referent> {
        let scope = self.context.scope;
        match lookup {
            Lookup::Found(target) => return Some(self.noted(target, span)),
            Lookup::Ambiguous(targets) => self.report(ambiguous(typed, span, &targets)),
            Lookup::Missing if scope.is_excused(typed) => {}
            Lookup::Missing => self.report(unknown(typed, span, kinds, scope)),
        }
        None
    }

    /// The picture that a key names.
    pub fn picture(&mut self, field: &Field<FilePath>) -> Option<String> {
        let (path, span) = field.at()?;
        Some(self.image(self.context.root, &path.0, span))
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
    // Areas of one name are told apart by their keys.
    let are_siblings = targets
        .iter()
        .all(|it| it.id.entry() == targets[0].id.entry());
    let lead = typed.rfind('#').map_or("", |at| &typed[..=at]);
    let clearly = |target: &Referent| match &target.key {
        Some(key) if are_siblings && name_key(key) != name_key(&typed[lead.len()..]) => {
            format!("{lead}{key}")
        }
        _ => target.id.to_string(),
    };
    let help = format!(
        "Say which one you mean: {}.",
        or_list(targets.iter().map(|target| quoted(&clearly(target))))
    );
    let fault = AMBIGUOUS_REFERENCE.at(
        span,
        format!(
            "{} fits more than one {}",
            quoted(typed),
            if are_siblings {
                targets[0].noun()
            } else {
                "entry"
            }
        ),
        help,
    );
    targets.iter().fold(fault, |fault, target| {
        let fault = fault.guess(Some(clearly(target)));
        match target.span {
            Some(span) => fault.related(span, format!("it could be this {}", target.noun())),
            None => fault,
        }
    })
}

fn unknown(typed: &str, span: Span, kinds: &[Kind], scope: &Scope) -> Diagnostic {
    let (whole, name) = typed.split_once('#').unwrap_or_default();
    if !whole.is_empty()
        && let Lookup::Found(entry) = scope.find(whole, kinds)
    {
        return scope
            .parts()
            .unknown(entry, &typed[..=whole.len()], name, span);
    }

    let noun = match kinds {
        [] => "entry",
        _ if kinds.contains(&Kind::Location) => "place",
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
    if let Lookup::Found(part) = scope.parts().find_anywhere(typed)
        && kinds.is_empty()
        && let Some(entry) = scope.get(&part.id.entry())
    {
        let meant = format!("{}#{typed}", entry.name);
        let help = format!("To link to that {}, write [[{meant}]].", part.noun());
        return fault(help).guess(Some(meant));
    }
    if !whole.is_empty()
        && let Some(entry) = scope.nearest(whole, kinds)
        && entry.kind.part_noun().is_some()
    {
        let meant = format!("{}#{name}", entry.name);
        return fault(did_you_mean(Some(&meant), "")).guess(Some(meant));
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
