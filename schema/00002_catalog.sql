-- +goose Up
CREATE TABLE catalog_state (
    one      boolean PRIMARY KEY DEFAULT true CHECK (one),
    revision bigint NOT NULL DEFAULT 0
);
INSERT INTO catalog_state DEFAULT VALUES;

-- An axis holds a taxonomy id, a value that the taxonomy lacks, or '' for none.
-- An asset is live while it is published and has not expired. None is deleted.
CREATE TABLE assets (
    id          text COLLATE "C" PRIMARY KEY,
    title       text NOT NULL DEFAULT '',
    text        text NOT NULL DEFAULT '',
    description text NOT NULL DEFAULT '',
    occasion    text COLLATE "C" NOT NULL DEFAULT '',
    locale      text COLLATE "C" NOT NULL DEFAULT '',
    deity       text COLLATE "C" NOT NULL DEFAULT '',
    theme       text COLLATE "C" NOT NULL DEFAULT '',
    also_under  text[], -- 'axis:value' for each value after the first of its axis
    judge_score double precision CHECK (judge_score BETWEEN 0 AND 1),
    status      text NOT NULL DEFAULT 'published' CHECK (status IN ('published', 'staged', 'draft', 'retired')),
    created_at  date,
    expires_at  timestamptz,
    image       text NOT NULL DEFAULT '',
    caption     text NOT NULL DEFAULT '',
    brief_id    text,
    attributes  jsonb, -- an object of strings
    added_on    date NOT NULL DEFAULT current_date,
    revision    bigint NOT NULL DEFAULT 0, -- catalog_state.revision of the last write
    inferred    jsonb, -- by axis, the value read from the title or text and the words that showed it
    -- Where it came from, if from a file. An import is named by its revision.
    added_by    bigint,
    changed_by  bigint,
    image_from  bigint, -- the import in whose folder the image is
    source_line int,
    source_hash bigint,
    dropped_as  text -- its status before --replace retired it, for when a file has it again
);
CREATE INDEX assets_cell ON assets (occasion, locale, deity, theme);
CREATE INDEX assets_also_under ON assets USING gin (also_under) WHERE also_under IS NOT NULL;
CREATE INDEX assets_revision ON assets (revision);
CREATE INDEX assets_brief ON assets (brief_id) WHERE brief_id IS NOT NULL;

-- No foreign key: a signal may arrive before its asset.
CREATE TABLE signals (
    asset_id    text COLLATE "C" NOT NULL,
    date        date NOT NULL,
    shares      bigint NOT NULL CHECK (shares >= 0),
    impressions bigint CHECK (impressions >= 0),
    PRIMARY KEY (asset_id, date)
);

-- Append-only for writers, so that a writer and the Steward never wait for each other.
CREATE TABLE dirty_cells (
    occasion  text COLLATE "C" NOT NULL,
    locale    text COLLATE "C" NOT NULL,
    deity     text COLLATE "C" NOT NULL,
    theme     text COLLATE "C" NOT NULL,
    since     date, -- the first day whose signals have changed in the cell; NULL for none
    marked_at timestamptz NOT NULL DEFAULT clock_timestamp()
);

-- When each cell last changed, for those who follow the catalog at their own pace.
CREATE TABLE cell_revisions (
    occasion text COLLATE "C" NOT NULL,
    locale   text COLLATE "C" NOT NULL,
    deity    text COLLATE "C" NOT NULL,
    theme    text COLLATE "C" NOT NULL,
    revision bigint NOT NULL,
    PRIMARY KEY (occasion, locale, deity, theme)
);
