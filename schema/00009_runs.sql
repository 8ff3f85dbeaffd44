-- +goose Up
CREATE TABLE registries (
    digest   text PRIMARY KEY,
    document jsonb NOT NULL
);

-- A worker is present while it keeps seen_at fresh.
CREATE TABLE workers (
    id       text PRIMARY KEY,
    registry text NOT NULL REFERENCES registries,
    models   text[] NOT NULL,
    unpriced text[] NOT NULL,
    standing boolean NOT NULL DEFAULT false,
    pid      int NOT NULL DEFAULT 0,
    seen_at  timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE runs (
    id      text PRIMARY KEY REFERENCES jobs,
    request jsonb NOT NULL,
    setup   jsonb,
    outcome jsonb,
    view_hit boolean GENERATED ALWAYS AS ((outcome->'view_hit')::boolean) STORED
);

-- Findings and turns are a run's transcript. Their keys are places in the agent
-- tree, so sorting by key gives the same order however the agents interleaved.
CREATE TABLE findings (
    key        text COLLATE "C" PRIMARY KEY,
    run_id     text NOT NULL REFERENCES jobs,
    agent      text NOT NULL,
    nested     boolean NOT NULL, -- read by a subagent, and so kept from the top agent
    tokens     int NOT NULL,
    document   jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX findings_run ON findings (run_id);

CREATE TABLE turns (
    key        text COLLATE "C" PRIMARY KEY,
    run_id     text NOT NULL REFERENCES jobs,
    document   jsonb NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX turns_run ON turns (run_id);

-- Evidence outlives the transcript.
CREATE TABLE evidence (
    run_id text NOT NULL REFERENCES jobs,
    id     text NOT NULL,
    text   text NOT NULL,
    data   jsonb NOT NULL,
    PRIMARY KEY (run_id, id)
);

-- What is spent or reserved against one cap: a month's, a run's or an agent's.
CREATE TABLE accounts (
    id     text PRIMARY KEY,
    calls  bigint NOT NULL DEFAULT 0,
    tokens bigint NOT NULL DEFAULT 0,
    micros bigint NOT NULL DEFAULT 0 -- millionths of the currency that prices are in
);

-- One attempt. Until it is settled, its tokens and cost are the reservation.
CREATE TABLE model_calls (
    id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    key           text NOT NULL,
    job_id        text NOT NULL,
    agent         text NOT NULL,
    model         text NOT NULL,
    accounts      text[] NOT NULL,
    calls         int NOT NULL DEFAULT 1, -- 0 for an embedding
    input_tokens  bigint NOT NULL,
    output_tokens bigint NOT NULL,
    micros        bigint NOT NULL,
    open_until    timestamptz, -- NULL once the attempt is over
    reply         jsonb,
    started_at    timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX model_calls_key ON model_calls (key);
CREATE INDEX model_calls_job ON model_calls (job_id);
CREATE INDEX model_calls_open ON model_calls (open_until) WHERE open_until IS NOT NULL;
CREATE INDEX model_calls_started ON model_calls (started_at);
