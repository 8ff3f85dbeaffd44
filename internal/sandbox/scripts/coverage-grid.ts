// Live cards for each occasion and locale, zeros included.

type Row = Record<string, string | number>;

const label = (id: string): string => id || "(none)";

export default async function (catalog: Catalog, scope: Scope): Promise<{ summary: string; rows: Row[] }> {
  const cells = (await catalog.cells({ ...scope, by: ["occasion", "locale"] })).filter((c) => c.assets > 0);
  if (cells.length === 0) return { summary: "There is no live card in this scope.", rows: [] };

  const counts = new Map<string, number>(cells.map((c) => [`${c.occasion}\n${c.locale}`, c.assets]));
  const count = (occasion: string, locale: string): number => counts.get(`${occasion}\n${locale}`) ?? 0;
  const values = (axis: "occasion" | "locale"): string[] =>
    [...new Set([...(scope[axis] ?? []), ...cells.map((c) => c[axis])])].sort();
  const [occasions, locales] = [values("occasion"), values("locale")];

  const rows = occasions
    .map((occasion) => ({
      occasion: label(occasion),
      ...Object.fromEntries(locales.map((locale) => [label(locale), count(occasion, locale)])),
      total: locales.reduce((sum, locale) => sum + count(occasion, locale), 0),
    }))
    .sort((a, b) => b.total - a.total);

  const total = rows.reduce((sum, row) => sum + row.total, 0);
  const pairs = occasions.length * locales.length;
  const fullest = cells.reduce((a, b) => (b.assets > a.assets ? b : a));
  return {
    summary:
      `${total} live ${total === 1 ? "card fills" : "cards fill"} ${cells.length} of ${pairs} pairs of occasion and language. ` +
      `The fullest is occasion "${fullest.occasion}" in locale "${fullest.locale}", with ${fullest.assets}.`,
    rows,
  };
}
