// The cards. Each page here is one card; eemc puts cards of one size together on sheets, with cut marks.
// The data is described in parts.typ.
#import "/eemc/parts.typ": *
#import "/parts.typ": *
#import "/eemc/labels.typ": filled, labels

#show: setup.with(sizes.body)
#show heading: set text(size: 8pt)
#show heading: it => display(size: 1.5em, it.body)

#let large = (width: 89mm, height: 127mm)
#let small = (width: 63mm, height: 88mm)

// Text that does not fit continues on the next card, under its name.
#let card(size, name, anchor, owner, body) = page(
  ..size,
  margin: (x: 5mm, top: 8mm, bottom: 7mm),
  fill: panel,
  background: {
    place(top, rect(width: 100%, height: 3mm, fill: if theme.low_ink { none } else { accent }))
    rect(width: 100%, height: 100%, stroke: hairline)
  },
  header-ascent: 1.6mm,
  header: context {
    let number = here().page() - locate(label(anchor)).page() + 1
    let short = if name.clusters().len() > 28 { name.clusters().slice(0, 27).join() + "…" } else { name }
    if number > 1 { caption(size: sizes.least, fill: accent, filled(labels.card_number, name: strong(short), number: number)) }
  },
  footer-descent: 2mm,
  footer: align(center, text(size: sizes.least, fill: muted, labels.card_footer)),
  owned(owner, body),
)

#for it in data.cards {
  card(if it.kind == "adversary" { large } else { small }, it.name, it.anchor, it.owner, {
    entry-head(it, 1)
    if it.image != none { block(sticky: true, width: 100%, picture(it.image, it.name, 28mm)) }
    blocks(it)
  })
}

#card(small, book.title, "book--credits", 0, {
  let byline = if book.byline == "" { "" } else { book.byline + " · " }
  entry-head((name: book.title, anchor: "book--credits", subtitle: byline + filled(labels.version, version: book.version)), 1)
  credits
})
