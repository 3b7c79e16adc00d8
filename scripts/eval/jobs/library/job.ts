/** Changes that cut across twenty handlers, each of which can only be got right beside the others. */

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
]
