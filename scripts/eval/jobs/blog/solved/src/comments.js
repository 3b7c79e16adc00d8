export function readComments(tsv, slug) {
  const rows = tsv
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'))
  const shown = rows.filter(([, , post, state]) => post === slug && ['approved', '1'].includes(state))
  const under = (parent) =>
    shown
      .filter((row) => (row[1] || '0') === parent)
      .map(([id, , , , author, text]) => ({ author, text: text.replaceAll('\\n', '\n'), replies: under(id) }))
  return under('0')
}
