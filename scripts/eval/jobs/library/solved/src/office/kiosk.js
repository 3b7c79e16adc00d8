import { byId } from '../db.js'

const COMMANDS = ['OUT', 'RENEW', 'IN', 'STATUS']

function scanned(table, letter, code = '') {
  const match = new RegExp(`^${letter}(\\d{5})$`).exec(code.trim().toUpperCase())
  return match ? byId(table, Number(match[1])) : undefined
}

export function createKiosk(app, db) {
  function run([command, card, item], today) {
    if (!COMMANDS.includes(command)) return 'NO|COMMAND'
    const member = scanned(db.members, 'M', card)
    if (!member) return 'NO|CARD'
    const ask = (route, input, detail) => {
      const { status, body } = app.call(route, member, input, today)
      return status === 200 ? `OK|${detail(body)}` : 'NO|DESK'
    }
    if (command === 'STATUS')
      return ask('show-member', { member: member.id }, ({ loans, owes }) =>
        [loans.length, loans.filter(({ due }) => due < today).length, (owes / 100).toFixed(2)].join(),
      )
    const copy = scanned(db.copies, 'C', item)
    if (!copy) return 'NO|ITEM'
    if (command === 'OUT') return ask('borrow', { member: member.id, copy: copy.id }, ({ due }) => due)
    const loan = db.loans.find((row) => row.copy === copy.id && !row.ended)
    if (!loan) return 'NO|NOLOAN'
    if (command === 'RENEW') return ask('renew', { loan: loan.id }, ({ due }) => due)
    return ask('return-copy', { loan: loan.id }, () => 'THANKS')
  }

  let last
  return {
    receive(frame, today) {
      const [sequence, ...fields] = frame.split('|')
      if (last?.frame !== frame) last = { frame, answer: `${sequence}|${run(fields, today)}` }
      return last.answer
    },
  }
}
