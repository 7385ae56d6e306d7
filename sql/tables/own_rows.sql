create table own_rows (
    load_id integer not null,
    file_row bigint not null,
    reference varchar not null,
    title varchar not null,
    items varchar[] not null,
    source varchar not null,
    target varchar not null,
    split varchar
);

comment on table own_rows is 'One row an ingredient, recipe or example of a user''s file, as written. Each load rebuilds the data set from them.';
comment on column own_rows.load_id is 'The file, among those in the settings of the step dataset in provenance.';
comment on column own_rows.file_row is 'The row in that file.';
comment on column own_rows.reference is 'A recipe''s id, or an example''s recipe cell; else empty.';
comment on column own_rows.title is 'The recipe''s title; else empty.';
comment on column own_rows.items is 'A recipe''s ingredients or lines, or an ingredient''s spellings.';
comment on column own_rows.source is 'An example''s source; else empty.';
comment on column own_rows.target is 'An example''s target; else empty.';
comment on column own_rows.split is 'The split that the user gave, if any.';
