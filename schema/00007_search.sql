-- +goose Up
-- The search index has tables of its own, so that an import never waits for it.
CREATE TABLE search_state (
    one        boolean PRIMARY KEY DEFAULT true CHECK (one),
    step       bigint NOT NULL DEFAULT 0,  -- counts writes, so that two indexers cannot undo each other
    revision   bigint NOT NULL DEFAULT -1, -- assets up to it are indexed or in the backlog
    taxonomy   bigint NOT NULL DEFAULT 0,  -- a hash of the names that they were read with
    space      text NOT NULL DEFAULT '',   -- the embedder whose vectors are searched
    dimensions int NOT NULL DEFAULT 0,
    generation int NOT NULL DEFAULT 0      -- rises when the space or the dimensions change
);
INSERT INTO search_state DEFAULT VALUES;

CREATE TABLE search_backlog (
    asset_id text COLLATE "C" PRIMARY KEY
);

-- The HNSW index, search_nearest, depends on the dimensions and so is built at run time.
CREATE TABLE search_documents (
    asset_id   text COLLATE "C" PRIMARY KEY,
    labels     text[] COLLATE "C" NOT NULL, -- 'axis:value'
    terms      int[] NOT NULL,              -- hashed sounds of its words, and the values that it names
    text_hash  bigint NOT NULL,
    space      text NOT NULL,
    generation int NOT NULL,
    embedding  halfvec NOT NULL             -- of length 1, or 0 for a text with no words
);
ALTER TABLE search_documents ALTER embedding SET STORAGE MAIN;
CREATE INDEX search_labels ON search_documents USING gin (labels);
CREATE INDEX search_terms ON search_documents USING gin (terms);
