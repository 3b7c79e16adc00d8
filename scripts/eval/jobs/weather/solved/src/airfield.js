export function readMetars(text, month) {
  const reports = new Map()
  for (const line of text.split('\n')) {
    const [observed] = line.split(/ TEMPO| BECMG/)
    const when = observed.match(/ (\d\d)(\d\d)(\d\d)Z/)
    if (!when || observed.includes(' NIL')) continue
    const time = `${month}-${when[1]}T${when[2]}:${when[3]}Z`
    const wind = observed.match(/ (\d{3}|VRB)(\d\d)(?:G\d\d)?KT/)
    const air = observed.match(/ (M?\d\d)\//)
    const pressure = observed.match(/ Q(\d{4})/)
    reports.set(time, {
      time,
      temperature: air && (Number(air[1].replace('M', '-')) || 0),
      speed: wind && Math.round(wind[2] * 1.852),
      direction: wind && wind[1] !== 'VRB' && wind[2] !== '00' ? Number(wind[1]) : null,
      pressure: pressure && Number(pressure[1]),
    })
  }
  return [...reports.values()].sort((a, b) => a.time.localeCompare(b.time))
}
