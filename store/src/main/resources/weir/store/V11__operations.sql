-- Jobs' accounts are made from the sweeps in periods of five minutes. A period holds the frames that end after
-- start_nanos. Each write of its sweeps raises noted, and it is due until made has caught up.
CREATE TABLE weir.job_period (
    fabric      text        NOT NULL,
    start_nanos bigint      NOT NULL,
    noted       bigint      NOT NULL DEFAULT 1,
    made        bigint      NOT NULL DEFAULT 0,
    -- It is not made unasked before this time.
    ready       timestamptz NOT NULL DEFAULT now() + interval '5 seconds',
    -- Names the settings that it was made by.
    rules       text        NOT NULL DEFAULT '',
    -- How many sweeps it was made from, or the highest integer once they are gone for good.
    sweeps      integer     NOT NULL DEFAULT 0,
    -- The first and the last of them.
    from_nanos  bigint,
    to_nanos    bigint,
    -- What all its entries ran, and the part of that for which they have a verdict.
    gpu_hours         float8 NOT NULL DEFAULT 0,
    watched_gpu_hours float8 NOT NULL DEFAULT 0,
    PRIMARY KEY (fabric, start_nanos)
);
CREATE INDEX job_period_due ON weir.job_period (start_nanos) WHERE made < noted;
INSERT INTO weir.job_period (fabric, start_nanos)
SELECT DISTINCT fabric, slot_nanos - 1 - ((slot_nanos - 1) % 300000000000 + 300000000000) % 300000000000
FROM weir.sweep_end;

-- job is the run as JSON, as it was last listed at told_nanos. The columns after that are for finding and sorting runs.
CREATE TABLE weir.job_run (
    fabric      text   NOT NULL,
    run         bigint NOT NULL,
    job         text   NOT NULL,
    told_nanos  bigint NOT NULL,
    id          text   NOT NULL,
    raw_id      text   NOT NULL,
    name        text   NOT NULL,
    user_name   text   NOT NULL,
    account     text   NOT NULL,
    start_nanos bigint,
    end_nanos   bigint,
    -- These follow from its entries, and are null without any.
    first_nanos bigint,
    last_nanos  bigint,
    stretch     float8,
    most_lost   float8,
    PRIMARY KEY (fabric, run)
);
CREATE INDEX job_run_by_id ON weir.job_run (id);
CREATE INDEX job_run_by_raw_id ON weir.job_run (raw_id) WHERE raw_id <> '';

-- A run in a period, or in an hour once the sweeps are gone. Times are seconds and losses GPU-hours, as in Tally.
CREATE TABLE weir.job_entry (
    fabric         text    NOT NULL,
    run            bigint  NOT NULL,
    period_nanos   bigint  NOT NULL,
    from_nanos     bigint  NOT NULL,
    to_nanos       bigint  NOT NULL,
    gpus           integer NOT NULL,
    watched        float8  NOT NULL,
    communicating  float8  NOT NULL,
    free           float8  NOT NULL,
    slowed         float8  NOT NULL,
    held_by_fabric float8  NOT NULL,
    held_by_host   float8  NOT NULL,
    lagging        float8  NOT NULL,
    worst_stretch  float8  NOT NULL,
    least_lost     float8  NOT NULL,
    most_lost      float8  NOT NULL,
    PRIMARY KEY (fabric, run, period_nanos)
);
CREATE INDEX job_entry_by_period ON weir.job_entry (fabric, period_nanos);

-- A root or fault that a run met in that time, with its part of the loss.
CREATE TABLE weir.job_charge (
    fabric       text    NOT NULL,
    run          bigint  NOT NULL,
    period_nanos bigint  NOT NULL,
    from_nanos   bigint  NOT NULL,
    to_nanos     bigint  NOT NULL,
    kind         text    NOT NULL,
    fault        boolean NOT NULL,
    guid         bigint  NOT NULL,
    port         integer NOT NULL,
    peer_guid    bigint,
    peer_port    integer,
    title        text    NOT NULL,
    least_lost   float8  NOT NULL,
    most_lost    float8  NOT NULL,
    PRIMARY KEY (fabric, run, period_nanos, kind, guid, port)
);
CREATE INDEX job_charge_by_period ON weir.job_charge (fabric, period_nanos);

-- A period's charges, added over the runs so that reports need not read those. Only a fault keeps its place, and the
-- others have zeros. The rows go with their period.
CREATE TABLE weir.job_cost (
    fabric       text    NOT NULL,
    period_nanos bigint  NOT NULL,
    kind         text    NOT NULL,
    guid         bigint  NOT NULL,
    port         integer NOT NULL,
    least_lost   float8  NOT NULL,
    most_lost    float8  NOT NULL,
    PRIMARY KEY (fabric, period_nanos, kind, guid, port)
);

-- The life of the cable at a switch's port, as JSON: its ends, its history, and how far its check has come. It lasts
-- as long as its fabric.
CREATE TABLE weir.cable (
    fabric text    NOT NULL,
    guid   bigint  NOT NULL,
    port   integer NOT NULL,
    record text    NOT NULL,
    PRIMARY KEY (fabric, guid, port)
);

-- The hosts of a fabric that were to be drained in the last week, and how far each has come back, as JSON.
CREATE TABLE weir.recovery (
    fabric text PRIMARY KEY,
    hosts  text NOT NULL
);

-- A port's first reading of its signal on each of the last 35 days, packed by SignalDays, for as long as it has the same
-- module and cable. A row goes 35 days after its last reading.
CREATE TABLE weir.signal_past (
    fabric        text    NOT NULL,
    guid          bigint  NOT NULL,
    port          integer NOT NULL,
    serial        text,
    cabling       integer NOT NULL,
    changed_nanos bigint  NOT NULL,
    first_day     integer NOT NULL,
    days          bytea   NOT NULL,
    PRIMARY KEY (fabric, guid, port)
);

-- An incident now has one cause, which family names, and so may have several kinds and places. places is JSON, and
-- aliases has their names and GUIDs in lower case. announcements is JSON too: for each receiver, the alert that it knows.
ALTER TABLE weir.incident
    ADD kinds         text[] NOT NULL DEFAULT '{}',
    ADD places        text   NOT NULL DEFAULT '[]',
    ADD aliases       text[] NOT NULL DEFAULT '{}',
    ADD announcements text   NOT NULL DEFAULT '{"byReceiver": {}}';
UPDATE weir.incident SET
    kinds = CASE WHEN kind = latest_kind THEN ARRAY[kind] ELSE ARRAY[kind, latest_kind] END,
    aliases = array_remove(
        ARRAY[lower(node_name), '0x' || lpad(to_hex(guid), 16, '0'), '0x' || lpad(to_hex(far_guid), 16, '0')], NULL);
-- What has been sent went to every receiver, and must end under the same labels.
UPDATE weir.incident SET announcements = json_build_object('byReceiver', json_build_object('*', json_build_object(
    'escalated', escalated, 'labels', json_build_object('alertname', announced_kind, 'severity', lower(announced_severity), 'fabric', fabric,
        'incident', number::text, 'node', node_name, 'guid', '0x' || lpad(to_hex(guid), 16, '0'), 'port', port::text,
        'provenance', lower(provenance)))))::text
    WHERE announced_kind IS NOT NULL;
ALTER TABLE weir.incident DROP announced_kind, DROP announced_severity, DROP escalated;
-- Of the node or, without a guid, of a host.
ALTER TABLE weir.silence ADD name text;
