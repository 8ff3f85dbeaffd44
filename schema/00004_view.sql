-- +goose Up
-- The Steward changes these tables in one transaction, so a reader sees one whole
-- version without waiting, and no old version has to be kept.
CREATE TABLE view_state (
    one         boolean PRIMARY KEY DEFAULT true CHECK (one),
    version     bigint NOT NULL DEFAULT 0,
    built_at    timestamptz NOT NULL DEFAULT now(),
    next_expiry timestamptz
);
INSERT INTO view_state DEFAULT VALUES;

CREATE TABLE view_cells (
    occasion     text COLLATE "C" NOT NULL,
    locale       text COLLATE "C" NOT NULL,
    deity        text COLLATE "C" NOT NULL,
    theme        text COLLATE "C" NOT NULL,
    assets       int NOT NULL, -- live ones; the tiers below add up to this
    top          int NOT NULL,
    good         int NOT NULL,
    weak         int NOT NULL,
    unscored     int NOT NULL,
    expired      int NOT NULL,
    staged       int NOT NULL,
    impressions  bigint NOT NULL,
    shares       bigint NOT NULL,
    rated_shares bigint NOT NULL, -- shares that came with impressions
    made_months  int[] NOT NULL,  -- year * 12 + month - 1
    made_counts  int[] NOT NULL,  -- live assets made in each of those months
    next_expiry  timestamptz,
    days             date[], -- ascending; the three arrays below run beside it
    day_impressions  bigint[],
    day_shares       bigint[],
    day_rated_shares bigint[],
    PRIMARY KEY (occasion, locale, deity, theme)
) WITH (toast_tuple_target = 512);
ALTER TABLE view_cells
    ALTER days SET STORAGE EXTERNAL, ALTER day_impressions SET STORAGE EXTERNAL,
    ALTER day_shares SET STORAGE EXTERNAL, ALTER day_rated_shares SET STORAGE EXTERNAL;

-- Live assets that carry a brief's id.
CREATE TABLE view_deliveries (
    occasion text COLLATE "C" NOT NULL,
    locale   text COLLATE "C" NOT NULL,
    deity    text COLLATE "C" NOT NULL,
    theme    text COLLATE "C" NOT NULL,
    brief_id text NOT NULL,
    assets   int NOT NULL,
    PRIMARY KEY (occasion, locale, deity, theme, brief_id)
);
CREATE INDEX view_deliveries_brief ON view_deliveries (brief_id);

-- What a search found for a question, kept until a cell in its scope changes.
CREATE TABLE view_candidates (
    key      text PRIMARY KEY,
    scope    jsonb NOT NULL,
    document jsonb NOT NULL,
    kept_at  timestamptz NOT NULL DEFAULT now()
);
