// Reads the store room's journal in stock/. A line is: date, what happened, product, amount, and a note after "#".

const MOVES = {
  in: (level, amount) => level + amount,
  out: (level, amount) => level - amount,
  counted: (level, amount) => amount,
}

function entryOf(line) {
  const [date, move, sku, amount] = line.split(/\s+/)
  return { date, move, sku, amount: Number.parseInt(amount, 10) }
}

// How many of each product are in the store room at the end of the journal.
export function stockLevels(text) {
  const levels = {}
  const lines = text.split('\n').map((line) => line.replace(/#.*/, '').trim())
  for (const { move, sku, amount } of lines.filter(Boolean).map(entryOf)) {
    if (!Object.hasOwn(MOVES, move)) continue
    levels[sku] = MOVES[move](levels[sku] ?? 0, amount)
  }
  return levels
}
