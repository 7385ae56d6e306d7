create view named_features as
select ingredient_id, ingredients.name as ingredient, class_id, classes.label, hops, weight
from features
join ingredients using (ingredient_id)
join classes using (class_id);

comment on view named_features is 'features, with names beside the ids.';
comment on column named_features.ingredient_id is 'The ingredient.';
comment on column named_features.ingredient is 'Its name.';
comment on column named_features.class_id is 'The class.';
comment on column named_features.label is 'The class''s label.';
comment on column named_features.hops is '1 for a linked class, 2 for its parents, and so on.';
comment on column named_features.weight is 'The expressiveness weight.';
