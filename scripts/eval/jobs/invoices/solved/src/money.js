export const round = (cents) => Math.sign(cents) * Math.round(Math.abs(cents)) || 0

export function parseMoney(text) {
  const match = /^(-?)(\d+|\d{1,3}(?:,\d{3})+)(?:\.(\d\d?))?$/.exec(text.trim())
  if (!match) throw new Error(`Not an amount: ${text}`)
  const [, sign, whole, part = ''] = match
  return Number(sign + whole.replaceAll(',', '') + part.padEnd(2, '0'))
}

export const formatMoney = (cents) => (cents / 100).toLocaleString('en-US', { minimumFractionDigits: 2 })
