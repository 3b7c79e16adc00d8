import { daysBetween } from '../dates.js'

const KINDS = { soon: [-2], late: [1, 8], final: [22] }

export function notices(db, today) {
  if (new Date(today).getUTCDay() === 0) return []
  const letters = []
  for (const member of db.members.toSorted((a, b) => a.id - b.id))
    for (const [kind, days] of Object.entries(KINDS)) {
      const loans = db.loans
        .filter((loan) => loan.member === member.id)
        .filter((loan) => days.includes(daysBetween(loan.due, today)))
      for (const loan of loans) letters.push({ member: member.id, kind, loans: [loan.id] })
    }
  return letters
}
