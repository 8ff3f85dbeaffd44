-- +goose Up
-- What Creative wrote on one attempt at one card, and what the checks in code found.
CREATE TABLE drafts (
    card_id    text NOT NULL,
    attempt    int NOT NULL,
    brief_id   text NOT NULL,
    run_id     text NOT NULL REFERENCES jobs,
    locale     text NOT NULL,
    copy       jsonb NOT NULL,
    problems   text[] NOT NULL,
    written_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (card_id, attempt)
);
CREATE INDEX drafts_run ON drafts (run_id, locale);

-- What became of a card. One that was staged is an asset too, whose status then
-- says whether it is live.
CREATE TABLE cards (
    id         text COLLATE "C" PRIMARY KEY,
    attempt    int NOT NULL, -- its last
    brief_id   text NOT NULL,
    state      text NOT NULL CHECK (state IN ('staged', 'escalated', 'vetoed', 'discarded')),
    reason     text NOT NULL DEFAULT '', -- why it went to a person
    made_on    date NOT NULL,            -- the run's planning date
    settled_by text NOT NULL DEFAULT '', -- who last accepted, discarded or published it
    settled_at timestamptz,
    FOREIGN KEY (id, attempt) REFERENCES drafts
);
CREATE INDEX cards_brief ON cards (brief_id);
CREATE INDEX cards_held ON cards (brief_id) WHERE state IN ('escalated', 'vetoed');
CREATE INDEX assets_staged ON assets (brief_id) WHERE status = 'staged';

-- An asset names one of these as 'db:<id>'. They are here so that every worker can read them.
CREATE TABLE images (
    id         text PRIMARY KEY,
    media_type text NOT NULL,
    data       bytea NOT NULL
);

-- The festivals whose start date the webhook has warned of.
CREATE TABLE alerts (
    occasion   text NOT NULL,
    event_date date NOT NULL,
    sent_at    timestamptz NOT NULL DEFAULT clock_timestamp(),
    PRIMARY KEY (occasion, event_date)
);
