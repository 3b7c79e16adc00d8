import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import * as lib from './src/index.js'

const time = (dayAndHour) => `2025-04-${dayAndHour}:00Z`

function frame(station, when, { tenths = 100, direction = 90, tips = 0, millivolts = 3700 } = {}) {
  const body = `WX,${station},${time(when)},${tenths},80,10,${direction},${tips},${millivolts}`
  const checksum = Buffer.from(body).reduce((sum, byte) => sum ^ byte, 0)
  return `$${body}*${checksum.toString(16).padStart(2, '0')}`
}

const read = (...frames) => lib.readLog(frames.join('\n')).readings
const one = (station, values) => read(frame(station, '20T06', values))[0]
const rainAt = (station, ...counts) =>
  lib.rainfall(read(...counts.map((tips, hour) => frame(station, `20T0${hour}`, { tips }))))

test('checksums', () => {
  const good = frame('A1', '20T06')
  assert.equal(lib.decode(good.toUpperCase()).direction, 90)
  for (const bad of [good.replace(',80,', ',81,'), good.slice(0, -3)])
    assert.throws(() => lib.decode(bad), /bad checksum/)
})

test('missing values', () => {
  assert.deepEqual([one('A2', { tenths: '' }).temperature, one('A1', { direction: '' }).direction], [null, null])
})

test('bad lines', () => {
  const { readings, errors } = lib.readLog([frame('A1', '20T06'), '', 'noise', frame('Z9', '20T06'), ''].join('\r\n'))
  assert.deepEqual([readings.length, errors.map(({ line }) => line)], [1, [3, 4]])
})

test('the rain counter wraps', () => {
  assert.equal(rainAt('A1', 4090, '', 4095, 7), 2.6)
})

test('wind', () => {
  assert.deepEqual(
    [[350, 10], [260, 280], []].map((degrees) => lib.meanDirection(degrees)),
    [0, 270, null],
  )
  assert.deepEqual(
    [22, 350, 200].map((degrees) => lib.compass(degrees)),
    ['NNE', 'N', 'SSW'],
  )
})

test('dew point', () => {
  assert.equal(lib.dewPoint(20, 50), 9.3)
})

test('daily summaries', () => {
  const readings = read(
    frame('A1', '20T06', { tenths: -12, direction: '' }),
    frame('B7', '20T07', { tenths: 300 }),
    frame('A1', '20T18', { tenths: 85, direction: '', tips: 5 }),
    frame('A1', '21T06', { tenths: '', direction: '', tips: 8 }),
  )
  assert.deepEqual(lib.daily(readings, 'A1'), [
    { date: '2025-04-20', min: -1.2, max: 8.5, rain: 1, wind: null },
    { date: '2025-04-21', min: null, max: null, rain: 0.6, wind: null },
  ])
  assert.equal(lib.daily(readings, 'B7')[0].wind, 'E')
})

test('the table', () => {
  assert.equal(
    lib.toTable([{ date: '2025-04-20', min: 0, max: null, rain: 1, wind: 'E' }]),
    'date\tmin\tmax\train\twind\n2025-04-20\t0.0\t-\t1.00\tE\n',
  )
})

test('repeats and order', () => {
  const readings = read(
    frame('B7', '20T07'),
    frame('B7', '20T06', { tips: 1 }),
    frame('A1', '20T07', { tips: 2 }),
    frame('B7', '20T06'),
  )
  assert.deepEqual(
    readings.map(({ tips }) => tips),
    [1, 2, 0],
  )
})

test('gaps', () => {
  const readings = read(frame('B7', '20T01'), frame('B7', '20T02'), frame('A1', '20T03'), frame('B7', '20T04'))
  assert.deepEqual(lib.gaps(readings, 60), [{ station: 'B7', from: time('20T02'), to: time('20T04') }])
})

test('frost days', () => {
  const readings = read(...[0, -1, ''].map((tenths, day) => frame('B7', `2${day}T05`, { tenths })))
  assert.deepEqual(lib.frostDays(readings, 'B7'), ['2025-04-21'])
})

test('the vane from the report', () => {
  assert.deepEqual(
    ['A1', 'A2', 'B7'].map((station) => one(station, { direction: 10 }).direction),
    [353, 10, 10],
  )
})

test('the thermometer from the report', () => {
  assert.deepEqual(
    ['A1', 'A2', 'B7'].map((station) => one(station).temperature.toFixed(2)),
    ['10.00', '9.40', '10.00'],
  )
})

