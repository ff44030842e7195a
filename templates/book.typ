// The book: cover, contents, chapters, entries, index and licence. The data is described in parts.typ.
// What a theme's parts.typ lacks comes from the built-in one.
#import "/eemc/parts.typ": *
#import "/parts.typ": *
#import "/entry.typ": entry, map-of, map-page, needs-of, padding, tables-in, tables-of
#import "/cover.typ": cover-page, title-page
#import "/eemc/labels.typ": filled, labels
#import "/eemc/page.typ": alone, area, as-needed, between, bleed, flow, footer, gutter, job, leaf, margins, page-break, page-number, plate, trim, wide

#show: setup.with(sizes.body)
#set page(..trim, binding: left, margin: margins, bleed: bleed, fill: if theme.low_ink { none } else { paper })
#set columns(gutter: gutter)

#if job == "interior" { title-page } else { cover-page }

// A part that opens a page has its title across all columns. `items` are as `flow` takes them.
// `others` holds the title and anchor of each part that runs on after it.
#let run(title, anchor, items, owner: 0, others: (), columns: theme.columns) = {
  let folio(side) = display(size: sizes.entry, page-number("", side: side))
  let running(words) = caption(if words.clusters().len() > 44 { words.clusters().slice(0, 42).join() + "…" } else { words })
  let parts = ((title, anchor), ..others)
  pagebreak(weak: true)
  set page(columns: columns, numbering: "1", footer-descent: 0.2in, footer: footer(
    for ((title, anchor), (_, next)) in parts.zip(others + ((none, none),)) {
      place(between(anchor, next, align(right, running(title) + h(0.4em) + folio("right"))))
    },
    align(left, folio("left") + h(0.4em) + running(book.title)),
  ))
  let size = calc.min(2.7 * sizes.body, area.width / 15)
  let opening = owned(owner, breakable: false, align(center, {
    show heading: it => display(size: size, par(leading: 0.4em, it.body))
    block(below: 1.1em, anchored(anchor, heading(level: 1, title)))
    ornament(100%)
  }))
  flow(anchor, opening, items, columns: columns)
}

#let running-on(title, anchor, size: 1.8) = owned(0, sticky: true, breakable: false, above: 2.2em, below: 1.1em, align(center, {
  show heading: it => display(size: size * sizes.body, it.body)
  block(below: 0.8em, anchored(anchor, heading(level: 1, title)))
  ornament(100%)
}))

#let digits = if data.alphabetical.map(group => group.lines.len()).sum(default: 0) > 150 { 3 } else { 2 }
#let leader = box(width: 1fr, inset: (x: 0.4em), line(length: 100%, stroke: (paint: muted, thickness: 0.7pt, cap: "round", dash: (0pt, 4pt))))
#let with-page(words, anchor, indent: 0pt, ..style) = owned(0, breakable: false, spacing: 0.5em, inset: (left: indent), ..style, {
  set text(size: sizes.entry)
  link("eemc:" + anchor, words + sym.wj + leader + sym.wj + page-number(anchor, digits: digits))
})

// Puts each heading inside the thing that follows it, if that may leave the column.
#let with-headings(items) = {
  let (result, waiting) = ((), none)
  for item in items {
    if type(item) == dictionary and "heading" in item { waiting += item.heading; continue }
    if item == none { continue }
    if type(item) == dictionary and item.span in ("wide", "needed", "alone") { item.body = waiting + item.body } else if waiting != none { result.push(waiting) }
    result.push(item)
    waiting = none
  }
  result + (waiting,)
}

#let entry-items(it, level: 2) = {
  let (map, placement) = (map-of(it), it.at("placement", default: "column"))
  if map != none {
    // The map follows the entry's name and description, and its key goes on around it.
    let (before, after) = (it.blocks.slice(0, map), it.blocks.slice(map + 1))
    let key = if after != () { owned(it.owner, blocks((..it, blocks: after))) }
    return (entry((..it, blocks: before, note: none), level: level), leaf(map-page(it, map)), key)
  }
  let body = entry(it, level: level)
  if placement == "page" or it.kind == "character" { (alone(body),) }
  else if placement == "wide" { (wide(body),) }
  else if it.may_be_wide { (as-needed(body, () => needs-of(tables-of(it), more: 2 * padding)),) }
  else { (body,) }
}

