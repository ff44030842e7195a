//! Resolves the links, pictures and level tags in prose.

use super::mention::{self, Linked};
use super::resolver::{Context, Resolver};
use super::scope::{ANY_KIND, Lookup, Referent, split};
use crate::base::diagnostic::reading::{INPUT_LIMIT, INVALID_VALUE};
use crate::base::files::normalized;
use crate::base::limits;
use crate::base::source::{At, Span};
use crate::compile::parse::read::Field;
use crate::game::model::parts::with_key;
use crate::game::prose::rich::{Address, Group, Node, Rich};
use crate::game::prose::{Mark, MarkKind, Pasted, Prose, one_line};
use crate::game::value::id::{Kind, same_word, slug};

impl<'a> Resolver<'a> {
    /// Text that is only blanks counts as absent.
    pub fn optional_prose(&mut self, field: &'a Field<Prose>) -> Option<Rich> {
        field
            .get()
            .map(|prose| self.prose(prose, false))
            .filter(|rich| !rich.is_empty())
    }

    pub fn prose_or_empty(&mut self, field: &'a Field<Prose>) -> Rich {
        self.optional_prose(field).unwrap_or_default()
    }

    /// Outside a chapter, an embed is an ordinary link.
    pub fn prose(&mut self, prose: &'a Prose, is_chapter: bool) -> Rich {
        self.notes.prose.push(prose);
        let first_tag = self.notes.level_tags.len();
        let mut links = Vec::new();
        let mut images = Vec::new();
        let mut addresses = Vec::new();
        for (at, mark) in prose.marks.iter().enumerate() {
            let span = || prose.span(mark.range.clone());
            match &mark.kind {
                MarkKind::Link { .. } => {
                    links.extend(self.link(prose, mark, prose.marks.get(at + 1)))
                }
                MarkKind::LevelTag(Ok(tag)) => {
                    let before = &prose.words[..mark.range.start];
                    let value = mention::read(before, links.last(), tag, self.context.scope);
                    self.notes.level_tags.push(At {
                        value,
                        span: span(),
                    });
                }
                MarkKind::Image => images.push((span(), false)),
                MarkKind::WikiImage => images.push((span(), true)),
                MarkKind::TooDeep => {
                    let message = format!(
                        "quotes, lists and emphasis are nested more than {} deep",
                        limits::NESTING
                    );
                    self.report(INPUT_LIMIT.at(
                        span(),
                        message,
                        "Look for stray `>`, `-` or `*` signs.",
                    ));
                }
                MarkKind::Url(url) => addresses.push(self.address(url, span())),
                MarkKind::Trait
                | MarkKind::LevelTag(Err(_))
                | MarkKind::SurplusCells
                | MarkKind::DiceTable(_) => {}
            }
        }
        let mut tags = first_tag..self.notes.level_tags.len();
        if tags.is_empty() && links.is_empty() && images.is_empty() && addresses.is_empty() {
            return prose.rich.clone();
        }
        let (mut links, mut images) = (links.into_iter().peekable(), images.into_iter());
        let mut addresses = addresses.into_iter();
        let resolved = prose.rich.edited(&mut |node| match node {
            Node::Embed { target, label, .. }
                if !is_chapter || links.peek().is_some_and(|link| link.address.is_some()) =>
            {
                // The editor goes on to the new child, which takes the link.
                *node = Node::Group(
                    Group::Paragraph,
                    vec![Node::Entry {
                        target: target.clone(),
                        label: label.clone(),
                    }],
                );
            }
            Node::Embed { target, label, .. } => {
                if let Some(Linked {
                    range,
                    target: Some(entry),
                    ..
                }) = links.next()
                {
                    if entry.key.is_some() {
                        let message = format!("one {} cannot be embedded by itself", entry.noun());
                        let help = "Remove the `!` to link to it, or the `#` and what follows it \
                                    to embed the whole entry.";
                        self.report(INVALID_VALUE.at(prose.span(range.clone()), message, help));
                    }
                    (*target, *label) = (entry.id.to_string(), entry.name.clone());
                    self.notes.embeds.push(At {
                        value: entry.id.clone(),
                        span: prose.span(range),
                    });
                }
            }
            Node::Entry { .. }
                if let Some(Linked {
                    address: Some(address),
                    label,
                    ..
                }) = links.next_if(|link| link.address.is_some()) =>
            {
                *node = Node::Group(Group::Link(address), vec![Node::Text(label)]);
            }
            Node::Entry { target, label } => {
                if let Some(Linked {
                    target: Some(entry),
                    label: resolved,
                    ..
                }) = links.next()
                {
                    (*target, *label) = (entry.id.to_string(), resolved);
                }
            }
            Node::LevelTag(tag) => {
                let reading = tags.next().map(|at| &self.notes.level_tags[at].value);
                tag.whom = reading.map(|reading| reading.mention.whom().into());
            }
            Node::Image { path, .. } => {
                if let Some((span, is_anywhere)) = images.next() {
                    *path = self.prose_image(path, span, is_anywhere);
                }
            }
            Node::Group(Group::Link(address), _) if address.scheme().is_none() => {
                if let Some(resolved) = addresses.next() {
                    *address = resolved;
                }
            }
            _ => {}
        });
        self.notes.linked.push((prose, resolved.clone()));
        resolved
    }

