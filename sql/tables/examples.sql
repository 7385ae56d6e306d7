create table examples (
    example_id integer not null,
    split varchar not null,
    recipe_id integer not null,
    source_id integer not null,
    target_id integer not null
);

comment on table examples is 'One row a substitution that someone made in a recipe.';
comment on column examples.example_id is '0, 1, ... in the order of loading.';
comment on column examples.split is 'train, val or test. No recipe is in two splits.';
comment on column examples.recipe_id is 'The recipe, in recipes.';
comment on column examples.source_id is 'The ingredient to replace. It is in the recipe.';
comment on column examples.target_id is 'The ingredient that replaces it.';
