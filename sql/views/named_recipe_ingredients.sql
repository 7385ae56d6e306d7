create view named_recipe_ingredients as
select recipe_id, recipes.name as recipe, split, ingredient_id, ingredients.name as ingredient
from recipe_ingredients
join recipes using (recipe_id)
join ingredients using (ingredient_id);

comment on view named_recipe_ingredients is 'recipe_ingredients, with names beside the ids.';
comment on column named_recipe_ingredients.recipe_id is 'The recipe.';
comment on column named_recipe_ingredients.recipe is 'Its id or title in the source file.';
comment on column named_recipe_ingredients.split is 'train, val, test, or null.';
comment on column named_recipe_ingredients.ingredient_id is 'The ingredient.';
comment on column named_recipe_ingredients.ingredient is 'Its name.';
