import { addDays, daysBetween } from '../dates.js'

const KINDS = { soon: [-2], late: [1, 8], final: [22] }

export function notices(db, today) {
  if (new Date(today).getUTCDay() === 0) return []
  const dates = new Date(today).getUTCDay() === 1 ? [addDays(today, -1), today] : [today]
  const letters = []
  for (const member of db.members.toSorted((a, b) => a.id - b.id))
    for (const [kind, days] of Object.entries(KINDS)) {
      if (member.child && kind === 'final') continue
      const loans = db.loans
        .filter((loan) => loan.member === member.id && !loan.ended)
        .filter((loan) => dates.some((date) => days.includes(daysBetween(loan.due, date))))
      if (loans.length > 0)
        letters.push({ member: member.id, kind, loans: loans.map(({ id }) => id).sort((a, b) => a - b) })
    }
  return letters
}
