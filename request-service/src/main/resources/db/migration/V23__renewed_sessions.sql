-- A session that began at an OIDC issuer has the tokens with which `token` is renewed, sealed as it is.
-- Until `renewing_until`, one request is asking the issuer, and others wait for its answer.
alter table console_session
    add column id_token       text,
    add column refresh_token  text,
    add column renewing_until timestamptz;
