/** An amount as the receipt shows it. */
export function money(cents) {
  return `€${cents / 100}`
}
