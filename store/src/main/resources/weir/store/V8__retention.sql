-- One row. New chunks or partitions of weir.block span chunk_minutes, which retention fits to the rate of data.
CREATE TABLE weir.retention (chunk_minutes integer NOT NULL);
INSERT INTO weir.retention VALUES (5);

-- How often retention has removed baselines. Writers drop their cache of those when it moves.
ALTER TABLE weir.deletions ADD baselines bigint NOT NULL DEFAULT 0;

DO $$
DECLARE
    old record;
BEGIN
    IF (SELECT relkind <> 'p' FROM pg_class WHERE oid = 'weir.block'::regclass) THEN
        EXECUTE format('SELECT %s.set_chunk_time_interval(''weir.block'', 300000000000)',
            (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'timescaledb'));
    END IF;
    -- A partition's name held its hour. Now it holds its first minute and the one after its last.
    FOR old IN
        SELECT relname, replace(substr(relname, 7), 'm', '-')::bigint AS hour FROM pg_class
        WHERE relnamespace = 'weir'::regnamespace AND relkind = 'r' AND relname ~ '^block_m?\d+$'
    LOOP
        EXECUTE format('ALTER TABLE weir.%I RENAME TO %I', old.relname,
            replace(format('block_%s_%s', 60 * old.hour, 60 * old.hour + 60), '-', 'm'));
    END LOOP;
END
$$;

-- Widths counted bytes, and now count bits. The differences read the same either way.
UPDATE weir.block SET widths = (
    SELECT string_agg(set_byte('\x00', 0, 8 * get_byte(widths, i)), '' ORDER BY i)
    FROM generate_series(0, length(widths) - 1) i);

-- One cell of a block of `size` ports. Columns and places count from 0.
CREATE FUNCTION weir.cell(col integer, place integer, size integer, cells bigint[], widths bytea, differences bytea)
RETURNS numeric LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    width integer := get_byte(widths, col);
    start integer := place * width;
    difference bigint := 0;
BEGIN
    IF width > 0 THEN
        FOR earlier IN 0 .. col - 1 LOOP
            start := start + size * get_byte(widths, earlier);
        END LOOP;
        difference := (('x' || encode(substr(differences, start / 8 + 1, 9), 'hex'))::bit(72) << (start % 8))
            ::bit(64)::bigint >> (64 - width);
    END IF;
    -- Unsigned, and wrapping at 2^64.
    RETURN mod(cells[col * size + place + 1] + 36893488147419103232 + difference, 18446744073709551616);
END
$$;

-- A port's counter by its code: the 64-bit register if that was read, else the narrow one, else null.
CREATE FUNCTION weir.counter(code integer, registers integer[], present bytea, place integer, size integer,
    cells bigint[], widths bytea, differences bytea)
RETURNS numeric LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    col integer;
BEGIN
    FOR register IN REVERSE 2 * code + 1 .. 2 * code LOOP
        col := array_position(registers, register) - 1;
        IF get_bit(present, col * size + place) = 1 THEN
            RETURN weir.cell(3 + col, place, size, cells, widths, differences);
        END IF;
    END LOOP;
    RETURN NULL;
END
$$;

CREATE INDEX sweep_end_by_time ON weir.sweep_end (to_timestamp(slot_nanos / 1000 / 1e6::float8));

-- A condition on a timestamptz cannot prune partitions of nanoseconds. So conditions fall on the sweeps' ends and on the
-- layouts' ports, and each pair that is left fetches its one block by key. OFFSET 0 holds the planner to that order.
CREATE VIEW weir.port_samples AS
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
    weir.counter(44, registers, present, place, size, cells, widths, differences) AS top_destination_data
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
