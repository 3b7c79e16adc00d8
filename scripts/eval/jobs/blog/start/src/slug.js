export const slugify = (text) => text.toLowerCase().replace(/[^a-z0-9]/g, '-')