// It covers the page if that crops little of it. Otherwise it reaches two edges.
#let page-picture(node, owner) = plate(block(width: trim.width + 2 * bleed, height: trim.height + 2 * bleed, {
  let (picture, ..words) = node.body
  context {
    let ratio = shape-of(picture.path) / (trim.width / trim.height)
    place(image(picture.path, alt: picture.body, width: 100%, height: 100%, fit: if calc.max(ratio, 1 / ratio) <= 1.25 { "cover" } else { "contain" }))
  }
  if words != () {
    place(bottom + center, dy: -bleed - margins.outside, owned(owner, width: trim.width - 1.6in, align(center, {
      block(fill: paper, inset: 0.6em, text(size: sizes.small, prose(words)))
    })))
  }
}))

#let prose-item(node, owner) = {
  let placement = if role(node) == "figure" and node.body.first().type == "image" { node.placement }
  if node.type == "page_break" { return page-break }
  if node.type == "column_break" { return colbreak(weak: true) }
  if placement == "page" { return page-picture(node, owner) }

  let is-running = node.type in ("paragraph", "list") and placement == none
  let body = owned(owner, spacing: if is-running { 1.05em } else { 1.1em }, {
    set par(justify: true, leading: 0.6em)
    set text(hyphenate: true, costs: (hyphenation: 300%))
    prose(node)
  })
  let tables = tables-in(node)
  if placement == "wide" { wide(body) } else if tables != () { as-needed(body, () => needs-of(tables)) } else { body }
}

#let chapter-items(chapter) = {
  let depth = 1
  for part in chapter.parts {
    if part.type == "heading" {
      depth = part.level
      let words = {
        show heading: it => display(size: (1.4, 1.15, 1).at(part.level - 2, default: 1) * sizes.body, it.body)
        anchored(part.anchor, heading(level: part.level, prose(part.text)))
      }
      let rule = if part.level == 2 { (stroke: (bottom: hairline), inset: (bottom: 0.45em)) }
      ((heading: owned(chapter.owner, sticky: true, breakable: false, above: 1.7em, below: 0.8em, ..rule, words)),)
    } else if part.type == "prose" {
      (part.text,).flatten().map(node => if type(node) == str { node } else { prose-item(node, chapter.owner) })
    } else {
      entry-items(part.entry, level: calc.min(depth + 1, 3))
    }
  }
}

