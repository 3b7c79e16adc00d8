import { addDays, daysBetween } from './dates.js'
import { byId, insert } from './db.js'
import { Refusal } from './refusal.js'

export const ADMIN = ['admin']
export const STAFF = ['staff', ...ADMIN]
export const DESK = ['volunteer', ...STAFF]

export function allow(user, roles, owner) {
  if (!roles.includes(user.role) && user.id !== owner) throw new Refusal(403, 'not allowed')
}

export function refuseIf(broken, message) {
  if (broken) throw new Refusal(409, message)
}

export function get(table, id) {
  const row = byId(table, id)
  if (!row) throw new Refusal(404, `no such id: ${id}`)
  return row
}

export const openLoans = (db) => db.loans.filter((loan) => !loan.ended)
export const loansOf = (db, member) => openLoans(db).filter((loan) => loan.member === member.id)
export const onLoan = (db, copy) => openLoans(db).some((loan) => loan.copy === copy.id)
export const available = (db, copy) => !copy.withdrawn && !copy.lostBy && !onLoan(db, copy)

export const owed = (db, member) =>
  db.fines
    .filter((fine) => fine.member === member.id && !fine.paid && !fine.waivedBy)
    .reduce((sum, fine) => sum + fine.amount, 0)

export const checkStanding = (db, member) => refuseIf(member.closed || owed(db, member) >= 1000, 'closed or in debt')

export function checkBorrower(db, member) {
  checkStanding(db, member)
  refuseIf(loansOf(db, member).length >= (member.child ? 2 : 5), 'too many loans')
}

export const dueFrom = (date) => addDays(date, new Date(date).getUTCDay() === 0 ? 15 : 14)

export const lateFee = (db, loan, today) =>
  get(db.members, loan.member).child ? 0 : 20 * Math.max(0, daysBetween(loan.due, today))

export function endLoan(db, loan, today, charge = 0) {
  refuseIf(loan.ended, 'the loan has ended')
  const amount = charge + lateFee(db, loan, today)
  if (amount > 0) insert(db.fines, { member: loan.member, amount })
  return Object.assign(loan, { ended: today })
}
