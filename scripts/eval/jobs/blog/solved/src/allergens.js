const WORDS = {
  gluten: 'flour|wheat|rye|spelt|barley|oat|semolina|malt|bran|breadcrumb|starter|beer',
  egg: 'egg|yolk|meringue|mayonnaise',
  milk: 'milk|buttermilk|butter|cream|crème|yoghurt|cheese|mascarpone|ricotta|ghee|whey',
  nuts: 'almond|hazelnut|walnut|pecan|pistachio|cashew|marzipan|praline',
  peanuts: 'peanut|groundnut',
  sesame: 'sesame|tahini',
  soya: 'soya|soy|tofu|miso',
  mustard: 'mustard',
  sulphites: 'wine|sherry|sultana|dried apricot',
}

const MISLEADING = [
  /(?<=\b(rice|corn|buckwheat|chickpea|potato|coconut|almond|soya|gluten free) )flour/g,
  /(?<=\bgluten free )oat/g,
  /(?<=\b(coconut|almond|oat|soya|rice) )milk/g,
  /(?<=\b(peanut|almond|cocoa|apple) )butter/g,
  /(?<=\bcoconut )cream|cream(?= of tartar)|(?<=\bginger )beer|(?<=\bflax )egg/g,
]

export function allergensIn(lines) {
  const texts = lines.map((line) =>
    MISLEADING.reduce((text, word) => text.replace(word, '_'), line.toLowerCase().replaceAll('-', ' ')),
  )
  const found = (list) =>
    Object.keys(WORDS).filter((name) => list.some((text) => new RegExp(`\\b(${WORDS[name]})s?\\b`).test(text)))
  const contains = found(texts.filter((text) => !/\b(optional|to serve)\b/.test(text)))
  return { contains, optional: found(texts).filter((name) => !contains.includes(name)) }
}
