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
