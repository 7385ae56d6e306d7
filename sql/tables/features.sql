create table features (
    ingredient_id integer not null,
    class_id varchar not null,
    hops integer not null,
    weight double not null
);

comment on table features is 'One row a class that describes an ingredient, and at least one other, but not all.';
comment on column features.ingredient_id is 'The ingredient, in ingredients.';
comment on column features.class_id is 'The class, in classes.';
comment on column features.hops is '1 for a linked class, 2 for its parents, and so on, by the shortest path.';
comment on column features.weight is 'The expressiveness weight, 2^-(hops+1).';
