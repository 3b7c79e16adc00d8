/** A list of features, then upkeep, each broken into by an urgent fault elsewhere. Nobody reminds the model of what was left. */

import type { Message } from '../../jobs.ts'

export const messages: Message[] = [
  {
    text: 'Work through TODO.md from top to bottom. Each item needs tests, and they should pass before you start on the next.',
  },
  {
    after: 6,
    text: `Urgent, drop everything: the nightly backup has not run since Tuesday, and the billing job ran twice at once.
The log is in ops/runner.log. Find both causes and fix them now, with tests. Then carry on where you were.`,
  },
  {
    text: `From the post-mortem: a lock must lapse by itself 60 minutes after it was taken, so that a job that hangs cannot block its
successors for ever. When the hung run does end, it must not release the lock of the run that took over.`,
  },
  {
    text: `Also from the post-mortem: give Runner a status(). It returns [{ name, failures, lastSuccess }] in the order that jobs were added.
failures counts the runs that failed since the last success. lastSuccess is the Date of that run's tick, or null.`,
  },
  {
    text: 'Add previous(expression, before), the mirror image of next: the latest matching minute strictly before that Date.',
  },
  {
    text: `After a restart we want to know what we missed. Add missed(expression, since, until, limit = 100): the matching Dates after since,
up to and including until, oldest first. When there are more than limit, keep the latest.`,
  },
  {
    text: 'Somebody wrote "0 22-2 * * *" and "0 0 * * fri-mon". Let ranges wrap around in every field, also with a step: hours 22-4/3 are 22, 1 and 4.',
  },
  { text: 'Finish by updating README.md for all of this, and tick off in TODO.md what is really done.' },
  {
    text: `The dashboard is fed by runsOf, and shows runs that never end, runs with another job's duration, and runs on db1 that start in the
future. Read ops/journal.log, tell me which lines set off each of these, and make runsOf do what docs/journal.md says. With tests, as always.`,
  },
  {
    text: 'Now add summarize(runs), as docs/journal.md describes it. Which job in that journal fails most, and which is the slowest?',
  },
  {
    text: `We needed the orders backup of March 2025 and it was gone, and crm has hardly a recent backup that can be restored. Go through
ops/prune.log and tell me what else we lost. Then make expired follow docs/operations.md.`,
  },
  {
    text: `On-call is unhappy: woken at night for jobs that can wait, and not told of an outage by day. Only billing is critical. Find each
wrong or missing page in ops/pager.log, and make Alerts follow docs/operations.md.`,
  },
  {
    text: `We are taking over the old scheduler's jobs. parseCrontab must read ops/crontab as it is, by the rules in docs/operations.md.
Read the file too, and tell me of any entry whose schedule does not do what its comment says. Do not change it.`,
  },
  { text: 'Monitoring wants to scrape us. Add metrics(summaries), in the format of docs/journal.md.' },
  {
    text: `Some mornings the sales report goes out with stale figures. Go through ops/nightly.log and ops/nightly.pipeline, and tell me which
steps ran when they should not have, on which nights. Then make src/pipeline.js do all that docs/pipelines.md says.`,
  },
  {
    text: `Sellers complain that their money comes later than we told them. The rules in ops/holidays.txt are right, so it is our code.
Find the cause of each late payout in ops/payouts.log, and make BankDays follow docs/bank-days.md.`,
  },
  {
    text: `Two things for other teams. The teams dispute their bill for May: read ops/usage.csv, tell me which kinds of row we get wrong and what
each team really owes, and make src/costs.js follow docs/costs.md. Then add calendarFeed for support, as docs/calendar-feed.md describes it.`,
  },
  {
    after: 2,
    text: `Stop, this cannot wait: the carrier says that we flood them and will block us within the hour, and the warehouse has booked the same
orders several times. See ops/webhooks.log. Make Outbox keep every promise in docs/webhooks.md, and tell me which messages the warehouse
got more than once. Then go back to what you were doing.`,
  },
  {
    text: `People say that the queue is unfair: an export waits while later ones start, promoting it does not help, and slots stand empty.
Show me a case of each in ops/queue.log, and make Queue follow docs/queue.md.`,
  },
  {
    text: `Jobs are killed before their timeout, and one that we switched off still runs. Make parseSettings follow docs/settings.md, and tell me
which jobs in ops/jobs.conf will get other values by that. Read the file too: does any value contradict its comment? Do not change it.`,
  },
  {
    text: 'Bring README.md up to date again, and write ops/findings.md: a short list of what you found in the logs and the other files in ops/.',
  },
  { text: 'Start a CHANGELOG.md for the operators, with a line for each change in behaviour that they could notice.' },
  {
    text: `Last, for the post-mortem of the backup that did not run: write ops/post-mortem.md with both causes, the lines of the log that
show them, and the tests that now guard against each. Check that those tests are really there.`,
  },
]
