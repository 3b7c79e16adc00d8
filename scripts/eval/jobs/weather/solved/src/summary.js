import { rainfall } from './rain.js'
import { compass, meanDirection } from './wind.js'

export function dewPoint(celsius, humidity) {
  const gamma = Math.log(humidity / 100) + (17.62 * celsius) / (243.12 + celsius)
  return Math.round((2431.2 * gamma) / (17.62 - gamma)) / 10
}

export function daily(readings, station) {
  const own = readings.filter((reading) => reading.station === station)
  return [...Map.groupBy(own, ({ time }) => time.slice(0, 10))].map(([date, day]) => {
    const temperatures = day
      .map(({ temperature }) => temperature)
      .filter((one) => one !== null)
      .sort((a, b) => a - b)
    const before = own.filter(({ time, tips }) => time < date && tips !== null).slice(-1)
    const wind = compass(meanDirection(day.map(({ direction }) => direction)))
    return {
      date,
      min: temperatures[0] ?? null,
      max: temperatures.at(-1) ?? null,
      rain: rainfall([...before, ...day]),
      wind,
    }
  })
}

export const frostDays = (readings, station) =>
  daily(readings, station)
    .filter(({ min }) => min < 0)
    .map(({ date }) => date)

export function toTable(days) {
  const rows = days.map(({ date, min, max, rain, wind }) => [
    date,
    min?.toFixed(1),
    max?.toFixed(1),
    rain?.toFixed(2),
    wind,
  ])
  return [['date', 'min', 'max', 'rain', 'wind'], ...rows]
    .map((row) => `${row.map((cell) => cell ?? '-').join('\t')}\n`)
    .join('')
}

export const gaps = (readings, minutes) =>
  readings
    .toSorted((a, b) => (a.station + a.time).localeCompare(b.station + b.time))
    .flatMap(({ station, time: from }, index, all) => {
      const next = all[index + 1]
      const long = next?.station === station && Date.parse(next.time) - Date.parse(from) > minutes * 60_000
      return long ? [{ station, from, to: next.time }] : []
    })
