-- +goose Up
CREATE EXTENSION IF NOT EXISTS vector;

-- Task queues, schedules and singleton workflows carry this name, so that two
-- databases can share one Temporal namespace without taking each other's work.
CREATE TABLE installation (
    one  boolean PRIMARY KEY DEFAULT true CHECK (one),
    name text NOT NULL
);
INSERT INTO installation (name) VALUES ('sutradhar-' || left(md5(gen_random_uuid()::text), 8));

-- A job's id is also its workflow's id.
CREATE TABLE jobs (
    id             text PRIMARY KEY,
    topic          text NOT NULL,
    subject        text NOT NULL,
    input_hash     text NOT NULL,
    config_version text NOT NULL,
    parent_id      text REFERENCES jobs,
    status         text NOT NULL DEFAULT 'queued'
        CHECK (status IN ('queued', 'running', 'needs_review', 'completed', 'failed', 'cancelled')),
    error          text NOT NULL DEFAULT '',
    result         jsonb,
    last_event     bigint NOT NULL DEFAULT 0,
    created_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    updated_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
    UNIQUE (topic, subject, input_hash, config_version)
);
CREATE INDEX jobs_newest ON jobs (created_at DESC);
CREATE INDEX jobs_children ON jobs (parent_id) WHERE parent_id IS NOT NULL;
CREATE INDEX jobs_open ON jobs (status) WHERE status IN ('queued', 'running', 'needs_review');

CREATE TABLE events (
    run_id   text NOT NULL REFERENCES jobs,
    id       bigint NOT NULL,
    agent    text NOT NULL,
    step_id  text NOT NULL,
    step     text NOT NULL,
    tool     text NOT NULL,
    complete boolean NOT NULL,
    at       timestamptz NOT NULL,
    data     jsonb NOT NULL,
    PRIMARY KEY (run_id, id),
    UNIQUE (run_id, step_id, complete)
);
CREATE INDEX events_repairs ON events (agent) WHERE step = 'repair' AND NOT complete;
