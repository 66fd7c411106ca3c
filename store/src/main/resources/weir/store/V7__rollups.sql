-- A rollup holds the frames that end after start_nanos and at most span_seconds (60 or 3600) later.

-- The cables that rollups name, packed as in weir.piece. A copy, since rollups outlive the sweeps' documents.
CREATE TABLE weir.rollup_topology (
    fabric  text  NOT NULL,
    version text  NOT NULL,
    content bytea NOT NULL,
    PRIMARY KEY (fabric, version)
);

CREATE TABLE weir.rollup (
    fabric       text    NOT NULL,
    span_seconds integer NOT NULL,
    start_nanos  bigint  NOT NULL,
    -- The start of its first frame and the end of its last.
    first_nanos  bigint  NOT NULL,
    last_nanos   bigint  NOT NULL,
    -- How many port readings it was made from.
    readings     bigint  NOT NULL,
    -- Those of its last frame.
    provenance   text    NOT NULL,
    topology     text    NOT NULL,
    PRIMARY KEY (fabric, span_seconds, start_nanos)
);

-- The ports of a switch and of its adapters. Each array has an element for each port.
CREATE TABLE weir.rollup_layout (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    fabric     text      NOT NULL,
    digest     text      NOT NULL,
    anchor     bigint    NOT NULL,
    guids      bigint[]  NOT NULL,
    ports      integer[] NOT NULL,
    gbps       float8[]  NOT NULL,
    wait_bytes integer[] NOT NULL,
    UNIQUE (fabric, digest)
);
CREATE INDEX rollup_layout_by_guid ON weir.rollup_layout USING gin (guids) WITH (fastupdate = off);

-- cells has six columns of big-endian 32-bit floats, each with an element for each port: the rise of PortXmitData, the
-- seconds that it covers and its peak a second, then the same of PortXmitWait. Seconds below zero name a gap.
-- Partitions are native with TimescaleDB too: there are few, and nothing in them is left to compress.
DO $$
DECLARE
    target text;
BEGIN
    FOREACH target IN ARRAY ARRAY['rollup_minute', 'rollup_hour'] LOOP
        EXECUTE format('CREATE TABLE weir.%I (
            start_nanos bigint  NOT NULL,
            layout_id   integer NOT NULL,
            fabric      text    NOT NULL,
            cells       bytea   NOT NULL,
            PRIMARY KEY (layout_id, start_nanos)
        ) PARTITION BY RANGE (start_nanos)', target);
        EXECUTE format('CREATE INDEX ON weir.%I (fabric, start_nanos)', target);
        EXECUTE format('ALTER TABLE weir.%I ALTER cells SET STORAGE MAIN', target);
        IF (SELECT 'lz4' = ANY (enumvals) FROM pg_settings WHERE name = 'default_toast_compression') THEN
            EXECUTE format('ALTER TABLE weir.%I ALTER cells SET COMPRESSION lz4', target);
        END IF;
    END LOOP;
END
$$;

-- Rollups to be made, or made again. Every write adds its own rows, so that one which commits while a rollup is being
-- made is not struck off with the others.
CREATE TABLE weir.rollup_due (
    id           bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    fabric       text        NOT NULL,
    span_seconds integer     NOT NULL,
    start_nanos  bigint      NOT NULL,
    noted        timestamptz NOT NULL DEFAULT now()
);
INSERT INTO weir.rollup_due (fabric, span_seconds, start_nanos)
SELECT DISTINCT fabric, 60, (slot_nanos - 1) / 60000000000 * 60000000000
FROM weir.sweep_end WHERE slot_nanos > 0 AND fabric NOT IN (SELECT fabric FROM weir.replay);

-- weir.total by minutes and hours. A sum is of gigabits, over the seconds in which that figure was known.
CREATE TABLE weir.total_rollup (
    fabric               text    NOT NULL,
    span_seconds         integer NOT NULL,
    -- Counts spans since 1970.
    number               bigint  NOT NULL,
    start_nanos          bigint  NOT NULL,
    end_nanos            bigint  NOT NULL,
    seconds              float8  NOT NULL,
    traffic_seconds      float8  NOT NULL,
    traffic_sum          float8  NOT NULL,
    peak_traffic_gbps    float8,
    wait_seconds         float8  NOT NULL,
    wait_sum             float8  NOT NULL,
    wait_count_sum       float8  NOT NULL,
    peak_wait_gbps       float8,
    peak_wait_count_gbps float8,
    -- True also if no waiting was known.
    wait_at_adapters     boolean NOT NULL,
    ports_read           integer NOT NULL,
    ports                integer NOT NULL,
    PRIMARY KEY (fabric, span_seconds, number)
);

-- Each frame in that same form.
CREATE VIEW weir.total_frame AS
SELECT fabric, start_nanos, end_nanos, seconds,
    CASE WHEN traffic_gbps IS NULL THEN 0 ELSE seconds END AS traffic_seconds,
    coalesce(traffic_gbps * seconds, 0) AS traffic_sum, traffic_gbps AS peak_traffic_gbps,
    CASE WHEN wait_gbps IS NULL THEN 0 ELSE seconds END AS wait_seconds,
    coalesce(wait_gbps * seconds, 0) AS wait_sum, coalesce(wait_count_gbps * seconds, 0) AS wait_count_sum,
    wait_gbps AS peak_wait_gbps, wait_count_gbps AS peak_wait_count_gbps,
    wait_at_adapters OR wait_gbps IS NULL AS wait_at_adapters, ports_read, ports
FROM weir.total, LATERAL (SELECT (end_nanos - start_nanos) / 1e9::float8 AS seconds) AS length;

INSERT INTO weir.total_rollup
SELECT fabric, span, (end_nanos - 1) / (span * 1000000000::bigint), min(start_nanos), max(end_nanos), sum(seconds),
    sum(traffic_seconds), sum(traffic_sum), max(peak_traffic_gbps), sum(wait_seconds), sum(wait_sum),
    sum(wait_count_sum), max(peak_wait_gbps), max(peak_wait_count_gbps), bool_and(wait_at_adapters), min(ports_read),
    max(ports)
FROM weir.total_frame, unnest(ARRAY[60, 3600]) AS span GROUP BY 1, 2, 3;
