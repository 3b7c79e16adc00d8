const MM_PER_TIP = 0.2

export function rainfall(readings) {
  if (readings.length < 2) return 0
  return (readings.at(-1).tips - readings[0].tips) * MM_PER_TIP
}
