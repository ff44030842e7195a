// The book: cover, contents, chapters, entries, index and licence. The data is described in parts.typ.
#import "parts.typ": *
#import "/eemc/labels.typ": filled, labels

#let small = theme.paper == "a5"
#let margin = if small { 11mm } else { 17mm }
#let gutter = if small { 5mm } else { 7mm }
#show: setup.with(if small { 8.2pt } else { 10pt })
#show heading: set text(size: if small { 8.2pt } else { 10pt })
#set page(width: theme.width * 1pt, height: theme.height * 1pt, fill: if theme.low_ink { none } else { paper })

#let cover = {
  let on-picture = book.cover != none and not theme.low_ink
  let colour = if theme.low_ink { ink } else { paper }
  let titles = owned(0, {
    set align(center)
    set text(fill: colour)
    caption(labels.tagline, size: 1.05em, fill: colour)
    let size = if book.title.clusters().len() > 40 { 3em } else { 5em }
    block(above: 2em, below: 2em, title(display(size: size / 1.7, fill: colour, par(leading: 0.35em, book.title))))
    if book.description != none { block(width: 78%, text(size: 1.45em, style: "italic", book.description)) }
    block(above: 2em, caption(size: 0.95em, fill: colour, {
      if book.byline != "" [#book.byline #h(0.5em)·#h(0.5em)]
      filled(labels.version, version: book.version)
    }))
  })
  // The shade keeps the title legible on any picture.
  let shade = gradient.linear(..(35%, 50%, 100%).map(share => black.transparentize(share)), angle: 90deg)
  let backdrop = if on-picture {
    place(image(book.cover, width: 100%, height: 100%, fit: "cover"))
    place(top, rect(width: 100%, height: 40%, fill: shade))
  } else {
    rect(width: 100% - margin, height: 100% - margin, stroke: 1.5pt + colour, inset: 4pt, rect(width: 100%, height: 100%, stroke: 0.5pt + colour))
  }
  page(margin: margin * 1.25, fill: if theme.low_ink { none } else { accent }, background: backdrop, {
    if book.cover == none { v(0.6fr) }
    titles
    if book.cover != none and not on-picture { v(2em); picture(book.cover, labels.cover, theme.height * 0.45pt) }
    v(1fr)
  })
}
#cover

#set page(
  columns: 2,
  margin: (x: margin, top: margin, bottom: margin * 1.2),
  numbering: "1",
  footer: context {
    let number = counter(page).get().first()
    let parts = (caption(book.title), display(str(number)))
    if calc.odd(number) { align(right, parts.join(h(1em))) } else { parts.rev().join(h(1em)) }
  },
)
#set columns(gutter: gutter)

#let double-rule = stack(spacing: 1.6pt, line(length: 100%, stroke: 1.2pt + accent), line(length: 100%, stroke: hairline))
#let title-block(words, anchor, owner, ..options) = owned(owner, sticky: true, above: 2em, below: 1.1em, {
  block(below: 0.8em, anchored(anchor, heading(level: 1, ..options, words)))
  double-rule
})

// A part that opens a page has its title across both columns.
#let opening(words, anchor, owner: 0, ..options) = {
  pagebreak(weak: true)
  show heading: it => display(size: 2.7em, it.body)
  place(top, scope: "parent", float: true, clearance: 1.5em, title-block(words, anchor, owner, ..options))
}

#let running-on(words, anchor) = {
  show heading: it => display(size: 2em, it.body)
  title-block(words, anchor, 0)
}

#let entry(it, level: 2) = owned(
  it.owner,
  breakable: not it.whole,
  above: 1.2em, below: 1.2em,
  fill: panel,
  stroke: (top: if it.whole { 2pt + accent } else { hairline }, rest: hairline),
  inset: (x: 0.8em, top: 0.95em, bottom: 0.85em),
  {
    set text(size: 0.92em)
    show heading: it => display(size: 1.4em, it.body)
    // The heavy rule marks where an entry starts, so one that flows has it only once.
    let rule = place(top + left, dx: -0.87em, dy: -1.03em, line(length: 100% + 1.74em, stroke: 2pt + accent))
    entry-head(it, level, above: if not it.whole { rule })
    if it.image != none { block(sticky: true, width: 100%, picture(it.image, it.name, 12.5em)) }
    blocks(it)
  },
)

