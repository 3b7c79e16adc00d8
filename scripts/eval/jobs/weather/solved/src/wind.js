const POINTS = 'N NNE NE ENE E ESE SE SSE S SSW SW WSW W WNW NW NNW'.split(' ')
const RADIAN = 180 / Math.PI

export function meanDirection(degrees) {
  const known = degrees.filter((one) => one !== null)
  const sum = (part) => known.reduce((total, one) => total + part(one / RADIAN), 0)
  return known.length > 0 ? (Math.round(Math.atan2(sum(Math.sin), sum(Math.cos)) * RADIAN) + 360) % 360 : null
}

export const compass = (degrees) => (degrees === null ? null : POINTS[Math.round(degrees / 22.5) % 16])
