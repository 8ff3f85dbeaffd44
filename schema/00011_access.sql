-- +goose Up
-- A token is random and long, so a plain SHA-256 of it cannot be reversed. A revoked
-- one keeps its row, since verdicts name it.
CREATE TABLE tokens (
    hash       bytea PRIMARY KEY,
    name       text NOT NULL,
    role       text NOT NULL CHECK (role IN ('viewer', 'operator', 'approver')),
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    revoked_at timestamptz
);
CREATE UNIQUE INDEX tokens_live ON tokens (lower(name)) WHERE revoked_at IS NULL;

-- A browser that has signed in. Each column but the last is a SHA-256.
CREATE TABLE sessions (
    hash       bytea PRIMARY KEY, -- of its cookie
    token      bytea NOT NULL,    -- of a named token, or of the home's own, which has no row
    proof      bytea,             -- of what it must also show to change anything; NULL if the cookie is enough
    expires_at timestamptz NOT NULL
);
