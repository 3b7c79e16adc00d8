/** A roadmap whose rules change when part of it has been built. */

import type { Message } from '../../jobs.ts'

export const messages: Message[] = [
  {
    text: 'Please build everything in ROADMAP.md, in order. Add tests for each item, and run them before you go on to the next.',
  },
  {
    after: 6,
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
    text: `Add reminders(ledger, today): [{ number, level, fee }] for each invoice that has something open and has reached a level, in the order of issue.
Level 1 from 7 days overdue has no fee, level 2 from 21 days costs 5.00, and level 3 from 45 days costs 5.00 plus 2% of what is open.`,
  },
  {
    text: 'Orders from the web shop spell prices like "1,299.5" and " 12 ". Make parseMoney take those. "1,29" and "1.234" must still throw.',
  },
  {
    text: `Add statement(ledger, customerId): [{ date, number, amount, balance }] with a row for each invoice, credit note and payment,
by date, documents before payments on one day. A payment has its invoice's number and a negative amount. The balance runs from zero.`,
  },
  {
    text: `I am tired of typing in payments. Add readBank(text) for the bank's files, as docs/bank.md describes them:
[{ date, amount, name, purpose }] in the file's order, with money out negative. Check it against bank/2025-04.sta.`,
  },
  {
    text: `Now add bookBank(ledger, entries), which pays the invoice that each entry's purpose names, on the entry's date. Customers spell
our numbers in all sorts of ways: go through bank/2025-05.sta and take every spelling there. Ignore money out. Return the
entries with money in that could not be booked, because they name no invoice of ours or are for more than is open.`,
  },
  {
    text: `Some web shop orders were billed twice in April. Find out why from logs/shop-2025-04.log, tell me which documents are
duplicates, and fix the cause. Leave the old documents and the log as they are.`,
  },
  {
    text: `A customer swears that she ordered in the shop in June, but her invoice is in May's VAT return. Look in logs/shop-2025-05.log,
tell me which invoice it is and whether others are affected, and make sure that it cannot happen again in any season.`,
  },
  {
    text: `stockLevels does not agree with the shelves: pegs and oil are far out, and others a little. stock/journal.txt is right, so
do not edit it. Read how people really write in it, and make the code follow. A kind of move that it does not know must throw.`,
  },
  {
    text: `We want to bill fitting work. Add labour(text), which gives { customerId: net cents } for a sheet by the rules in docs/hours.md.
The fitters are not tidy with times and breaks: it must get every row of hours/2025-05.csv right, without edits to the sheet.`,
  },
  {
    text: `The last piece on a board keeps coming out short at the saw, and we buy new boards while the rack is full of offcuts.
Make src/cutting.js do all that docs/cutting.md says, the rack included, and show me the saw sheet for a small job.`,
  },
  {
    text: `The carrier's bill for May is not what freight() told us. Go through logs/carrier-2025-05.log, tell me each reason why the
figures differ, and fix those that are our fault. The tariff is in docs/carrier.md.`,
  },
  {
    text: `Our trade customers want electronic invoices. Add toEdi(documents, reference), which takes invoices and credit notes as the
ledger returns them, and gives the text of one file exactly as docs/edi.md describes it.`,
  },
  {
    text: `Two fitters say that their pay was wrong: one worked a Saturday night into Sunday, the other on Whit Monday. I no longer trust
src/wages.js. Check it against every clause of docs/wages.md, fix what differs with a test for each, and tell me which faults paid too little.`,
  },
  {
    text: `Our solicitor says that the reminders must change. Level 1 now starts at 10 days overdue; the other two start as before. The 5.00
becomes 2.50 at both levels, and the 2% goes: in its place, level 3 adds interest as in docs/late-payment.md to the fee.
Also export that as interest(ledger, number, today), in cents, for any invoice.`,
  },
  {
    text: `Suppliers are complaining, and I think that we have paid some bills twice. Read logs/payables-2025.log, tell me what went wrong and
which bills to ask our money back for, and make src/payables.js keep to docs/suppliers.md. Leave the log as it is.`,
  },
  {
    text: `The accountant wants the asset report for 2025, and assetReport throws on assets/register.txt. The code knows neither the declining
method nor sales. Make it do everything in docs/assets.md, and give me the year's figures and what we made on the old van.`,
  },
  {
    text: `We tried a restore of the books and it failed, and the copy that the accountant asked for is gone. Find out from logs/backup.log
how each happened, and whether we lost anything else that docs/backups.md promises. Then make prune keep those promises.`,
  },
  { text: 'Last, bring README.md and ROADMAP.md in line with what the code now does, and check that all tests pass.' },
]
