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

-- The view gains the counters of congestion control. Replacing it keeps its grants.
CREATE OR REPLACE VIEW weir.port_samples AS
SELECT
    to_timestamp(sweep_end.slot_nanos / 1000 / 1e6::float8) AS time,
    sweep_end.fabric,
    '0x' || lpad(to_hex(member.guid), 16, '0') AS guid,
    member.port,
    sweep_end.collector,
    to_timestamp((div(mod(wall_nanos + weir.cell(0, place, size, cells, widths, differences) + 27670116110564327424,
        18446744073709551616) - 9223372036854775808, 1000) / 1e6)::float8) AS read_time,
    nullif(member.wait_bytes, 0) AS wait_bytes,
    weir.counter(1, registers, present, place, size, cells, widths, differences) AS xmit_data,
    weir.counter(2, registers, present, place, size, cells, widths, differences) AS rcv_data,
    weir.counter(3, registers, present, place, size, cells, widths, differences) AS xmit_packets,
    weir.counter(4, registers, present, place, size, cells, widths, differences) AS rcv_packets,
    weir.counter(5, registers, present, place, size, cells, widths, differences) AS xmit_wait,
    weir.counter(6, registers, present, place, size, cells, widths, differences) AS symbol_errors,
    weir.counter(7, registers, present, place, size, cells, widths, differences) AS link_error_recoveries,
    weir.counter(8, registers, present, place, size, cells, widths, differences) AS link_downed,
    weir.counter(9, registers, present, place, size, cells, widths, differences) AS rcv_errors,
    weir.counter(10, registers, present, place, size, cells, widths, differences) AS rcv_remote_physical_errors,
    weir.counter(11, registers, present, place, size, cells, widths, differences) AS rcv_switch_relay_errors,
    weir.counter(12, registers, present, place, size, cells, widths, differences) AS xmit_discards,
    weir.counter(13, registers, present, place, size, cells, widths, differences) AS xmit_constraint_errors,
    weir.counter(14, registers, present, place, size, cells, widths, differences) AS rcv_constraint_errors,
    weir.counter(15, registers, present, place, size, cells, widths, differences) AS local_link_integrity_errors,
    weir.counter(16, registers, present, place, size, cells, widths, differences) AS excessive_buffer_overruns,
    weir.counter(17, registers, present, place, size, cells, widths, differences) AS vl15_dropped,
    weir.counter(18, registers, present, place, size, cells, widths, differences) AS qp1_dropped,
    weir.counter(19, registers, present, place, size, cells, widths, differences) AS unicast_xmit_packets,
    weir.counter(20, registers, present, place, size, cells, widths, differences) AS unicast_rcv_packets,
    weir.counter(21, registers, present, place, size, cells, widths, differences) AS multicast_xmit_packets,
    weir.counter(22, registers, present, place, size, cells, widths, differences) AS multicast_rcv_packets,
    weir.counter(23, registers, present, place, size, cells, widths, differences) AS local_physical_errors,
    weir.counter(24, registers, present, place, size, cells, widths, differences) AS malformed_packets,
    weir.counter(25, registers, present, place, size, cells, widths, differences) AS buffer_overruns,
    weir.counter(26, registers, present, place, size, cells, widths, differences) AS dlid_mapping_errors,
    weir.counter(27, registers, present, place, size, cells, widths, differences) AS vl_mapping_errors,
    weir.counter(28, registers, present, place, size, cells, widths, differences) AS looping_errors,
    weir.counter(29, registers, present, place, size, cells, widths, differences) AS inactive_discards,
    weir.counter(30, registers, present, place, size, cells, widths, differences) AS neighbor_mtu_discards,
    weir.counter(31, registers, present, place, size, cells, widths, differences) AS switch_lifetime_discards,
    weir.counter(32, registers, present, place, size, cells, widths, differences) AS head_of_queue_discards,
    weir.counter(33, registers, present, place, size, cells, widths, differences) AS link_retransmissions,
    weir.counter(34, registers, present, place, size, cells, widths, differences) AS effective_errors,
    weir.counter(35, registers, present, place, size, cells, widths, differences) AS ack_timeouts,
    weir.counter(36, registers, present, place, size, cells, widths, differences) AS sequence_errors,
    weir.counter(37, registers, present, place, size, cells, widths, differences) AS out_of_sequence,
    weir.counter(38, registers, present, place, size, cells, widths, differences) AS implied_sequence_errors,
    weir.counter(39, registers, present, place, size, cells, widths, differences) AS duplicate_requests,
    weir.counter(40, registers, present, place, size, cells, widths, differences) AS receiver_not_ready_retries,
    weir.counter(41, registers, present, place, size, cells, widths, differences) AS retries_exceeded,
    weir.counter(42, registers, present, place, size, cells, widths, differences) AS passed_data,
    weir.counter(43, registers, present, place, size, cells, widths, differences) AS peak_destination_data,
    weir.counter(44, registers, present, place, size, cells, widths, differences) AS top_destination_data,
    weir.counter(45, registers, present, place, size, cells, widths, differences) AS marked_packets,
    weir.counter(46, registers, present, place, size, cells, widths, differences) AS xmit_time_congested,
    weir.counter(47, registers, present, place, size, cells, widths, differences) AS rcv_fecn,
    weir.counter(48, registers, present, place, size, cells, widths, differences) AS rcv_becn,
    weir.counter(49, registers, present, place, size, cells, widths, differences) AS rcv_marked_packets,
    weir.counter(50, registers, present, place, size, cells, widths, differences) AS notifications_sent,
    weir.counter(51, registers, present, place, size, cells, widths, differences) AS notifications_handled
FROM weir.sweep_end
JOIN weir.series USING (fabric, collector)
JOIN weir.layout ON layout.series_id = series.id
CROSS JOIN LATERAL unnest(layout.guids, layout.ports, layout.wait_bytes)
    WITH ORDINALITY AS member (guid, port, wait_bytes, number)
CROSS JOIN LATERAL (
    SELECT member.number::integer - 1 AS place, cardinality(layout.guids) AS size, wall_nanos, widths, differences,
        (SELECT cells FROM weir.baseline
         WHERE baseline.layout_id = block.layout_id AND baseline.window_nanos = block.window_nanos) AS cells
    FROM weir.block
    WHERE block.series_id = layout.series_id AND block.slot_nanos = sweep_end.slot_nanos AND block.layout_id = layout.id
    OFFSET 0) sample;
