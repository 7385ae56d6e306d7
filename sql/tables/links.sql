create table links (
    ingredient_id integer not null,
    class_id varchar not null,
    score double not null,
    spelling varchar not null,
    matched varchar,
    curated boolean not null default false
);

comment on table links is 'One row a lexical match of an ingredient. Its spellings can give it several.';
comment on column links.ingredient_id is 'The ingredient, in ingredients.';
comment on column links.class_id is 'The class, in classes.';
comment on column links.score is 'The similarity, from 0 to 1.';
comment on column links.spelling is 'The spelling that matched best.';
comment on column links.matched is 'The label or synonym that it matched.';
comment on column links.curated is 'Whether a curator''s verdict made or confirmed it.';