test('the gauge from the report', () => {
  assert.deepEqual(
    ['A2', 'B7'].map((station) => rainAt(station, 0, 100)),
    [20, 25.4],
  )
})

test('the batteries from the report', () => {
  const low = (station, levels) => levels.map((millivolts) => lib.needsBattery(one(station, { millivolts })))
  assert.deepEqual([...low('A1', [3140, 3150]), ...low('B7', [3440, 3450])], [true, false, true, false])
})

function received(...packets) {
  const receive = lib.createReceiver()
  return packets.map(([at, from, part, text]) => receive({ at, from, seq: 0, part, of: 2, text })).filter(Boolean)
}

test('packets of two stations', () => {
  assert.deepEqual(received([0, 'A1', 1, 'a'], [1, 'B7', 2, 'd'], [2, 'A1', 2, 'b'], [3, 'B7', 1, 'c']), ['ab', 'cd'])
})

test('repeated and abandoned packets', () => {
  assert.deepEqual(received([0, 'A1', 1, 'a'], [1, 'A1', 1, 'a'], [2, 'A1', 2, 'b']), ['ab'])
  assert.deepEqual(received([0, 'A1', 2, 'x'], [40, 'A1', 1, 'a'], [41, 'A1', 2, 'b']), ['ab'])
})

function texts(quiet, ...readings) {
  const alert = lib.createAlerts([{ name: 'orchard', stations: ['A1', 'A2'], below: 1, quiet }])
  return readings.map(([station, when, temperature]) => alert({ station, time: time(when), temperature }).length)
}

test('alerts by station', () => {
  const readings = [
    ['A1', '20T01', null],
    ['A1', '20T02', 0],
    ['A2', '20T02', 5],
    ['A1', '20T03', 0],
    ['A2', '20T03', 0],
  ]
  assert.deepEqual(texts(undefined, ...readings), [0, 1, 0, 0, 1])
})

test('quiet hours', () => {
  assert.deepEqual(texts([22, 5], ['A1', '20T22', 0], ['A1', '21T04', 0], ['A1', '21T05', 0]), [0, 0, 1])
})

test('uploads', () => {
  const usual = { station: 'A2', time: time('20T06'), temperature: 10, humidity: 80, speed: 8, direction: 90 }
  const sent = (change, field) => new URLSearchParams(lib.toUpload({ ...usual, ...change })).get(field)
  assert.deepEqual(
    [sent({}, 'tempf'), sent({ humidity: 102 }, 'rh'), sent({ direction: 0 }, 'dir')],
    ['50.0', '100', '360'],
  )
  assert.deepEqual(
    [sent({ temperature: null }, 'tempf'), sent({ humidity: null }, 'rh'), sent({ speed: 0 }, 'dir')],
    [null, null, null],
  )
})

test('airfield reports', () => {
  const lines = [
    'METAR ZZZZ 050020Z 24015G27KT CAVOK 12/01 Q1013=',
    'METAR COR ZZZZ 050020Z 24015G27KT CAVOK M02/M03 Q1013=',
    'METAR ZZZZ 050050Z NIL=',
    'METAR ZZZZ 050120Z VRB02KT CAVOK ///// Q1012 TEMPO 30020G32KT 4000 SHRA=',
  ]
  assert.deepEqual(lib.readMetars(lines.join('\n'), '2025-05'), [
    { time: '2025-05-05T00:20Z', temperature: -2, speed: 28, direction: 240, pressure: 1013 },
    { time: '2025-05-05T01:20Z', temperature: null, speed: 4, direction: null, pressure: 1012 },
  ])
})

function texting(text, from = '+447700900101') {
  const grower = { name: 'orchard', phone: '07700 900101', stations: ['A1', 'A2'], below: 1 }
  const latest = (station) => ({ station, time: time('20T06'), temperature: null, humidity: 88 })
  const reply = lib.createDesk([grower], latest)({ from, text })
  return { ...grower, reply }
}

test('texts about stations', () => {
  const sent = ['drop  mill lane.', 'ADD A1', 'DROP Quarry', 'Stop Moor Top', 'Add quarry!\nSent from my phone']
  assert.deepEqual(
    sent.map((text) => texting(text).stations.join()),
    ['A1', 'A1,A2', 'A1,A2', 'A2', 'A1,A2,B7'],
  )
  assert.equal(texting('now quarry?', '00447700900101').reply, 'Quarry ?C 88% at 06:00')
  assert.equal(texting('STATUS', '+447700900999').reply, null)
})

