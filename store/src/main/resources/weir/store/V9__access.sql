-- Secrets are random, 256 bits each, and only their SHA-256 digests are here.
CREATE TABLE weir.token (
    name       text        PRIMARY KEY,
    digest     text        NOT NULL UNIQUE,
    role       text        NOT NULL,
    created    timestamptz NOT NULL,
    created_by text        NOT NULL,
    expires    timestamptz
);

-- A browser's login. One that a token began ends with that token; token is null after a login through OIDC.
CREATE TABLE weir.session (
    digest  text        PRIMARY KEY,
    token   text        REFERENCES weir.token ON DELETE CASCADE,
    name    text        NOT NULL,
    role    text        NOT NULL,
    expires timestamptz NOT NULL
);

-- An entry is written before its request runs, and status once it is answered. Entries outlive their fabric.
CREATE TABLE weir.audit (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    at      timestamptz NOT NULL DEFAULT now(),
    name    text        NOT NULL,
    role    text        NOT NULL,
    via     text        NOT NULL,
    address text,
    action  text        NOT NULL,
    status  integer,
    detail  text
);

-- Null where Weir ran without a login.
ALTER TABLE weir.incident ADD COLUMN acknowledged_by text;
ALTER TABLE weir.silence ADD COLUMN created_by text;
