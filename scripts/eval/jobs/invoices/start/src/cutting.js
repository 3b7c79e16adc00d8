// Plans which board each piece of a job is sawn from. See docs/cutting.md.

import { formatMoney, round } from './money.js'
import { sum } from './totals.js'

// Lengths are millimetres, and prices are cents a metre.
const TIMBERS = {
  beech: { length: 2500, price: 1140 },
  oak: { length: 3000, price: 1890 },
  pine: { length: 4200, price: 465 },
}
const TRIM = 15
const KERF = 3
const WORTH_KEEPING = 300

function timberOf(name) {
  if (!Object.hasOwn(TIMBERS, name)) throw new Error(`Unknown timber: ${name}`)
  return TIMBERS[name]
}

function piecesOf(line, number) {
  const [text, label = `line ${number}`] = line.split('#').map((part) => part.trim())
  if (text === '') return []
  const match = /^(\d+)\s*x\s*(\d+)\s+(\w+)$/i.exec(text)
  if (!match) throw new Error(`Line ${number} is not a piece: ${text}`)
  const [count, length, timber] = [Number(match[1]), Number(match[2]), match[3].toLowerCase()]
  if (count === 0 || length === 0) throw new Error(`Line ${number} asks for nothing`)
  timberOf(timber)
  return Array.from({ length: count }, () => ({ timber, length, label }))
}

export const readCutList = (text) => text.split('\n').flatMap((line, index) => piecesOf(line, index + 1))

function newBoard(timber) {
  const { length } = timberOf(timber)
  return { timber, length, fromRack: false, pieces: [], left: length - TRIM }
}

const fits = (board, piece) => board.timber === piece.timber && piece.length <= board.left

function saw(board, piece) {
  const kerf = board.pieces.length === 0 ? 0 : KERF
  board.pieces.push(piece)
  board.left -= piece.length + kerf
}

const inOrderOfWork = (pieces) => pieces.toSorted((a, b) => a.timber.localeCompare(b.timber) || b.length - a.length)

export function planCuts(pieces) {
  const boards = []
  for (const piece of inOrderOfWork(pieces)) {
    let board = boards.findLast((begun) => fits(begun, piece))
    if (!board) {
      board = newBoard(piece.timber)
      if (!fits(board, piece)) throw new Error(`No ${piece.timber} board is long enough for ${piece.label}`)
      boards.push(board)
    }
    saw(board, piece)
  }
  return boards
}

export function rackAfter(plan) {
  return plan.filter(({ left }) => left > WORTH_KEEPING).map(({ timber, left }) => ({ timber, length: left }))
}

const priceOf = (board) => round((board.length * timberOf(board.timber).price) / 1000)

export const timberCost = (plan) => sum(plan.map(priceOf))

// How many new boards of each timber to fetch from the yard.
export function boardsToFetch(plan) {
  const counts = {}
  for (const { timber, fromRack } of plan) {
    if (!fromRack) counts[timber] = (counts[timber] ?? 0) + 1
  }
  return counts
}

// The share of the wood, in percent, that ends up neither in a piece nor in the rack.
export function waste(plan) {
  const whole = sum(plan.map((board) => board.length))
  if (whole === 0) return 0
  const used = sum(plan.flatMap((board) => board.pieces.map((piece) => piece.length)))
  const kept = sum(plan.map(({ left }) => (left >= WORTH_KEEPING ? left : 0)))
  return round(((whole - used - kept) * 100) / whole)
}

function boardRows(board, index) {
  const source = board.fromRack ? 'offcut' : 'new board'
  const fate = board.left >= WORTH_KEEPING ? 'to the rack' : 'firewood'
  return [
    `${index + 1}. ${board.timber}, ${source} of ${board.length} mm`,
    ...board.pieces.map((piece) => `   [ ] ${String(piece.length).padStart(4)}  ${piece.label}`),
    `       ${String(board.left).padStart(4)}  ${fate}`,
  ]
}

// The sheet that hangs by the saw.
export function sawSheet(plan) {
  const fetch = Object.entries(boardsToFetch(plan)).map(([timber, count]) => `${count} ${timber}`)
  return [
    `Fetch: ${fetch.join(', ') || 'nothing'}`,
    '',
    ...plan.flatMap(boardRows),
    '',
    `Timber ${formatMoney(timberCost(plan))}, waste ${waste(plan)}%`,
  ].join('\n')
}
