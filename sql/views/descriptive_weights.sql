create view descriptive_weights as
with training as (
    select ingredient_id, count(*) as recipes
    from recipe_ingredients
    join recipes using (recipe_id)
    where split = 'train'
    group by ingredient_id
)
select ingredient_id, name as ingredient, coalesce(recipes, 0) as recipes, coalesce(1 / recipes, 0) as weight
from ingredients
left join training using (ingredient_id);

comment on view descriptive_weights is 'One row an ingredient: how much it says about a recipe that holds it.';
comment on column descriptive_weights.ingredient_id is 'The ingredient.';
comment on column descriptive_weights.ingredient is 'Its name.';
comment on column descriptive_weights.recipes is 'How many training recipes hold it.';
comment on column descriptive_weights.weight is '1 / recipes, or 0 if there are none.';
