-- The fabrics that were played from a recording. Their sweeps keep their own times, so loaded_nanos gives their age.
CREATE TABLE weir.replay (
    fabric       text   PRIMARY KEY REFERENCES weir.fabric,
    name         text   NOT NULL,
    source       text   NOT NULL,
    loaded_nanos bigint NOT NULL,
    -- Null for as fast as possible.
    speed        double precision,
    state        text   NOT NULL,
    sweeps       bigint NOT NULL,
    first_nanos  bigint,
    last_nanos   bigint,
    ending       text
);

-- One row. Writers cache series and layouts, and drop that cache when this count moves.
CREATE TABLE weir.deletions (fabrics bigint NOT NULL);
INSERT INTO weir.deletions VALUES (0);