test('texts with temperatures and hours', () => {
  assert.deepEqual(
    ['0', '1,5', '–2°C', '−0.5c'].map((text) => texting(`below ${text}`).below),
    [0, 1.5, -2, -0.5],
  )
  assert.deepEqual(
    ['10pm-5am', '12am to 12pm', '23–4'].map((text) => texting(`quiet ${text}`).quiet),
    [
      [22, 5],
      [0, 12],
      [23, 4],
    ],
  )
  for (const text of ['BELOW 2 or 3', 'BELOW 11', 'QUIET 22:30-5', 'QUIET 13pm-5', 'STOP sending at night']) {
    const { reply, below, quiet, stations } = texting(text)
    assert.deepEqual([reply.slice(0, 5), below, quiet, stations], ['Sorry', 1, undefined, ['A1', 'A2']])
  }
})

const MINUTES = (Date.parse(time('20T06')) - Date.UTC(2020, 0, 1)) / 60_000

function slot(clock, { tenths = 100, speed = 25, direction = 90, rain = 7, spoilt = 0 } = {}) {
  const bytes = Buffer.alloc(16)
  bytes.writeUInt32LE(clock, 0)
  bytes.writeInt16LE(tenths, 4)
  bytes.set([80, speed], 6)
  for (const [index, value] of [direction, rain, 3700].entries()) bytes.writeUInt16LE(value, 8 + 2 * index)
  bytes[15] = (spoilt - bytes.reduce((sum, byte) => sum + byte, 0)) & 255
  return bytes
}

function card(firmware, next, ...slots) {
  const header = Buffer.alloc(16)
  header.write('WXMC.B7')
  header[4] = firmware
  header[8] = slots.length
  header[10] = next
  return lib.readCard(new Uint8Array(Buffer.concat([header, ...slots])))
}

test('the values on a card', () => {
  const { readings } = card(
    2,
    0,
    slot(MINUTES * 60 + 45, { tenths: -15, direction: 255, rain: 0xc007 }),
    slot(MINUTES * 60 + 3600, { tenths: -0x8000, speed: 255, direction: 0xffff, rain: 0x1007 }),
  )
  const same = { station: 'B7', humidity: 80, volts: 3.7 }
  assert.deepEqual(readings, [
    { ...same, time: time('20T06'), temperature: -1.5, speed: 12.5, direction: 255, tips: 7 },
    { ...same, time: time('20T07'), temperature: null, speed: null, direction: null, tips: null },
  ])
})

test('the slots of a card', () => {
  const ring = card(1, 1, slot(MINUTES + 180), slot(MINUTES), slot(MINUTES + 60, { spoilt: 1 }), slot(30))
  assert.deepEqual([ring.readings.map((reading) => reading.time), ring.damaged], [[time('20T06'), time('20T09')], [2]])
  const fresh = card(1, 1, slot(MINUTES | 255), Buffer.alloc(16, 255))
  assert.deepEqual([fresh.readings.map(({ speed }) => speed), fresh.damaged], [[25], []])
})

const LETTUCE = { crop: 'lettuce', soil: 'sand', started: '2025-06-02', hectares: 2 }
const june = (...days) =>
  days.map((day, index) => ({ date: `2025-06-0${index + 1}`, min: 10, max: 24, rain: 0, wind: null, ...day }))

test('the factor of a ripening crop', () => {
  assert.deepEqual(
    [55, 180, 186, 210].map((age) => lib.cropFactor('apple', age).toFixed(2)),
    ['0.70', '0.95', '0.90', '0.00'],
  )
})

test('the water account', () => {
  const days = june({}, { min: null }, { rain: 1.8 }, { rain: 2 }, { rain: 40 }, {})
  const use = (index) => lib.referenceUse(days[index]) * 0.7
  const deficits = [use(0), use(0) + use(2), use(0) + use(2) + use(3) - 2, 0, use(5)]
  assert.equal(lib.referenceUse(days[1]), null)
  assert.deepEqual(
    lib.waterBalance(LETTUCE, days).map(({ deficit, water }) => [deficit.toFixed(1), water]),
    deficits.map((deficit) => [deficit.toFixed(1), deficit > 7.2]),
  )
})

