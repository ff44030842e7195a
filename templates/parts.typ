// What the book and the cards share: colours, prose, and the blocks of an entry.
//
// data.json holds the variables of page.html, or for the cards `book`, `labels` and `cards`. An entry is as
// in entry.html, and also has `whole` (short enough to keep in one column) and `owner` (see `owned`). Text
// is a string or a list of strings and nodes (see `prose`), and a table's row is a list of cells.
#import "/eemc/labels.typ": labels

#let data = json("/data.json")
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
#let tint = if theme.low_ink { none } else { blend(accent, 7%, if is-dark { panel } else { blend(paper, 85%, white) }) }

#let display = text.with(font: theme.heading_fonts, fill: accent, weight: "bold")
#let caption(body, size: 0.74em, fill: muted) = text(size: size, fill: fill, tracking: 0.05em, upper(body))

// eemc reports text that leaves this block, and characters that no font has, against its owner.
#let owned(owner, body, ..style) = [#block(width: 100%, ..style, body)#label("owner-" + str(owner))]
#let anchored(anchor, body) = if anchor == none { body } else [#body#label(anchor)]

#let setup(size, body) = {
  set document(title: book.title, author: book.authors, description: book.description, date: none)
  set text(font: theme.body_fonts, size: size, fill: ink, lang: book.language, hyphenate: false)
  set par(leading: 0.55em, spacing: 0.85em)
  set list(indent: 0.2em, marker: text(fill: accent, [•]))
  body
}

// As wide as its column, unless that would make it taller than `tallest`.
#let picture(path, alt, tallest) = layout(room => {
  let wide = image(path, alt: alt, width: room.width)
  align(center, if measure(wide).height > tallest.to-absolute() { image(path, alt: alt, height: tallest) } else { wide })
})

#let sides = (left: left, center: center, right: right)

#let ruled(columns, aligns, titles, cells, inset: (x: 0.42em, y: 0.38em)) = table(
  columns: columns,
  align: aligns.map(side => sides.at(side)),
  inset: inset,
  fill: (_, y) => if y > 0 and calc.even(y) { tint },
  stroke: (_, y) => if y == 0 { (bottom: 0.7pt + accent) } else if theme.low_ink { (bottom: hairline) },
  table.header(..titles.map(title => text(weight: "bold", fill: accent, title))),
  ..cells,
)

#let subheading(title) = block(
  sticky: true, width: 100%, above: 1.05em, below: 0.55em, inset: (bottom: 0.3em), stroke: (bottom: hairline),
  caption(strong(title), size: 0.8em, fill: accent),
)

#let plain(node) = {
  if type(node) == str { node } else if type(node) == array { node.map(plain).join() + "" } else if node.type == "image" { "" } else { plain(node.body) }
}

// No column is narrower than its longest word, and the type shrinks a little to allow that. A short
// column is not wrapped if there is room, and the others share what is left.
#let fitted(rows, make) = layout(room => {
  let columns = array.zip(..rows.map(row => row.map(plain)))
  let is-short(column) = column.all(cell => cell.len() < 14)
  let widest(texts) = calc.max(..texts.sorted(key: str.len).rev().slice(0, calc.min(3, texts.len())).map(it => measure(strong(it) + h(0.9em)).width))
  // A line may also break after these.
  let words(it) = it.replace(regex("[/–—\\-\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}]"), found => found.text + " ").split(" ")
  let by-word = columns.map(column => widest(words(column.join(" "))))
  let by-cell = columns.zip(by-word).map(((column, least)) => if is-short(column) { widest(column) } else { least })
  let needs = if by-cell.sum() <= room.width { by-cell } else { by-word }
  let scale = calc.clamp(room.width / needs.sum(), 0.62, 1)
  let share = calc.max(0pt, room.width - needs.sum()) / calc.max(1, columns.filter(column => not is-short(column)).len())
  set text(size: scale * 1em)
  make(columns.zip(needs).map(((column, need)) => need * scale + if is-short(column) { 0pt } else { share }))
})

