create table recipes (
    recipe_id integer not null,
    name varchar not null,
    split varchar
);

comment on table recipes is 'One row a recipe.';
comment on column recipes.recipe_id is '0, 1, ... in the order of loading.';
comment on column recipes.name is 'Its id or title in the source file.';
comment on column recipes.split is 'train, val or test; null for a recipe that was loaded with no examples.';
