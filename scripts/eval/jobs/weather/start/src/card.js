const MAGIC = 'WXMC'
const HEADER_BYTES = 16
const SLOT_BYTES = 16
const FIRMWARES = [1, 2]
const EPOCH = Date.UTC(2020, 0, 1)

const ascii = (bytes) => String.fromCharCode(...bytes)
const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)

function readHeader(bytes) {
  if (bytes.length < HEADER_BYTES || ascii(bytes.subarray(0, 4)) !== MAGIC) throw new Error('not a station card')
  const view = viewOf(bytes)
  const header = {
    firmware: bytes[4],
    station: ascii(bytes.subarray(5, 7)),
    slots: view.getUint16(8, true),
    next: view.getUint16(10, true),
  }
  if (!FIRMWARES.includes(header.firmware)) throw new Error(`unknown firmware ${header.firmware}`)
  if (header.next >= header.slots) throw new Error(`the next slot, ${header.next}, is not on the card`)
  const needed = HEADER_BYTES + header.slots * SLOT_BYTES
  if (bytes.length < needed) throw new Error(`the image has ${bytes.length} of ${needed} bytes`)
  return header
}

function slotAt(bytes, index) {
  const start = HEADER_BYTES + index * SLOT_BYTES
  return bytes.subarray(start, start + SLOT_BYTES)
}

const isBlank = (slot) => slot[0] === 0xff
const isSound = (slot) => slot.reduce((sum, byte) => sum + byte, 0) % 256 === 0
const unless = (unplugged, value) => (value === unplugged ? null : value)

function timeOf(clock, firmware) {
  const minutes = firmware === 1 ? clock : Math.round(clock / 60)
  return `${new Date(EPOCH + minutes * 60_000).toISOString().slice(0, 16)}Z`
}

function readSlot(slot, { station, firmware }) {
  const view = viewOf(slot)
  const tenths = unless(0x8000, view.getUint16(4, true))
  return {
    station,
    time: timeOf(view.getUint32(0, true), firmware),
    temperature: tenths === null ? null : tenths / 10,
    humidity: unless(0xff, slot[6]),
    speed: unless(0xff, slot[7]),
    direction: unless(0xff, view.getUint16(8, true)),
    tips: view.getUint16(10, true),
    volts: view.getUint16(12, true) / 1000,
  }
}

/** Reads the image of a station's memory card. See docs/card.md. */
export function readCard(bytes) {
  const header = readHeader(bytes)
  const readings = []
  const damaged = []
  for (let index = 0; index < header.slots; index++) {
    const slot = slotAt(bytes, index)
    if (isBlank(slot)) continue
    if (isSound(slot)) readings.push(readSlot(slot, header))
    else damaged.push(index)
  }
  return { station: header.station, readings, damaged }
}

function describeReading({ time, temperature, humidity, speed, direction, tips, volts }) {
  const cells = [
    [temperature, 'C'],
    [humidity, '%'],
    [speed, 'km/h'],
    [direction, 'deg'],
    [tips, 'tips'],
    [volts, 'V'],
  ]
  return [time, ...cells.map(([value, unit]) => (value === null ? '-' : value + unit))].join(' ')
}

/** What the import prints about a card. */
export function describeCard(bytes) {
  const { firmware, slots, next } = readHeader(bytes)
  const { station, readings, damaged } = readCard(bytes)
  return [
    `card of ${station}, firmware ${firmware}, ${slots} slots, next ${next}`,
    ...readings.map(describeReading),
    `${readings.length} readings, damaged slots: ${damaged.join(', ') || 'none'}`,
  ].join('\n')
}