#opening(labels.contents, none, outlined: false)
#{
  // A breakable line leaves an empty piece of itself behind, to which the title above it would stick.
  show outline.entry: set block(breakable: false)
  show outline.entry.where(level: 1): it => block(sticky: true, above: 1.2em, display(size: 1.1em, it))
  set outline.entry(fill: text(fill: muted, repeat(gap: 0.3em)[.]))
  outline(title: none, depth: 3, indent: 0.9em)
}

#let chapter-parts(chapter) = {
  let depth = 1
  for part in chapter.parts {
    if part.type == "heading" {
      depth = part.level
      let words = heading(level: part.level, outlined: part.level == 2, bookmarked: true, prose(part.text))
      ({
        show heading: it => display(size: if part.level == 2 { 1.45em } else { 1.15em }, it.body)
        owned(chapter.owner, sticky: true, above: 1.5em, below: 0.75em, anchored(part.anchor, words))
      },)
    } else if part.type == "prose" {
      (owned(chapter.owner, prose(part.text)),)
    } else {
      (entry(part.entry, level: calc.min(depth + 1, 3)),)
    }
  }
}

// A chapter that would leave its second column nearly empty is split at the heading nearest its middle.
#let balanced(chapter, parts) = context {
  let width = (theme.width * 1pt - 2 * margin - gutter) / 2
  let above = range(parts.len() + 1).map(count => measure(block(width: width, parts.slice(0, count).join())).height)
  let headings = range(1, parts.len()).filter(at => chapter.parts.at(at).type == "heading")
  if headings == () or above.last() > theme.height * 0.9pt { return parts.join() }
  let middle = headings.sorted(key: at => calc.abs((above.at(at) - above.last() * 0.55).pt())).first()
  parts.slice(0, middle).join() + colbreak(weak: true) + parts.slice(middle).join()
}

#for chapter in data.chapters {
  opening(chapter.title, chapter.anchor, owner: chapter.owner)
  let parts = () + chapter-parts(chapter)
  if parts.len() < 12 and repr(chapter.parts).len() < 12000 { balanced(chapter, parts) } else { parts.join() }
}

// A short section runs on, so that it does not leave a page nearly empty.
#for (at, section) in data.sections.enumerate() {
  let is-reference = section.kind == "travel"
  if at == 0 or section.columns > 6 or is-reference { opening(section.title, section.anchor) } else { running-on(section.title, section.anchor) }
  for (count, it) in section.entries.enumerate() {
    // Each travel procedure starts a page. Runs of pages are set in parallel, so a very long section is cut up.
    if count > 0 and (is-reference or calc.rem(count, 100) == 0) { pagebreak(weak: true) }
    entry(it)
  }
}

#if data.index != () {
  running-on(labels.index, none)
  for group in data.index {
    subheading(if group.level == none { labels.without_level } else { filled(labels.from_level, level: group.level) })
    for it in group.adversaries {
      let place = label(it.anchor)
      block(spacing: 0.6em, link(place, {
        it.name
        h(0.6em)
        text(size: 0.86em, fill: muted, (it.levels, it.classes).filter(part => part not in (none, "")).join(" · "))
        box(width: 1fr, inset: (x: 0.4em), text(fill: muted, repeat(gap: 0.3em)[.]))
        context str(locate(place).page())
      }))
    }
  }
}

#if data.elsewhere != () {
  running-on(labels.elsewhere, none)
  for group in data.elsewhere {
    subheading(group.title)
    let name(it) = anchored(it.anchor, box(strong(it.name)))
    if group.names.first().numbers == "" { par(group.names.map(name).join(", ")) } else {
      for it in group.names { par(hanging-indent: 1em)[#name(it) #text(size: 0.9em, it.numbers)] }
    }
  }
}

#if book.license != none { opening(labels.credits, none) } else { running-on(labels.credits, none) }
#owned(0, text(size: 0.92em, credits))
