create view embeddings as
select null::varchar as name, null::integer as ingredient_id, null::float[] as vector
where false;

comment on view embeddings is 'One row a vector of any embeddings_NAME table. Loading embeddings redefines it.';
comment on column embeddings.name is 'The name of the embeddings.';
comment on column embeddings.ingredient_id is 'The ingredient.';
comment on column embeddings.vector is 'Its vector.';
