const fahrenheit = (celsius) => (celsius * 1.8 + 32).toFixed(1)
const mph = (kmh) => (kmh / 1.609344).toFixed(1)

/** The query string that sends one reading to the county network. Its answers are kept in logs/upload.log. */
export function toUpload({ station, time, temperature, humidity, speed, direction }) {
  const fields = {
    site: station,
    utc: time,
    tempf: fahrenheit(temperature),
    rh: humidity,
    mph: mph(speed),
    dir: direction,
  }
  return new URLSearchParams(fields).toString()
}
