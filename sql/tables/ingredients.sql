create table ingredients (
    ingredient_id integer not null,
    name varchar not null
);

comment on table ingredients is 'One row a vocabulary entry.';
comment on column ingredients.ingredient_id is '0, 1, ... in vocabulary order.';
comment on column ingredients.name is 'Its first spelling.';
