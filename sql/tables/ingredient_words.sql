create table ingredient_words (
    ingredient_id integer not null,
    word varchar not null,
    head boolean not null
);

comment on table ingredient_words is 'One row a word of an ingredient''s name, as the informed learner compares names.';
comment on column ingredient_words.ingredient_id is 'The ingredient, in ingredients.';
comment on column ingredient_words.word is 'The word: singular, in lower case and without accents.';
comment on column ingredient_words.head is 'Whether it says what the thing is: oil in olive_oil, tuna in tuna_in_oil.';
