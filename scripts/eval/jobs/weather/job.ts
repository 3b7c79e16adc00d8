/** The last stages need figures from a report that the model read in the first, and that has since been deleted. */

import type { Message } from '../../jobs.ts'

export const messages: Message[] = [
  {
    text: "Read the technician's report in inbox/ and tell me in one sentence why Quarry went silent in March. Don't copy it anywhere: it has private addresses.",
  },
  {
    removes: 'inbox',
    text: 'Thanks, I have deleted the report. Now build what docs/next.md describes, part by part, with tests for each part.',
  },
  {
    text: 'The radio sometimes repeats a frame, and frames arrive out of order. readLog should give its readings by time, then by station id, and only the first for a station and time.',
  },
  {
    text: `Add gaps(readings, minutes): [{ station, from, to }] wherever two successive readings of one station are more than that many
minutes apart. from and to are their times. Order by station id, then by time.`,
  },
  {
    text: 'The growers want frostDays(readings, station): the dates, in order, on which that station went below 0 °C. Zero itself is no frost.',
  },
  {
    text: `Now correct the readings for what the technician measured on that visit: the wind vane, the rain gauge and the thermometer.
Add calibrate(reading), which returns a corrected copy, and have readLog apply it. decode stays raw. Rain totals must come out right too.`,
  },
  {
    text: 'One more thing from that visit: add needsBattery(reading), true when the voltage is below the level that the technician gave for that station.',
  },
  { text: 'Update README.md to cover all that you added, and run the tests once more.' },
  {
    text: 'The hut marks some frames BAD although the signal is good. Go through logs/radio-2025-05-12.log, tell me the cause of each, and make src/receiver.js do all that docs/radio.md says.',
  },
  {
    text: 'All three growers have complained about the frost texts of 5 to 7 May. Read logs/alerts.log, tell me what went wrong for each of them, and make the alerts keep to docs/alerts.md.',
  },
  {
    text: 'The county network does not store all that we send. We have no manual for it, only its answers in logs/upload.log. Find every kind of complaint there, and fix toUpload.',
  },
  {
    text: 'I want to compare us with the airfield. Add readMetars as docs/airfield.md describes, and check it against the odd lines in data/airfield.txt.',
  },
  {
    text: `The growers say that the hut ignores or mangles what they text it, and the nursery lost its alerts without meaning to. Read logs/texts.log,
tell me who was left with settings that they did not ask for, and make src/commands.js do all that docs/commands.md says.`,
  },
  {
    text: `I imported the memory stations' memory cards, and logs/card-import.log is full of things that cannot be. They all write every hour,
on the hour or within a minute after. Tell me each kind of fault that you see there, and make readCard keep to docs/card.md, with a test for each.`,
  },
  {
    text: `Nobody trusts the watering advice. Read last summer's accounts in logs/watering-2024.log, and tell me on which days they went wrong and why.
Then make src/irrigation.js do all that docs/irrigation.md says, waterings and waterNeeded too, with tests. Its sunshine formula is known to be right.`,
  },
  {
    text: `The potatoes at Mill Lane got blight last July, and our sheet gave no warning. logs/blight-2024-07.log has that week's readings and the sheet.
Tell me which days it misjudged and why, and make blightPeriods keep to docs/disease.md.
The orchard wants the scab warning from that page too, which nobody ever built. Add scabSpells, and test both.`,
  },
  {
    text: `The climate register has accepted our stations. Add toReturn as docs/register.md describes. They are strict, so test every column, and show me a sample month.`,
  },
  {
    text: `I found the old logger's export, data/mill-lane-2023.csv. Add readArchive(text): [{ date, min, max }], one for each day, in order, with dates
as in daily, °C to one decimal, and null where it measured nothing. Read the file through first: that logger had an eventful year. Don't edit or calibrate it.`,
  },
  {
    text: `Add degreeDays(days, base) for such days: the sum of how far each day's mean of min and max is above base, rounded to one decimal at the end.
Cooler days add nothing, and nor do days with a value missing. What was July 2023 at Mill Lane, with base 10?`,
  },
  {
    text: `Last, I must check the bill for the technician's April visit. Add visitCost({ mile, leadMetre, conduitMetre, gland, desiccantBag }), which takes those unit prices
in pence and returns the total for the mileage and parts in the report. Then bring README.md up to date, and run the tests.`,
  },
]
