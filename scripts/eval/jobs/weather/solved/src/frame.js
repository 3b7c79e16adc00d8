export function decode(frame) {
  const [body, checksum] = frame.split('*')
  if (Buffer.from(body.slice(1)).reduce((sum, byte) => sum ^ byte, 0) !== parseInt(checksum, 16))
    throw new Error('bad checksum')
  const [tag, station, time, ...fields] = body.split(',')
  if (tag !== '$WX' || fields.length !== 6) throw new Error('not a weather frame')
  if (Number.isNaN(Date.parse(time))) throw new Error(`bad time ${time}`)
  const [temperature, humidity, speed, direction, tips, volts] = [10, 1, 1, 1, 1, 1000].map((scale, index) =>
    fields[index] === '' ? null : fields[index] / scale,
  )
  // The time stays as it was sent, such as 2025-04-20T06:00Z.
  return { station, time, temperature, humidity, speed, direction, tips, volts }
}
