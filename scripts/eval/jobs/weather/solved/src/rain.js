import { station } from './stations.js'

export function rainfall(readings) {
  const known = readings.filter(({ tips }) => tips !== null)
  const amounts = known
    .slice(1)
    .map((now, index) => ((now.tips - known[index].tips) & 4095) * station(now.station).mmPerTip)
  return Math.round(amounts.reduce((sum, amount) => sum + amount, 0) * 100) / 100
}
