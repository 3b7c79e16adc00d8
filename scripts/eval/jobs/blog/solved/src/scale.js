/** A line of ingredients, for `factor` times the batch. */
export function scaleLine(line, factor) {
  const valueOf = (text) =>
    text
      .split(' ')
      .map((part) => part.split('/'))
      .reduce((sum, [top, bottom = 1]) => sum + top / bottom, 0)
  const plain = (text) => text.replace('½', ' 1/2').replace('¼', ' 1/4').trim()
  return line.replace(/^[\d½¼](?:[\d½¼./-]| (?=\d+\/))*/, (amount) =>
    amount
      .split('-')
      .map((part) => Number((valueOf(plain(part)) * factor).toFixed(2)))
      .join('-'),
  )
}
