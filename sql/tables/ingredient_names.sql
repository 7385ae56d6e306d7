create table ingredient_names (
    ingredient_id integer not null,
    name varchar not null,
    position integer not null
);

comment on table ingredient_names is 'One row a spelling of an ingredient.';
comment on column ingredient_names.ingredient_id is 'The ingredient, in ingredients.';
comment on column ingredient_names.name is 'The spelling. No two ingredients share one.';
comment on column ingredient_names.position is 'Its place among the ingredient''s spellings, from 0.';
