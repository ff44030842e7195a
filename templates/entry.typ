// An entry in its frame, for the book and for `build --to png`. The data is described in parts.typ.
// What a theme's parts.typ lacks comes from the built-in one.
#import "/eemc/parts.typ": *
#import "/parts.typ": *
#import "/eemc/labels.typ": labels
#import "/eemc/page.typ": area, job

#let padding = 0.8 * sizes.entry

// These run on for pages, and read better as the book's own text than in a box.
#let is-open(it) = it.kind in ("location", "hex_map", "travel")

#let head(it, level) = {
  show heading: it => display(size: 1.32 * sizes.body, it.body)
  let band = block.with(sticky: true, breakable: false, width: 100%, above: 0pt, below: 0.9em, outset: (x: padding), inset: (y: padding))
  // A stat block stands out from the tables and items around it.
  if it.kind == "adversary" and not theme.low_ink {
    show text: set text(fill: paper)
    band(fill: accent, entry-head(it, level))
  } else {
    band(stroke: (top: 2pt + accent), inset: (top: padding), entry-head(it, level))
  }
}

#let body-of(it) = {
  if it.image != none { block(sticky: it.blocks != (), breakable: false, width: 100%, picture(it.image, it.name, if is-open(it) { 28em } else { 12.5em })) }
  blocks(it)
}

// What flows starts in the next column, unless this one has room for a fair part of it.
#let ask-for-room(it) = if not it.whole and job != "pictures" {
  let room = if it.is_nearly_whole { (if theme.columns == 1 { 0.3 } else { 0.38 }) * area.height } else { 9 * sizes.entry }
  block(height: room, sticky: true, breakable: false, spacing: 0pt)
  v(-room)
}

#let framed(it, level: 2) = owned(
  it.owner,
  breakable: not it.whole,
  above: 1.2em, below: 1.2em,
  fill: panel,
  stroke: hairline,
  inset: (x: padding, y: padding),
  {
    set text(size: sizes.entry)
    ask-for-room(it)
    v(-padding)
    head(it, level)
    body-of(it)
  },
)

#let open-head(it, level) = {
  show heading: it => display(size: 1.6 * sizes.body, it.body)
  block(sticky: true, breakable: false, width: 100%, above: 0pt, below: 0.9em, stroke: (bottom: 1pt + accent), inset: (bottom: 0.5em), entry-head(it, level))
}

#let open(it, level: 2) = owned(it.owner, above: 1.8em, below: 1.4em, { ask-for-room(it); open-head(it, level); body-of(it) })

// Which of its blocks is a map that has a page to itself.
#let map-of(it) = it.blocks.position(part => part.role == "map" and part.text.first().drawing != none and part.text.first().drawing.page)

#let map-page(it, at) = owned(it.owner, height: 100%, {
  let map = it.blocks.at(at).text.first()
  align(center + horizon, {
    block(width: calc.min(map.drawing.width * 1pt, area.width), {
      picture(map.path, map.body, area.height - 4pt, spots: if job == "book" { map.drawing.spots } else { () })
    })
  })
})

// On small paper a sheet is set tightly, with its frame in the margin.
#let is-roomy = area.width > 44 * sizes.body

// An Attribute over its Skills.
#let attribute(part) = table(
  columns: (1fr, auto),
  align: (start, end),
  inset: (x: 0.4em, y: if is-roomy { 0.4em } else { 0.26em }),
  stroke: (_, y) => (bottom: if y == 0 { 0.7pt + accent } else { hairline }),
  fill: (_, y) => if y == 0 { tint },
  ..part.stats.enumerate().map(((at, stat)) => (if at == 0 { display(stat.label) } else { stat.label }, strong(stat.value))).flatten(),
)

// Lines to write on, in whatever is left of the page.
#let notes = block(width: 100%, height: 1fr, spacing: 0pt, layout(room => if room.height > 70pt {
  v(1.4em)
  caption(strong(labels.notes), size: sizes.small, fill: accent)
  for at in range(2, int(room.height / 22pt)) { place(top, dy: (at + 1) * 22pt - 10pt, line(length: 100%, stroke: hairline)) }
}))

// A character, to hand to a player.
#let sheet(it, level: 2) = owned(it.owner, fill: panel, stroke: 1pt + accent, ..if is-roomy or job == "pictures" { (inset: padding) } else { (outset: 0.7 * padding) }, {
  set text(size: if is-roomy { sizes.body } else { calc.max(9pt, 0.9 * sizes.body) })
  let having(..roles) = it.blocks.filter(part => part.role in roles.pos())
  let some(parts) = blocks((..it, blocks: parts, note: none))
  let (head, known) = (("description", "origin"), ("stats", "skills", "abilities", "equipment", "story"))
  let about = {
    show heading: it => display(size: (if is-roomy { 2.2 } else { 1.6 }) * sizes.body, it.body)
    entry-head(it, level)
    some(having("description"))
    having("origin").map(part => box(prose(part.text.first().body))).join(h(1.2em, weak: true) + " ")
  }
  if it.image == none { about } else { grid(columns: (3fr, 1fr), column-gutter: 1em, about, picture(it.image, it.name, 11em)) }

  let gap = if is-roomy { 1.3em } else { 0.8em }
  for part in having("stats") { block(spacing: gap, text(size: if is-roomy { 1.3em } else { 1em }, stats(part.stats))) }
  let skills = having("skills")
  let across = if area.width > 30 * sizes.body { 4 } else { 2 }
  block(spacing: gap, breakable: false, grid(columns: (1fr,) * across, gutter: 0.6em, ..skills.slice(0, 4).map(attribute)))
  some(skills.slice(4))
  block(spacing: 1.3 * gap, grid(columns: (1.4fr, 1fr), column-gutter: 1.2em, some(having("abilities")), some(having("equipment")) + v(1.5 * gap, weak: true) + some(having("story"))))
  blocks((..it, blocks: it.blocks.filter(part => part.role not in head + known)))
  if job != "pictures" { notes }
})

#let entry(it, level: 2) = {
  let form = if it.kind == "character" { sheet } else if is-open(it) { open } else { framed }
  form(it, level: level)
}

// The tables in some text, each as its rows.
#let tables-in(node) = {
  if type(node) == array { node.map(tables-in).join() + () }
  else if type(node) == str { () }
  else if node.type == "table" { (node.body,) }
  else if node.type in ("quote", "list") { tables-in(node.body) }
  else { () }
}

#let tables-of(it) = () + for part in it.blocks {
  if part.type == "table" and not part.grid { (rows-of(part),) } else { tables-in(part.at("text", default: "")) }
}

// The widths that the widest of these tables needs, with `more` around it.
#let needs-of(tables, more: 0pt) = {
  let all = tables.map(column-needs)
  let widest(key) = calc.max(0pt, ..all.map(needs => needs.map(need => need.at(key)).sum()))
  let scale = sizes.entry / text.size
  (least: scale * widest("least") + more, snug: scale * widest("snug") + more)
}

// Each entry on a page that is just its size.
#let pictures() = {
  show: setup.with(sizes.body)
  for it in data.entries {
    context {
      let usual = if is-open(it) or it.kind == "character" { area.width } else { 29 * sizes.body }
      let needed = if it.may_be_wide { needs-of(tables-of(it), more: 2 * padding).snug } else { 0pt }
      let width = calc.min(calc.max(needed, usual), 110 * sizes.body)
      page(width: width, height: auto, margin: 0.25pt, fill: if theme.low_ink { white } else { panel }, {
        if it.kind == "character" { sheet(it) } else { framed(it) }
      })
    }
  }
}
