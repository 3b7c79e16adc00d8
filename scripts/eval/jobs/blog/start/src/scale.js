/** A line of ingredients, for `factor` times the batch. */
export function scaleLine(line, factor) {
  return line.replace(/\d+/, (amount) => String(amount * factor))
}
