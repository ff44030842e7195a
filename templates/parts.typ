// What the book, the cards and the pictures share: colours, prose, and the blocks of an entry.
//
// data.json holds the variables of page.html, or for the cards `book`, `labels` and `cards`. An entry is as
// in entry.html, and also has `whole` (short enough to keep in one column) and `owner` (see `owned`). Text
// is a string or a list of strings and nodes (see `prose`), and a table's row is a list of cells.
#import "/eemc/data.typ": data
#import "/eemc/labels.typ": filled, labels
#import "/eemc/page.typ": area, job, page-number, pixels

#let book = data.book
#let theme = book.theme

#let accent = if theme.low_ink { black } else { rgb(theme.accent) }
#let ink = if theme.low_ink { black } else { rgb(theme.text) }
#let paper = if theme.low_ink { white } else { rgb(theme.background) }
#let blend(colour, share, base) = color.mix((colour, share), (base, 100% - share), space: rgb)
#let muted = blend(ink, 75%, paper)
#let hairline = 0.5pt + blend(accent, 35%, paper)
#let is-dark = luma(paper).components().first() < 50%
#let panel = if theme.low_ink { none } else { blend(paper, if is-dark { 95% } else { 35% }, white) }
#let tint = if theme.low_ink { none } else { blend(accent, 8%, if is-dark { panel } else { blend(paper, 85%, white) }) }

// Nothing is under 7 pt, and no text of the book under 9.
#let sizes = if job == "cards" { (body: 8pt, entry: 8pt, small: 7pt, least: 7pt) } else {
  let body = theme.font_size * 1pt
  (body: body, entry: calc.max(9pt, 0.94 * body), small: 0.85 * body, least: calc.max(7pt, 0.72 * body))
}

#let display = text.with(font: theme.heading_fonts, fill: accent, weight: "bold", hyphenate: false)
#let caption(body, size: sizes.least, fill: muted) = text(size: size, fill: fill, tracking: 0.05em, upper(body))

// eemc reports text that leaves this block, and characters that no font has, against its owner.
#let owned(owner, body, ..style) = [#block(width: 100%, ..style, body)#label("owner-" + str(owner))]
#let anchored(anchor, body) = if anchor == none { body } else [#body#label(anchor)]
#let role(node) = node.at("role", default: none)

#let setup(size, body) = {
  set document(title: book.title, author: book.authors, description: book.description, date: none)
  set text(font: theme.body_fonts, size: size, fill: ink, lang: book.language, hyphenate: false, overhang: false)
  set par(leading: 0.55em, spacing: 0.85em)
  set list(indent: 0.2em, marker: text(fill: accent, [•]))
  set super(typographic: false, size: sizes.least, baseline: -0.35em)
  set footnote.entry(separator: line(length: 30%, stroke: hairline), indent: 0pt)
  show footnote.entry: set text(size: sizes.small, style: "normal", weight: "regular")
  body
}

// A rule with a diamond in it.
#let ornament(width, colour: accent) = block(width: width, height: 6pt, {
  let side = line(length: 50% - 9pt, stroke: 0.7pt + colour)
  place(horizon + left, side)
  place(horizon + right, side)
  place(horizon + center, polygon(fill: colour, (0pt, 3pt), (5pt, 0pt), (10pt, 3pt), (5pt, 6pt)))
})

// The width of a picture to its height.
#let shape-of(path) = 100pt / measure(image(path, width: 100pt)).height

// As wide as its column, unless it would be taller than `tallest` or coarser than 150 pixels an inch.
// A `width` is the author's own. The `spots` of a map lead to its key.
#let picture(path, alt, tallest, width: auto, spots: ()) = layout(room => {
  let shape = shape-of(path)
  let widest = if width != auto { width * room.width } else if path in pixels {
    calc.min(room.width, pixels.at(path) / 150 * 1in * calc.min(shape, 1))
  } else { room.width }
  let (w, h) = { let w = calc.min(widest, tallest.to-absolute() * shape); (w, w / shape) }
  align(center, block(width: w, height: h, breakable: false, {
    image(path, alt: alt, width: w, height: h, fit: "contain")
    for spot in spots {
      place(top + left, dx: spot.x * w, dy: spot.y * h, link("eemc:" + spot.anchor, box(width: spot.width * w, height: spot.height * h)))
    }
  }))
})

#let sides = (left: left, center: center, right: right)

#let plain(node) = {
  if type(node) == str { node } else if type(node) == array { node.map(plain).join() + "" }
  else if node.type == "image" or role(node) == "footnote" { "" }
  else if node.type in ("paragraph", "break") { plain(node.body) + " " } else { plain(node.body) }
}

