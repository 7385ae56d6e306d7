create table recipe_ingredients (
    recipe_id integer not null,
    ingredient_id integer not null
);

comment on table recipe_ingredients is 'One row an ingredient of a recipe. A recipe is a set.';
comment on column recipe_ingredients.recipe_id is 'The recipe, in recipes.';
comment on column recipe_ingredients.ingredient_id is 'The ingredient, in ingredients.';
