create table name_index (
    ingredient_id integer not null,
    name varchar not null,
    plain varchar not null,
    stem varchar not null,
    words varchar,
    short varchar
);

comment on table name_index is 'One row a spelling of an ingredient, with the forms that typed text is looked up by.';
comment on column name_index.ingredient_id is 'The ingredient, in ingredients.';
comment on column name_index.name is 'The spelling as the vocabulary has it.';
comment on column name_index.plain is 'Its words in lower case, without accents or punctuation, one space apart.';
comment on column name_index.stem is 'The same words in the singular.';
comment on column name_index.words is 'Its words as the linker reads them: in their usual spelling, each negation as one word, without "of" or "and". Null if none is left.';
comment on column name_index.short is 'Those words without the head noun, where it goes without saying, as in parmesan for parmesan cheese. Else null.';