#let ruled(columns, aligns, titles, cells, inset: (x: 0.42em, y: 0.38em), title-size: 1em) = table(
  columns: columns,
  align: aligns.map(side => sides.at(side)),
  inset: inset,
  fill: (_, y) => if y > 0 and calc.even(y) { tint },
  stroke: (_, y) => if y == 0 { (bottom: 0.7pt + accent) } else if theme.low_ink { (bottom: hairline) },
  table.header(..titles.map(title => text(size: title-size, weight: "bold", fill: accent, title))),
  ..cells,
)

// A small table stays whole. Of a longer one no short row is split, and neither the first nor the
// last is left alone: an unseen cell ties each to its neighbour.
#let held-together(widths, aligns, titles, rows, show-cell) = {
  let lengths = rows.map(row => plain(row).len())
  let (count, length) = (rows.len(), lengths.sum(default: 0))
  let cells(at) = rows.at(at).enumerate().map(((column, cell)) => table.cell(breakable: lengths.at(at) > 450, show-cell(column, cell)))
  if count <= 5 and length < 800 and job != "cards" {
    return block(above: 0.6em, breakable: false, ruled(widths, aligns, titles, range(count).map(cells).flatten()))
  }
  let tied = if count < 2 { () } else if count < 4 { (count - 2,) } else { (0, count - 2) }
  let tied = tied.filter(at => lengths.at(at) + lengths.at(at + 1) < if job == "cards" { 250 } else { 700 })
  let row(at) = cells(at) + if at in tied { (table.cell(rowspan: 2, breakable: false, inset: 0pt)[],) } else if at - 1 in tied { () } else { ([],) }
  block(above: 0.6em, ruled(widths + (0pt,), aligns + ("left",), titles + ("",), range(count).map(row).flatten()))
}

#let subheading(title) = block(
  sticky: true, breakable: false, width: 100%, above: 1.2em, below: 0.55em, inset: (bottom: 0.3em), stroke: (bottom: hairline),
  caption(strong(title), size: calc.max(sizes.least, 0.78 * sizes.body), fill: accent),
)

// For each column, the width of its longest word, one at which it reads well, and that of its longest cell.
#let column-needs(rows) = array.zip(..rows.map(row => row.map(plain))).map(column => {
  let widest(texts) = calc.max(..texts.sorted(key: str.len).rev().slice(0, calc.min(3, texts.len())).map(it => measure(strong(it) + h(0.9em)).width))
  // A line may also break after these.
  let words = column.join(" ").replace(regex("[/–—\\-\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}]"), found => found.text + " ").split(" ")
  let (least, most) = (widest(words), widest(column))
  (least: least, snug: calc.max(least, calc.min(most, 7em.to-absolute())), most: calc.max(least, most))
})

// Gives `make` the widths of the columns. The type shrinks only if the longest words need it.
#let fitted(rows, make) = layout(room => {
  let needs = column-needs(rows)
  let (least, snug, most) = ("least", "snug", "most").map(key => needs.map(need => need.at(key)))
  if least.sum() > room.width {
    let scale = calc.max(room.width / least.sum(), calc.min(1, 7pt / text.size))
    return { set text(size: scale * 1em); make(least.map(width => width * scale)) }
  }
  let (from, to) = if snug.sum() > room.width { (least, snug) } else if most.sum() > room.width { (snug, most) } else { (most, most.map(width => 2 * width)) }
  let wants = from.zip(to).map(((from, to)) => (to - from).pt())
  make(from.zip(wants).map(((width, want)) => width + (room.width - from.sum()) * want / wants.sum()))
})

// Text that is set apart: "read" (aloud), "sidebar", "secret" or "handout".
#let callout(sort, title, body, is-short: false) = {
  let style = (
    read: (fill: tint, stroke: (left: 2pt + accent)),
    sidebar: (fill: panel, stroke: (y: 1.2pt + accent)),
    secret: (fill: if theme.low_ink { none } else { blend(ink, 7%, paper) }, stroke: (paint: muted, thickness: 0.7pt, dash: (3pt, 2pt)), radius: 2pt),
    handout: (fill: if is-dark or theme.low_ink { panel } else { white }, stroke: 0.7pt + muted),
  ).at(sort)
  block(width: 100%, above: 0.95em, below: 0.95em, inset: (x: 0.85em, y: 0.75em), breakable: not is-short, ..style, {
    if title != none { block(sticky: true, below: 0.65em, display(fill: if sort == "secret" { ink } else { accent }, title)) }
    set par(justify: false)
    set text(hyphenate: false, style: if sort == "read" { "italic" } else { "normal" })
    body
  })
}

