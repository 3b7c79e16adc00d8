/** The cents that it costs to send a parcel. */
export function shipping(grams) {
  if (grams < 500) return 390
  if (grams <= 2000) return 590
  return 990
}
