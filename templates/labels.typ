// The words that eemc adds to a book. A template imports this file as "/eemc/labels.typ".

#import "/eemc/data.typ": data

#let (labels, book, ..) = data

// Chooses among a label's plural forms. A form `one` without a {count} is for a count of one alone.
#let for-count(label, count) = {
  let size = calc.abs(count)
  let form = book.plural_forms.at(if size < 100 { size } else { 100 + calc.rem(size, 100) })
  if count == 1 { label.one } else if form == "one" and "{count}" not in label.one { label.other } else { label.at(form) }
}

// As in `filled(labels.by, authors: book.byline)`. A value may be content. A label with plural forms needs a `count`.
#let filled(label, ..values) = {
  let values = values.named()
  if type(label) == dictionary { label = for-count(label, values.count) }
  let done = 0
  for found in label.matches(regex("\\{(\\w+)\\}")) {
    let value = values.at(found.captures.first(), default: found.text)
    label.slice(done, found.start) + if type(value) == int { str(value) } else { value }
    done = found.end
  }
  label.slice(done)
}