#let image-of(node, tallest: 32em, width: auto) = {
  let drawing = node.at("drawing", default: none)
  let tallest = if drawing != none and drawing.page { area.height - 40pt } else { calc.min(tallest / 1em * sizes.body, 0.85 * area.height) }
  picture(node.path, node.body, tallest, width: width, spots: if job == "book" and drawing != none { drawing.spots } else { () })
}

#let prose(node) = {
  if type(node) == str { return node }
  if type(node) == array { return node.map(prose).join() }
  let (type: sort, body) = node
  if sort == "paragraph" and role(node) == "figure" and body.first().type == "image" {
    let width = if node.width != none { node.width * 1% } else if node.placement == "column" { auto } else { 100% }
    block(width: 100%, breakable: false, above: 1.1em, below: 1.1em, {
      image-of(body.first(), width: width, tallest: if width == auto { 32em } else { 100em })
      set par(justify: false)
      if body.len() > 1 { block(width: 100%, above: 0.65em, align(center, text(size: sizes.small, fill: muted, prose(body.at(1))))) }
    })
  }
  else if sort == "paragraph" { prose(body); parbreak() }
  else if sort == "strong" { strong(prose(body)) }
  else if sort == "emphasis" and role(node) == "footnote" {
    // Its brackets are for a theme that prints it in the line.
    if node.is_repeated { super(str(node.number)) }
    else { footnote(numbering: _ => str(node.number), h(0.2em) + prose(body.slice(1, -1))) }
  }
  else if sort == "emphasis" { emph(prose(body)) }
  else if sort == "tag" { box(body) }
  else if sort == "jump" {
    // eemc points such an address at its anchor, which is much faster than a link to a label.
    let words = text(fill: accent, weight: "bold", hyphenate: false, prose(body))
    if node.anchor == none { words } else { link("eemc:" + node.anchor + if "number" in node { "#" + str(node.number) }, words) }
  }
  else if sort == "page" { " " + box(filled(labels.page_reference, page: page-number(node.anchor, digits: node.digits))) }
  else if sort == "link" { link(node.url, underline(text(fill: accent, hyphenate: false, prose(body)))) }
  else if sort == "code" { highlight(fill: tint, text(hyphenate: false, body)) }
  else if sort == "break" { linebreak() }
  // A chapter's own breaks are made in book.typ.
  else if sort in ("page_break", "column_break") { if job in ("book", "interior") { colbreak(weak: true) } }
  else if sort == "heading" { subheading(prose(body)) }
  else if sort == "image" { image-of(node) }
  else if sort == "rule" { block(width: 100%, spacing: 1.2em, align(center, ornament(40%))) }
  else if sort == "code_block" { block(width: 100%, fill: tint, inset: 0.6em, par(justify: false, text(hyphenate: false, body))) }
  else if sort == "quote" {
    let (title, body) = if node.at("titled", default: false) { (prose(body.first().body), body.slice(1)) } else { (none, body) }
    callout(node.at("sort", default: "read"), title, prose(body), is-short: job != "cards" and repr(body).len() < 700 and "/images/" not in repr(body))
  }
  else if sort == "list" {
    let items = body.map(item => [#prose(item)])
    if node.start != none { enum(start: node.start, spacing: 0.7em, ..items) }
    // A task has its box for a bullet.
    else if body.all(item => plain(item).starts-with(regex("[☐☑☒]"))) { list(marker: none, body-indent: 0pt, spacing: 0.7em, ..items) }
    else { list(spacing: 0.7em, ..items) }
  }
  else if sort == "table" {
    set text(size: sizes.entry, hyphenate: false)
    set par(justify: false)
    fitted(body, widths => held-together(widths, node.align, body.first().map(prose), body.slice(1), (_, cell) => prose(cell)))
  }
  else { prose(body) }
}

#let stats(items, sticky: false) = block(above: 0.3em, below: 0.3em, sticky: sticky, breakable: false, grid(
  columns: (1fr,) * items.len(),
  column-gutter: 0.25em,
  align: center,
  fill: tint,
  stroke: if theme.low_ink { hairline },
  inset: (y: 0.42em),
  ..items.map(stat => {
    set par(leading: 0.4em)
    text(size: sizes.least, fill: muted, stat.label)
    linebreak()
    text(size: 1.12em, weight: "bold", stat.value)
  }),
))

