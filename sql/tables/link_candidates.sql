create table link_candidates (
    ingredient_id integer not null,
    name varchar not null,
    rank integer not null,
    class_id varchar not null,
    score double not null,
    matched varchar not null
);

comment on table link_candidates is 'One row a class that a spelling resembles: the best few, under the threshold too.';
comment on column link_candidates.ingredient_id is 'The ingredient, in ingredients.';
comment on column link_candidates.name is 'The spelling.';
comment on column link_candidates.rank is '1 for the best class of this spelling.';
comment on column link_candidates.class_id is 'The class, in classes.';
comment on column link_candidates.score is 'The similarity, from 0 to 1.';
comment on column link_candidates.matched is 'The label or synonym that matched.';
