// How much more each theme is shared than the others, with a 95% interval.
//
// A theme is compared only with cards of the same occasion and locale, so that it
// gets no credit for a popular festival (a Mantel-Haenszel ratio). Its uncertainty
// comes from the spread between cards, so one viral card proves nothing.

interface Row {
  theme: string;
  assets: number;
  impressions: number;
  /** 1.2 means a fifth more shares per impression than the other themes. */
  lift: number;
  low: number;
  high: number;
  /** Whether it differs from 1 even after allowing for the number of themes tried. */
  clear: boolean;
}

/** The cards of one theme in one occasion and locale. */
interface Group { theme: string; assets: number; impressions: number; rate: number; variance: number }

const minAssets = 3;

const sum = <T>(items: T[], value: (item: T) => number): number => items.reduce((total, item) => total + value(item), 0);
const round = (x: number): number => Math.round(x * 100) / 100;

/** Student's t for 95% over several two-sided comparisons at once, by series expansion. */
function critical(degrees: number, comparisons: number): number {
  const tail = 2 * Math.log(comparisons / 0.05);
  const z = Math.max(1.96, Math.sqrt(tail - Math.log((tail * Math.PI) / 2)));
  return z + (z ** 3 + z) / (4 * degrees) + (5 * z ** 5 + 16 * z ** 3 + 3 * z) / (96 * degrees ** 2);
}

function pool(groups: Group[]): Group {
  const impressions = sum(groups, (g) => g.impressions);
  return {
    theme: "",
    assets: sum(groups, (g) => g.assets),
    impressions,
    rate: sum(groups, (g) => g.rate * g.impressions) / impressions,
    variance: sum(groups, (g) => g.variance * g.impressions ** 2) / impressions ** 2,
  };
}

async function strataOf(catalog: Catalog, scope: Scope): Promise<Group[][]> {
  const strata = new Map<string, Group[]>();
  for (const s of await catalog.signals({ ...scope, theme: undefined, by: ["occasion", "locale", "theme"] })) {
    if (s.rate === null) continue;
    // A lone card has no spread to measure; take it to be as large as its rate. Never go below counting noise.
    const variance = Math.max((s.rate_error ?? s.rate) ** 2, Math.max(s.rate * s.impressions, 1) / s.impressions ** 2);
    const key = `${s.occasion}\n${s.locale}`;
    const group: Group = { theme: s.theme, assets: s.rated_assets, impressions: s.impressions, rate: s.rate, variance };
    strata.set(key, [...(strata.get(key) ?? []), group]);
  }
  return [...strata.values()].filter((groups) => groups.length > 1);
}

function compare(theme: string, strata: Group[][], comparisons: number): Row[] {
  const pairs = strata.flatMap((groups) => {
    const own = groups.find((g) => g.theme === theme);
    if (!own) return [];
    const rest = pool(groups.filter((g) => g !== own));
    return [{ own, rest, weight: (own.impressions * rest.impressions) / (own.impressions + rest.impressions) }];
  });
  const side = (which: "own" | "rest"): { assets: number; level: number; variance: number } => ({
    assets: sum(pairs, (p) => p[which].assets),
    level: sum(pairs, (p) => p.weight * p[which].rate),
    variance: sum(pairs, (p) => p.weight ** 2 * p[which].variance),
  });
  const [own, rest] = [side("own"), side("rest")];
  const assets = Math.min(own.assets, rest.assets);
  if (assets < minAssets || rest.level === 0) return [];

  const lift = own.level / rest.level;
  // The interval is symmetric in the logarithm, which a theme with no shares lacks.
  const interval = (t: number): [number, number] => {
    if (lift === 0) return [0, (t * Math.sqrt(own.variance)) / rest.level];
    const factor = Math.exp(t * Math.sqrt(own.variance / own.level ** 2 + rest.variance / rest.level ** 2));
    return [lift / factor, lift * factor];
  };
  const [low, high] = interval(critical(assets - 1, 1));
  const [strictLow, strictHigh] = interval(critical(assets - 1, comparisons));
  return [{
    theme, assets: own.assets, impressions: sum(pairs, (p) => p.own.impressions),
    lift: round(lift), low: round(low), high: round(high), clear: strictLow > 1 || strictHigh < 1,
  }];
}

function findingsOf(rows: Row[]): Finding[] {
  const about = (code: string, r: Row | undefined): Finding[] =>
    r ? [{ code, theme: r.theme, figures: [r.lift, r.low, r.high, r.assets] }] : [];
  if (rows.length === 0) return [{ code: "lift.too_few", figures: [minAssets] }];
  const clear = [
    ...about("lift.more", rows.find((r) => r.clear && r.lift > 1)),
    ...about("lift.less", rows.filter((r) => r.clear && r.lift < 1).at(-1)),
  ];
  return clear.length > 0 ? clear : about("lift.unclear", rows[0]);
}

export default async function (catalog: Catalog, scope: Scope): Promise<{ findings: Finding[]; rows: Row[] }> {
  const strata = await strataOf(catalog, scope);
  const themes = scope.theme ?? [...new Set(strata.flat().map((g) => g.theme))].filter(Boolean);
  const rows = themes.flatMap((theme) => compare(theme, strata, themes.length)).sort((a, b) => b.lift - a.lift);
  return { findings: findingsOf(rows), rows };
}
