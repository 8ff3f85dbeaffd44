// How sharing changes with a card's age, week by week.

interface Row {
  age_weeks: number;
  assets: number;
  impressions: number;
  shares: number;
  /** Shares per impression or, where no signal has impressions, per card and day. */
  rate: number;
  /** The rate as a fraction of that in the first row. */
  relative: number | null;
}

const minAssets = 3;
const maxWeeks = 156;

const round = (x: number): number => Number(x.toPrecision(3));

export default async function (catalog: Catalog, scope: Scope): Promise<{ findings: Finding[]; rows: Row[] }> {
  const ages = (await catalog.signals({ ...scope, by: ["age_weeks"] })).filter((a) => a.age_weeks !== null);
  const rated = ages.some((a) => a.rate !== null);
  const points = ages.flatMap(({ age_weeks, assets, rated_assets, impressions, shares, asset_days, rate }) =>
    age_weeks === null || age_weeks > maxWeeks || (rated ? rated_assets : assets) < minAssets
      ? []
      : [{ age_weeks, assets, impressions, shares, rate: rate ?? shares / asset_days }]);
  const start = points[0]?.rate ?? 0;
  const rows = points.map((p): Row => ({ ...p, rate: round(p.rate), relative: start > 0 ? round(p.rate / start) : null }));

  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last || first === last) return { findings: [{ code: "decay.too_few", figures: [minAssets] }], rows };
  const at = (r: Row): number[] => [rated ? round(r.rate * 100) : r.rate, r.age_weeks];
  // One low week can be noise, so the next one has to agree.
  const halved = points.find((_, i) => start > 0 && points.slice(i, i + 2).every((p) => p.rate <= start / 2));
  return {
    findings: [
      { code: rated ? "decay.rate" : "decay.shares", figures: [...at(first), ...at(last)] },
      halved ? { code: "decay.halved", figures: [halved.age_weeks] } : { code: "decay.not_halved" },
    ],
    rows,
  };
}