    /// As on GitHub, a link's path starts at its own file, or after a `/` at the pack's folder.
    fn address(&mut self, url: &str, span: Span) -> Address {
        let (own, root) = (&self.context.sources.get(span.file).path, self.context.root);
        let typed = url.split(['?', '#']).next().unwrap_or_default();
        let typed = percent_encoding::percent_decode_str(typed).decode_utf8_lossy();
        let typed = typed.replace('\\', "/");
        let path = match typed.strip_prefix('/') {
            Some(from_root) => normalized(&root.join(from_root)),
            None if typed.is_empty() => own.clone(),
            None => normalized(&own.parent().unwrap_or(root).join(typed)),
        };

        let file = path.strip_prefix(root).unwrap_or(&path).to_string_lossy();
        let address = Address {
            url: url.into(),
            file: Some(file.replace('\\', "/")),
        };
        self.notes.addresses.push(At {
            value: address.clone(),
            span,
        });
        address
    }

    fn prose_image(&mut self, typed: &str, span: Span, is_anywhere: bool) -> String {
        if let Some(path) = typed.strip_prefix(Pasted::SCHEME) {
            return path.into();
        }
        let file = &self.context.sources.get(span.file).path;
        // Prose has been tidied, and a file's name may need the very spaces that were written.
        let written = self.context.sources.text(span);
        let typed = if one_line(written) == one_line(typed) {
            written
        } else {
            typed
        };
        let typed = percent_encoding::percent_decode_str(typed).decode_utf8_lossy();
        let mut folder = file.parent().unwrap_or(file);
        if is_anywhere {
            folder = self.context.shelf.folder_with(&typed, folder);
        }
        self.image(folder, &typed, span)
    }

    /// Obsidian's `[[#Heading]]`, `[[Chapter]]` and `[[Chapter#Heading]]`, with the words to print.
    /// An entry of the same name comes first.
    fn chapter_link(&mut self, typed: &str, span: Span) -> Option<(Address, String)> {
        let Context { scope, shelf, .. } = self.context;
        let (name, headings) = typed.split_once('#').unwrap_or((typed, ""));
        // Obsidian may name the headings above it too, or else a block, whose id is not kept.
        let heading = headings.rsplit('#').next().unwrap_or_default().trim();
        let heading = Some(heading).filter(|it| !it.is_empty() && !it.starts_with('^'));
        let fragment = heading.map_or(String::new(), |heading| format!("#{}", slug(heading)));
        if name.is_empty() {
            let label = heading.or(headings.strip_prefix('^'))?.into();
            let url = if fragment.is_empty() { "#" } else { &fragment };
            return Some((self.address(url, span), label));
        }

        let chapter = shelf.chapter(name.trim())?;
        let is_entry = |name: &str| !matches!(scope.find(name, ANY_KIND), Lookup::Missing);
        let has_heading = heading.is_some_and(|it| chapter.headings.contains(&slug(it)));
        if is_entry(typed) || (is_entry(name) && !has_heading) {
            return None;
        }
        let address = Address {
            url: format!("{}{fragment}", chapter.path),
            file: Some(chapter.path.clone()),
        };
        self.notes.addresses.push(At {
            value: address.clone(),
            span,
        });
        let is_title = name.eq_ignore_ascii_case(&chapter.title);
        let title = if is_title { name } else { &chapter.title };
        Some((address, heading.unwrap_or(title).into()))
    }

    fn link(&mut self, prose: &Prose, mark: &Mark, next: Option<&Mark>) -> Option<Linked<'a>> {
        let MarkKind::Link {
            target: typed_at,
            label,
            suffix,
        } = &mark.kind
        else {
            return None;
        };
        let typed = one_line(&prose.words[typed_at.clone()]);
        let span = prose.span(typed_at.clone());
        if self.own_part_name(&typed).is_none()
            && let Some((address, name)) = self.chapter_link(&typed, span)
        {
            return Some(Linked {
                range: mark.range.clone(),
                target: None,
                address: Some(address),
                label: label.clone().unwrap_or(name) + &prose.words[suffix.clone()],
            });
        }
        let is_tagged = next.is_some_and(|next| {
            matches!(next.kind, MarkKind::LevelTag(_))
                && prose.words[mark.range.end..next.range.start]
                    .trim()
                    .is_empty()
        });
        let is_adversary = is_tagged
            && !matches!(
                self.context.scope.find(&typed, &[Kind::Adversary]),
                Lookup::Missing
            );
        let kinds = if is_adversary {
            &[Kind::Adversary]
        } else {
            ANY_KIND
        };
        let target = self.reference(&typed, span, kinds);
        // An id is not for readers' eyes, but a name in another letter case is.
        let is_id = |target: &&Referent| {
            split(&typed).1 == Some(target.kind)
                || (typed == target.id.slug() && typed != target.name.to_lowercase())
        };
        let name = target
            .filter(is_id)
            .map_or(typed.as_str(), |target| &target.name);
        let part = target.and_then(|target| Some((target, target.key.as_ref()?)));
        let name = part.map_or(name, |(part, _)| part_as_typed(part, &typed));
        let mut label = label.clone().unwrap_or_else(|| name.into()) + &prose.words[suffix.clone()];
        if let Some((_, key)) = part {
            label = with_key(&label, key);
        }
        Some(Linked {
            range: mark.range.clone(),
            target,
            label,
            address: None,
        })
    }
}

/// A part's name, in the letter case of the link if that gives the name.
fn part_as_typed<'t>(part: &'t Referent, link: &'t str) -> &'t str {
    let typed = link.rsplit('#').next().unwrap_or_default().trim();
    if split(link).1.is_none() && same_word(typed, &part.name) {
        typed
    } else {
        &part.name
    }
}
