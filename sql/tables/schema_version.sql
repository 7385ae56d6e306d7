create table schema_version (
    version integer not null
);

comment on table schema_version is 'One row: the version of this store''s layout.';
comment on column schema_version.version is 'A kgfood that knows only lower versions refuses the store.';
