const STATIONS = [
  { id: 'A1', name: 'Moor Top', altitude: 412, vaneError: 17, lowVolts: 3.15 },
  { id: 'A2', name: 'Mill Lane', altitude: 38, tooWarm: 0.6 },
  { id: 'B7', name: 'Quarry', altitude: 155, mmPerTip: 0.254 },
]

export function station(id) {
  const found = STATIONS.find((known) => known.id === id)
  if (!found) throw new Error(`unknown station ${id}`)
  return { vaneError: 0, tooWarm: 0, mmPerTip: 0.2, lowVolts: 3.45, ...found }
}

export function calibrate(reading) {
  const { vaneError, tooWarm } = station(reading.station)
  const { direction, temperature } = reading
  return {
    ...reading,
    direction: direction === null ? null : (direction - vaneError + 360) % 360,
    temperature: temperature === null ? null : Math.round((temperature - tooWarm) * 10) / 10,
  }
}

export const needsBattery = (reading) => reading.volts !== null && reading.volts < station(reading.station).lowVolts
