create table named_vectors (
    embeddings varchar not null,
    name varchar not null,
    vector float[] not null
);

comment on table named_vectors is 'One row a vector as it was loaded or trained. These outlive a change of data set.';
comment on column named_vectors.embeddings is 'The name of the embeddings, as in embeddings_NAME.';
comment on column named_vectors.name is 'What the vector stands for, as its source spells it. It need not be in the vocabulary.';
comment on column named_vectors.vector is 'Its values.';
