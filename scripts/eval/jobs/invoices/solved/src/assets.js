// The register of machines and vans, and what is written off on them. See docs/assets.md.

import { daysBetween } from './dates.js'
import { formatMoney, parseMoney, round } from './money.js'
import { sum } from './totals.js'

const SMALL_ITEM = 80_000

const yearOf = (date) => Number(date.slice(0, 4))

// Months since the year 0, so that they can be subtracted.
const monthOf = (date) => yearOf(date) * 12 + Number(date.slice(5, 7)) - 1

function saleOf(text, bought) {
  const match = /^sold (\S+) for (\S+)$/.exec(text)
  if (!match) throw new Error(`Not a sale: ${text}`)
  if (daysBetween(bought, match[1]) < 0) throw new Error('Sold before it was bought')
  return { date: match[1], price: parseMoney(match[2]) }
}

function assetOf(line) {
  const [name, bought, cost, years, method, sale] = line.split('|').map((field) => field.trim())
  if (!method) throw new Error('An asset has at least five fields')
  if (!/^\d{4}-\d\d-\d\d$/.test(bought)) throw new Error(`Not a date: ${bought}`)
  if (!/^[1-9]\d*$/.test(years)) throw new Error(`Not a number of years: ${years}`)
  const asset = { name, bought, cost: parseMoney(cost), years: Number(years), method }
  return sale ? { ...asset, sold: saleOf(sale, bought) } : asset
}

export function readRegister(text) {
  return text.split('\n').flatMap((raw, index) => {
    const line = raw.replace(/#.*/, '').trim()
    try {
      return line ? [assetOf(line)] : []
    } catch (error) {
      throw new Error(`Line ${index + 1}: ${error.message}`, { cause: error })
    }
  })
}

// What a year takes of `value`, with `months` of life in it and `left` to go at its start.
const METHODS = {
  linear: ({ value, months, left }) => (value * months) / left,
  declining: ({ value, months, left, years }) =>
    Math.max((value * months * 5) / (24 * Math.max(years, 10)), METHODS.linear({ value, months, left })),
}

export function writeOffs(asset) {
  const { bought, cost, years, method } = asset
  if (!Object.hasOwn(METHODS, method)) throw new Error(`Unknown method: ${method}`)
  if (cost <= SMALL_ITEM) return [{ year: yearOf(bought), amount: cost, value: 0 }]
  const first = monthOf(bought)
  const end = first + years * 12
  const stop = asset.sold ? monthOf(asset.sold.date) : Infinity
  const rows = []
  let value = cost
  for (let year = yearOf(bought); value > 0 && year * 12 <= stop; year++) {
    const from = Math.max(first, year * 12)
    const months = Math.min(end, stop, (year + 1) * 12) - from
    const amount = round(METHODS[method]({ value, months, left: end - from, years }))
    value -= amount
    rows.push({ year, amount, value })
  }
  return rows
}

const valueAtSale = (asset) => writeOffs(asset).at(-1).value

export function saleResult(asset) {
  if (!asset.sold) throw new Error(`${asset.name} has not been sold`)
  return asset.sold.price - valueAtSale(asset)
}

// What an asset stands at in the books at the end of a year.
export function bookValue(asset, year) {
  if (year < yearOf(asset.bought) || (asset.sold && year >= yearOf(asset.sold.date))) return 0
  return writeOffs(asset).findLast((row) => row.year <= year).value
}

const writtenOffIn = (asset, year) => writeOffs(asset).find((row) => row.year === year)?.amount ?? 0

export function assetReport(assets, year) {
  const total = (amountOf) => sum(assets.map(amountOf))
  return {
    opening: total((asset) => bookValue(asset, year - 1)),
    bought: total((asset) => (yearOf(asset.bought) === year ? asset.cost : 0)),
    writtenOff: total((asset) => writtenOffIn(asset, year)),
    sold: total((asset) => (asset.sold && yearOf(asset.sold.date) === year ? valueAtSale(asset) : 0)),
    closing: total((asset) => bookValue(asset, year)),
  }
}

const tableRow = (name, cells) => name.padEnd(24) + cells.map((cell) => cell.padStart(14)).join('')

// The page for the accountant. It leaves out what was written off in earlier years.
export function renderAssets(assets, year) {
  const rows = assets
    .map((asset) => ({
      name: asset.name,
      amounts: [bookValue(asset, year - 1), writtenOffIn(asset, year), bookValue(asset, year)],
    }))
    .filter(({ amounts }) => amounts.some((amount) => amount !== 0))
  const { opening, writtenOff, closing } = assetReport(assets, year)
  return [
    tableRow(`Assets ${year}`, ['1 January', 'Written off', '31 December']),
    '-'.repeat(66),
    ...rows.map(({ name, amounts }) => tableRow(name, amounts.map(formatMoney))),
    '-'.repeat(66),
    tableRow('Total', [opening, writtenOff, closing].map(formatMoney)),
  ].join('\n')
}
