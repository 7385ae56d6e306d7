create table classes (
    class_id varchar not null,
    label varchar,
    iri varchar not null,
    deprecated boolean not null,
    replaced_by varchar
);

comment on table classes is 'One row a named class of the ontology.';
comment on column classes.class_id is 'Its CURIE, such as FOODON:03301605.';
comment on column classes.label is 'The one label that is shown for it.';
comment on column classes.iri is 'Its full IRI.';
comment on column classes.deprecated is 'Whether the ontology has retired it. Nothing is linked to such a class.';
comment on column classes.replaced_by is 'The class that succeeds a deprecated one.';