// Each part of the back is its title, its anchor and its content.
#let back = {
  let lines(title, lines) = owned(0, sticky: true, breakable: false, above: 1.1em, below: 0.6em, subheading(title)) + lines.join()
  let noted(name, note) = name + h(0.5em, weak: true) + " " + text(size: sizes.least, fill: muted, note)
  if data.alphabetical != () {
    ((labels.alphabetical_index, "book--index", for group in data.alphabetical {
      let entries = group.lines.map(it => with-page(noted(it.name, it.note), it.anchor))
      if group.letter == none { entries.join() } else {
        owned(0, sticky: true, breakable: false, above: 0.9em, below: 0.5em, display(group.letter)) + entries.join()
      }
    }),)
  }
  if data.index != () {
    ((labels.index, "book--levels", for group in data.index {
      let title = if group.level == none { labels.without_level } else { filled(labels.from_level, level: group.level) }
      let numbers(it) = (it.levels, it.classes).filter(part => part not in (none, "")).join(" · ")
      lines(title, group.adversaries.map(it => with-page(noted(it.name, box(numbers(it))), it.anchor)))
    }),)
  }
  if data.elsewhere != () {
    ((labels.elsewhere, "book--elsewhere", for group in data.elsewhere {
      let name(it) = anchored(it.anchor, box(strong(it.name)))
      let line(body) = owned(0, spacing: 0.7em, text(size: sizes.entry, body))
      lines(group.title, if group.names.all(it => it.numbers == "") { (line(group.names.map(name).join(", ")),) } else {
        group.names.map(it => line(par(hanging-indent: 1em)[#name(it) #it.numbers]))
      })
    }),)
  }
  ((labels.credits, "book--credits", owned(0, text(size: sizes.entry, credits))),)
}

// Lists are narrow, so even a small page has room for two columns of them.
#let list-columns = if area.width >= 30 * sizes.body { calc.max(2, theme.columns) } else { theme.columns }

// The lines of the contents, each with its title, anchor and depth. `is-listed` chooses among the entries.
#let contents(is-listed) = {
  for chapter in data.chapters {
    let depth = 1
    ((chapter.title, chapter.anchor, 0),)
    for part in chapter.parts {
      if part.type == "heading" and part.level == 2 { depth = 2; ((part.title, part.anchor, 1),) }
      if part.type == "entry" and part.entry.anchor != none and is-listed(part.entry) { ((part.entry.name, part.entry.anchor, depth),) }
    }
  }
  for section in data.sections {
    ((section.title, section.anchor, 0), ..section.entries.filter(is-listed).map(it => (it.name, it.anchor, 1)))
  }
  back.map(((title, anchor, _)) => (title, anchor, 0))
}

// Every entry is in the index, so the contents has only as many as leave it on one page.
#{
  let line-chars = area.width / list-columns / (0.5 * sizes.entry) - 6
  let height(lines) = lines.map(((title, _, depth)) => calc.ceil(title.len() / line-chars) * 1.2 + if depth == 0 { 0.9 } else { 0 }).sum() * sizes.entry
  let choices = (_ => true, it => it.id.starts-with(book.id + "/"), _ => false).map(contents)
  let lines = (..choices.filter(lines => height(lines) < list-columns * (area.height - 8 * sizes.body)), choices.last()).first()
  let items = lines.zip(lines.slice(1) + ((none, none, 0),)).map((((title, anchor, depth), next)) => {
    if depth == 0 { with-page(display(size: 1.1em, title), anchor, above: 1.25em, sticky: next.last() > 0) }
    else { with-page(title, anchor, indent: depth * 0.9em) }
  })
  run(labels.contents, "book--contents", items, columns: if height(lines) > 0.8 * area.height { list-columns } else { 1 })
}

#for chapter in data.chapters {
  run(chapter.title, chapter.anchor, with-headings(() + chapter-items(chapter)), owner: chapter.owner)
}

// A short section runs on, so that it does not leave a page nearly empty.
#{
  let runs = ()
  for section in data.sections {
    let opens = runs == () or section.columns > 3 * theme.columns and section.kind != "character"
    let items = if not opens { ((heading: running-on(section.title, section.anchor)),) } + for (count, it) in section.entries.enumerate() {
      // Runs of pages are set in parallel, so a very long section is cut up.
      if count > 0 and calc.rem(count, 100) == 0 { (page-break,) }
      entry-items(it)
    }
    if opens { runs.push((section: section, items: items, others: ())) } else { runs.last().items += items; runs.last().others.push((section.title, section.anchor)) }
  }
  for (section, items, others) in runs {
    run(section.title, section.anchor, with-headings(items), others: others)
  }
}

#{
  let runs = if book.license != none and back.len() > 1 { (back.slice(0, -1), back.slice(-1)) } else { (back,) }
  for ((title, anchor, body), ..others) in runs {
    let items = (body, ..others.map(((title, anchor, body)) => running-on(title, anchor, size: 1.4) + body))
    run(title, anchor, items, others: others.map(part => part.slice(0, 2)), columns: if anchor == "book--credits" { theme.columns } else { list-columns })
  }
}
