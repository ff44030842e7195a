// The page: its measures, and what needs eemc's help. A template imports this file as "/eemc/page.typ".
//
// Nothing here asks typst where things are, which is slow. It leaves labelled marks instead. eemc reads
// them in the finished pages, fills some in, and may set the pages again with a new plan.json.
#import "/eemc/data.typ": data

#let theme = data.book.theme
// "book", "interior", "cover", "cards" or "pictures".
#let job = data.setting.job
#let pixels = data.setting.pixels
#let bleed = if job in ("interior", "cover") { data.setting.bleed * 1pt } else { 0pt }
#let trim = (width: theme.width * 1pt, height: theme.height * 1pt)

// The text has the same room on a screen as in print, so the two have the same pages.
#let margins = {
  let (top, bottom, inside, outside) = data.setting.margins
  if job == "book" { inside = (inside + outside) / 2; outside = inside }
  (top: top * 1pt, bottom: bottom * 1pt, inside: inside * 1pt, outside: outside * 1pt)
}
#let area = (width: trim.width - margins.inside - margins.outside, height: trim.height - margins.top - margins.bottom)
#let gutter = if area.width < 400pt { 14pt } else { 20pt }
#let column-width = (area.width - (theme.columns - 1) * gutter) / theme.columns

#let marked(mark, body) = [#body#label(mark)]

// The page of an anchor, or without one this page. It takes the room of so many digits.
#let page-number(anchor, digits: 3, side: "right") = marked("page:" + side + ":" + anchor, box("0" * digits))

// eemc keeps the one that suits the page.
#let by-side(odd, even) = {
  place(top + left, marked("side:odd", block(width: 100%, odd)))
  place(top + left, marked("side:even", block(width: 100%, even)))
}

// eemc keeps it on the pages from one anchor up to another, or with `none` to the end.
#let between(first, next, body) = marked("between:" + first + ":" + next, block(width: 100%, body))

// A page that has only a plate has no footer.
#let footer(odd, even) = marked("footer", block(width: 100%, by-side(odd, even)))

// Ends a run of pages, whose last page has its columns evened out.
#let column-end(key, columns) = if columns > 1 {
  let name = str(columns) + ":" + key
  let spacer = json("/eemc/plan.json").spacers.at(name, default: none)
  if spacer != none {
    place(bottom, scope: "parent", float: true, clearance: 0pt, marked("spacer:" + name, block(width: 100%, height: spacer * 1pt)))
  }
  marked("end:" + name, block(width: 100%, height: 1fr, spacing: 0pt))
}

// Things that `flow` takes besides content.
#let page-break = (span: "break")
// Across all the columns.
#let wide(body) = (span: "wide", body: body)
// On pages of its own.
#let alone(body) = (span: "alone", body: body)
// On the next whole page, while the text goes on.
#let leaf(body) = (span: "leaf", body: block(width: 100%, height: area.height, body))
// The same, to the page's very edge. `body` is the size of the page with its bleed.
#let plate(body) = {
  let from(margin) = place(dx: -margin - bleed, dy: -margins.top - bleed, body)
  leaf(marked("plate", block(width: 100%, by-side(from(margins.inside), from(margins.outside)))))
}
// As wide as it has to be. `needs` gives its `least` width and a `snug` one, and may measure.
#let as-needed(body, needs) = (span: "needed", body: body, needs: needs)

#let span-of(item, columns) = {
  if type(item) != dictionary { return "column" }
  if item.span not in ("wide", "needed") { return item.span }
  let needs = if item.span == "needed" { (item.needs)() }
  // A table may be set a little smaller before it is turned.
  if needs != none and 0.9 * needs.least > area.width and area.height > area.width { "sideways" }
  else if columns == 1 or needs != none and needs.snug <= column-width { "column" }
  // A float cannot go on to a second page.
  else if measure(item.body, width: area.width).height > 0.72 * area.height { "long" }
  else { "wide" }
}

// The span and the body of each item. A little text beside a table that has pages of its own goes on
// those pages, where it would otherwise be alone on one more.
#let arranged(items, columns) = {
  let (result, stretch, before) = ((), (), none)
  for item in items {
    let (span, body) = (span-of(item, columns), if type(item) == dictionary { item.at("body", default: none) } else { item })
    if span in ("column", "wide") { stretch.push((span, body)); continue }

    let host = ("long", "sideways").find(it => it in (before, span))
    if host != none and stretch.len() <= 8 and measure(stretch.map(array.last).join(), width: area.width).height < 0.4 * area.height {
      stretch = stretch.map(((_, body)) => (host, body))
    }
    for (span, body) in stretch + ((span, body),) {
      if span in ("long", "sideways") and result != () and result.last().first() == span { body = result.pop().last() + body }
      result.push((span, body))
    }
    (stretch, before) = ((), span)
  }
  result
}

#let own-pages(span, body) = if span == "sideways" {
  // In print it is turned, so its top or its foot lies in the binding.
  page(columns: 1, flipped: true, margin: (x: margins.top, top: 0.8in, bottom: 1.15in), body)
} else {
  page(columns: 1, body)
}

// Sets a run of pages under its title. `name` is unique in the book.
#let flow(name, title, items, columns: theme.columns) = context {
  let float(side, body) = place(side, scope: "parent", float: true, clearance: 1.6em, body)
  // Some floats found no room before the text ran out, and so wait to follow it.
  let (late, waiting) = (json("/eemc/plan.json").late, none)
  let (title, is-blank, has-text) = (title, true, false)
  for (at, (span, body)) in arranged((..items.filter(item => item != none), page-break), columns).enumerate() {
    let key = name + "-" + str(at)
    if span in ("break", "alone", "long", "sideways") {
      if not is-blank { column-end(key, columns) }
      pagebreak(weak: true)
      waiting
      if title != none { body = block(width: 100%, below: 1.6em, sticky: span != "break", title) + body }
      if body != none { own-pages(span, body) }
      (title, waiting, is-blank, has-text) = (none, none, true, false)
      continue
    }
    if key in late { waiting += own-pages(span, body); continue }

    if title != none { float(top, title) }
    if span == "column" { body } else {
      float(if has-text and span == "wide" { bottom } else { top }, marked("float:" + key, block(width: 100%, body)))
    }
    (title, is-blank, has-text) = (none, false, has-text or span == "column")
  }
}
