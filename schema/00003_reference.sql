-- +goose Up
-- The user's taxonomy and dates, which lie over the built-in ones.
CREATE TABLE reference_state (
    one      boolean PRIMARY KEY DEFAULT true CHECK (one),
    revision uuid -- new with every change; NULL until the first
);
INSERT INTO reference_state DEFAULT VALUES;

-- Each imported YAML file as it came, applied in order. Keeping the files and not
-- their result lets a newer built-in taxonomy show through.
CREATE TABLE taxonomy_layers (
    id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document bytea NOT NULL
);

CREATE TABLE calendar_dates (
    occasion text COLLATE "C" NOT NULL,
    region   text COLLATE "C" NOT NULL,
    date     date NOT NULL,
    PRIMARY KEY (occasion, region, date)
);
