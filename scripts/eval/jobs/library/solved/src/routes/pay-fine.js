import { STAFF, allow, get, refuseIf } from '../rules.js'

export default function payFine({ db, user, input, today }) {
  const fine = get(db.fines, input.fine)
  allow(user, STAFF, fine.member)
  refuseIf(fine.paid || fine.waivedBy, 'already settled')
  return Object.assign(fine, { paid: today })
}
