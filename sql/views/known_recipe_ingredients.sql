create view known_recipe_ingredients as
select recipe_id, ingredient_id
from recipe_ingredients
join recipes using (recipe_id)
where split = 'train' or split is null;

comment on view known_recipe_ingredients is 'recipe_ingredients for the recipes that a learner may read: training recipes and those loaded with no examples.';
comment on column known_recipe_ingredients.recipe_id is 'The recipe, in recipes.';
comment on column known_recipe_ingredients.ingredient_id is 'The ingredient, in ingredients.';