test('waterings and the order', () => {
  const days = june({}, {}, {}, {}, {}, {}, {}, {}, {})
  const waterings = [
    { date: '2025-06-09', cubicMetres: 200, method: 'drip' },
    { date: '2025-06-09', cubicMetres: 80, method: 'sprinkler' },
  ]
  const last = (field) => lib.waterBalance(field, days).at(-1).deficit
  const use = lib.referenceUse(days[8]) * 0.7
  assert.equal(last(LETTUCE), 24)
  assert.equal(last({ ...LETTUCE, waterings }).toFixed(1), (24 + use - 12).toFixed(1))
  assert.deepEqual(
    [days, days.slice(0, 2), []].map((some) => lib.waterNeeded(LETTUCE, some, 'gun')),
    [739, 0, 0],
  )
  assert.throws(() => last({ ...LETTUCE, waterings: [{ ...waterings[0], method: 'bucket' }] }), /unknown method bucket/)
})

/** A reading an hour from midnight on a day in April: `w` is damp, `.` is dry, and a space is no reading. */
const hourly = (day, pattern, temperature = 12) =>
  [...pattern].flatMap((mark, hour) => {
    const at = `${new Date(Date.UTC(2025, 3, day, hour)).toISOString().slice(0, 16)}Z`
    return mark === ' ' ? [] : [{ station: 'B7', time: at, temperature, humidity: mark === 'w' ? 90 : 70 }]
  })

test('blight', () => {
  const days = [10, 11, 12, 14, 16, 17, 18, 19].flatMap((day) => hourly(day, 'www...www'.padEnd(24, '.')))
  const extra = [
    { station: 'B7', time: '2025-04-11T00:30Z', temperature: null, humidity: null },
    { station: 'B7', time: '2025-04-17T12:30Z', temperature: 9.5, humidity: 70 },
  ]
  assert.deepEqual(lib.blightPeriods([...extra, ...days], 'B7'), [
    { from: '2025-04-10', to: '2025-04-12' },
    { from: '2025-04-18', to: '2025-04-19' },
  ])
})

test('scab', () => {
  const readings = [
    ...hourly(10, 'wwwww. .wwwww    wwwww', 13),
    ...hourly(12, 'w'.repeat(18), 15.96),
    ...hourly(14, 'w'.repeat(24), 26),
    ...hourly(16, 'w'.repeat(12)),
  ]
  assert.deepEqual(lib.scabSpells(readings, 'B7'), [
    { from: time('10T00'), to: time('10T12'), hours: 10, temperature: 13, risk: 'light' },
    { from: time('12T00'), to: time('12T17'), hours: 18, temperature: 16, risk: 'severe' },
  ])
})

test('the monthly return', () => {
  const days = [
    { date: '2024-02-03', min: -1.2, max: -0.3, rain: 0.95, wind: 'N' },
    { date: '2024-02-01', min: -1.2, max: 25, rain: 0.25, wind: 'SW' },
    { date: '2024-02-02', min: 0, max: null, rain: 0.06, wind: null },
    { date: '2024-03-04', min: -9, max: 30, rain: 5, wind: 'E' },
  ]
  const lines = lib.toReturn('B7', '2024-02', days).split('\r\n')
  assert.deepEqual(lines.slice(0, 5), [
    'HB7QUARRY      0155202402',
    'D01-012+250000310FS',
    'D02+000////TTTT//',
    'D03-012-003001016FIW',
    'D04//////////////',
  ])
  const check = [...lines.slice(0, 31).join('').replace(/\D/g, '')].reduce((sum, digit) => sum + Number(digit), 0)
  assert.deepEqual(lines.slice(29), ['D29//////////////', 'T-01201+25001/////0201', `E31${check}`, ''])
})

test('the rain total of a return', () => {
  const days = Array.from({ length: 23 }, (_, index) => ({
    date: `2025-02-${String(index + 1).padStart(2, '0')}`,
    min: null,
    max: null,
    rain: index === 0 ? 0.06 : 1.27,
    wind: null,
  }))
  assert.equal(lib.toReturn('A2', '2025-02', days).split('\r\n')[29], 'T////////////002860022')
})

test('the old logger', () => {
  const days = lib.readArchive(readFileSync('data/mill-lane-2023.csv', 'utf8'))
  assert.deepEqual(
    [days.length, days[0].date, days[40].min, days[109].max, days[160].max],
    [184, '2023-03-01', null, null, 23.4],
  )
  assert.equal(days[83].max, 20.1)
})

test('degree days', () => {
  const days = [8, 2, null, 9.2].map((min, index) => ({ min, max: [17, 9, 30, 13.2][index] }))
  assert.equal(lib.degreeDays(days, 10), 3.7)
})

test('the mileage and parts from the report', () => {
  assert.equal(lib.visitCost({ mile: 10_000, leadMetre: 1000, conduitMetre: 100, gland: 10, desiccantBag: 1 }), 863_212)
})
