-- The kept volumes of every name, whatever has become of its machine. "name" is the machine's, as in the listing. A volume
-- that is being destroyed can stand beside a new one of the same name, so the token is part of the key.
create table kept_volume (
    name    text collate "C",
    volume  text collate "C",
    token   text collate "C",
    fleet   text not null,
    account text not null,
    stuck   boolean not null,
    status  text not null,
    primary key (name, volume, token)
);
