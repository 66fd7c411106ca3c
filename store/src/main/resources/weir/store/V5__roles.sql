-- The roles that were set for one fabric. A fabric without a row has those of --roles.
CREATE TABLE weir.roles (
    fabric   text     PRIMARY KEY,
    -- One element for each rule, in the order in which they are tried.
    patterns text[]   NOT NULL,
    roles    text[]   NOT NULL,
    weights  float8[] NOT NULL
);
