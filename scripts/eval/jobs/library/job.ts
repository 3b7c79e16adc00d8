/** Changes that cut across twenty handlers, each of which can only be got right beside the others; then the office's programs. */

import type { Message } from '../../jobs.ts'

export const messages: Message[] = [
  {
    text: `The handlers in src/routes were written by several people, and it shows. Please, with tests for each part:
1. Make every refusal come out as README.md says. Today some are a 500, and some a 200.
2. Hold every handler against the rules in README.md, and fix each one that breaks a rule. Put rules that they share in one place.
3. Make sure that a refused call changes nothing.
4. Export WRITES from src/index.js: for each route, the sorted names of the tables that its handler can change.`,
  },
  {
    text: 'Keep a trail: each call that succeeds and is of a route that writes adds { route, user, date } to db.audit, with the id of the user. Leave audit out of WRITES.',
  },
  { text: 'We now close on Sundays. Wherever a due date is set and would be a Sunday, it is the Monday after.' },
  {
    text: 'Members with child: true may have only 2 loans at a time, and are never fined for lateness, though they do pay for a lost copy. Apply that everywhere.',
  },
  {
    text: `Add the role volunteer. A volunteer is a member who may also borrow, return-copy and renew for anybody, and may list-overdue.
In every other route a volunteer has only a member's rights.`,
  },
  {
    text: `Some people have registered twice. Add the route merge-members { from, into } for admins. Every field of any row that holds the id
of member "from", the trail aside, must then hold "into", and "from" is deleted. Keep WRITES right.`,
  },
  {
    text: 'Add a table of all routes to README.md, with who may call each, its input and its refusals. Check it against the code, and run the tests.',
  },
  {
    text: `People complain about the kiosk (src/office/kiosk.js), but nobody can tell me just what happened. Read this week's logs
in data/ against docs/kiosk.md. Tell me each kind of thing that went wrong, with an example, and fix the causes.`,
  },
  {
    text: `The kiosk has a "My account" button that has never worked. Make STATUS answer as docs/kiosk.md says.`,
  },
  {
    text: `The import of data/donations.csv rejects good books and garbles others. Several people typed that list, so look through it for their habits.
Make importDonations cope with them as docs/office.md says, and tell me which lines still need a look at the book.`,
  },
  {
    text: `Members say that they paid their fines by transfer and are still blocked. Read data/statement.csv to see what the bank really sends and
what people write, and fix reconcile. docs/office.md has the rules. It must never pay a fine on a guess.`,
  },
  {
    text: `Our letters annoy some members and never reach others. data/notices.log has the loans and the letters of the last weeks.
Find in it each way in which we depart from docs/office.md, show me a case of each if there is one, and make notices follow that page.`,
  },
  {
    text: `The county wants a stock return. Export countyReturn(db, today), which gives the text that docs/county.md describes. Use the shared rules.`,
  },
  {
    text: `Add a short section on the kiosk and the office programs to README.md, with the routes that each calls and the role that it needs. Run the tests.`,
  },
]
