create table class_parents (
    class_id varchar not null,
    parent_id varchar not null,
    kind varchar not null
);

comment on table class_parents is 'One row a direct, named superclass of a class.';
comment on column class_parents.class_id is 'The class, in classes.';
comment on column class_parents.parent_id is 'The superclass, in classes. Never owl:Thing.';
comment on column class_parents.kind is 'asserted (rdfs:subClassOf), definition (named in an intersection or an equivalent class) or inferred.';
