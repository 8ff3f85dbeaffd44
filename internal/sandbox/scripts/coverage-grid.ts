// Live cards for each occasion and locale, zeros included.

type Row = Record<string, string | number>;

export default async function (catalog: Catalog, scope: Scope): Promise<{ findings: Finding[]; rows: Row[] }> {
  const cells = (await catalog.cells({ ...scope, by: ["occasion", "locale"] })).filter((c) => c.assets > 0);
  if (cells.length === 0) return { findings: [{ code: "grid.empty" }], rows: [] };

  const counts = new Map<string, number>(cells.map((c) => [`${c.occasion}\n${c.locale}`, c.assets]));
  const count = (occasion: string, locale: string): number => counts.get(`${occasion}\n${locale}`) ?? 0;
  const values = (axis: "occasion" | "locale"): string[] =>
    [...new Set([...(scope[axis] ?? []), ...cells.map((c) => c[axis])])].sort();
  const [occasions, locales] = [values("occasion"), values("locale")];

  const rows = occasions
    .map((occasion) => ({
      occasion,
      ...Object.fromEntries(locales.map((locale) => [locale, count(occasion, locale)])),
      total: locales.reduce((sum, locale) => sum + count(occasion, locale), 0),
    }))
    .sort((a, b) => b.total - a.total);

  const total = rows.reduce((sum, row) => sum + row.total, 0);
  const pairs = occasions.length * locales.length;
  const fullest = cells.reduce((a, b) => (b.assets > a.assets ? b : a));
  return {
    findings: [
      { code: "grid.filled", figures: [total, cells.length, pairs] },
      { code: "grid.fullest", occasion: fullest.occasion, locale: fullest.locale, figures: [fullest.assets] },
    ],
    rows,
  };
}
