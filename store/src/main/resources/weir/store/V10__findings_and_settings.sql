-- The settings that were set for one fabric, as JSON. The server's flags stand in for those that it lacks.
CREATE TABLE weir.settings (fabric text PRIMARY KEY, settings text NOT NULL);

-- Whether the collector's operator gave the wait unit, so that the server's flag does not override it.
ALTER TABLE weir.sweep_end ADD wait_unit_declared boolean NOT NULL DEFAULT false;

-- The runs of sweeps whose faults were found and stored. rules is the digest of the settings that found them.
CREATE TABLE weir.fault_watch (
    id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    fabric      text   NOT NULL,
    rules       text   NOT NULL,
    start_nanos bigint NOT NULL,
    end_nanos   bigint NOT NULL,
    UNIQUE (fabric, rules, start_nanos)
);

-- The sweeps in which a fault held with one severity, and the fault at its worst, as JSON. One that still holds has the
-- highest bigint as its end, so that it is not written again at each sweep.
CREATE TABLE weir.fault (
    watch_id    bigint  NOT NULL REFERENCES weir.fault_watch ON DELETE CASCADE,
    kind        text    NOT NULL,
    guid        bigint  NOT NULL,
    port        integer NOT NULL,
    start_nanos bigint  NOT NULL,
    end_nanos   bigint  NOT NULL,
    worst       text    NOT NULL,
    PRIMARY KEY (watch_id, kind, guid, port, start_nanos)
);
CREATE INDEX fault_by_end ON weir.fault (watch_id, end_nanos);

-- kind, severity, figures and sentence are now those of the worst moment, and jobs are all that it has touched.
-- figures holds share, spread, lost Gb/s, count and bit error rate. The three arrays of acknowledgements run in step.
ALTER TABLE weir.incident
    ADD figures         float8[] NOT NULL DEFAULT '{null,null,null,null,null}',
    ADD latest_kind     text,
    ADD latest_severity text,
    ADD latest_figures  float8[],
    ADD latest_sentence text,
    ADD latest_jobs     text[],
    -- Receivers knew it under a lower severity first.
    ADD escalated       boolean NOT NULL DEFAULT false,
    ALTER acknowledged_nanos TYPE bigint[] USING CASE WHEN comment IS NULL THEN '{}' ELSE ARRAY[acknowledged_nanos] END,
    ALTER acknowledged_by TYPE text[] USING CASE WHEN comment IS NULL THEN '{}' ELSE ARRAY[acknowledged_by] END,
    ALTER comment TYPE text[] USING CASE WHEN comment IS NULL THEN '{}' ELSE ARRAY[comment] END,
    ALTER acknowledged_nanos SET DEFAULT '{}',
    ALTER acknowledged_by SET DEFAULT '{}',
    ALTER comment SET DEFAULT '{}';
UPDATE weir.incident SET (latest_kind, latest_severity, latest_figures, latest_sentence, latest_jobs)
    = (kind, severity, figures, sentence, jobs);

-- A trace's header and its exact traffic, as a trace without sweeps. Null for dumps, and until it has played to its end.
ALTER TABLE weir.replay ADD notes bytea;

-- The rows of a demand sheet that was uploaded with a fabric.
CREATE TABLE weir.demand (
    fabric      text   NOT NULL,
    source      text   NOT NULL,
    destination text   NOT NULL,
    gbps        float8 NOT NULL,
    job         text   NOT NULL,
    line        bigint NOT NULL,
    PRIMARY KEY (fabric, line)
);

-- The simulator's latest tasks. request and result are JSON, as in the API. A result outlives the fabric that it names.
CREATE TABLE weir.simulation (
    id          text   PRIMARY KEY,
    kind        text   NOT NULL,
    asked_nanos bigint NOT NULL,
    request     text   NOT NULL,
    result      text   NOT NULL
);
