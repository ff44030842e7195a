// The cover of the PDF, the title page of the printed book, and its cover. The data is described in parts.typ.
#import "/eemc/parts.typ": *
#import "/parts.typ": *
#import "/eemc/labels.typ": filled, labels
#import "/eemc/page.typ": bleed, trim

// A printer wants all text half an inch within the page.
#let safe = 0.55in
#let ground = if theme.low_ink { white } else { accent }
#let on-ground = if theme.low_ink { ink } else { paper }
// Type grows with the page, but not with the book's `font_size`.
#let unit = calc.max(8pt, calc.min(trim.width, trim.height) / 52)

#let title-of(colour, largest) = layout(room => {
  let longest = calc.max(..book.title.split(" ").map(word => measure(display(size: largest, word)).width))
  let size = largest * calc.min(0.97 * room.width / longest, 1, calc.sqrt(30 / book.title.clusters().len()))
  show title: it => display(size: size, fill: colour, par(leading: 0.35em, it.body))
  title(book.title)
})

#let byline(colour) = caption(size: calc.max(7.5pt, 0.85 * unit), fill: colour, {
  if book.byline != "" [#book.byline #h(0.5em)·#h(0.5em)]
  filled(labels.version, version: book.version)
})

#let titles(colour, title-colour, largest: 4.4 * unit) = align(center, {
  set text(size: unit, fill: colour)
  caption(labels.tagline, size: calc.max(7pt, 0.8 * unit), fill: colour)
  block(above: 1.7em, below: 1.5em, title-of(title-colour, largest))
  ornament(45%, colour: title-colour)
  if book.description != none { block(width: calc.min(0.62 * trim.width, 30 * unit), above: 1.3em, text(size: 1.2em, style: "italic", book.description)) }
})

#let double-frame(colour, body, inset: 0pt, ..style) = rect(
  width: 100%, inset: 4pt, ..style,
  rect(width: 100%, height: style.at("height", default: auto), stroke: 0.6pt + colour, inset: inset, body),
)

// Words stay legible on any picture, with nothing see-through that a press would have to blend.
#let plaque(body) = double-frame(accent, fill: paper, stroke: none, inset: 1.5 * unit, body)

// Covers one face and its bleed, which is on the outer side alone. A `whole` picture is cropped only a little.
#let backdrop(path, side, whole: false) = context {
  let (width, height) = (trim.width + bleed, trim.height + 2 * bleed)
  let ratio = shape-of(path) / (width / height)
  let fit = if whole and calc.max(ratio, 1 / ratio) > 1.1 { "contain" } else { "cover" }
  place(top + left, dx: if side == left { -bleed } else { 0pt }, dy: -bleed, image(path, alt: labels.cover, width: width, height: height, fit: fit))
}

#let face(body) = place(top + left, dx: safe, dy: safe, owned(0, width: trim.width - 2 * safe, height: trim.height - 2 * safe, body))

#let framed-face = double-frame.with(on-ground, height: 100%, stroke: 1.6pt + on-ground, inset: 1.6 * unit)

#let front = if book.cover != none and not theme.cover_text {
  backdrop(book.cover, right, whole: true)
} else if book.cover != none and not theme.low_ink {
  backdrop(book.cover, right)
  face({
    plaque(titles(ink, accent, largest: 4 * unit))
    place(bottom + center, block(fill: paper, inset: (x: 1.4 * unit, y: 0.7 * unit), byline(ink)))
  })
} else {
  face(framed-face({
    v(0.7fr)
    titles(on-ground, on-ground)
    if book.cover != none { v(0.3fr); picture(book.cover, labels.cover, 0.4 * trim.height) }
    v(1fr)
    align(center, byline(on-ground))
  }))
}

#let cover-page = page(margin: 0pt, fill: ground, front)

#let title-page = page(owned(0, height: 100%, {
  v(0.6fr)
  titles(ink, accent)
  v(1fr)
  align(center, byline(muted))
}))

#let back = {
  let (blurb, back_cover) = data.setting
  // A picture with no blurb is taken to be the finished back.
  if back_cover != none { backdrop(back_cover, left, whole: blurb == none) }
  let words = if blurb != none { blurb } else { book.description }
  let about(colour, title-colour) = align(center, {
    set text(size: calc.max(9pt, 1.2 * unit), fill: colour)
    display(size: 1.8em, fill: title-colour, book.title)
    block(spacing: 1.2em, ornament(35%, colour: title-colour))
    if words != none { block(width: 90%, align(if words.len() < 200 { center } else { start }, words.split("\n").map(par).join())) }
    block(above: 2.4em, width: 80%, text(size: calc.max(7.5pt, 0.7 * unit), book.credit))
  })
  // The foot is left clear for a barcode.
  let centred(body) = { v(1fr); body; v(1fr); v(1in) }
  if back_cover == none { face(framed-face(centred(about(on-ground, on-ground)))) }
  else if blurb != none { face(centred(plaque(about(ink, accent)))) }
}

// Back, spine and front on one sheet.
#let sheet() = {
  show: setup.with(unit)
  let spine = data.spine * 1pt
  let half(x, body) = place(top + left, dx: x, block(..trim, body))
  page(width: 2 * trim.width + spine, height: trim.height, margin: 0pt, bleed: bleed, fill: ground, {
    half(0pt, back)
    half(trim.width + spine, front)
    // A thinner spine may be folded where its words are.
    if spine >= 0.25in {
      place(center + horizon, rotate(90deg, reflow: true, context {
        let words(size) = box(display(size: size, fill: on-ground, book.title))
        let size = calc.min(spine - 0.14in, 20pt)
        let fitting = size * ((trim.height - 2 * safe) / measure(words(size)).width)
        if fitting >= 7pt { block(width: trim.height, words(calc.min(size, fitting))) }
      }))
    }
  })
}
