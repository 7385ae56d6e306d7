create table ingredient_profiles (
    ingredient_id integer not null,
    usage float[48] not null,
    context float[48] not null,
    embedding float[48] not null
);

comment on table ingredient_profiles is 'One row an ingredient: the vectors that the informed learner reads.';
comment on column ingredient_profiles.ingredient_id is 'The ingredient, in ingredients.';
comment on column ingredient_profiles.usage is 'The company that it keeps in known_recipe_ingredients. Ingredients that are used alike have a high cosine.';
comment on column ingredient_profiles.context is 'Its inner product with another ingredient''s usage says how well that one goes with it (PMI). Zero for all but the 500 commonest.';
comment on column ingredient_profiles.embedding is 'The principal components of all loaded embeddings. Zero if none has the ingredient.';
