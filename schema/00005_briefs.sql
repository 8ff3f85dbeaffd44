-- +goose Up
-- One proposal for each review round of a run. It never changes.
CREATE TABLE proposals (
    run_id     text NOT NULL REFERENCES jobs,
    round      int NOT NULL,
    digest     text NOT NULL,
    reason     text NOT NULL DEFAULT '',
    document   jsonb NOT NULL,
    expires_at timestamptz NOT NULL,
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (run_id, round)
);

-- The key is what makes the first verdict the only one.
CREATE TABLE verdicts (
    run_id     text NOT NULL,
    round      int NOT NULL,
    verdict    text NOT NULL CHECK (verdict IN ('approve', 'reject', 'veto', 'revise', 'expire')),
    by         text NOT NULL,
    note       text NOT NULL DEFAULT '',
    digest     text NOT NULL,
    no_lesson  boolean NOT NULL DEFAULT false, -- "not now": the verdict teaches nothing
    unattended boolean NOT NULL DEFAULT false, -- given by auto mode, not by a person
    only_ids   text[] NOT NULL DEFAULT '{}',   -- the briefs that it named; empty for all
    dropped    jsonb NOT NULL DEFAULT '[]',    -- approved briefs that no longer fitted: {brief, why}
    decided_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (run_id, round),
    FOREIGN KEY (run_id, round) REFERENCES proposals
);

-- Of a version only status and released change. An edit or a revision is a new version.
CREATE TABLE briefs (
    id             text NOT NULL,
    version        int NOT NULL,
    schema_version int NOT NULL DEFAULT 1,
    latest         boolean NOT NULL DEFAULT true,
    run_id         text NOT NULL,
    round          int NOT NULL,
    status         text NOT NULL
        CHECK (status IN ('proposed', 'approved', 'rejected', 'vetoed', 'expired', 'cancelled', 'done')),
    occasion       text COLLATE "C" NOT NULL,
    locale         text COLLATE "C" NOT NULL,
    deity          text COLLATE "C" NOT NULL,
    theme          text COLLATE "C" NOT NULL,
    count          int NOT NULL CHECK (count > 0),
    event_date     date, -- NULL for an undated occasion
    due_date       date NOT NULL,
    direction      text NOT NULL DEFAULT '',
    rationale      text NOT NULL DEFAULT '',
    evidence       text[] NOT NULL DEFAULT '{}',
    ordered        boolean NOT NULL DEFAULT false, -- an explicit order, not cut to the gap
    waived         int NOT NULL DEFAULT 0,         -- cards that a person cut from it
    released       int NOT NULL DEFAULT 0,         -- cards that a model was to make and did not, which it no longer claims
    edited_by      text NOT NULL DEFAULT '',
    created_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (id, version),
    FOREIGN KEY (run_id, round) REFERENCES proposals DEFERRABLE INITIALLY DEFERRED
);
CREATE UNIQUE INDEX briefs_latest ON briefs (id) WHERE latest;
CREATE INDEX briefs_run ON briefs (run_id, round);
CREATE INDEX briefs_open ON briefs (due_date) WHERE status IN ('proposed', 'approved') OR waived > 0;
CREATE INDEX briefs_newest ON briefs (created_at DESC) WHERE latest;

-- The Judge's word on one attempt at one card.
CREATE TABLE scorecards (
    card_id   text NOT NULL, -- the asset's id, once it is staged
    attempt   int NOT NULL,
    brief_id  text NOT NULL,
    rubric    text NOT NULL,
    score     double precision NOT NULL CHECK (score BETWEEN 0 AND 1),
    criteria  jsonb NOT NULL DEFAULT '{}', -- score by rubric criterion
    passed    boolean NOT NULL,
    veto      text NOT NULL DEFAULT '', -- the reason for a cultural veto
    critique  text NOT NULL DEFAULT '',
    judged_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (card_id, attempt),
    CHECK (veto = '' OR NOT passed)
);
CREATE INDEX scorecards_brief ON scorecards (brief_id);
