create table neighbours (
    ingredient_id integer not null,
    neighbour_id integer not null,
    likeness float not null
);

comment on table neighbours is 'One row one of the 20 ingredients, among the 2,048 commonest, that are most like an ingredient.';
comment on column neighbours.ingredient_id is 'The ingredient, in ingredients.';
comment on column neighbours.neighbour_id is 'Its neighbour, in ingredients.';
comment on column neighbours.likeness is 'From 0 to 1: a weighted mean of their cosines by words, head word, features and usage.';
