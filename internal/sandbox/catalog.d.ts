// A script is one TypeScript module with no imports:
//
//   export default async function (catalog: Catalog, scope: Scope) { return ...; }
//
// It returns plain data. There is no file, network, timer or Intl, and console prints nothing.
// A call fails rather than return part of its rows: narrow it, or group more coarsely.

/** YYYY-MM-DD. */
type Day = string;
type Axis = "occasion" | "locale" | "deity" | "theme";
/** Taxonomy ids, such as "diwali", "ta", "ganesha", "blessing". "" means that the asset has none. */
type Axes = Record<Axis, string>;
/** Any of the given ids on each axis. An axis that is left out passes everything. */
type Filter = { [A in Axis]?: string | string[] };
/** The days whose signals count, both ends included. */
interface Period { since?: Day; until?: Day }
/** What the question named. */
type Scope = { [A in Axis]?: string[] } & Period;
/** "live" is published and not expired. */
type Status = "live" | "any" | "published" | "staged" | "draft" | "retired";

interface Catalog {
  /** Live assets and their performance, from the Catalog View. `by` defaults to occasion and locale. */
  cells<A extends Axis = "occasion" | "locale">(query?: Filter & Period & { by?: A[] }): Promise<(Pick<Axes, A> & Counts)[]>;
  /** Single assets with their lifetime performance. To count or to sum, use cells or signals. */
  assets(query?: AssetQuery): Promise<Asset[]>;
  /** Daily signals, summed by the database for each value of `by`. With no `by`, one total. */
  signals<D extends keyof Dimensions = never>(query?: SignalQuery & { by?: D[] }): Promise<(Pick<Dimensions, D> & Totals)[]>;
  /** Festivals of the next `days` days (default 90), soonest first. */
  calendar(query?: Filter & { days?: number }): Promise<Festival[]>;
  /** The assets that best match some words, best first (default limit 10). */
  search(query: Filter & { query: string; limit?: number }): Promise<Hit[]>;
}

interface Counts { assets: number; impressions: number; shares: number }

interface AssetQuery extends Filter {
  ids?: string[];
  /** Default "live". */
  status?: Status;
  /** Default "id". The others put the largest or newest first. */
  order?: "id" | "shares" | "impressions" | "rate" | "judge_score" | "created_at";
  /** Puts the smallest or oldest first. Null is always last. */
  ascending?: boolean;
  min_impressions?: number;
  /** The first rows only. Without it, every match. */
  limit?: number;
  offset?: number;
}

interface Asset extends Axes {
  id: string;
  title: string;
  text: string;
  status: string;
  /** 0 to 1; null if unscored. */
  judge_score: number | null;
  created_at: Day | null;
  brief_id: string | null;
  /** The other columns of the imported file. */
  attributes: Record<string, string>;
  impressions: number;
  shares: number;
  /** Shares per impression, over the days that report impressions. */
  rate: number | null;
}

interface SignalQuery extends Filter, Period {
  ids?: string[];
  /** Default "any": an asset that has expired still had its shares. */
  status?: Status;
}

interface Dimensions extends Axes {
  asset: string;
  date: Day;
  /** Its Monday. */
  week: Day;
  /** YYYY-MM. */
  month: string;
  year: number;
  /** 1 is Monday, 7 is Sunday. */
  weekday: number;
  /** Whole weeks from the asset's creation to the signal; null if that is unknown or later. */
  age_weeks: number | null;
  /** The Judge's score rounded down to a tenth; null if unscored. */
  judge_band: number | null;
  judge_tier: "top" | "good" | "weak" | "unscored";
  brief: string | null;
}

interface Totals extends Counts {
  /** Rows summed: one for each asset and day. */
  asset_days: number;
  /** How many of the assets report impressions. */
  rated_assets: number;
  /** Shares per impression, over the days that report impressions. Use it, not shares / impressions. */
  rate: number | null;
  /** Standard error of rate, from the spread between assets; null with fewer than two. */
  rate_error: number | null;
}

interface Festival { occasion: string; date: Day; region: string; days_left: number; start_by: Day }

/** Only a "published" hit is in stock. */
interface Hit { id: string; title: string; score: number; status: "published" | "expired" | "staged" | "draft" | "retired" }

/** For the bundled scripts: the message `finding.CODE` words it. */
interface Finding { code: string; occasion?: string; locale?: string; theme?: string; figures?: number[] }
