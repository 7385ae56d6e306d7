-- The ingredients with no link, those in the most training recipes first.
select ingredient, recipes
from descriptive_weights
anti join links using (ingredient_id)
order by recipes desc, ingredient
limit 20;
