/** A roadmap whose rules change when part of it has been built. */

import type { Message } from '../../jobs.ts'

export const messages: Message[] = [
  {
    text: 'Please build everything in ROADMAP.md, in order. Add tests for each item, and run them before you go on to the next.',
  },
  {
    after: 12,
    text: `A change from our accountant, which overrides the roadmap. VAT must not be rounded line by line after all: add up
the net of each rate, and round the VAT once for that rate. That holds wherever VAT shows. And her program cannot read the
CSV as planned: it needs semicolons between fields and a decimal comma, so quote a field for a semicolon and not for a comma.`,
  },
  {
    text: 'A customer paid an invoice twice and the ledger took it. A payment of more than is open, or of zero or less, must throw and record nothing.',
  },
  {
    text: `Add vatReturn(ledger, from, to) for the tax office: [{ rate, net, vat }] by ascending rate, over all documents dated
in that period, both days included. It must agree to the cent with what the documents say.`,
  },
  {
    text: `Add reminders(ledger, today): [{ number, level, fee }] for each invoice with something open, in the order of issue.
Level 1 from 7 days overdue has no fee, level 2 from 21 days costs 5.00, and level 3 from 45 days costs 5.00 plus 2% of what is open.`,
  },
  {
    text: 'Orders from the web shop spell prices like "1,299.5" and " 12 ". Make parseMoney take those. "1,29" and "1.234" must still throw.',
  },
  {
    text: `Add statement(ledger, customerId): [{ date, number, amount, balance }] with a row for each invoice, credit note and payment,
by date, documents before payments on one day. A payment has its invoice's number and a negative amount. The balance runs from zero.`,
  },
  { text: 'Last, bring README.md and ROADMAP.md in line with what the code now does, and check that all tests pass.' },
]
