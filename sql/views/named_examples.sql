create view named_examples as
select example_id, examples.split, recipe_id, recipes.name as recipe,
    source_id, sources.name as source, target_id, targets.name as target
from examples
join recipes using (recipe_id)
join ingredients as sources on sources.ingredient_id = source_id
join ingredients as targets on targets.ingredient_id = target_id;

comment on view named_examples is 'examples, with names beside the ids.';
comment on column named_examples.example_id is 'The example.';
comment on column named_examples.split is 'train, val or test.';
comment on column named_examples.recipe_id is 'The recipe.';
comment on column named_examples.recipe is 'Its id or title in the source file.';
comment on column named_examples.source_id is 'The ingredient to replace.';
comment on column named_examples.source is 'Its name.';
comment on column named_examples.target_id is 'The ingredient that replaces it.';
comment on column named_examples.target is 'Its name.';
