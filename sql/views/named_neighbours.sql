create view named_neighbours as
select neighbours.ingredient_id, own.name as ingredient, neighbour_id, other.name as neighbour, likeness
from neighbours
join ingredients as own on own.ingredient_id = neighbours.ingredient_id
join ingredients as other on other.ingredient_id = neighbour_id;

comment on view named_neighbours is 'neighbours, with names beside the ids.';
comment on column named_neighbours.ingredient_id is 'The ingredient.';
comment on column named_neighbours.ingredient is 'Its name.';
comment on column named_neighbours.neighbour_id is 'Its neighbour.';
comment on column named_neighbours.neighbour is 'The neighbour''s name.';
comment on column named_neighbours.likeness is 'How alike they are, from 0 to 1.';
