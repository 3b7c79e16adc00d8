import { sum } from './totals.js'

const centsOf = (text) => Math.round(Number(text.replace(',', '.')) * 100)

const partsOf = (details, codes) =>
  [...details.matchAll(/\?(\d\d)([^?]*)/g)].flatMap(([, code, text]) => (codes.test(code) ? [text] : [])).join('')

export function readBank(text) {
  const [entries, balances] = [[], {}]
  for (const field of text.split(/^(?=:\d\dF?:)/m)) {
    const [, tag, value] = /^:(\w+):(.*)/.exec(field.replaceAll(/\r?\n/g, ''))
    if (tag === '60F' || tag === '62F') balances[tag] = (value[0] === 'D' ? -1 : 1) * centsOf(value.slice(10))
    if (tag === '86') Object.assign(entries.at(-1), { name: partsOf(value, /3[23]/), purpose: partsOf(value, /2\d/) })
    if (tag !== '61') continue
    const [, year, month, day, mark, amount] = /^(\d\d)(\d\d)(\d\d)(R?[CD])([\d,]+)/.exec(value)
    const sign = mark === 'C' || mark === 'RD' ? 1 : -1
    entries.push({ date: `20${year}-${month}-${day}`, amount: sign * centsOf(amount), name: '', purpose: '' })
  }
  if (balances['60F'] + sum(entries.map(({ amount }) => amount)) !== balances['62F'])
    throw new Error('The statement does not add up')
  return entries
}

export const bookBank = (ledger, entries) =>
  entries.filter(({ date, amount, purpose }) => {
    if (amount <= 0) return false
    const [, year, count] = /\b(?:RE)?(20\d\d|\d\d)[-/ ]?(\d{4}|(?<=[-/])\d{1,3})\b/.exec(purpose) ?? []
    const number = year && `20${year.slice(-2)}-${count.padStart(4, '0')}`
    if (!ledger.documents.some((document) => document.number === number) || amount > ledger.open(number)) return true
    ledger.pay(number, amount, date)
    return false
  })
