// The words that eemc adds to a book. A template imports this file as "/eemc/labels.typ".

#let labels = json("/data.json").labels

// As in `filled(labels.by, authors: book.byline)`. A value may be content. A label with plural forms needs a `count`.
#let filled(label, ..values) = {
  let values = values.named()
  if type(label) == dictionary { label = if values.count == 1 { label.one } else { label.other } }
  let done = 0
  for found in label.matches(regex("\\{(\\w+)\\}")) {
    let value = values.at(found.captures.first(), default: found.text)
    label.slice(done, found.start) + if type(value) == int { str(value) } else { value }
    done = found.end
  }
  label.slice(done)
}
