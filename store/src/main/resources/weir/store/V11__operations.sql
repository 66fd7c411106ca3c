-- Job accounts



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



-- Signal history



-- Incidents and silences



-- The subnet manager



