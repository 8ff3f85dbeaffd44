-- +goose Up
-- Each brief as Consolidation last graded it.
CREATE TABLE episodes (
    id       text COLLATE "C" PRIMARY KEY, -- the brief's id
    document jsonb NOT NULL
);

-- A blank axis is "any". None is deleted: a lesson that ends is kept as history.
CREATE TABLE lessons (
    id            text COLLATE "C" PRIMARY KEY,
    claim         text NOT NULL, -- lessons with one claim say the same, in the same scope
    state         text NOT NULL CHECK (state IN ('candidate', 'active', 'superseded', 'decayed', 'retracted')),
    source        text NOT NULL CHECK (source IN ('shares', 'verdicts', 'veto', 'note', 'judge', 'founder')),
    occasion      text COLLATE "C" NOT NULL,
    locale        text COLLATE "C" NOT NULL,
    deity         text COLLATE "C" NOT NULL,
    theme         text COLLATE "C" NOT NULL,
    stance        text NOT NULL CHECK (stance IN ('prefer', 'avoid')),
    attribute     text NOT NULL,
    value         text NOT NULL,
    text          text NOT NULL,
    worded_by     text NOT NULL,
    confidence    double precision NOT NULL CHECK (confidence BETWEEN 0 AND 1), -- before fading
    effect        double precision NOT NULL,
    support       int NOT NULL,
    pinned        boolean NOT NULL,
    seasonal      boolean NOT NULL,
    valid_from    date,
    valid_until   date,
    last_seen     date,
    superseded_by text NOT NULL,
    evidence      text[] NOT NULL, -- episode ids, oldest first
    against       text[] NOT NULL,
    words         tsvector GENERATED ALWAYS AS (to_tsvector('simple', text)) STORED,
    space         text NOT NULL DEFAULT '', -- the embedder behind embedding; '' until the text is embedded
    embedding     halfvec STORAGE MAIN
);
-- Without this the planner takes a test of a vector's size to pass almost nothing.
CREATE STATISTICS lessons_vector_size ON (vector_dims(embedding)) FROM lessons;
CREATE INDEX lessons_standing ON lessons ((pinned OR source = 'veto') DESC, confidence DESC, id) WHERE state = 'active';
CREATE INDEX lessons_scope ON lessons (occasion, locale) WHERE state = 'active';
CREATE INDEX lessons_words ON lessons USING gin (words) WITH (fastupdate = off) WHERE state = 'active';

CREATE TABLE lesson_history (
    id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    lesson_id  text COLLATE "C" NOT NULL REFERENCES lessons,
    job_id     text NOT NULL,
    at         timestamptz NOT NULL DEFAULT clock_timestamp(),
    by         text NOT NULL,
    change     text NOT NULL,
    note       text NOT NULL,
    state      text NOT NULL,
    text       text NOT NULL,
    confidence double precision NOT NULL,
    support    int NOT NULL
);
CREATE INDEX lesson_history_lesson ON lesson_history (lesson_id, id);
CREATE INDEX lesson_history_job ON lesson_history (job_id);

-- What the last pass read, so that the next can tell at once that nothing is new.
CREATE TABLE consolidation_state (
    one   boolean PRIMARY KEY DEFAULT true CHECK (one),
    stamp text NOT NULL DEFAULT '',
    held  text[] NOT NULL DEFAULT '{}' -- the lessons that would be active but wait for a person
);
INSERT INTO consolidation_state DEFAULT VALUES;

-- +goose StatementBegin
CREATE FUNCTION only_consolidation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF current_setting('sutradhar.writer', true) IS DISTINCT FROM 'consolidation' THEN
        RAISE insufficient_privilege USING MESSAGE = 'only Consolidation writes lessons; use `sutradhar lessons`';
    END IF;
    RETURN NULL;
END $$;
-- +goose StatementEnd
CREATE TRIGGER only_consolidation BEFORE INSERT OR UPDATE OR DELETE ON lessons
    FOR EACH STATEMENT EXECUTE FUNCTION only_consolidation();
