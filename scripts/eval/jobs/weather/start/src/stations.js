const STATIONS = [
  { id: 'A1', name: 'Moor Top', altitude: 412 },
  { id: 'A2', name: 'Mill Lane', altitude: 38 },
  { id: 'B7', name: 'Quarry', altitude: 155 },
]

export function station(id) {
  const found = STATIONS.find((known) => known.id === id)
  if (!found) throw new Error(`unknown station ${id}`)
  return found
}
