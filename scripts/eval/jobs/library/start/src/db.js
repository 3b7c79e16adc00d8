export const createDb = () => ({ books: [], copies: [], members: [], loans: [], holds: [], fines: [] })

export const byId = (table, id) => table.find((row) => row.id === id)

export function insert(table, fields) {
  const row = { ...fields, id: Math.max(0, ...table.map(({ id }) => id)) + 1 }
  table.push(row)
  return row
}
