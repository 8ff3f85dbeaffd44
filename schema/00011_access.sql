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