#let prose(node) = {
  if type(node) == str { return node }
  if type(node) == array { return node.map(prose).join() }
  let (type: sort, body) = node
  if sort == "paragraph" { prose(body); parbreak() }
  else if sort == "strong" { strong(prose(body)) }
  else if sort == "emphasis" { emph(prose(body)) }
  else if sort == "tag" { box(body) }
  else if sort == "jump" {
    // eemc points such an address at its anchor, which is much faster than a link to a label.
    let words = text(fill: accent, weight: "bold", prose(body))
    if node.anchor == none { words } else { link("eemc:" + node.anchor, words) }
  }
  else if sort == "link" { link(node.url, underline(text(fill: accent, prose(body)))) }
  else if sort == "code" { highlight(fill: tint, body) }
  else if sort == "break" { linebreak() }
  else if sort == "heading" { subheading(prose(body)) }
  else if sort == "image" { picture(node.path, body, 32em) }
  else if sort == "rule" { align(center, line(length: 30%, stroke: 0.7pt + accent)) }
  else if sort == "code_block" { block(width: 100%, fill: tint, inset: 0.6em, body) }
  else if sort == "quote" {
    block(width: 100%, fill: tint, stroke: (left: 2pt + accent), inset: (x: 0.9em, y: 0.75em), {
      set text(style: "italic")
      prose(body)
    })
  }
  else if sort == "list" {
    let items = body.map(item => [#prose(item)])
    if node.start == none { list(spacing: 0.7em, ..items) } else { enum(start: node.start, spacing: 0.7em, ..items) }
  }
  else if sort == "table" {
    set text(size: 0.94em)
    fitted(body, widths => ruled(widths, node.align, body.first().map(prose), body.slice(1).map(row => row.map(prose)).flatten()))
  }
}

#let stats(items) = block(above: 0.3em, below: 0.3em, breakable: false, grid(
  columns: (1fr,) * items.len(),
  column-gutter: 0.25em,
  align: center,
  fill: tint,
  stroke: if theme.low_ink { hairline },
  inset: (y: 0.42em),
  ..items.map(stat => {
    set par(leading: 0.38em)
    caption(stat.label, size: 0.66em)
    linebreak()
    text(size: 1.12em, weight: "bold", stat.value)
  }),
))

#let rolls(part) = {
  let aligns = part.columns.map(column => column.align)
  let titles = part.columns.map(column => column.title)
  if part.grid {
    set text(size: if titles.len() > 8 { 0.8em } else { 0.86em })
    let widths = (auto,) + (1fr,) * (titles.len() - 1)
    block(above: 0.45em, breakable: false, ruled(widths, aligns, titles, part.rows.flatten(), inset: (x: 0.12em, y: 0.3em)))
  } else {
    set text(size: 0.95em)
    // Neither a short row nor a small table is split between columns.
    let is-short(row) = repr(row).len() < 900
    let cells(row) = row.enumerate().map(((at, cell)) => table.cell(
      breakable: not is-short(row),
      if at == 0 and aligns.first() == "center" { strong(prose(cell)) } else { prose(cell) },
    ))
    let widths = aligns.map(side => if side == "left" { 1fr } else { auto })
    block(above: 0.5em, breakable: part.rows.len() > 6 or not is-short(part.rows), ruled(widths, aligns, titles, part.rows.map(cells).flatten()))
  }
}

#let blocks(entry) = {
  set par(spacing: 0.8em)
  for (at, part) in entry.blocks.enumerate() {
    if part.type == "prose" and at == 0 and entry.kind != "condition" { block(below: 0.75em, text(style: "italic", prose(part.text))) }
    // A short ability stays with its table.
    else if part.type == "field" and entry.blocks.at(at + 1, default: part).type == "table" and repr(part.text).len() < 600 {
      block(sticky: true, prose(part.text))
    }
    else if part.type == "prose" or part.type == "field" { prose(part.text) }
    else if part.type == "heading" { anchored(part.anchor, subheading(part.title)) }
    else if part.type == "stats" {
      stats(part.stats)
      if entry.blocks.at(at + 1, default: part).type in ("field", "prose") { v(0.4em) }
    }
    else if part.type == "list" { list(spacing: 0.6em, ..part.items.map(item => [#prose(item)])) }
    else if part.type == "table" { rolls(part) }
  }
  if entry.note != none { block(text(size: 0.8em, fill: muted, entry.note)) }
}

#let entry-head(entry, level, above: none) = block(sticky: true, breakable: false, width: 100%, below: 0.95em, {
  above
  block(below: 0.65em, anchored(entry.anchor, heading(level: level, entry.name)))
  text(size: 0.86em, fill: muted, entry.subtitle)
})

#let credits = {
  if book.logo != none { block(width: 45%, picture(book.logo, labels.logo, 7em)) }
  for paragraph in book.notice { par(paragraph) }
  par(book.credit)
  if book.license != none { prose(book.license) }
}
