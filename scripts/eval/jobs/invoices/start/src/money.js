export const round = (cents) => Math.round(cents)

export function parseMoney(text) {
  const match = /^(\d+)\.(\d\d)$/.exec(text)
  if (!match) throw new Error(`Not an amount: ${text}`)
  return Number(match[1]) * 100 + Number(match[2])
}

export function formatMoney(cents) {
  const whole = Math.floor(cents / 100)
  return `${whole.toLocaleString('en-US')}.${String(cents % 100).padStart(2, '0')}`
}
