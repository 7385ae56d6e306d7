create view named_links as
select ingredient_id, ingredients.name as ingredient, class_id, classes.label, score, spelling, matched, curated
from links
join ingredients using (ingredient_id)
join classes using (class_id);

comment on view named_links is 'links, with names beside the ids.';
comment on column named_links.ingredient_id is 'The ingredient.';
comment on column named_links.ingredient is 'Its name.';
comment on column named_links.class_id is 'The class.';
comment on column named_links.label is 'The class''s label.';
comment on column named_links.score is 'The similarity, from 0 to 1.';
comment on column named_links.spelling is 'The spelling that matched best.';
comment on column named_links.matched is 'The label or synonym that it matched.';
comment on column named_links.curated is 'Whether a curator''s verdict made or confirmed it.';
