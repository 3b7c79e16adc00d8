const POINTS = ['N', 'E', 'S', 'W']

export const meanDirection = (degrees) => degrees.reduce((sum, one) => sum + one, 0) / degrees.length

export const compass = (degrees) => POINTS[Math.round(degrees / 90) % 4]
