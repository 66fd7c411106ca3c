-- One row for each frame of a fabric, so that its whole course is drawn without reading any port. Null is unknown.
CREATE TABLE weir.total (
    fabric           text    NOT NULL,
    start_nanos      bigint  NOT NULL,
    end_nanos        bigint  NOT NULL,
    traffic_gbps     double precision,
    -- The same waiting twice: in each port's own wait unit, and as if a count were one byte. A unit that the operator
    -- gives later multiplies the second.
    wait_gbps        double precision,
    wait_count_gbps  double precision,
    -- Whether the waiting is the sum over the adapters, or only that of the worst link.
    wait_at_adapters boolean NOT NULL,
    ports_read       integer NOT NULL,
    ports            integer NOT NULL,
    PRIMARY KEY (fabric, end_nanos)
);
