create table class_labels (
    class_id varchar not null,
    label varchar not null,
    kind varchar not null,
    language varchar
);

comment on table class_labels is 'One row a label or synonym of a class.';
comment on column class_labels.class_id is 'The class, in classes.';
comment on column class_labels.label is 'The text.';
comment on column class_labels.kind is 'label, exact, synonym, narrow, broad, related or alternative.';
comment on column class_labels.language is 'Its language tag in lower case; null if it has none.';
