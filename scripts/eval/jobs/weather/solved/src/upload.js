const fahrenheit = (celsius) => (celsius * 1.8 + 32).toFixed(1)
const mph = (kmh) => (kmh / 1.609344).toFixed(1)

/** The query string that sends one reading to the county network. Its answers are kept in logs/upload.log. */
export function toUpload({ station, time, temperature, humidity, speed, direction }) {
  const query = new URLSearchParams({ site: station, utc: time })
  if (temperature !== null) query.set('tempf', fahrenheit(temperature))
  if (humidity !== null) query.set('rh', Math.min(humidity, 100))
  if (speed !== null) query.set('mph', mph(speed))
  if (direction !== null && speed !== 0) query.set('dir', direction || 360)
  return query.toString()
}
