-- +goose Up
-- A file on its way from a client to a worker, who share nothing but this database.
CREATE TABLE upload_chunks (
    upload_id  text NOT NULL,
    position   int NOT NULL,
    bytes      bytea NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (upload_id, position)
);
ALTER TABLE upload_chunks ALTER bytes SET STORAGE EXTERNAL; -- compressing costs more than it saves

-- Written in the import's own transaction, so a row here means that all of it happened.
CREATE TABLE imports (
    revision    bigint PRIMARY KEY,
    job_id      text UNIQUE,
    kind        text NOT NULL,
    file        text NOT NULL,
    folder      text NOT NULL, -- on the importer's machine; '' for an upload
    fingerprint text NOT NULL, -- of the bytes and of all that says how to read them
    result      jsonb NOT NULL,
    created_at  timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- What a job was asked to do, so that it can be approved or retried later.
CREATE TABLE job_requests (
    job_id   text PRIMARY KEY REFERENCES jobs,
    request  jsonb NOT NULL,
    approved boolean NOT NULL DEFAULT false
);

-- The one spelling under which assets store each value that the taxonomy lacks.
CREATE TABLE unlisted_values (
    axis  text NOT NULL,
    value text COLLATE "C" NOT NULL,
    PRIMARY KEY (axis, value)
);

-- Assets that signals have named and the catalog lacked, with how many signals each has.
CREATE TABLE awaited_assets (
    asset_id text COLLATE "C" PRIMARY KEY,
    signals  bigint NOT NULL
);

-- The id is a digest of the question, so a question that was answered is not asked again.
CREATE TABLE review_items (
    id         text PRIMARY KEY,
    kind       text NOT NULL,
    status     text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'accepted', 'dismissed')),
    summary    text NOT NULL,
    proposal   text NOT NULL,
    count      bigint NOT NULL,
    evidence   text[] NOT NULL,
    choices    text[] NOT NULL,
    subject    jsonb NOT NULL,
    choice     text NOT NULL DEFAULT '',
    decided_by text NOT NULL DEFAULT '',
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    decided_at timestamptz
);
CREATE INDEX review_items_open ON review_items (kind) WHERE status = 'open';

-- The catalog's revision up to which each of the two summaries below is current.
CREATE TABLE summary_progress (
    summary  text PRIMARY KEY,
    revision bigint NOT NULL DEFAULT -1
);
INSERT INTO summary_progress VALUES ('cell_filings'), ('cell_outliers');

-- The assets that are not retired, counted by how they are filed.
CREATE TABLE cell_filings (
    occasion   text COLLATE "C" NOT NULL,
    locale     text COLLATE "C" NOT NULL,
    deity      text COLLATE "C" NOT NULL,
    theme      text COLLATE "C" NOT NULL,
    also_under text[] COLLATE "C",
    inferred   jsonb,
    first_id   text COLLATE "C" NOT NULL,
    last_id    text COLLATE "C" NOT NULL,
    assets     bigint NOT NULL
);

CREATE TABLE cell_outliers (
    occasion    text COLLATE "C" NOT NULL,
    locale      text COLLATE "C" NOT NULL,
    deity       text COLLATE "C" NOT NULL,
    theme       text COLLATE "C" NOT NULL,
    asset_id    text COLLATE "C" NOT NULL,
    shares      bigint NOT NULL,
    impressions bigint NOT NULL,
    median      double precision NOT NULL, -- of the cell's share rates
    peers       bigint NOT NULL,
    sigmas      double precision NOT NULL  -- how far beyond chance
);

-- The first asset to have each likeness key. A later one is compared with it alone.
CREATE TABLE likeness_keys (
    key      bigint PRIMARY KEY,
    asset_id text COLLATE "C" NOT NULL
);

-- How far through the catalog, in the order of (revision, id), that comparison has come.
CREATE TABLE likeness_progress (
    one      boolean PRIMARY KEY DEFAULT true CHECK (one),
    revision bigint NOT NULL DEFAULT -1,
    asset_id text COLLATE "C" NOT NULL DEFAULT ''
);
INSERT INTO likeness_progress DEFAULT VALUES;

CREATE TABLE relationships (
    asset_id text COLLATE "C" NOT NULL,
    kind     text NOT NULL CHECK (kind IN ('duplicate', 'translation')),
    other_id text COLLATE "C" NOT NULL, -- the one that was there first
    evidence text NOT NULL,
    basis    text NOT NULL, -- likeness_basis of the two when they were compared
    status   text NOT NULL DEFAULT 'open' CHECK (status IN ('open', 'accepted', 'dismissed')),
    lapsed   boolean NOT NULL DEFAULT false, -- either asset has since been retired or rewritten
    PRIMARY KEY (asset_id, kind, other_id)
);
CREATE INDEX relationships_other ON relationships (other_id);
CREATE INDEX relationships_open ON relationships (kind, other_id) WHERE status = 'open' AND NOT lapsed;

CREATE FUNCTION likeness_basis(a assets, b assets) RETURNS text LANGUAGE sql IMMUTABLE
RETURN md5(a.title || '/' || a.text || '/' || a.image || '/' || b.title || '/' || b.text || '/' || b.image);

CREATE VIEW candidate_relationships AS SELECT * FROM relationships WHERE status = 'open' AND NOT lapsed;
