export function decode(frame) {
  const [body] = frame.split('*')
  const [tag, station, time, ...fields] = body.split(',')
  if (tag !== '$WX' || fields.length !== 6) throw new Error('not a weather frame')
  if (Number.isNaN(Date.parse(time))) throw new Error(`bad time ${time}`)
  const [tenths, humidity, speed, direction, tips, millivolts] = fields.map(Number)
  // The time stays as it was sent, such as 2025-04-20T06:00Z.
  return { station, time, temperature: tenths / 10, humidity, speed, direction, tips, volts: millivolts / 1000 }
}