// Courage is looked up more than anything else, so it is as large as any stat. A narrow column gets it in parts.
#let courage(part) = {
  let titles = part.columns.map(column => column.title)
  let number(cell) = if " " not in cell { cell } else {
    let (average, ..roll) = cell.split(" ")
    average + text(size: sizes.small, weight: "regular", fill: muted, " " + roll.join(" "))
  }
  let some(levels) = block(above: 0.5em, breakable: false, {
    set text(size: 1.12 * sizes.entry, weight: "bold")
    ruled(
      (auto,) + (1fr,) * levels.len(),
      ("left",) + ("center",) * levels.len(),
      (0, ..levels).map(at => titles.at(at)),
      part.rows.map(row => (text(size: sizes.small, weight: "regular", row.first()), ..levels.map(at => number(row.at(at))))).flatten(),
      inset: (x: 0.13em, y: 0.29em),
      title-size: sizes.small,
    )
  })
  let levels = range(1, titles.len())
  let digits = calc.max(2, part.rows.last().last().len())
  let needed = (7 + levels.len() * (0.5 + 0.58 * digits)) * sizes.entry
  // Asking for the room is slow, and most columns plainly have enough.
  if levels.len() <= 5 or needed < area.width / calc.max(2, theme.columns) - 2.5 * sizes.body and job != "cards" { return some(levels) }
  layout(room => levels.chunks(if room.width >= needed { levels.len() } else { calc.ceil(levels.len() / 2) }).map(some).join())
}

// The text of a table, with its header.
#let rows-of(part) = (part.columns.map(column => column.title), ..part.rows)

#let rolls(part) = {
  if part.grid { return courage(part) }
  let aligns = part.columns.map(column => column.align)
  let cell(column, text) = if column == 0 and aligns.first() == "center" { strong(prose(text)) } else { prose(text) }
  let make(widths) = held-together(widths, aligns, part.columns.map(column => column.title), part.rows, cell)
  if aligns.filter(side => side == "left").len() > 1 { fitted(rows-of(part), make) }
  else { make(aligns.map(side => if side == "left" { 1fr } else { auto })) }
}

// An area of a location, or a hex of a map.
#let part-head(part) = block(sticky: true, breakable: false, width: 100%, above: 1.4em, below: 0.7em, {
  show heading: it => display(size: 1.15 * sizes.body, it.body)
  anchored(part.at("anchor", default: none), heading(level: 4, outlined: false, bookmarked: true, part.title))
})

#let blocks(entry) = {
  set par(spacing: 0.85em)
  for (at, part) in entry.blocks.enumerate() {
    let next = entry.blocks.at(at + 1, default: part)
    let is-near-end = not entry.whole and (at + 2 == entry.blocks.len() or at + 1 == entry.blocks.len() and entry.note != none)
    if part.type == "prose" and part.role == "description" and entry.kind != "condition" { block(width: 100%, below: 0.75em, text(style: "italic", prose(part.text))) }
    // A short ability stays with its table, and an entry's last lines are not left alone.
    else if part.type == "field" and (next.type in ("table", "stats") or is-near-end) and plain(part.text).len() < 300 {
      block(sticky: true, breakable: false, width: 100%, below: 0.85em, prose(part.text))
    }
    else if part.type == "prose" or part.type == "field" { prose(part.text) }
    else if part.type == "heading" and part.role == "part" { part-head(part) }
    else if part.type == "heading" { subheading(part.title) }
    else if part.type == "stats" {
      for row in if part.stats.len() > 5 { part.stats.chunks(4) } else { (part.stats,) } { stats(row, sticky: at + 1 < entry.blocks.len() and next.type != "heading") }
      if next.type in ("field", "prose") { v(0.4em) }
    }
    else if part.type == "list" {
      block(width: 100%, breakable: job == "cards" or plain(part.items).len() > 250, list(spacing: 0.6em, ..part.items.map(item => [#prose(item)])))
    }
    else if part.type == "table" { rolls(part) }
  }
  if entry.note != none { block(text(size: sizes.least, fill: muted, entry.note)) }
}

#let entry-head(entry, level, above: none) = block(sticky: true, breakable: false, width: 100%, below: 0.95em, {
  above
  block(below: 0.6em, anchored(entry.anchor, heading(level: level, entry.name)))
  text(size: sizes.small, fill: muted, entry.subtitle)
})

#let credits = {
  if book.logo != none { block(width: 45%, picture(book.logo, labels.logo, 7em)) }
  for paragraph in book.notice { par(paragraph) }
  par(book.credit)
  if book.license != none { prose(book.license) }
}
