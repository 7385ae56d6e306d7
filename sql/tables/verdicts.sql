create table verdicts (
    file_row integer not null,
    name varchar not null,
    ingredient_id integer,
    verdict varchar not null,
    class_id varchar,
    status varchar not null,
    replaced_by varchar,
    comment varchar
);

comment on table verdicts is 'One row a curator''s verdict on a name. A copy of the SSSOM file beside the store: edit that.';
comment on column verdicts.file_row is 'Its line in the file.';
comment on column verdicts.name is 'The name, as the curator wrote it.';
comment on column verdicts.ingredient_id is 'The ingredient with that spelling, or null for a name outside the vocabulary.';
comment on column verdicts.verdict is 'accept, reject, or none for "no class fits".';
comment on column verdicts.class_id is 'The class that is accepted or rejected.';
comment on column verdicts.status is 'applied; deprecated or missing if the loaded ontology has no such live class; ignored if the row is not about a link, or no longer matters.';
comment on column verdicts.replaced_by is 'The class that succeeds a deprecated one.';
comment on column verdicts.comment is 'The curator''s note.';
